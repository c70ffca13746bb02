"""Times the pause before an answer: stock LiveKit with plain tools, tuned stock, and Onevoice.

    python benchmarks/turns.py [--faq DIR] [--quick] [--json]

Every side talks to one scripted model, through LiveKit's plugin and a socket. See docs/benchmarks.md.
"""

import argparse
import asyncio
import gc
import json
import multiprocessing
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection as Pipe
from pathlib import Path
from typing import Any

import aiohttp
import catalogue
from handset import Handset, Heard, model, quiet_logs, table
from sides import GREETING, NO_TOOL, ONEVOICE, PLAIN, SIDES, TUNED, Backend, Folders, Turn, answer_call, turns
from understudy import SORRY, Understudy, Wish, plain

from onevoice.definition.library import library_of
from onevoice.local.realtime import INSTANT, REFERENCE, SLOW, Json, RealtimeServer

PROFILES = {"reference": REFERENCE, "slow": SLOW, "instant": INSTANT}
WORD_SECONDS = 1 / 3  # the caller's pace
SILENCE_MS = 500  # that the provider waits for before it commits a turn
WAVE = 24  # calls that are open at once
APART = 0.23  # seconds between their turns, so that one's work seldom falls on another's
ALLOWANCE_MS = 5
PATIENCE = 12.0


@dataclass(frozen=True)
class Sample:
    turn: str
    side: str
    ms: float
    right: bool  # False: it said that it did not know, since the search had missed
    responses: int
    tokens: int
    cached: int
    transcribed: float  # seconds of audio, on top of the conversation's own


