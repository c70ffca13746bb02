"""Prices a mixed call of 20 turns and one of 100, on plain stock LiveKit and on Onevoice.

    python benchmarks/bill.py [--knowledge small large] [--seed N] [--calls N] [--first-call] [--json]

Both sides talk to one scripted model, and must say the same words. It runs on the tests' virtual clock, so
the figures do not depend on the machine. See docs/benchmarks.md.
"""

# ruff: noqa: E402

import argparse
import asyncio
import json
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from tests import virtual_time

virtual_time.install()  # before LiveKit is imported

import aiohttp
import catalogue
from bill_calls import (
    BLOCK,
    EARLIER_CALL,
    FAQ,
    IS_THAT_CORRECT,
    QUIZ,
    YES,
    Fact,
    Kind,
    Turn,
    call,
    faq_facts,
    quiz_of,
)
from bill_sides import MODEL, ONEVOICE, SIDES, STOCK, Actor, answer_call, definition
from handset import PIECE, Handset, quiet_logs, table
from knowledge import write_faq
from turn_speech import speech
from understudy import SORRY, plain

from onevoice.definition import Definition
from onevoice.definition.library import library_of
from onevoice.journal.prices import PRICES
from onevoice.local.realtime import PATIENT, Json, RateLimit, RealtimeServer
from onevoice.local.realtime.usage import PromptCache

CACHES: dict[str, Json] = {
    "realtime": {},
    "text-models": {"least": 1024, "step": 128},
    "inputs-only": {"keeps_output": False},
}
BY_THE_MINUTE = {"gpt-4o-mini-transcribe": 0.003, "gpt-transcribe": 0.0045, "gpt-live-transcribe": 0.017}
PARTS = ["Fresh text", "Fresh audio", "Cached", "Output", "Output discarded", "Transcription"]
COUNTS = [
    "Responses",
    "Responses discarded",
    "Tokens",
    "Peak tokens a minute",
    "Questions missed",
    "Turns said again",
]
PASSAGES = 2_000
LONGEST_PAUSE = PATIENT.end_of_turn - 0.04  # that cannot end the turn
PATIENCE = 30.0


class Meter(RateLimit):
    """It sets no limit, and sees what each response takes of one."""

    def __init__(self) -> None:
        super().__init__()
        self.spent: list[tuple[float, int]] = []

    def spend(self, tokens: int) -> None:
        self.spent.append((time.monotonic(), tokens))

    @property
    def peak(self) -> int:
        return max(sum(n for at, n in self.spent if end - 60 < at <= end) for end, _ in self.spent)


async def price(
    side: str, turns: Sequence[Turn], rules: Definition, options: argparse.Namespace
) -> Counter[str]:
    """A short call before it leaves the prompt's start in the cache, and Onevoice's greeting recorded."""
    actor, meter = Actor(), Meter()
    async with RealtimeServer(actor, PATIENT, rate_limit=meter) as server:
        server.cache = PromptCache(**CACHES[options.cache])
        if not options.first_call:
            await _make_call(side, EARLIER_CALL, rules, actor, server.url)
            for record in (server.connections, server.transcriptions, meter.spent):
                record.clear()
        counts, heard = await _make_call(side, turns, rules, actor, server.url)
    bill = _bill(server, heard)
    bill.update({"Peak tokens a minute": meter.peak, **counts})
    return bill


async def _make_call(
    side: str, turns: Sequence[Turn], rules: Definition, actor: Actor, url: str
) -> tuple[Counter[str], set[str]]:
    """Returns its mishaps, and all that the caller has heard. A wrong reply or a wrong write raises."""
    counts, writes = Counter({"Turns said again": 0}), list[str]()
    actor.turn = Turn(Kind.SMALL_TALK, "")
    async with aiohttp.ClientSession() as http:
        session, handset = await answer_call(side, actor, rules, url, http, writes)
        await _hear(handset, 0)
        for number, turn in enumerate(turns):
            said = await _take_turn(handset, actor, turn, number)
            if not said or (turn.kind is Kind.YES and said.endswith(plain(IS_THAT_CORRECT))):
                # Stock replaces its socket at 20 minutes, even in a turn. Onevoice doubts a yes with an "if".
                counts["Turns said again"] += 1
                turn = replace(turn, said=YES, fact=None) if said else turn
                said = await _take_turn(handset, actor, turn, number)
            # A search may miss, but the last turn asks for what the call itself must remember.
            missed = turn.fact is not None and turn is not turns[-1] and plain(SORRY) in said
            if said != plain(turn.reply) and not missed:
                raise AssertionError(
                    f"{side} was to say {turn.reply!r} in turn {number + 1}, and said {said!r}"
                )
            counts["Questions missed"] += missed
        await session.aclose()
    if len(writes) != sum(turn.kind in (Kind.BOOKING, Kind.YES) for turn in turns):
        raise AssertionError(f"{side} made {len(writes)} writes")
    return counts, {plain(heard.words) for heard in handset.heard}


async def _take_turn(handset: Handset, actor: Actor, turn: Turn, number: int) -> str:
    actor.turn, spoken = turn, speech(turn.said, number, BLOCK, LONGEST_PAUSE)
    microphone = asyncio.create_task(handset.play(spoken.pieces(PIECE), time.monotonic()))
    try:
        return await _hear(handset, len(handset.heard))
    finally:
        microphone.cancel()


