"""Spreadsheets as knowledge: a FAQ, or any other table, with a passage to a row."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from onevoice.tools.files import FileError
from onevoice.tools.knowledge.passages import PASSAGE_CHARACTERS, Part, Reading, split
from onevoice.tools.tables import ROWS_ABOVE_HEADER, Line, Row, Sheet, read_sheets, rows_of, rows_under_header

_COLUMNS = {
    "question": ["question", "q", "faq", "query", "customer question", "frequently asked question"],
    "answer": ["answer", "a", "response", "reply"],
    "topic": ["topic", "category", "section", "product"],
    "id": ["id"],
}


def read_faq(path: Path) -> Reading:
    sheets = read_sheets(path)
    parts: list[Part] = []
    texts: list[str] = []
    warnings: list[str] = []
    for sheet in sheets:
        above = (sheet.name,) if len(sheets) > 1 else ()
        rows = _questions(path, sheet)
        if rows is None:
            table = "".join(f"# {name}\n\n" for name in above) + _table(sheet)
            parts += split(table)
            texts.append(table)
            continue
        for row in rows:
            if row["answer"]:
                headings = tuple(filter(None, (*above, row["topic"], " ".join(row["question"].split()))))
                parts += _parts(row, headings)
                texts.append(f"{' > '.join(headings)}\n{row['answer']}".strip())
            elif row["question"].endswith("?"):
                warnings.append(f"the question in row {row.number} has no answer, so it is left out")
    if sheets and not parts:
        raise FileError(f"{path.name}: empty: no row has an answer")
    return Reading("\n\n".join(texts) + "\n", parts=list(_distinct(parts)), warnings=warnings)


def _distinct(parts: list[Part]) -> Iterator[Part]:
    """A long answer's later passages, and rows that repeat an id, are `id~2` and so on."""
    uses = Counter[str]()
    for number, part in enumerate(parts, start=1):
        label = part.label or str(number)
        uses[label] += 1
        yield replace(part, label=label if uses[label] == 1 else f"{label}~{uses[label]}")


def _questions(path: Path, sheet: Sheet) -> list[Row] | None:
    rows = rows_of(path, sheet, _COLUMNS, ("question", "answer"))
    if rows is not None:
        return rows
    # With no headings that we know, two columns of which the first mostly asks are a FAQ all the same.
    asking = [line for line in sheet.lines if line.cells[0].endswith("?")]
    if 2 * len(asking) < len(sheet.lines) or any(any(line.cells[2:]) for line in sheet.lines):
        return None
    lines = (Line(0, ("question", "answer")), *sheet.lines[sheet.lines.index(asking[0]) :])
    return rows_under_header(
        path, Sheet(sheet.name, lines), dict.fromkeys(_COLUMNS) | {"question": 0, "answer": 1}
    )


def _parts(row: Row, headings: tuple[str, ...]) -> Iterator[Part]:
    answer = row["answer"]
    for part in [Part(answer)] if len(answer) <= 2 * PASSAGE_CHARACTERS else split(answer):
        yield Part(part.text, headings + part.headings, label=row["id"] or None)


def _table(sheet: Sheet) -> str:
    """As Markdown, so that each row is found with its header. Narrower rows above the header are titles."""
    used = sorted({place for line in sheet.lines for place, cell in enumerate(line.cells) if cell})
    rows = [
        [
            " ".join(line.cells[place].replace("|", "/").split()) if place < len(line.cells) else ""
            for place in used
        ]
        for line in sheet.lines
    ]
    header = _header(rows)
    titles = [" ".join(filter(None, row)) + "\n\n" for row in rows[:header]]
    if titles and rows[header:]:
        titles[0] = "## " + titles[0]
    lines = [f"| {' | '.join(row)} |\n" for row in rows[header:]]
    if lines:
        lines.insert(1, "|" + " --- |" * len(used) + "\n")
    return "".join(titles + lines).strip()


def _header(rows: list[list[str]]) -> int:
    """The first row that names every usual column, bar the first: a grid's corner is often empty."""
    widths = Counter(max(place for place, cell in enumerate(row) if cell) + 1 for row in rows)
    usual = max(widths, key=lambda width: (widths[width], width))
    if usual == 1:
        return len(rows)
    return next((number for number, row in enumerate(rows[:ROWS_ABOVE_HEADER]) if all(row[1:usual])), 0)
