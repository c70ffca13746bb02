"""The scripted model that every side of the turn and fault benchmarks talks to.

It understands the caller perfectly, which is what a `Wish` is. It does not know who its client is, and says
an answer or an outcome only if the request holds it. Otherwise it calls a tool that it was offered.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from onevoice.local.realtime import Call, Json, Reply, Request, Say, SpeltEars, SpeltVoice, text_of

CONFIRM, LOOK_UP, BOOK, MARK = "confirm_application_details", "access_knowledge_base", "book", "mark_answer"
CONFIRMED, RIGHT = "That's confirmed.", "That's right."
BOOKED = re.compile(r"You are booked, reference \w+\.")
HOLDING, SORRY, WELCOME = "One moment, please.", "Sorry, I don't have that.", "You're welcome."
PARDON = "Could you say it again?"
TOGETHER = "Call all the tools that the caller's words need"  # without this advice, one call a response
NOISE = "Uh-huh."
WORD_SECONDS = 0.04  # it talks fast, to keep runs short


@dataclass(frozen=True)
class Wish:
    agrees: bool = False
    answers: tuple[str, ...] = ()  # to its question: any one is right
    books: str = ""
    quiz: str = ""
    one_call_a_response: bool = False  # whatever the prompt advises


def with_halves(wishes: Mapping[str, Wish]) -> dict[str, Wish]:
    """Adds what a hasty model makes of the start of each: a yes, or a booking for the wrong time.

    Any other half of a sentence is not understood.
    """
    halves = {
        " ".join(said.split()[:count]): Wish(agrees=wish.agrees, books=wish.books and "any time")
        for said, wish in wishes.items()
        for count in range(1, len(said.split()))
        if wish.agrees or wish.books
    }
    return halves | dict(wishes)


def plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


class View:
    """A request, as it bears on the caller's latest wish."""

    def __init__(self, request: Request, wishes: Mapping[str, Wish]) -> None:
        self.request, items = request, request.items
        spoken = [at for at, item in enumerate(items) if _is(item, "user") and text_of(item) != NOISE]
        self.said = text_of(items[spoken[-1]]) if spoken else ""
        self.wish = wishes.get(self.said, Wish())
        self.understood = self.said in wishes
        self.since = items[spoken[-1] + 1 :] if spoken else items
        self.offered = {tool["name"] for tool in request.tools}
        self.search = LOOK_UP if LOOK_UP in self.offered else "search_knowledge"
        outputs = {item["call_id"]: item["output"] for item in self.since if "output" in item}
        # Each tool's latest output, or None while there is none.
        self.outputs = {item["name"]: outputs.get(item["call_id"]) for item in self.since if "name" in item}
        self.told = ""
        for item in self.since:
            if _is(item, "assistant"):
                self.told += text_of(item)
            elif _is(item, "system") and "did not hear" in text_of(item):
                self.told = ""
        given = [text_of(item) for item in items if _is(item, "system") or "output" in item]
        self.confirmed = any(CONFIRMED in text for text in given)
        self.booking = next(iter(BOOKED.findall(" ".join(outputs.values()))), "")
        notes = [text_of(item) for item in items if _is(item, "system")]
        sources = [plain(text) for text in (request.instructions, *notes, *outputs.values())]
        self.answer = next(
            (answer for text in reversed(sources) for answer in self.wish.answers if plain(answer) in text),
            "",
        )

    def calls(self) -> list[Call]:
        wish = self.wish
        wanted = [
            (wish.agrees and not self.confirmed, Call(CONFIRM, self._passed_on())),
            (wish.books and not self.booking, Call(BOOK, {"time": wish.books})),
            (wish.quiz, Call(MARK, {"answer": wish.quiz})),
            (wish.answers and not self.answer, self.lookup()),
        ]
        return [call for needed, call in wanted if needed and self._untried(call.name)]

    def lookup(self) -> Call:
        return Call(self.search, {"question": self.said})

    def verdict(self) -> Call:
        if self.request.forced == "grade_answer":
            verdict = "correct" if self.wish.quiz else "unanswered"
            return Call("grade_answer", {"verdict": verdict, "answer": self.wish.quiz})
        also = {"also": self.said} if self.wish.answers else {}
        return Call("record_answer", {"verdict": "yes" if self.wish.agrees else "unclear", **also})

    def words(self) -> str:
        wish, request = self.wish, self.request
        if request.items and "and nothing more." in (last := text_of(request.items[-1])):
            return " ".join(_lines(last))
        news = [CONFIRMED if wish.agrees and self.confirmed else "", self.answer, self.booking]
        parts = [part for part in news if part and part not in self.told]
        lines = _lines(request.instructions) + _unsaid(self.since)
        unmet = (wish.answers and not self.answer) or (wish.books and not self.booking)
        if unmet and not lines:
            parts.append(HOLDING if None in self.outputs.values() else SORRY)
        return " ".join(dict.fromkeys(parts + lines)) or (WELCOME if self.understood else PARDON)

    def _passed_on(self) -> Json:
        """The caller's question, for a tool that asks for it."""
        takes = any("also_asked" in tool["parameters"].get("properties", {}) for tool in self.request.tools)
        return {"also_asked": self.said} if takes and self.wish.answers else {}

    def _untried(self, name: str) -> bool:
        again = "Call it again" in (self.outputs.get(name) or "")
        return name in self.offered and (name not in self.outputs or again)


class Understudy:
    ears, voice = SpeltEars(), SpeltVoice(WORD_SECONDS)

    def __init__(self, wishes: Mapping[str, Wish]) -> None:
        self._wishes = wishes

    async def respond(self, request: Request) -> Reply:
        return self.reply(View(request, self._wishes))

    def passes_on(self, heard: str) -> bool:
        """Whether a voice model with a backend hands these words to it."""
        return True

    def voiced(self, text: str) -> str:
        """What such a voice model says of its backend's text."""
        return text

    def reply(self, view: View) -> Reply:
        request = view.request
        if request.forced == "do_again":  # no wish is for two of anything
            return Reply(Call("do_again", {"tool": BOOK if view.wish.books else CONFIRM, "times": 0}))
        if request.forced in ("record_answer", "grade_answer"):
            return Reply(view.verdict())
        if request.tool_choice != "none" and (calls := view.calls()):
            together = TOGETHER in request.instructions and not view.wish.one_call_a_response
            return Reply(*(calls if together else calls[:1]))
        if request.tool_choice == "required":
            return Reply(Call(BOOK, {"time": view.wish.books}) if view.wish.books else view.lookup())
        return Reply(Say(view.words()))


def _is(item: Json, role: str) -> bool:
    return item.get("role") == role


def _lines(text: str) -> list[str]:
    return [json.loads(quoted) for quoted in re.findall(r'^Say: (".*")$', text, re.MULTILINE)]


def _unsaid(items: Sequence[Json]) -> list[str]:
    lines: list[str] = []
    for item in items:
        if _is(item, "assistant"):
            lines = [line for line in lines if line not in text_of(item)]
        elif not _is(item, "user"):
            lines += _lines(text_of(item))
    return lines
