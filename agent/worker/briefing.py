"""What a person is told before they take a call.

Code gives the reason, the facts and the writes. A text model adds a summary, and sees only the journal's
transcript, from which every secret has been masked.
"""

import asyncio
import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import AsyncExitStack
from typing import Any

import structlog
from livekit.agents import APIConnectOptions, llm

from onevoice.prompts import phrase
from onevoice.router.entries import Briefing, Entry, ToolEnded, ToolStarted
from onevoice.router.items import Message
from onevoice.router.rules import Rules, ToolFact
from onevoice.tools.languages import Language
from onevoice.tools.masking import mask_text
from onevoice.tools.spoken.redaction import WITHHELD

TextModel = Callable[[AsyncExitStack], llm.LLM[Any]]
SUMMARY_WAIT = 8.0  # seconds
LONGEST_SUMMARY = 400  # characters
SHORTEST_REQUEST = 3  # words
LONGEST_TRANSCRIPT = 12_000  # characters, from its end
log = structlog.get_logger(__name__)


class Briefer:
    """It follows the call's entries, which begin with those of earlier jobs."""

    def __init__(self, rules: Rules, text_model: TextModel | None, before: Iterable[Entry]) -> None:
        self._rules, self._text_model = rules, text_model
        self._writes: dict[str, tuple[str, str]] = {}  # each run's tool and outcome
        for entry in before:
            self.observe(entry)

    def observe(self, entry: Entry) -> None:
        match entry.body:
            case ToolStarted(write=True) as run if not self._rules.proved_by(run.name):
                self._writes[run.id] = run.name, "unknown"
            case ToolEnded() as run if run.id in self._writes:
                self._writes[run.id] = run.name, run.outcome

    async def compose(self, reason: str, facts: frozenset[str], transcript: Sequence[Message]) -> Briefing:
        """The `transcript` must be masked."""
        rules, model = self._rules, self._text_model
        checks = {name for name, rule in rules.facts.items() if isinstance(rule, ToolFact)}
        summary = await _summary(transcript, rules.language, model) if transcript and model else ""
        said = (line.text for line in transcript if line.role == "user" and WITHHELD not in line.text)
        requests = [text for text in said if len(text.split()) >= SHORTEST_REQUEST]
        return Briefing(
            reason=reason,
            facts=tuple(sorted(facts - rules.hours_facts.keys())),
            unverified=bool(checks) and checks.isdisjoint(facts),
            done=self._tools_that_ended("done"),
            unsure=self._tools_that_ended("unknown"),
            summary=summary,
            last_words="" if summary or not requests else _shortened(requests[-1]),
        )

    def _tools_that_ended(self, how: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for name, outcome in self._writes.values() if outcome == how))


def in_words(briefing: Briefing, language: Language) -> str:
    say = language.phrases.say
    parts = {
        "reason": briefing.reason.replace("_", " "),
        "summary": briefing.summary,
        "last_words": briefing.last_words,
        "facts": _listed(briefing.facts),
        "done": _listed(briefing.done),
        "unsure": _listed(briefing.unsure),
    }
    texts = {name: text.rstrip(".?! ") for name, text in parts.items() if text}
    told = [f"{t}." if name == "summary" else say(f"briefing_{name}", text=t) for name, t in texts.items()]
    warning = [say("briefing_unverified")] if briefing.unverified else []
    return " ".join([say("briefing_opening"), *told, *warning, say("briefing_keys")])


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names).replace("_", " ")


async def _summary(said: Sequence[Message], language: str, text_model: TextModel) -> str:
    """Empty if the model fails, since the caller is waiting."""
    lines = (
        f"{'Caller' if m.role == 'user' else 'Agent'}: {json.dumps(m.text, ensure_ascii=False)}" for m in said
    )
    request = llm.ChatContext()
    request.add_message(role="system", content=phrase("briefing_summary", language=language))
    request.add_message(role="user", content="\n".join(lines)[-LONGEST_TRANSCRIPT:])
    once = APIConnectOptions(max_retry=0, timeout=SUMMARY_WAIT)
    try:
        async with asyncio.timeout(SUMMARY_WAIT), AsyncExitStack() as closing:
            answer = await text_model(closing).chat(chat_ctx=request, conn_options=once).collect()
    except Exception as error:  # an operator's own plugin may raise anything
        log.warning("the briefing has no summary", cause=type(error).__name__)
        return ""
    return _shortened(mask_text(answer.text))


def _shortened(text: str) -> str:
    """On one line, and to the end of a sentence if one fits."""
    line = " ".join(text.split())
    if len(line) <= LONGEST_SUMMARY:
        return line
    start = line[:LONGEST_SUMMARY]
    return start.rpartition(". ")[0] or start.rpartition(" ")[0]
