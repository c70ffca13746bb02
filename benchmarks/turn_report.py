"""The turn benchmark's tables."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from handset import table
from sides import ONEVOICE, PLAIN, SIDES, TUNED, Turn

from onevoice.local.realtime import Json


@dataclass(frozen=True)
class Sample:
    turn: str
    side: str
    ms: float
    paused: bool
    right: bool  # False: it said that it did not know, since the search had missed
    responses: int
    tokens: int
    transcribed: float
    tuned_on: bool  # a question about a business on which the search was tuned


def summarise(samples: Sequence[Sample], turns: Sequence[Turn]) -> Json:
    """Every figure is a mean, since a median would hide the wrong guesses and the missed searches."""
    rows: dict[str, dict[str, Json]] = {}
    for turn in turns:
        for side in SIDES:
            if own := [sample for sample in samples if (sample.turn, sample.side) == (turn.name, side)]:
                rows.setdefault(turn.name, {})[side] = {
                    "samples": len(own),
                    "each_ms": sorted(round(sample.ms) for sample in own),
                } | {
                    name: statistics.fmean(getattr(sample, name) for sample in own)
                    for name in ("ms", "paused", "right", "responses", "tokens", "transcribed")
                }
    starred = [rows.get(turn.name, {}) for turn in turns if turn.headline]
    speedups = {
        side: statistics.geometric_mean(row[side]["ms"] / row[ONEVOICE]["ms"] for row in starred)
        for side in (PLAIN, TUNED)
        if all(side in row and ONEVOICE in row for row in starred)
    }
    rest = [sample for sample in samples if not sample.tuned_on]
    held_out = {"held_out": summarise(rest, turns)} if len(rest) < len(samples) else {}
    return {"turns": rows, "speedup": speedups} | held_out


def markdown(profile: str, summary: Json, turns: Sequence[Turn]) -> str:
    def each(row: Json, name: str, shape: str) -> list[str]:
        return [format(round(row[side][name], 1), shape) if side in row else "-" for side in SIDES]

    def against_plain(row: Json) -> str:
        return f"{row[PLAIN]['ms'] / row[ONEVOICE]['ms']:.2f}x" if PLAIN in row and ONEVOICE in row else "-"

    rows, starred = summary["turns"], {turn.name for turn in turns if turn.headline}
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
                against_plain(row),
                " / ".join(each(row, "responses", "g")),
                " / ".join(each(row, "tokens", ",.0f")),
            ]
            for name, row in rows.items()
        ),
    )
    notes = _notes(summary, turns)
    if "held_out" in summary:
        notes += ["With only the businesses that the search was not tuned on:"]
        notes += _notes(summary["held_out"], turns)
    return "\n\n".join([f"### The {profile} profile", times, "\n".join(notes)]).strip()


def _notes(summary: Json, turns: Sequence[Turn]) -> list[str]:
    rows = summary["turns"]
    notes = [
        f"The starred turns are {speedup:.2f} times as fast as {side} stock."
        for side, speedup in summary["speedup"].items()
    ]
    if large := next((rows[turn.name] for turn in turns if not turn.said and turn.name in rows), None):
        notes += [
            f"On large knowledge, {side} answered {row['right']:.0%} of {row['samples']} questions rightly, "
            f"in {row['ms']:,.0f} ms on average."
            for side, row in large.items()
        ]
    return notes
