"""Entries as lines for a person to read."""

import re
from collections.abc import Iterator, Sequence

from onevoice.journal.turns import final_items
from onevoice.router import entries as kinds
from onevoice.router.entries import Body, Entry
from onevoice.router.items import Item, Message

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def lines(entries: Sequence[Entry]) -> Iterator[tuple[float, str, str]]:
    """The time, a label and the text of all that was said and done."""
    final = final_items(entries)
    for seq, entry in enumerate(entries):
        if isinstance(entry.body, Item) and seq not in final:
            continue
        body = final.get(seq, entry).body
        if text := describe(body):
            speaker = isinstance(body, Message) and ("caller" if body.role == "user" else "agent")
            yield entry.at, speaker or entry.kind.replace("_", " "), text


def describe(body: Body) -> str | None:
    """None for what is only of use to code, such as timings."""
    match body:
        case Message(role="user" | "assistant") if body.text:
            return body.text + (" (cut short)" if body.interrupted else "")
        case kinds.ToolStarted():
            return f"{body.name} {body.arguments}"
        case kinds.ToolEnded():
            return f"{body.name} {body.outcome} in {body.seconds:.2f} s: {body.output}".rstrip()
        case kinds.ToolRefused():
            return f"{body.name}: {body.why}"
        case kinds.ReplyStopped():
            why = f"{body.why} {body.tool}".rstrip()
            return f"{why}: {body.words}" + (" (reported only)" if body.reported_only else "")
        case kinds.SpeechDelayed():
            return f"{body.seconds:.2f} s, until its text could be checked"
        case kinds.SoundIgnored():
            return f"no turn: {body.was.replace('_', ' ')}"
        case kinds.RecordingDeclined():
            return "by the caller, so no audio is kept"
        case kinds.NoticeHeard():
            return "heard in full"
        case kinds.FactChanged():
            return f"{body.name}: {body.holds}"
        case kinds.ConsentDecided():
            return f"{body.decision}: {body.read}".rstrip()
        case kinds.QuizGraded():
            return f"{body.grade}: {body.question}"
        case kinds.HandedOff():
            return f"{body.new_agent_id} ({body.reason})"
        case kinds.TransferEnded():
            return f"{body.name}: {body.outcome}"
        case kinds.SignalFired():
            return f"{body.name} {body.payload}"
        case kinds.SignalEnded():
            return body.outcome
        case kinds.Recovered():
            return f"{body.what} {body.where or ''}".rstrip()
        case kinds.LanguageChanged():
            return body.language
        case kinds.CallResumed():
            return "a new job took the call over"
        case kinds.CallEnded():
            return body.reason
    return None


def printable(line: str) -> str:
    """A caller's or a model's words must not move the cursor, or start a line of their own."""
    return _CONTROL.sub(" ", line)