class Provider:
    """The model, in a process of its own so that no side pays for its work."""

    def __init__(self, wishes: Mapping[str, Wish]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        context.Process(target=_provide, args=(theirs, wishes), daemon=True).start()
        theirs.close()

    def open(self, profile: str) -> str:
        self._pipe.send(profile)
        return str(self._pipe.recv())

    def close(self) -> dict[str, Json]:
        """Returns each call's bill for its turn, by API key."""
        self._pipe.send(None)
        return dict(self._pipe.recv())


def _provide(pipe: Pipe, wishes: Mapping[str, Wish]) -> None:
    async def serve(profile: str) -> dict[str, Json]:
        async with RealtimeServer(Understudy(wishes), PROFILES[profile]) as server:
            pipe.send(server.url)
            await asyncio.to_thread(pipe.recv)
            return _bills(server)

    gc.disable()
    while True:
        pipe.send(asyncio.run(serve(pipe.recv())))
        gc.collect()


def _bills(server: RealtimeServer) -> dict[str, Json]:
    bills = {}
    for connection in (each for each in server.connections if each.commits):
        key, kinds = connection.headers["Authorization"], [event["type"] for event in connection.sent]
        began = kinds.index("input_audio_buffer.speech_started")
        ended = [(at, e["response"]) for at, e in enumerate(connection.sent) if e["type"] == "response.done"]
        # An out-of-band draft is billed whenever it was made.
        usage = [response["usage"] for at, response in ended if at > began or not response["conversation_id"]]
        bills[key.removeprefix("Bearer ")] = {
            "commit": connection.commits[0],
            "responses": len(usage),
            "tokens": sum(each["total_tokens"] for each in usage),
            "cached": sum(each["input_token_details"]["cached_tokens"] for each in usage),
            "transcribed": sum(t.seconds for t in server.transcriptions if t.headers["Authorization"] == key),
        }
    return bills


async def wave(
    calls: Sequence[tuple[Turn, str]], profile: str, provider: Provider, folders: Folders, pace: float
) -> list[Sample]:
    """All calls are set up first and closed last, so that neither falls within a timed turn."""
    url = provider.open(profile)
    async with aiohttp.ClientSession() as http:
        lines = [
            await answer_call(side, turn, model(url, http, str(key)), folders)
            for key, (turn, side) in enumerate(calls)
        ]
        for (turn, side), (_, handset, _) in zip(calls, lines, strict=True):
            await _hear(
                handset, 0, [[turn.opening.removeprefix(GREETING)]], f"{side}: the opening of {turn.name!r}"
            )
        await asyncio.sleep(0.3 * pace)
        gc.collect()
        gc.disable()
        answers = await asyncio.gather(
            *(
                _take_turn(*call, handset, backend, number * APART * pace, pace)
                for number, (call, (_, handset, backend)) in enumerate(zip(calls, lines, strict=True))
            )
        )
        gc.enable()
        await asyncio.gather(*(session.aclose() for session, _, _ in lines))
    bills, samples = provider.close(), []
    for key, ((turn, side), answer) in enumerate(zip(calls, answers, strict=True)):
        ms = (answer.at - bills[str(key)].pop("commit")) * 1000
        samples.append(Sample(turn.name, side, ms, answer.words != SORRY, **bills[str(key)]))
    return samples


async def _take_turn(
    turn: Turn, side: str, handset: Handset, backend: Backend, wait: float, pace: float
) -> Heard:
    await asyncio.sleep(wait)
    before = len(handset.heard)
    await handset.speak(turn.said, WORD_SECONDS * pace)
    right = [[*turn.right, answer] for answer in turn.wish.answers or [""]]
    missed = [[SORRY]] if turn.question and turn.wish.answers else []
    answer = await _hear(handset, before, right + missed, f"{side}: the answer to {turn.name!r}")
    done = [at for at in backend.writes if at <= answer.at]
    if len(done) != (turn.wish.agrees or bool(turn.wish.books)):
        raise AssertionError(f"{side}: {turn.name!r} was answered after {len(done)} writes")
    return answer


async def _hear(handset: Handset, start: int, choices: Sequence[Sequence[str]], what: str) -> Heard:
    """The first utterance that has every part of one of the choices."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        for heard in handset.heard[start:]:
            if heard.over and any(all(plain(p) in plain(heard.words) for p in parts) for parts in choices):
                return heard
        await asyncio.sleep(0.1)
    raise AssertionError(f"{what} never came. Heard: {[heard.words for heard in handset.heard]}")


async def measure(options: argparse.Namespace, folder: Path) -> dict[str, list[Sample]]:
    questions = catalogue.build(folder, options.passages, options.faq, options.questions or 20)
    questions = questions[: options.questions]
    folders, cases = Folders(folder), []
    for turn in turns(options.passages):
        if turn.said:
            cases += [
                replace(turn, question=questions[0] if turn.rules == "large" else None)
            ] * options.repeats
        else:
            cases += [replace(turn, said=q.said, wish=Wish(answers=q.answers), question=q) for q in questions]
    wishes: dict[str, Wish] = {}
    for case in cases:  # two businesses may be asked the same thing
        others = wishes.get(case.said, Wish()).answers
        wishes[case.said] = replace(case.wish, answers=tuple({*others, *case.wish.answers}))
    provider, order = Provider(wishes), random.Random(0)
    print("Indexing the passages, which takes minutes the first time", file=sys.stderr)
    library_of(folders.definition(next(case for case in cases if case.question)))

    samples: dict[str, list[Sample]] = {}
    for profile in options.profiles:
        order.shuffle(cases)
        size, pace = WAVE // len(SIDES), 0.3 if profile == "instant" else 1.0
        for at in range(0, len(cases), size):
            print(f"{profile}: {at} of {len(cases)} turns", file=sys.stderr)
            calls = [(case, side) for case in cases[at : at + size] for side in _sides(case)]
            order.shuffle(calls)
            samples.setdefault(profile, []).extend(await wave(calls, profile, provider, folders, pace))
    return samples


def _sides(turn: Turn) -> Sequence[str]:
    return (PLAIN, ONEVOICE) if turn.rules is None else SIDES


def summarise(samples: Sequence[Sample], passages: int) -> Json:
    rows: dict[str, dict[str, Json]] = {}
    for turn in turns(passages):
        for side in _sides(turn):
            own = [sample for sample in samples if (sample.turn, sample.side) == (turn.name, side)]
            middle = statistics.median if turn.said else statistics.fmean  # a median would hide the misses
            rows.setdefault(turn.name, {})[side] = {
                "ms": middle([sample.ms for sample in own]),
                "samples": len(own),
                "in_one_response": statistics.fmean(s.right and s.responses == 1 for s in own),
            } | {
                name: statistics.fmean(getattr(sample, name) for sample in own)
                for name in ("right", "responses", "tokens", "cached", "transcribed")
            }

    def speedup(added: float) -> float:
        five = [rows[turn.name] for turn in turns(passages) if turn.headline]
        return statistics.geometric_mean((r[PLAIN]["ms"] + added) / (r[ONEVOICE]["ms"] + added) for r in five)

    def behind(side: str) -> dict[str, float]:
        return {name: row[ONEVOICE]["ms"] - row[side]["ms"] for name, row in rows.items() if side in row}

    def target(lags: Mapping[str, float], allowed: float) -> Json:
        worst = max(lags, key=lags.__getitem__)
        return {"met": lags[worst] <= allowed, "figure": f"at worst {lags[worst]:+.1f} ms ({worst.lower()})"}

    toolless = {name: lag for name, lag in behind(PLAIN).items() if name.startswith(NO_TOOL)}
    others = {name: lag for name, lag in behind(PLAIN).items() if name not in toolless}
    mean = f"{speedup(0):.2f}x; {speedup(SILENCE_MS):.2f}x with the {SILENCE_MS} ms of silence added"
    return {
        "turns": rows,
        "speedup": speedup(0),
        "speedup_with_silence": speedup(SILENCE_MS),
        "look_ahead": next(rows[turn.name] for turn in turns(passages) if not turn.said),
        "targets": {
            "The five starred turns are 2x as fast as plain stock": {"met": speedup(0) >= 2, "figure": mean},
            "No turn with a tool is slower than plain stock": target(others, 0),
            f"A turn with no tool costs under {ALLOWANCE_MS} ms more": target(toolless, ALLOWANCE_MS),
            f"No turn is over {ALLOWANCE_MS} ms behind tuned stock": target(behind(TUNED), ALLOWANCE_MS),
        },
    }


def markdown(profile: str, summary: Json, options: argparse.Namespace) -> str:
    def each(row: Json, name: str, shape: str) -> list[str]:
        return [format(round(row[side][name], 2), shape) if side in row else "-" for side in SIDES]

    starred = {turn.name for turn in turns(options.passages) if turn.headline}
    times = table(
        [
            "Turn",
            "Plain stock, ms",
            "Tuned stock, ms",
            "Onevoice, ms",
            "Against plain",
            "Responses",
            "Tokens",
        ],
        *(
            [
                name + " \\*" * (name in starred),
                *each(row, "ms", ",.0f"),
                f"{row[PLAIN]['ms'] / row[ONEVOICE]['ms']:.2f}x",
                " / ".join(each(row, "responses", "g")),
                " / ".join(each(row, "tokens", ",.0f")),
            ]
            for name, row in summary["turns"].items()
        ),
    )
    targets = table(
        ["Target", "Result", "Figure"],
        *([name, "met" if t["met"] else "**missed**", t["figure"]] for name, t in summary["targets"].items()),
    )
    ours, theirs = summary["look_ahead"][ONEVOICE], summary["look_ahead"][PLAIN]
    ahead = (
        f"Look-ahead had the answer in place for {ours['in_one_response']:.0%} of {ours['samples']} "
        f"{'spoken' if options.faq else 'generated'} questions. "
        f"It saved {theirs['ms'] - ours['ms']:,.0f} ms a question on average against plain stock, "
        f"and had {ours['transcribed']:.1f} s more audio transcribed for each. "
        f"Onevoice answered {ours['right']:.0%} rightly, and plain stock {theirs['right']:.0%}."
    )
    return "\n\n".join([f"### The {profile} profile", times, targets, ahead])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--faq", type=Path, metavar="DIR", help="entries.jsonl and queries.jsonl")
    parser.add_argument("--profiles", nargs="+", choices=PROFILES)
    parser.add_argument("--repeats", type=int)
    parser.add_argument("--questions", type=int, help="default: all of the FAQ's, or 20 generated ones")
    parser.add_argument("--passages", type=int, help="from 500 to 10,000")
    parser.add_argument("--quick", action="store_true", help="one profile, one repeat, 500 passages")
    parser.add_argument("--json", action="store_true")
    parser.set_defaults(profiles=["reference", "slow"], repeats=7, passages=10_000)
    if parser.parse_args().quick:
        parser.set_defaults(profiles=["reference"], repeats=1, passages=500, questions=3)
    options = parser.parse_args()
    if not 500 <= options.passages <= 10_000 or options.repeats < 1:
        parser.error("--passages is from 500 to 10,000, and --repeats at least 1")
    quiet_logs()
    with tempfile.TemporaryDirectory() as folder:
        samples = asyncio.run(measure(options, Path(folder)))
    results: dict[str, Any] = {name: summarise(each, options.passages) for name, each in samples.items()}
    if options.json:
        print(json.dumps(results, indent=2))
    else:
        print("\n\n".join(markdown(name, summary, options) for name, summary in results.items()))


if __name__ == "__main__":
    main()
