"""Tables as people save them: CSV with any usual separator, or a workbook, with titles and gaps."""

import csv
import datetime
import io
import math
import re
import warnings
import zipfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from pathlib import Path
from typing import TYPE_CHECKING

from onevoice.tools.files import FileError, read_text

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

WORKBOOKS = (".xlsx", ".xlsm")
SUFFIXES = (".csv", ".tsv", *WORKBOOKS)
MAX_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_CELLS = 3_000_000

_SEPARATORS = ",;\t|"
_FORMULA_WITHOUT_VALUE = re.compile(rb"</(?:\w+:)?f>(?!<(?:\w+:)?v>[^<])")
_FORMAT_PIECE = re.compile(r'(General|(?:[#0?][#0?,]*)?\.[#0?]+|[#0?][#0?,]*)|"([^"]*)"|\\?(.)')
ROWS_ABOVE_HEADER = 20

Columns = Mapping[str, Sequence[str]]


class Merged(str):
    """A merged cell: the same object stands in every place that it covers."""


@dataclass(frozen=True)
class Line:
    number: int  # as an editor or a spreadsheet shows it
    cells: tuple[str, ...]
    after_gap: bool = False

    @property
    def once(self) -> tuple[str, ...]:
        """The cells, with one that is merged across only in its first place."""
        pairs = zip(("", *self.cells), self.cells, strict=False)
        return tuple("" if isinstance(cell, Merged) and cell is left else cell for left, cell in pairs)


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for CSV
    lines: tuple[Line, ...]  # those that hold something
    hidden_rows: int = 0


@dataclass(frozen=True)
class Row:
    number: int
    values: Mapping[str, str]  # has every canonical name, with "" for an empty cell or an absent column
    others: tuple[tuple[str, str], ...]  # the heading and value of each filled cell in the other columns
    sheet: str
    where: str  # "faq.csv:7" or "faq.xlsx, sheet Billing, row 7"

    def __getitem__(self, name: str) -> str:
        return self.values[name]


def read_table(path: Path, columns: Columns, required: Collection[str] | None = None) -> list[Row]:
    """The rows of every sheet that has the `required` columns (by default, all). Raises `FileError`.

    `columns` gives the accepted headings for each canonical name.
    """
    required = list(columns) if required is None else required
    tables = [rows_of(path, sheet, columns, required) for sheet in read_sheets(path)]
    if all(rows is None for rows in tables):
        wanted = " and ".join(f"'{columns[name][0]}'" for name in required)
        raise FileError(f"{path.name}: found no header row with the headings {wanted}")
    return [row for rows in tables for row in rows or ()]


def read_sheets(path: Path) -> list[Sheet]:
    check_size(path)
    sheets = _workbook(path) if path.suffix.lower() in WORKBOOKS else [_delimited(path)]
    return [sheet for sheet in sheets if sheet.lines]


def rows_of(path: Path, sheet: Sheet, columns: Columns, required: Collection[str]) -> list[Row] | None:
    """None when no row near the top has the required headings."""
    found = enumerate(_places(line, columns) for line in sheet.lines[:ROWS_ABOVE_HEADER])
    headers = [(at, places) for at, places in found if places and all(name in places for name in required)]
    if not headers:
        return None
    # One heading alone may be a title, such as "Questions".
    position, places = next((header for header in headers if len(header[1]) > 1), headers[0])
    table = Sheet(sheet.name, sheet.lines[position:])
    return rows_under_header(path, table, {name: places.get(name) for name in columns})


def rows_under_header(path: Path, sheet: Sheet, places: Mapping[str, int | None]) -> list[Row]:
    header, *lines = sheet.lines
    rows = []
    for line in lines:
        if line.cells == header.cells:  # repeated for each printed page
            continue
        where = (
            f"{path.name}, sheet {sheet.name}, row {line.number}"
            if sheet.name
            else f"{path.name}:{line.number}"
        )
        cells, headings = dict(enumerate(line.once)), dict(enumerate(header.cells))
        values = {name: "" if place is None else cells.get(place, "") for name, place in places.items()}
        others = tuple(
            (headings.get(place, ""), cell)
            for place, cell in cells.items()
            if cell and place not in places.values()
        )
        if not sheet.name and any(line.cells[len(header.cells) :]):
            raise FileError(
                f"{where}: this row has more cells than the header. "
                'Put "quotes" round a cell that holds the separator, or give the column a heading.'
            )
        rows.append(Row(line.number, values, others, sheet.name, where))
    return rows


