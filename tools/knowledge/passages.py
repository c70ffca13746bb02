"""Cuts a document into passages along its own structure."""

import bisect
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

# A passage is one spoken answer's worth of text, and well inside what an embedding model reads.
PASSAGE_CHARACTERS = 600
HEADING_CHARACTERS = 200

_LABEL_CHARACTERS = 50
_QUESTION_MARKS = ("?", "？")
_BLANK_LINE = re.compile(r"\n[ \t]*\n\Z")
_MINOR = 7  # below Markdown's six levels: a bold line
_QUESTION = 8
_BOLD_LINE = re.compile(r"(\*\*|__)((?:(?!\1).)+)\1:?")
_ASKED = re.compile(r"(?:\*\*|__)?(?:Q|Question)\s*\d*\s*[:.)](?:\*\*|__)?\s+(.+)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")


@dataclass(frozen=True)
class Part:
    """A passage as it is written, before any caller's values are filled in."""

    text: str
    headings: tuple[str, ...] = ()
    page: int | None = None
    label: str | None = None  # the name that its file gives it, if any


@dataclass(frozen=True)
class Reading:
    """What a reader makes of a file."""

    text: str  # Markdown
    pages: Sequence[int] = ()  # the offset at which each starts
    parts: Sequence[Part] = ()  # when the file comes cut already
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class _Block:
    start: int
    end: int
    level: int = 0  # of a heading
    title: str = ""
    columns: str = ""  # a table row's header line


def split(text: str, *, whole: Sequence[tuple[int, int]] = (), pages: Sequence[int] = ()) -> list[Part]:
    """`whole` lists the spans of the Markdown that must not be cut."""
    parts: list[Part] = []
    trail: list[_Block] = []
    held: list[_Block] = []
    unused: _Block | None = None

    def add(first: _Block, body: str, above: Sequence[_Block]) -> None:
        page = bisect.bisect_right(pages, first.start) or None
        parts.append(Part(body.strip(), tuple(heading.title for heading in above), page))

    def flush() -> None:
        if held:
            add(held[0], held[0].columns + text[held[0].start : held[-1].end], trail)
            held.clear()

    for block in _joined(_blocks(text), whole):
        answer = block.level == _MINOR and unused and unused.title.endswith(_QUESTION_MARKS)  # a bold "Yes"
        if block.level and not answer:
            flush()
            if unused and unused.level >= block.level:  # a "heading" with nothing under it is a statement
                add(unused, unused.title, trail[:-1])
            trail = [*(heading for heading in trail if heading.level < block.level), block]
            unused = block
            continue
        unused = None
        if held and (
            block.end - held[0].start > PASSAGE_CHARACTERS
            or bisect.bisect_right(pages, block.start) != bisect.bisect_right(pages, held[0].start)
            or _stands_alone(text, held, block, trail)
        ):
            flush()
        held.append(block)
    flush()
    if unused:
        add(unused, unused.title, trail[:-1])
    return parts


def _stands_alone(text: str, held: Sequence[_Block], block: _Block, trail: Sequence[_Block]) -> bool:
    """A table's row or a new paragraph is a new subject, unless it goes on from a question or a lead-in."""
    if block.columns or held[-1].columns:
        return True
    before = text[held[-1].start : block.start]
    answering = bool(trail) and trail[-1].title.endswith(_QUESTION_MARKS)
    lead_in = before.rstrip().endswith(":") or (len(held) == 1 and _is_label(before.strip()))
    return bool(_BLANK_LINE.search(before)) and not answering and not lead_in


def _is_label(line: str) -> bool:
    return len(line) <= _LABEL_CHARACTERS and line[-1:].isalnum()


def _joined(blocks: Iterator[_Block], whole: Sequence[tuple[int, int]]) -> list[_Block]:
    starts = [start for start, _ in whole]
    joined: list[_Block] = []
    for block in blocks:
        span = bisect.bisect_left(starts, block.start) - 1
        if joined and span >= 0 and block.start < whole[span][1]:
            joined[-1] = _Block(joined[-1].start, block.end, columns=joined[-1].columns)
        else:
            joined.append(block)
    return joined


def _blocks(text: str) -> Iterator[_Block]:
    from markdown_it import MarkdownIt

    offsets = [0, *(newline.end() for newline in re.finditer("\n", text)), len(text)]
    # Indented lines are prose in a text file, and raw HTML is kept as the paragraph that it stands in.
    parser = (
        MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "code", "reference"])
    )
    tokens = parser.parse(text)
    covered = 0
    columns = ""
    for number, token in enumerate(tokens):
        if not token.map or token.map[0] < covered:
            continue
        start, end = offsets[token.map[0]], offsets[token.map[1]]
        if token.type == "heading_open" and len(tokens[number + 1].content) <= HEADING_CHARACTERS:
            yield _Block(start, end, int(token.tag[1]), _plain(tokens[number + 1].content))
        elif token.type == "table_open":
            columns = text[start : offsets[token.map[0] + 1]]
            if (
                token.map[1] - token.map[0] <= 2 or len(columns) > HEADING_CHARACTERS
            ):  # no header, but content
                yield from _sentences(text, start, start + len(columns))
                columns = ""
            covered = token.map[0] + 1
            continue
        elif token.type == "tr_open":
            yield from (replace(block, columns=columns) for block in _sentences(text, start, end))
        elif token.type in ("paragraph_open", "heading_open", "fence"):
            yield from _paragraph(text, start, end)
        else:
            continue
        covered = token.map[1]


def _paragraph(text: str, start: int, end: int) -> Iterator[_Block]:
    """People mark a question or a heading by giving it a line of its own, with or without `#`."""
    prose = start
    previous = ""
    for line in re.finditer(r".+", text[start:end]):
        content = line[0].strip()
        fresh = not previous or previous.endswith((".", "!")) or _is_label(previous)
        level, title = _as_heading(content, fresh=fresh)
        if level:
            yield from _sentences(text, prose, start + line.start())
            prose = start + line.end()
            yield _Block(start + line.start(), prose, level, title)
        previous = "" if level else content
    yield from _sentences(text, prose, end)


def _as_heading(line: str, *, fresh: bool) -> tuple[int, str]:
    if len(line) <= HEADING_CHARACTERS:
        if asked := _ASKED.fullmatch(line):
            return _QUESTION, _plain(asked[1])
        if fresh and _plain(line).endswith(_QUESTION_MARKS) and not line[0].islower():
            return _QUESTION, _plain(line)
        if fresh and _BOLD_LINE.fullmatch(line):
            return _MINOR, _plain(line)
    return 0, ""


def _plain(title: str) -> str:
    return " ".join(title.replace("**", "").split())


def _sentences(text: str, start: int, end: int) -> Iterator[_Block]:
    """A paragraph, or its sentences when it is too long for a passage."""
    if end - start <= PASSAGE_CHARACTERS:
        if text[start:end].strip():
            yield _Block(start, end)
        return
    for stop in [*(start + gap.end() for gap in _SENTENCE_END.finditer(text[start:end])), end]:
        while stop - start > PASSAGE_CHARACTERS:
            limit = start + PASSAGE_CHARACTERS
            cut = text.rfind(" ", start, limit) + 1 or limit
            yield _Block(start, cut)
            start = cut
        if text[start:stop].strip():
            yield _Block(start, stop)
        start = stop
