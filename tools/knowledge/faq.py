"""Spreadsheets as knowledge: a FAQ, or any other table, with a passage to a row."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from onevoice.tools.files import FileError
from onevoice.tools.knowledge.grids import as_markdown
from onevoice.tools.knowledge.passages import PASSAGE_CHARACTERS, Part, Reading, split
from onevoice.tools.spoken.language import DATA, language_data
from onevoice.tools.tables import Line, Row, Sheet, read_sheets, rows_of, rows_under_header

_COLUMNS = ("question", "answer", "topic", "id")


@cache
def _headings() -> dict[str, list[str]]:
    """What each column may be headed, in any language that has a `search.yaml`."""
    found = [language_data(file.parent.name, "search")["faq_headings"] for file in DATA.glob("*/search.yaml")]
    return {column: sorted({name for each in found for name in each.get(column, ())}) for column in _COLUMNS}


def read_faq(path: Path) -> Reading:
    sheets = read_sheets(path)
    parts: list[Part] = []
    texts: list[str] = []
    warnings: list[str] = []
    for sheet in sheets:
        above = (sheet.name,) if len(sheets) > 1 else ()
        if sheet.hidden_rows:  # perhaps by a filter that was left on
            warnings.append(f"sheet {sheet.name} has hidden rows ({sheet.hidden_rows}), which are left out")
        rows = _questions(path, sheet)
        if rows is None:
            for table in as_markdown(sheet.lines):
                texts.append("".join(f"# {name}\n\n" for name in above) + table)
                parts += split(texts[-1])
            continue
        for row in _continued(rows):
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
    rows = rows_of(path, sheet, _headings(), ("question", "answer"))
    if rows is not None:
        return rows
    # With no headings that we know, two columns of which the first mostly asks are a FAQ all the same.
    asking = [line for line in sheet.lines if line.cells[0].endswith("?")]
    if 2 * len(asking) < len(sheet.lines) or any(any(line.cells[2:]) for line in sheet.lines):
        return None
    lines = (Line(0, ("question", "answer")), *sheet.lines)
    return rows_under_header(
        path, Sheet(sheet.name, lines), dict.fromkeys(_COLUMNS) | {"question": 0, "answer": 1}
    )


def _continued(rows: list[Row]) -> list[Row]:
    """A row with no question, and no topic or id of its own, goes on with the answer above it."""
    joined: list[Row] = []
    for row in rows:
        last = joined[-1] if joined else row
        same = all(row[name] in ("", last[name]) for name in ("topic", "id"))
        if last["question"] and not row["question"] and same:
            answer = f"{last['answer']}\n{row['answer']}".strip()
            joined[-1] = replace(last, values={**last.values, "answer": answer})
        else:
            joined.append(row)
    return joined


def _parts(row: Row, headings: tuple[str, ...]) -> Iterator[Part]:
    answer = row["answer"]
    for part in [Part(answer)] if len(answer) <= 2 * PASSAGE_CHARACTERS else split(answer):
        yield Part(part.text, headings + part.headings, label=row["id"] or None)