async def _hear(handset: Handset, start: int) -> str:
    """The agent's next words, if it has any."""
    deadline = time.monotonic() + PATIENCE
    while handset.playing or (not handset.heard[start:] and time.monotonic() < deadline):  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    return plain(" ".join(heard.words for heard in handset.heard[start:]))


def _bill(server: RealtimeServer, heard: set[str]) -> Counter[str]:
    """Dollars for each of `PARTS`, and some counts."""
    dollars: dict[str, float] = dict.fromkeys(PARTS, 0.0)
    bill: Counter[str] = Counter()
    for connection in server.connections:
        transcriber = connection.session["audio"]["input"]["transcription"]["model"]
        for event in connection.sent:
            if event["type"] == "conversation.item.input_audio_transcription.completed":
                dollars["Transcription"] += event["usage"]["seconds"] / 60 * BY_THE_MINUTE[transcriber]
            elif event["type"] == "response.done":
                usage, made = event["response"]["usage"], event["response"]["output"]
                spoken = [plain(item["content"][0]["transcript"]) for item in made if "content" in item]
                lost = event["response"]["status"] != "completed" or not heard.issuperset(spoken)
                bill.update({"Responses": 1, "Responses discarded": lost, "Tokens": usage["total_tokens"]})
                for kind, (fresh_price, cached_price, output_price) in PRICES[MODEL].items():
                    read, name = usage["input_token_details"], f"{kind}_tokens"
                    cached, output = read["cached_tokens_details"][name], usage["output_token_details"][name]
                    dollars[f"Fresh {kind}"] += (read[name] - cached) * fresh_price / 1e6
                    dollars["Cached"] += cached * cached_price / 1e6
                    dollars["Output discarded" if lost else "Output"] += output * output_price / 1e6
    for each in server.transcriptions:
        dollars["Transcription"] += each.seconds / 60 * BY_THE_MINUTE[each.model] if each.model else 0
    bill.update({**dollars, "Total": sum(dollars.values())})  # type: ignore[dict-item]
    return bill


def _knowledge(folder: Path, size: str) -> list[Fact]:
    """Writes it, and returns what can be asked."""
    if size == "small":
        write_faq(folder / "faq.csv", [{"question": name, "answer": each[1]} for name, each in FAQ.items()])
        return faq_facts()
    questions = catalogue.build(folder, PASSAGES, None, 200)
    return [Fact(each.said, each.answers[0], f"Here it is. {each.answers[0]}") for each in questions]


def measure(size: str, length: int, options: argparse.Namespace) -> dict[str, dict[str, float]]:
    """The mean of each side's calls."""
    with tempfile.TemporaryDirectory() as folder:
        facts = _knowledge(Path(folder), size)
        totals: dict[str, Counter[str]] = {side: Counter() for side in SIDES}
        for seed in range(options.seed, options.seed + options.calls):
            turns = call(length, facts, random.Random(seed))
            library_of(rules := definition(Path(folder), quiz_of(length), options.rules))
            for side in SIDES:
                virtual_time.ignore_running_threads()
                with asyncio.Runner(loop_factory=virtual_time.VirtualLoop) as runner:
                    totals[side].update(runner.run(price(side, turns, rules, options)))
    return {side: {name: n / options.calls for name, n in totals[side].items()} for side in SIDES}


def markdown(results: dict[str, dict[str, dict[str, float]]]) -> str:
    def cell(name: str, sides: dict[str, dict[str, float]]) -> str:
        shape = "{:.3f}" if name in (*PARTS, "Total") else "{:,.0f}"
        return " / ".join(shape.format(sides[side][name]) for side in SIDES)

    calls = results.values()
    return table(
        ["Plain stock / Onevoice", *results],
        *([f"{name}, $", *(cell(name, sides) for sides in calls)] for name in (*PARTS, "Total")),
        ["Against stock", *(f"{each[ONEVOICE]['Total'] / each[STOCK]['Total']:.2f}x" for each in calls)],
        *([name, *(cell(name, sides) for sides in calls)] for name in COUNTS),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    lengths = range(BLOCK, len(QUIZ) // 3 * BLOCK + 1, BLOCK)
    parser.add_argument("--turns", nargs="+", type=int, choices=lengths, default=[20, 100])
    parser.add_argument("--knowledge", nargs="+", choices=["small", "large"], default=["small"])
    parser.add_argument(
        "--cache", choices=CACHES, default="realtime", help="which reading of OpenAI's guides"
    )
    parser.add_argument("--seed", type=int, default=100, help="of the first call; 0 to 2 were used in tuning")
    parser.add_argument("--calls", type=int, default=6, help="of each length")
    parser.add_argument(
        "--rules", default="", help="a line for Onevoice's agent file, such as 'drafts: false'"
    )
    parser.add_argument("--first-call", action="store_true", help="with nothing cached or recorded")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.calls < 1:
        parser.error("--calls is at least 1")
    quiet_logs()
    results = {
        f"{length} turns, {size} knowledge": measure(size, length, options)
        for size in options.knowledge
        for length in options.turns
    }
    print(json.dumps(results, indent=2) if options.json else markdown(results))


if __name__ == "__main__":
    main()
