"""Times the checks that run during a call, for `commands.py`. No run sees an earlier run's text."""

import itertools
import json
import random
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

import numpy as np
from stopwatch import Stopwatch

from onevoice.journal import opus
from onevoice.journal.privacy import Privacy
from onevoice.router.entries import Body, Entry, ToolEnded, TurnStarted
from onevoice.router.items import Message, ToolOutput
from onevoice.router.rules import Rules, ToolFact, ToolRule
from onevoice.tools.claims import Evidence, ReplyCheck, Tool
from onevoice.tools.consent import judge
from onevoice.tools.languages import language_in, language_of
from onevoice.tools.languages.echo import is_echo
from onevoice.tools.opening_hours import OpeningHours
from onevoice.tools.protected import Protected
from onevoice.tools.spoken import find_values, same_digits
from onevoice.tools.templates import Template
from onevoice.worker.recording_tones import has_key_tone
from tests.router.scripted import Call, tool, verdict

GOODS = ("kettle", "toaster", "blender", "lamp", "heater", "radio", "ladder", "tent", "stove", "mirror")
DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TOOLS = [Tool("get_orders", "Lists orders", "read"), Tool("cancel_order", "Cancels an order")]
LONGEST_ANSWER = 160  # words, of the 1,000 characters that are judged
LONGEST_LIST = 100  # items, of a reply's 3,000 characters
LANGUAGES = [language_of(code) for code in ("en", "es", "fr", "de", "pt")]
dice = random.Random(0)


def measure(watch: Stopwatch) -> None:
    size = watch.size
    for name, case, count, unit in (
        ("Masking a line", lambda n: _mask_a_line(_talk(n)), size.words, "words"),
        ("Masking spoken digits", lambda n: _mask_a_line(_digits(n)), size.words, "words"),
        ("Masking a result, and the two turns after it", _mask_a_result, size.items, "items"),
        ("Masking a turn", _mask_a_turn, size.turns, "turns before it"),
        ("Withholding protected values from a result", _withhold, size.items, "items"),
        ("Claims: reading a result", _read_a_result, size.items, "items"),
        ("Claims: a sentence about that result", _check_against_a_result, size.items, "items"),
        ("Claims: a turn", _check_a_turn, size.turns, "turns before it"),
        ("Claims: a reply, word by word", lambda n: _stream(_talk(n)), size.words, "words"),
        ("Claims: the same with no full stop", _stream_one_sentence, size.words, "words"),
        ("Consent: an answer", _judge_an_answer, min(size.words, LONGEST_ANSWER), "words"),
        ("Consent: a yes to a list", _judge_a_yes, min(size.items, LONGEST_LIST), "items"),
        ("`prepare`, its read-back and the yes", _prepare_and_agree, min(size.items, LONGEST_LIST), "items"),
        ("Spoken values: finding them", lambda n: partial(find_values, _talk(n)), size.words, "words"),
        ("Spoken values: comparing digits", _compare_digits, size.words, "words"),
        ("Languages: telling five apart", _detect_the_language, size.words, "words"),
        ("Telling an echo from a caller", _judge_an_echo, size.words, "words"),
        ("Recording: listening for a refusal", _hear_a_refusal, size.words, "words"),
        ("Recording: finding key tones, and encoding", _record, size.speech, "s of speech"),
        ("Opening hours: reading them", _parse_hours, size.items, "ranges a day"),
        ("Opening hours: a minute's check", _check_hours, size.items, "ranges a day"),
    ):
        case(3)()  # which reads the languages' files
        watch.take(name, f"{count} {unit}", partial(_seconds, case, count))


def _seconds(case: Callable[[int], Callable[[], object]], count: int) -> float:
    """A case sets things up, and returns the work to time."""
    work = case(count)
    began = time.thread_time()
    work()
    return time.thread_time() - began


def _talk(words: int) -> str:
    sentences = (
        f"The {dice.choice(GOODS)} costs {dice.randint(2, 99)} dollars, and it comes in May."
        for _ in range(words)
    )
    return " ".join(itertools.islice((word for each in sentences for word in each.split()), words))


def _digits(count: int) -> str:
    return " ".join(dice.choices(DIGITS, k=count))


def _orders(count: int) -> str:
    orders = (
        {
            "order": f"W{dice.randrange(10**7)}",
            "product": dice.choice(GOODS),
            "price": dice.randrange(10**5) / 100,
        }
        for n in range(count)
    )
    return json.dumps(list(orders))


class _Masking:
    """An identity check is open, so that every entry stays undecided."""

    def __init__(self) -> None:
        self._privacy, self._numbers = Privacy(Rules({"verified": ToolFact("verify")})), itertools.count()

    def add(self, *bodies: Body) -> None:
        entries = [(next(self._numbers), Entry.of(body, time.time(), 0, "")) for body in bodies]
        self._privacy.mask_entries(entries, {"verify": {"date_of_birth": {"type": "string"}}})

    def turn(self) -> None:
        self.add(Message(str(next(self._numbers)), "user", _talk(20)), TurnStarted("voice"))
        self.add(Message(str(next(self._numbers)), "assistant", _talk(20)))


def _mask_a_line(text: str) -> Callable[[], object]:
    return partial(_Masking().add, Message("", "user", text))


