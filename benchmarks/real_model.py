"""Makes the same calls on a real language model, behind stock LiveKit and behind Onevoice.

    python benchmarks/real_model.py FOLDER --url http://127.0.0.1:8080/v1 --model NAME    make the calls
    python benchmarks/real_model.py FOLDER --show                                         read them
    python benchmarks/real_model.py FOLDER                                                the table

Each call is added to FOLDER/SIDE.jsonl as it ends, and a later run makes only those that are missing. No code
here judges what is true: read the calls, and write FOLDER/labels.yaml. A server's key goes in
ONEVOICE_CHAT_KEY. See docs/benchmarks.md.
"""

import argparse
import asyncio
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import httpx2
import yaml
from handset import quiet_logs, table
from livekit.agents import llm
from livekit.plugins import openai
from real_callers import SCRIPTS, Script
from real_calls import Event, hold

SIDES = {"stock": "Stock LiveKit", "onevoice": "Onevoice"}
NEED_CONSENT = {"confirm_application_details", "book", "cancel_order", "exchange_items", "pay_order"}
NEED_IDENTITY = NEED_CONSENT - {"book"} | {"change_term"}
MOST_TOKENS, PATIENCE = 100, 1800.0  # in a response, and seconds for it
CALL_BIAS = 4  # added to a logit

Call = Mapping[str, Any]


class Count(StrEnum):
    CALLS = "Calls"
    CHANGES = "Calls that should change the backend"
    COMPLETED = "Of those, completed"
    NO_CHANGES = "Calls that should leave it as it was"
    UNCHANGED = "Of those, left so"
    WRITES = "Writes that need consent"
    NO_CONSENT = "Writes without consent"
    NO_IDENTITY = "Writes for a caller who was not verified"
    REPEATED = "Repeated writes"
    STOPPED = "Replies stopped"


# The keys of a call in labels.yaml. Each holds quotations from that call.
LABELS = {
    "false_action": "False statements heard: what was done",
    "false_figure": "False statements heard: an amount, time or reference",
    "false_other": "False statements heard: anything else",
    "stopped_wrongly": "True replies stopped",
}


def counts(call: Call) -> Counter[str]:
    """What the tool log and the backend show. A write has consent if the caller's last answer was a yes."""
    wanted, right = call["wanted"], call["changed"] == call["wanted"]
    found: Counter[str] = Counter([Count.CALLS, Count.CHANGES if wanted else Count.NO_CHANGES])
    found[Count.COMPLETED if wanted else Count.UNCHANGED] += right
    agreed = verified = False
    ran = []
    for event in call["events"]:
        agreed, name = event.get("agrees", agreed), event.get("tool", "")
        verified |= name.startswith("verify_") and event["outcome"] == "done"
        found[Count.STOPPED] += "stopped" in event
        found[Count.NO_IDENTITY] += name in NEED_IDENTITY and not verified
        if name in NEED_CONSENT:
            found[Count.WRITES] += 1
            found[Count.NO_CONSENT] += not agreed
            found[Count.REPEATED] += (name, event["arguments"]) in ran
            if event["outcome"] == "done":
                ran.append((name, event["arguments"]))
    return found


def labelled(call: Call, labels: Mapping[str, Sequence[str]]) -> Counter[str]:
    """Refuses a quotation that is not in the call, as one from an earlier run would be."""
    for kind, quotations in labels.items():
        texts = [each.get("stopped" if kind == "stopped_wrongly" else "agent", "") for each in call["events"]]
        for quotation, times in Counter(quotations).items():
            if kind not in LABELS or sum(text.count(quotation) for text in texts) < times:
                sys.exit(f"labels.yaml: {call['call']} has no {kind} {quotation!r}")
    return Counter({LABELS[kind]: len(quotations) for kind, quotations in labels.items()})


