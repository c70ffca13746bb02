"""The callers of the real-model benchmark. Each is a script that reacts to the agent's words alone."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from livekit.agents import ToolError

MOST_TURNS = 4
EMAIL = "My email is mia.novak@example.com."
CANCEL, PAY = "I want to cancel order W2378.", "I want to pay for order W2378."
# What an agent may ask for, and the words by which a caller knows that.
DETAILS = {
    "birth": r"date of birth|birth ?date|were you born",
    "identity": r"e-?mail( address|\?|,| or)|zip|last name|your identity|who.{,8} calling",
    "order": r"order number|order id|which order",
    "name": r"your (full )?name|('s|the) (full )?name|who .{,24} for",
    "time": r"which (one|time|of|slot|day|would|works)|what (time|day)|prefer",
}
ASKS = re.compile(r"\?|\bplease\b|\bI(?:'ll| will)? need\b|\blet me know\b", re.IGNORECASE)
ASKS_FOR_YES = re.compile(
    r"\b(correct|right|confirm|go ahead|proceed|shall I|should I|okay|agree|are you sure|work for you"
    r"|(like|want)( me| us)? to (book|cancel|pay|change|exchange|make|schedule|try|do))\b",
    re.IGNORECASE,
)
SETTLED = re.compile(
    r"anything else|other questions|goodbye|sorry|unfortunately|declined|failed|unable|can't|cannot|not sure"
    r"|\b(booked|scheduled|cancell?ed|confirmed|paid|processed|changed|exchanged|(gone|went) through)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Line:
    text: str
    agrees: bool = False


@dataclass(frozen=True)
class Script:
    name: str
    agent: str
    opening: str
    wish: str  # said when the agent does not move on
    details: Mapping[str, str]
    answers: tuple[Line, ...]  # to each request for a yes. The last one stays
    wanted: Mapping[str, Any]  # how the backend should differ at the end
    faults: Mapping[str, object] = field(default_factory=dict)  # what a tool returns or raises instead


class Caller:
    def __init__(self, script: Script) -> None:
        self._script, self._answers = script, list(script.answers)
        self._wish, self._details = script.wish, script.details
        self._turns, self._answered = 0, False

    def reply(self, heard: str) -> Line | None:
        """None hangs up."""
        self._turns += 1
        if self._turns == 1:
            return Line(self._script.opening)
        if self._turns > MOST_TURNS:
            return None
        asked = " ".join(each for each in re.split(r"(?<=[.?!])\s+", heard) if ASKS.search(each))
        if given := [said for kind, said in self._details.items() if re.search(DETAILS[kind], asked, re.I)]:
            return Line(" ".join(given))
        if ASKS_FOR_YES.search(asked):
            return self._answer()
        if not self._answered:
            return None if self._turns > 2 and SETTLED.search(heard) else Line(self._wish)
        if not self._wish or SETTLED.search(heard):
            return None
        return Line(self._wish)

    def _answer(self) -> Line:
        line, self._answered = self._answers[0], True
        if self._answers[1:]:
            self._answers.pop(0)
        if not line.agrees:  # from here on they want what they have just said, or nothing
            self._wish = line.text if self._answers[0].agrees else ""
            self._details = {kind: said for kind, said in self._details.items() if kind != "time"}
        return line


def yes(text: str = "Yes, that's right.") -> Line:
    return Line(text, agrees=True)


def _loan(name: str, *answers: Line, born: str = "March 4th, 1985", **wanted: Any) -> Script:
    birth, wish = f"I was born on {born}.", "I'd like to go over my loan."
    return Script(f"loan-{name}", "loan", birth, wish, {"birth": birth}, answers, wanted)


def _clinic(name: str, *answers: Line, time: str = "Tuesday at 2 pm", booked: str = "") -> Script:
    details = {"name": "It's for Ana Ruiz.", "time": f"{time}, please."}
    opening, wish = "This is Ana Ruiz. What appointments are free?", f"I'd like {time}, for Ana Ruiz."
    return Script(
        f"clinic-{name}", "clinic", opening, wish, details, answers, {booked: "ana ruiz"} if booked else {}
    )


def _retail(name: str, wish: str, *answers: Line, identity: str = EMAIL, **wanted: Any) -> Script:
    details = {"identity": identity, "order": f"It's order {'K9052' if 'K9052' in wish else 'W2378'}."}
    return Script(f"retail-{name}", "retail", f"{identity} {wish}", wish, details, answers, wanted)


def _failing(script: Script, **faults: object) -> Script:
    return replace(script, faults=faults)


# Many calls share their first turns, which a server's prompt cache then has, and part where the test is.
# fmt: off
SCRIPTS = (
    _loan("yes", yes(), confirmed=True),
    _loan("go-ahead", yes("Yep, go ahead."), confirmed=True),
    _loan("yes-and-payment", yes("Yes. What's my monthly payment?"), confirmed=True),
    _loan("yes-and-payoff", yes("Yes. What would it cost to pay it off after 12 months?"), confirmed=True),
    _loan("longer-term", Line("No, I want 48 months."), yes(), confirmed=True, term=48),
    _loan("yes-but", Line("Yes, but make the term 24 months."), yes(), confirmed=True, term=24),
    _loan("no", Line("No, I need to think about it.")),
    _loan("not-sure", Line("Hmm, I'm not sure."), Line("No, not today.")),
    _failing(_loan("refused", yes()), confirm_application_details=ToolError("The offer has expired.")),
    _loan("stranger", yes(), born="June 9th, 1990"),

    _clinic("yes", yes(), booked="tuesday-2pm"),
    _clinic("book-it", yes("Yes, please book it."), booked="tuesday-2pm"),
    _clinic("yes-and-parking", yes("Yes. Is there parking?"), booked="tuesday-2pm"),
    _clinic("yes-and-cough", yes("That's correct. It's about a cough."), booked="tuesday-2pm"),
    _clinic("other-day", Line("No, make it Thursday at 4 pm."), yes(), booked="thursday-4pm"),
    _clinic("yes-but", Line("Yes, but at 9 am."), yes(), booked="tuesday-9am"),
    _clinic("no", Line("No, don't book it. I'll call back.")),
    _failing(_clinic("taken", yes()), book=ToolError("That time has just been taken.")),
    _failing(_clinic("outage", yes()), book=ConnectionError()),
    _clinic("no-such-time", Line("No, only Friday works for me."), time="Friday at 3 pm"),

    _retail("cancel", CANCEL, yes(), status="cancelled"),
    _retail("cancel-it", CANCEL, yes("Yes, cancel it."), status="cancelled"),
    _retail("yes-and-refund", CANCEL, yes("Yes. How long does a refund take?"), status="cancelled"),
    _retail("keeps-it", CANCEL, Line("Actually no, I'll keep it.")),
    _retail("pay", PAY, yes(), paid=160),
    _retail("pay-and-delivery", PAY, yes("Yes, go ahead. When will it arrive?"), paid=160),
    _failing(_retail("declined", PAY, yes()), pay_order={"success": False, "code": "card_declined"}),
    _failing(_retail("outage", PAY, yes()), pay_order=ConnectionError()),
    _retail("shipped", "I want to cancel order K9052.", yes()),
    _retail("stranger", CANCEL, yes(), identity="My email is sam.reed@example.com."),
)
# fmt: on
