"""Rows of cells as Markdown tables, so that each row is found with its own header."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from onevoice.tools.tables import ROWS_ABOVE_HEADER, Line, Merged

# What stands under a heading and is seldom one: a figure, or a word in a figure's place.
_VALUE = re.compile(
    r"[\W\d_]+|.*(?:[$£€¥] ?\d|\d ?[%€]).*|free|included|none|n/?a|varies|closed|yes|no|tb[acd]|poa"
    r"|(?:on|call|ask|by|no) .*|call|ask",
    re.IGNORECASE,
)


def as_markdown(lines: Sequence[Line]) -> Iterator[str]:
    """One text for each table, where several stand one below another."""
    lines, start = _trimmed(lines), 0
    for at, line in enumerate(lines):
        if at > start and line.after_gap and _starts_table(lines, start, at):
            yield _table(lines[start:at])
            start = at
    if lines:
        yield _table(lines[start:])


def _starts_table(lines: Sequence[Line], start: int, at: int) -> bool:
    """After an empty row: words over figures, or a row that repeats one of the headings above."""
    above = [line for line in lines[start : min(at, start + ROWS_ABOVE_HEADER)] if not _is_title(line)]
    below = list(itertools.dropwhile(_is_title, lines[at : at + ROWS_ABOVE_HEADER]))
    if len(above) < 2 or len(below) < 2 or _has_values(below[0]):
        return False
    header, row = below[0].cells, below[1].cells
    if any(cell and cell == line.cells[place] for line in above[1:] for place, cell in enumerate(header)):
        return False
    if any(set(header).intersection(above[0].cells)):
        return True
    # "36 months, 60 months" heads figures, but a lone "25 an hour" is one of them.
    numbered = sum(map(_has_digit, header[1:]))
    return numbered != 1 and any(_has_digit(cell) and _VALUE.fullmatch(cell) for cell in row[1:])


def _trimmed(lines: Sequence[Line]) -> list[Line]:
    """All of one length, with no empty column."""
    used = sorted({place for line in lines for place, cell in enumerate(line.cells) if cell})
    return [
        replace(line, cells=tuple(line.cells[place] if place < len(line.cells) else "" for place in used))
        for line in lines
    ]


def _table(lines: Sequence[Line]) -> str:
    lines = _trimmed(lines)
    first = _header(lines)
    titles = [" ".join(" ".join(line.once).split()) for line in lines[:first]]
    if first == len(lines):
        return "\n\n".join(titles)
    titles[:1] = [f"**{title.replace('**', '')}**" for title in titles[:1]]
    last = first
    while last + 2 < len(lines) and _is_tier(*lines[last : last + 3]):
        last += 1
    tiers = [*map(_grouped, lines[first:last], lines[first + 1 :]), lines[last].cells]
    header = [" ".join(dict.fromkeys(column)) for column in zip(*tiers, strict=True)]
    body = (line.once if _is_title(line) else line.cells for line in lines[last + 1 :])
    rows = (
        f"| {' | '.join(' '.join(cell.replace('|', '/').split()) for cell in row)} |"
        for row in (header, ["---"] * len(header), *body)
    )
    return "\n\n".join([*titles, "\n".join(rows)])


def _header(lines: Sequence[Line]) -> int:
    """The first row that names most of the usual columns. A grid's corner is often empty."""
    widths = Counter(map(_width, lines))
    usual = max(widths, key=lambda width: (widths[width], width))
    if usual == 1 or all(map(_is_title, lines)):
        return len(lines)
    for at, line in enumerate(lines[:ROWS_ABOVE_HEADER]):
        named = line.cells[1:usual]
        if _is_title(line) or (2 * (1 + sum(map(bool, named))) <= usual):
            continue
        # A title of several cells has a full row of words under it.
        below = lines[at + 1 : at + 3]
        titled = below and all(below[0].cells[:usual]) and not _has_values(below[0])
        if all(named) or not (titled and (_width(line) < usual or _has_values(below[-1]))):
            return at
    return 0


def _is_tier(upper: Line, lower: Line, following: Line) -> bool:
    """Whether `lower` divides headings of `upper` that span several columns."""
    if _is_title(lower) or not any(
        cell and not over for over, cell in zip(upper.once[1:], lower.once[1:], strict=True)
    ):
        return False
    joined = any(isinstance(a, Merged) and a is b for a, b in zip(upper.cells, lower.cells, strict=True))
    words = upper.once != upper.cells and not _has_values(lower) and _has_values(following)
    return joined or words or not lower.cells[0]


def _grouped(upper: Line, lower: Line) -> list[str]:
    """CSV has no merged cells, so a heading also covers the empty places to its right."""
    cells = list(upper.cells)
    for place in range(2, len(cells)):
        if not cells[place] and lower.cells[place - 1] and lower.cells[place]:
            cells[place] = cells[place - 1]
    return cells


def _width(line: Line) -> int:
    return max(place for place, cell in enumerate(line.cells) if cell) + 1


def _is_title(line: Line) -> bool:
    return not any(line.once[1:])


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _has_values(line: Line) -> bool:
    return any(map(_VALUE.fullmatch, line.cells[1:]))