def _places(line: Line, columns: Columns) -> dict[str, int]:
    """Where a row has two of a name's headings, the one that is listed first wins."""
    keys = [_key(cell) for cell in line.cells]
    places: dict[str, int] = {}
    for name, headings in columns.items():
        for key in map(_key, headings):
            if key in keys:
                places.setdefault(name, keys.index(key))
    return places


def _key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold()).removesuffix("s") or heading


def lines_of(rows: Iterable[tuple[int, Sequence[str]]]) -> tuple[Line, ...]:
    lines, gap = [], False
    for number, row in rows:
        cells = tuple(cell if isinstance(cell, Merged) else cell.strip() for cell in row)
        if any(cells):
            lines.append(Line(number, cells, gap))
        gap = not any(cells)
    return tuple(lines)


def _delimited(path: Path) -> Sheet:
    text = read_text(path)
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):  # Excel's own hint
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _regularity(text[:65536], candidate))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    strict = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[tuple[int, Sequence[str]]] = []
    number = 1
    try:
        for cells in reader:
            try:
                next(strict)
            except csv.Error:
                # Within a line a stray quote is harmless. Across lines it has swallowed other rows.
                if reader.line_num > number or "\n" in "".join(cells):
                    raise csv.Error("a quote opens here and is not closed") from None
            rows.append((number, cells))
            number = reader.line_num + 1
    except csv.Error as error:
        raise FileError(f"{path.name}:{number}: broken: {error}") from None
    return Sheet("", lines_of(rows))


def _regularity(sample: str, separator: str) -> tuple[int, int]:
    """How many rows have the commonest width, and how early the first of them comes.

    `csv.Sniffer` is misled by a title row, and by the commas in sentences.
    """
    rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    widths = [len(row) for row in rows if any(row)][:200]
    return max(((widths.count(width), -widths.index(width)) for width in set(widths) - {1}), default=(0, 0))


def _workbook(path: Path) -> list[Sheet]:
    import openpyxl

    check_archive(path)
    try:
        with zipfile.ZipFile(path) as archive:
            xml = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
        _check_merges(path, xml)
        with warnings.catch_warnings(action="ignore"), path.open("rb") as stream:  # of styles that it lacks
            book = formulas = openpyxl.load_workbook(stream, data_only=True, keep_links=False)
            if _FORMULA_WITHOUT_VALUE.search(xml):  # openpyxl loads either the values or the formulas
                formulas = openpyxl.load_workbook(stream, keep_links=False)
    except FileError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise FileError(f"{path.name}: broken: this is no workbook that can be read ({error})") from None
    # What its owner hid is not for callers.
    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    return [_sheet(path, sheet, formulas[sheet.title]) for sheet in visible]


def _check_merges(path: Path, xml: bytes) -> None:
    """A few bytes can merge billions of cells, and openpyxl would build each one."""
    from openpyxl.worksheet.cell_range import CellRange

    spans = re.findall(rb"mergeCell ref=.([A-Z0-9:]+)", xml)
    if sum(math.prod(CellRange(span.decode()).size.values()) for span in spans) > MAX_CELLS:
        raise FileError(f"{path.name}: too large: it merges over {MAX_CELLS:,} cells")


