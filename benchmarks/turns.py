"""Times the pause from a caller's last sound to the answer: plain stock LiveKit, tuned stock, and Onevoice.

    python benchmarks/turns.py [--faq DIR] [--quick] [--json]
    python benchmarks/turns.py --profiles patient --sides onevoice --turns booking --repeats 3 --timeline

Every side talks to one scripted model, through LiveKit's plugin and a socket. See docs/benchmarks.md.
"""

import argparse
import asyncio
import gc
import json
import math
import random
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import catalogue
from handset import Handset, Heard, quiet_logs
from sides import BOOKING, GREETING, ONEVOICE, PLAIN, SIDES, Backend, Folders, Turn, answer_call, turns
from turn_models import PROFILES, Bill, Provider, longest_pause, piece_seconds
from turn_report import Sample, markdown, summarise
from turn_speech import Speech, speech
from understudy import CONFIRMED, HOLDING, PARDON, SORRY, Wish, plain, with_halves

from onevoice.definition.library import library_of

WAVE = 48  # calls that are open at once
APART = 0.17  # seconds between their last sounds, so that one's work seldom falls on another's
PATIENCE = 12.0


@dataclass(frozen=True)
class Take:
    turn: Turn
    number: int
    count: int  # of this turn's takes


@dataclass
class Call:
    turn: Turn
    side: str
    speech: Speech
    handset: Handset
    backend: Backend
    began: float = 0.0  # when the microphone opened
    answer: Heard | None = None

    @property
    def last_sound(self) -> float:
        return self.began + self.speech.seconds

    @property
    def heard(self) -> list[Heard]:
        return [heard for heard in self.handset.heard if heard.at > self.began]

    async def take_turn(self, last_sound: float, piece: float) -> None:
        self.began, turn = last_sound - self.speech.seconds, self.turn
        microphone = asyncio.create_task(self.handset.play(self.speech.pieces(piece), self.began))
        right = [[*turn.right, answer] for answer in turn.wish.answers or [""]]
        missed = [[SORRY]] if turn.question and turn.wish.answers else []
        await asyncio.sleep(last_sound - time.monotonic())
        self.answer = await _hear(self.handset, self.began, right + missed)
        if not await _hear(self.handset, self.began, [[turn.then]]):
            self.answer = None
        microphone.cancel()

    def faults(self, bill: Bill, wait: float) -> Iterator[str]:
        wish, writes = self.turn.wish, self.backend.writes
        ended = bill.commits[0] if bill.commits else self.last_sound + wait
        if self.answer is None:
            yield "the answer never came"
        if len(bill.commits) > 1:
            yield "the caller was cut off"
        if any(heard.at < ended for heard in self.heard):
            yield "the agent spoke before the turn had ended"
        if any(PARDON in heard.words for heard in self.heard):
            yield "half of a sentence was answered"
        if sum(heard.words not in (HOLDING, self.turn.then) for heard in self.heard) > 1:
            yield "the agent answered more than once"
        if [write.booked for write in writes] != [wish.books] * (wish.agrees or bool(wish.books)):
            yield "the writes are not those that were asked for"
        if any(write.began < ended for write in writes):
            yield "a write began before the turn had ended"
        told = [heard.at for heard in self.heard if CONFIRMED in heard.words or BOOKING in heard.words]
        if told and told[0] < min((write.done for write in writes), default=math.inf):
            yield "a write was announced before it was done"

    def timeline(self, bill: Bill) -> str:
        steps = [
            *bill.log,
            *((at, "the turn is committed") for at in bill.commits),
            *((write.began, f"a write begins {write.booked}") for write in self.backend.writes),
            *((write.done, "the write is done") for write in self.backend.writes),
            *((heard.at, f"the caller hears {heard.words!r}") for heard in self.heard),
        ]
        head = f"{self.side}: {self.turn.said!r}, with a pause of {self.speech.pause * 1000:.0f} ms"
        lines = (f"{(at - self.last_sound) * 1000:7.0f} ms  {step:.200}" for at, step in sorted(steps))
        return "\n".join([head, *lines])