def _mask_a_result(items: int) -> Callable[[], object]:
    (masking := _Masking()).turn()
    result = _orders(items)

    def mask() -> None:
        masking.add(
            ToolEnded("run", "get_orders", "done", result, 0), ToolOutput("", "run", "get_orders", result)
        )
        masking.turn()
        masking.turn()

    return mask


def _mask_a_turn(earlier: int) -> Callable[[], object]:
    masking = _Masking()
    for _ in range(earlier):
        masking.turn()
    return masking.turn


def _withhold(items: int) -> Callable[[], object]:
    """The record has as many protected orders as the result has others."""
    record, result = json.loads(_orders(items)), _orders(items)
    return lambda: Protected({"orders": record}).mask(result)


def _evidence(orders: str = "[]") -> Evidence:
    evidence = Evidence()
    evidence.offer(TOOLS)
    evidence.clock(datetime.now())
    evidence.new_turn()
    evidence.ran("first", "get_orders", {}, "done", orders)
    return evidence


def _read_a_result(items: int) -> Callable[[], object]:
    return _evidence(_orders(items)).catch_up


def _check_against_a_result(items: int) -> Callable[[], object]:
    (evidence := _evidence(orders := _orders(items))).catch_up()
    last = json.loads(orders)[-1]
    return _stream(f"Your {last['product']} was ${last['price']:.2f}, and it is not cancelled.", evidence)


def _check_a_turn(earlier: int) -> Callable[[], object]:
    evidence = _evidence()

    def turn(number: int, *, checked: bool) -> None:
        (order,) = json.loads(result := _orders(1))
        reply = f"I have cancelled the {order['product']}, and ${order['price']:.2f} is on its way."
        evidence.new_turn()
        evidence.caller_said(_talk(20))
        evidence.ran(str(number), "cancel_order", {"order": order["order"]}, "done", result)
        if checked:
            _stream(reply, evidence)()
        evidence.agent_said(reply)
        evidence.catch_up()

    for number in range(earlier):
        turn(number, checked=False)
    return lambda: turn(earlier, checked=True)


def _stream(reply: str, evidence: Evidence | None = None) -> Callable[[], object]:
    if evidence is None:
        (evidence := _evidence()).given(reply)
        evidence.catch_up()

    def read() -> None:
        check = ReplyCheck(evidence)
        for so_far in itertools.accumulate(f"{word} " for word in reply.split()):
            check.read(so_far)
        assert check.read(so_far, complete=True).falsehood is None

    return read


def _stream_one_sentence(words: int) -> Callable[[], object]:
    return _stream(_talk(words).replace(". The", ", and the"))


def _products(count: int) -> list[str]:
    return [f"a {dice.choice(GOODS)} at {dice.randint(2, 999)} dollars" for _ in range(count)]


def _judge_an_answer(words: int) -> Callable[[], object]:
    said = f"Yes. {_talk(words - 1)}"
    return lambda: judge(said, "en", ["a lamp"], "Cancel a lamp")


def _judge_a_yes(items: int) -> Callable[[], object]:
    listed = ", ".join(products := _products(items))
    return lambda: judge(f"Yes, cancel {products[-1]}.", "en", [listed], f"Cancel {listed}")


def _prepare_and_agree(items: int) -> Callable[[], object]:
    """Two whole turns in the router, which check the read-back as it is made and again once it has played."""
    products = _products(items)
    rule = ToolRule(
        confirm=Template("Cancel {{ prepared.all | listed }}"), prepare=lambda *_: {"all": products}
    )
    call = Call(Rules(tools={"cancel_order": rule}))

    def turns() -> None:
        call.turn("Cancel my order", tool("cancel_order"))
        call.turn("Yes", verdict("yes"))
        assert call.ran == ["cancel_order"]

    return turns


def _compare_digits(words: int) -> Callable[[], object]:
    return partial(same_digits, _digits(words), "4821")


def _detect_the_language(words: int) -> Callable[[], object]:
    return partial(language_in, _talk(words), LANGUAGES)


def _judge_an_echo(words: int) -> Callable[[], object]:
    speech = _talk(words)
    return partial(is_echo, speech, speech, len(speech), LANGUAGES[0])


def _hear_a_refusal(words: int) -> Callable[[], object]:
    return partial(LANGUAGES[0].recording.declines, f"{_talk(words)}. Do not record me.")


def _record(seconds: int) -> Callable[[], object]:
    shape = seconds * opus.RATE // opus.PACKET * opus.PACKET, 2
    noise = np.random.default_rng(0).integers(-3000, 3000, shape, np.int16)
    return lambda: (has_key_tone(noise[:, 0]), opus.to_ogg(opus.Encoder().encode(noise)))


def _hours(ranges: int) -> str:
    """Each is a minute long, on every day of the week."""
    starts = (datetime(2027, 1, 1) + timedelta(minutes=2 * n) for n in range(ranges))
    return "daily " + ", ".join(f"{start:%Hh%M}-{start + timedelta(minutes=1):%Hh%M}" for start in starts)


def _parse_hours(ranges: int) -> Callable[[], object]:
    text = _hours(ranges)
    return lambda: OpeningHours.parse(text)


def _check_hours(ranges: int) -> Callable[[], object]:
    hours = OpeningHours.parse(_hours(ranges))
    return lambda: hours.include(datetime(2027, 1, 3, 23, 59))
