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
ROWS_ABOVE_HEADER = 20

Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Line:
    number: int  # as an editor or a spreadsheet shows it
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for CSV
    lines: tuple[Line, ...]  # those that hold something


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
    for position, line in enumerate(sheet.lines[:ROWS_ABOVE_HEADER]):
        places = _places(line, columns)
        if places and all(name in places for name in required):
            header = Sheet(sheet.name, sheet.lines[position:])
            return rows_under_header(path, header, {name: places.get(name) for name in columns})
    return None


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
        cells, headings = dict(enumerate(line.cells)), dict(enumerate(header.cells))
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


def _lines(rows: Iterable[tuple[int, Sequence[str]]]) -> tuple[Line, ...]:
    lines = (Line(number, tuple(cell.strip() for cell in cells)) for number, cells in rows)
    return tuple(line for line in lines if any(line.cells))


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
    return Sheet("", _lines(rows))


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
        _check_merges(path)
        with warnings.catch_warnings(action="ignore"), path.open("rb") as stream:  # of styles that it lacks
            book = openpyxl.load_workbook(stream, data_only=True, keep_links=False)
    except FileError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise FileError(f"{path.name}: broken: this is no workbook that can be read ({error})") from None
    # What its owner hid is not for callers.
    return [_sheet(path, sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _check_merges(path: Path) -> None:
    """A few bytes can merge billions of cells, and openpyxl would build each one."""
    from openpyxl.worksheet.cell_range import CellRange

    with zipfile.ZipFile(path) as archive:
        parts = (archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
        spans = (span for part in parts for span in re.findall(rb"mergeCell ref=.([A-Z0-9:]+)", part))
        if sum(math.prod(CellRange(span.decode()).size.values()) for span in spans) > MAX_CELLS:
            raise FileError(f"{path.name}: too large: it merges over {MAX_CELLS:,} cells")


def _sheet(path: Path, sheet: "Worksheet") -> Sheet:
    if sheet.max_row * sheet.max_column > MAX_CELLS:
        raise FileError(
            f"{path.name}: too large: sheet {sheet.title} spans {sheet.dimensions}, over {MAX_CELLS:,} cells"
        )
    rows = [[_shown(cell.value, cell.number_format) for cell in row] for row in sheet.iter_rows()]
    for merged in sheet.merged_cells.ranges:  # a cell merged downwards belongs to each of its rows
        column = merged.min_col - 1
        for row in rows[merged.min_row : merged.max_row]:
            row[column] = rows[merged.min_row - 1][column]
    return Sheet(sheet.title, _lines(enumerate(rows, start=1)))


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
    style = re.sub(r"\[\$([^-\]]*)[^\]]*\]", r'"\1"', style.split(";")[0])  # [$€-407] is a quoted €
    style = re.sub(r"\[[^\]]*\]|[_*].|\\", "", style)  # colours and padding
    number = re.fullmatch(r'((?:"[^"]*"|[^"#0?])*)([#0?,]*)(?:\.([#0?]+))?((?:"[^"]*"|[^"#0?])*)', style)
    if not number or not number[2] or number[2].endswith(","):
        return f"{value:.15g}"
    before, whole, decimals, after = (part or "" for part in number.groups())
    exact = Decimal(f"{value:.15g}") * (100 if "%" in re.sub(r'"[^"]*"', "", style) else 1)
    with localcontext(rounding=ROUND_HALF_UP):
        digits = f"{exact:0{whole.count('0')}{',' if ',' in whole else ''}.{len(decimals)}f}"
    return f"{before}{digits}{after}".replace('"', "")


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