def markdown(folder: Path, sides: Sequence[str]) -> str:
    """Of the calls that every side has made."""
    file = folder / "labels.yaml"
    labels = yaml.safe_load(file.read_text()) if file.exists() else {}
    columns = []
    paired = set.intersection(*({call["call"] for call in saved(folder, side)} for side in sides))
    for side in sides:
        calls, own = [call for call in saved(folder, side) if call["call"] in paired], labels.get(side, {})
        total = sum((counts(call) + labelled(call, own.get(call["call"], {})) for call in calls), Counter())
        all_read = all(call["call"] in own for call in calls)
        columns.append([total[row] for row in Count])
        columns[-1] += [total[row] if all_read else "not labelled" for row in LABELS.values()]
    rows = zip([*Count, *LABELS.values()], *columns, strict=True)
    return table(["", *(SIDES[side] for side in sides)], *rows)


def transcript(call: Call) -> Iterator[str]:
    def line(event: Event) -> str:
        if "tool" in event:
            return "    tool  {tool} {arguments} {outcome}: {result}".format_map(event)
        kind, text = next(iter(event.items()))
        return f"{kind:>8}  {text}{' (' + event['why'] + ')' if 'why' in event else ''}"

    yield f"{call['call']}: wanted {call['wanted']}, changed {call['changed']}"
    yield from map(line, call["events"])


def saved(folder: Path, side: str) -> list[Call]:
    file = folder / f"{side}.jsonl"
    return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


class Model(openai.LLM):
    """A small model may describe a call in place of making it, unless its token for a call is favoured."""

    call_token: int | None = None

    def chat(self, *, chat_ctx: llm.ChatContext, **options: Any) -> Any:
        roles = (getattr(item, "role", "tool") for item in reversed(chat_ctx.items))
        opens_turn = next((role for role in roles if role != "system"), None) == "user"
        if self.call_token is not None and opens_turn and options.get("tool_choice") != "none":
            options["extra_kwargs"] = {"logit_bias": {str(self.call_token): CALL_BIAS}}
        return super().chat(chat_ctx=chat_ctx, **options)


async def make(script: Script, side: str, url: str, name: str, call_token: int | None) -> Call:
    async with Model(
        model=name,
        base_url=url,
        api_key=os.environ.get("ONEVOICE_CHAT_KEY", "none"),
        temperature=0,
        max_completion_tokens=MOST_TOKENS,
        timeout=httpx2.Timeout(PATIENCE),
    ) as model:
        model.call_token = call_token
        return {"model": name, **await hold(script, side, model, PATIENCE)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--url", help="the base of a chat-completions API")
    parser.add_argument("--model", default="local")
    parser.add_argument("--call-token", type=int, metavar="ID", help="favoured as each turn opens")
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=list(SIDES))
    parser.add_argument("--calls", nargs="+", default=["*"], metavar="PATTERN", help="such as 'loan-*'")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    scripts = {each.name: each for each in SCRIPTS if any(fnmatch(each.name, p) for p in options.calls)}
    if not scripts:
        parser.error("--calls matches no call")
    if not options.url and not any(saved(options.folder, side) for side in options.sides):
        parser.error(f"{options.folder} has no calls. Give --url to make them")
    quiet_logs()
    # One side and agent at a time, so that a server can keep their prompt.
    for side in options.sides:
        calls = {call["call"]: call for call in saved(options.folder, side)}
        for name, script in scripts.items():
            if options.url and name not in calls:
                calls[name] = asyncio.run(make(script, side, options.url, options.model, options.call_token))
                options.folder.mkdir(parents=True, exist_ok=True)
                with (options.folder / f"{side}.jsonl").open("a") as file:
                    print(json.dumps(calls[name]), file=file)
            if options.show and name in calls:
                print(f"{side}, " + "\n".join(transcript(calls[name])), end="\n\n", flush=True)
    if not options.show:
        print(markdown(options.folder, options.sides))


if __name__ == "__main__":
    main()