def _sheet(path: Path, sheet: "Worksheet", formulas: "Worksheet") -> Sheet:
    if sheet.max_row * sheet.max_column > MAX_CELLS:
        raise FileError(
            f"{path.name}: too large: sheet {sheet.title} spans {sheet.dimensions}, over {MAX_CELLS:,} cells"
        )
    merged: dict[tuple[int, ...], str] = {}
    for span in sheet.merged_cells.ranges:
        first = sheet.cell(span.min_row, span.min_col)
        merged |= dict.fromkeys(span.cells, Merged(_shown(first.value, first.number_format).strip()))

    def text(row: int, column: int) -> str:
        cell = sheet.cell(row, column)
        # A formula whose saved value is empty text has another type.
        if cell.value is None and cell.data_type == "n" and formulas.cell(row, column).data_type == "f":
            raise FileError(
                f"{path.name}: the formula in sheet {sheet.title}, cell {cell.coordinate}, has no saved "
                "value. Open the file in Excel or LibreOffice, and save it again."
            )
        return merged.get((row, column)) or _shown(cell.value, cell.number_format)

    groups = [group for group in sheet.column_dimensions.values() if group.hidden]
    hidden = {column for group in groups for column in range(group.min or 0, (group.max or 0) + 1)}
    columns = [column for column in range(1, sheet.max_column + 1) if column not in hidden]
    hidden = {number for number, row in sheet.row_dimensions.items() if row.hidden}
    numbers = range(1, sheet.max_row + 1)
    rows = ((row, [text(row, column) for column in columns]) for row in numbers if row not in hidden)
    return Sheet(sheet.title, lines_of(rows), len(hidden.intersection(numbers)))


def _shown(value: object, style: str) -> str:
    """A cell with the meaning that its format gives it: 0.065 shown as 6.5% must not be quoted as 0.065."""
    if value is None:
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, datetime.datetime | datetime.time):
        return str(value).removesuffix(":00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).replace("_x000D_", "")  # Excel's spelling of a carriage return
    limit = re.match(r"\[<=(\d+)\].*;", style)  # how Excel tells a short phone number from a long one
    style = style.split(";")[bool(limit and value > int(limit[1]))]
    style = re.sub(r"\[\$([^-\]]*)[^\]]*\]", r'"\1"', style)  # [$€-407] is a quoted €
    style = re.sub(r"\[[^\]]*\]|[_*].", "", style)  # colours and padding
    # Text and digits alternate. A mask, such as 00-00-00, has several runs of digits.
    pieces = [""]
    for digits, *literal in _FORMAT_PIECE.findall(style):
        pieces[-1] += "".join(literal)
        pieces += [digits, ""] if digits else []
    runs, bare = pieces[1::2], re.sub(r'"[^"]*"|\\.', "", style)
    if not runs or runs[-1].endswith(",") or re.search(r"/|[Ee][-+]|\.[#0?]++.+[#0?]", bare):
        return f"{value:.15g}"  # scaled, a fraction, a power, or with text among its decimals
    digits = f"{value:.15g}" if runs == ["General"] else _digits(value, "".join(runs), percent="%" in bare)
    for at in range(len(pieces) - 2, 1, -2):
        width = len(pieces[at])
        digits, pieces[at] = digits[:-width], digits[-width:]
    return "".join([pieces[0], digits, *pieces[2:]])


def _digits(value: float, style: str, *, percent: bool) -> str:
    whole, _, decimals = style.partition(".")
    width = len(whole.replace(",", "").lstrip("#?")) or 1
    exact = Decimal(f"{value:.15g}") * (100 if percent else 1)
    with localcontext(rounding=ROUND_HALF_UP):
        return f"{exact:0{width}{',' if ',' in whole else ''}.{len(decimals)}f}"


def check_size(path: Path) -> None:
    try:
        size = path.stat().st_size
    except OSError as error:
        raise FileError(f"{path.name}: {error.strerror}") from None
    if size > MAX_BYTES:
        raise FileError(
            f"{path.name}: too large: {size / 2**20:.0f} MiB, and the limit is {MAX_BYTES >> 20} MiB"
        )


def check_archive(path: Path) -> None:
    """Excel and Word files are zip archives, unless they have a password or date from before 2007."""
    try:
        with path.open("rb") as stream:
            if stream.read(4) == b"\xd0\xcf\x11\xe0":
                raise FileError(
                    f"{path.name}: encrypted, or in Office's old format. "
                    f"Save a copy as {path.suffix.lower()} with no password."
                )
            unpacked = sum(member.file_size for member in zipfile.ZipFile(stream).infolist())
    except (OSError, zipfile.BadZipFile) as error:
        raise FileError(f"{path.name}: broken: it cannot be opened as an Office file ({error})") from None
    if unpacked > MAX_UNPACKED_BYTES:
        raise FileError(f"{path.name}: too large: it unpacks to over {MAX_UNPACKED_BYTES >> 20} MiB")