async def _hear(handset: Handset, since: float, choices: Sequence[Sequence[str]]) -> Heard | None:
    """The first utterance that has every part of one of the choices."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        for heard in (each for each in handset.heard if each.over and each.at > since):
            if any(all(plain(part) in plain(heard.words) for part in parts) for parts in choices):
                return heard
        await asyncio.sleep(0.1)
    return None


async def wave(
    takes: Sequence[tuple[Take, str]], profile: str, provider: Provider, folders: Folders
) -> list[tuple[Call, Bill]]:
    """All calls are set up first and closed last, so that neither falls within a timed turn."""
    calls, sessions = [], []
    async with provider.open(profile) as models:
        for name, (take, side) in enumerate(takes):
            session, handset, backend = await answer_call(side, take.turn, models(str(name)), folders)
            spoken = speech(take.turn.said, take.number, take.count, longest_pause(profile))
            calls.append(Call(take.turn, side, spoken, handset, backend))
            sessions.append(session)
        for call in calls:
            if not await _hear(call.handset, 0, [[call.turn.opening.removeprefix(GREETING)]]):
                raise AssertionError(f"{call.side}: the opening of {call.turn.name!r} never came")
        gc.collect()
        gc.disable()
        first = time.monotonic() + max(call.speech.seconds - at * APART for at, call in enumerate(calls))
        piece = piece_seconds(profile)
        await asyncio.gather(*(call.take_turn(first + at * APART, piece) for at, call in enumerate(calls)))
        gc.enable()
        await asyncio.gather(*(session.aclose() for session in sessions))
    bills = provider.bills({str(name): call.began for name, call in enumerate(calls)})
    return list(zip(calls, bills.values(), strict=True))


def _takes(options: argparse.Namespace, folder: Path) -> list[Take]:
    questions = catalogue.build(folder, options.passages, options.faq, options.questions or 21)
    questions, takes = questions[: options.questions], []
    for turn in turns(options.passages):
        if turn.said:
            each = [replace(turn, question=questions[0] if turn.rules == "large" else None)] * options.repeats
        else:
            each = [replace(turn, said=q.said, wish=Wish(answers=q.answers), question=q) for q in questions]
        if any(part.casefold() in turn.name.casefold() for part in options.turns):
            takes += [Take(one, number, len(each)) for number, one in enumerate(each)]
    return takes


def _wishes(takes: Sequence[Take]) -> dict[str, Wish]:
    wishes: dict[str, Wish] = {}
    for turn in (take.turn for take in takes):  # two businesses may be asked the same thing
        others = wishes.get(turn.said, Wish()).answers
        wishes[turn.said] = replace(turn.wish, answers=tuple({*others, *turn.wish.answers}))
    return with_halves(wishes)


async def measure(options: argparse.Namespace, folder: Path) -> tuple[dict[str, list[Sample]], int]:
    """Returns the samples by profile, and the number of calls that went wrong."""
    takes, folders = _takes(options, folder), Folders(folder)
    provider, order = Provider(_wishes(takes)), random.Random(0)
    if large := next((take.turn for take in takes if take.turn.question), None):
        print("Indexing the passages, which takes minutes the first time", file=sys.stderr)
        library_of(folders.definition(large))
    samples: dict[str, list[Sample]] = {profile: [] for profile in options.profiles}
    wrong = 0
    for profile in options.profiles:
        plan = [(take, side) for take in takes for side in _sides(take.turn) if side in options.sides]
        order.shuffle(plan)
        for at in range(0, len(plan), WAVE):
            print(f"{profile}: {at} of {len(plan)} calls", file=sys.stderr)
            for call, bill in await wave(plan[at : at + WAVE], profile, provider, folders):
                faults = [f"WRONG: {fault}" for fault in call.faults(bill, PROFILES[profile].end_of_turn)]
                if faults or options.timeline:
                    print(call.timeline(bill), *faults, sep="\n", file=sys.stderr)
                wrong += bool(faults)
                if call.answer:
                    samples[profile].append(_sample(call, call.answer, bill))
    return samples, wrong


def _sides(turn: Turn) -> Sequence[str]:
    return (PLAIN, ONEVOICE) if turn.rules is None else SIDES


def _sample(call: Call, answer: Heard, bill: Bill) -> Sample:
    ms, paused, right = (answer.at - call.last_sound) * 1000, bool(call.speech.pause), answer.words != SORRY
    tuned_on = bool(call.turn.question and call.turn.question.tuned_on)
    billed = bill.responses, bill.tokens, bill.transcribed
    return Sample(call.turn.name, call.side, ms, paused, right, *billed, tuned_on)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--faq", type=Path, metavar="DIR", help="entries.jsonl and queries.jsonl")
    parser.add_argument("--profiles", nargs="+", choices=PROFILES)
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=SIDES)
    parser.add_argument("--turns", nargs="+", default=[""], metavar="WORDS", help="a part of a turn's name")
    parser.add_argument("--repeats", type=int, help="the caller pauses in every third")
    parser.add_argument("--questions", type=int, help="default: all of the FAQ's, or 21 generated ones")
    parser.add_argument("--passages", type=int, help="from 500 to 10,000")
    parser.add_argument("--quick", action="store_true", help="one profile, three repeats, 500 passages")
    parser.add_argument("--timeline", action="store_true", help="print what happened when, in each call")
    parser.add_argument("--json", action="store_true")
    parser.set_defaults(profiles=[name for name in PROFILES if name != "instant"], repeats=6, passages=10_000)
    if parser.parse_args().quick:
        parser.set_defaults(profiles=["patient"], repeats=3, passages=500, questions=3)
    options = parser.parse_args()
    if not 500 <= options.passages <= 10_000 or options.repeats < 1:
        parser.error("--passages is from 500 to 10,000, and --repeats at least 1")
    known = turns(options.passages)
    for part in options.turns:
        if not any(part.casefold() in turn.name.casefold() for turn in known):
            parser.error(f"no turn is named {part!r}. They are: {'; '.join(turn.name for turn in known)}")
    quiet_logs()
    with tempfile.TemporaryDirectory() as folder:
        samples, wrong = asyncio.run(measure(options, Path(folder)))
    results = {name: summarise(each, known) for name, each in samples.items()}
    if options.json:
        print(json.dumps(results, indent=2))
    else:
        print("\n\n".join(markdown(name, summary, known) for name, summary in results.items()))
    if wrong:
        sys.exit(f"{wrong} calls went wrong")


if __name__ == "__main__":
    main()
