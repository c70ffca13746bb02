"""`onevoice check`: everything that can be known to be wrong before a call."""

import argparse
import json
import os
from typing import TYPE_CHECKING, Any

from onevoice.commands import AGENT_HELP, Subparsers, agent_prints_to_stderr, use_dotenv

if TYPE_CHECKING:
    from onevoice.definition import Checked

VOICES = ("alloy", "ash", "ballad", "cedar", "coral", "echo", "marin", "sage", "shimmer", "verse")


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("check", help="validate an agent's files")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("agent", nargs="?", metavar="AGENT", help=AGENT_HELP)
    what.add_argument("--schema", action="store_true", help="print the JSON Schema of agent.yaml")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--rules", action="store_true", help="check a file for AgentSession(rules=...)")
    parser.add_argument("--import", action="store_true", help=argparse.SUPPRESS)  # now always so
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from onevoice.definition import DefinitionError, check, json_schema

    if args.schema:
        print(json.dumps(json_schema(), indent=2))
        return 0
    use_dotenv()
    try:
        with agent_prints_to_stderr():
            summary = _summary(check(args.agent, needs_prompt=not args.rules))
    except DefinitionError as error:
        if not args.json:
            raise
        print(json.dumps({"ok": False, "problems": error.problems}, indent=2))
        return 1

    if args.json:
        print(json.dumps({"ok": True, "problems": [], **summary}, indent=2))
        return 0
    print(f"{summary.pop('agent')}: no problems")
    for warning in summary.pop("warnings"):
        print(f"  warning: {warning}")
    for key, names in summary.items():
        if names:
            print(f"  {key.replace('_', ' ')}: {', '.join(names)}")
    return 0


def _summary(checked: "Checked") -> dict[str, Any]:
    from onevoice.definition.gates import gated_texts, secret_payloads
    from onevoice.tools.clock import NOW
    from onevoice.tools.templates import Template

    rules, voice = checked.definition.rules, checked.definition.voice
    odd_voice = (
        [f"the voice '{voice}' is not one of {', '.join(VOICES)}"] if voice and voice not in VOICES else []
    )
    vague = [
        f"the read-back of {name} has none of its arguments, so a caller agrees without hearing them"
        for name, tool in rules.tools.items()
        if tool.confirm and tool.confirm.fields.isdisjoint({"args", "prepared"}) and name in checked.tools
        if checked.tools[name].required
    ]
    read_backs = [
        (f"the read-back of {name}", getattr(rule, "confirm", None))
        for name, rule in (*rules.facts.items(), *rules.tools.items())
    ]
    untranslated = [
        f"{name} is one text for all languages. Give it for each language"
        for name, text in (("the notice", rules.notice), *read_backs)
        if len(rules.languages) > 1 and isinstance(text, Template) and any(map(str.isalpha, text.own_text()))
    ]
    documents = [each.content.template for each in checked.documents]
    texts = [*(text for text, _ in gated_texts(checked.definition)), *documents]
    in_utc = rules.clock.zone is None and any(text and NOW in text.fields for text in texts)
    return {
        "agent": checked.definition.name,
        "tools": sorted(checked.tools),
        "facts": list(rules.facts),
        "knowledge": [document.path for document in checked.documents],
        "signals": list(rules.signals),
        "handoffs": list(rules.handoffs),
        "warnings": [
            *odd_voice,
            *vague,
            *untranslated,
            *secret_payloads(rules),
            *(["'now' is in UTC, since the agent has no 'timezone'"] if in_utc else []),
            *(warning for each in checked.documents for warning in each.content.warnings),
        ],
        "unset_variables": [name for name in checked.environment if not os.environ.get(name)],
    }
