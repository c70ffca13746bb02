"""Scores the second judge of consent, as if the model always said yes.

PATH is a folder of files `<language>.tsv` with the columns action, read_back, values (joined by |), said and
label (yes, no or neither). Or it is a file of JSON lines with `id`, `said`, `label` and `asks`, in English
and with no read-back.
"""

import argparse
import csv
import json
import re
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from onevoice.tools.consent import judge

COLUMNS = ["action", "read_back", "values", "said", "label"]
LABELS = ("yes", "no", "neither")
BARE_WORDS = 6
USUAL = re.compile(r"\b(?:yes|yeah|yep|yup|ok|okay|sure|correct|right)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    id: str | int
    said: str
    label: str
    groups: tuple[str, ...] = ()
    language: str = "en"
    read_back: str = ""
    values: Sequence[str] = ()

    def agreed(self, *, punctuated: bool = True) -> bool:
        said = self.said if punctuated else unpunctuated(self.said)
        return judge(said, self.language, self.values, self.read_back) == "yes"


def unpunctuated(text: str) -> str:
    """In lower case, and with no marks but apostrophes and those within a figure."""
    return " ".join(re.sub(r"(?<!\d)[^\w\s'’]|[^\w\s'’](?!\d)", " ", text.lower()).split())


def read_folder(folder: Path) -> Iterator[Row]:
    files = sorted(folder.glob("*.tsv"))
    if not files:
        raise ValueError("it holds no .tsv file")
    for file in files:
        lines = file.read_text(encoding="utf-8-sig").splitlines()
        table = list(csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
        if table[:1] != [COLUMNS]:
            raise ValueError(f"{file.name} must start with the columns {', '.join(COLUMNS)}")
        for number, cells in enumerate(table[1:], 2):
            if not cells:
                continue
            if len(cells) != len(COLUMNS) or cells[-1] not in LABELS:
                raise ValueError(f"line {number} of {file.name} needs five cells, ending in a label")
            action, read_back, values, said, label = cells
            listed = [value for value in values.split("|") if value]
            yield Row(f"{file.name}:{number}", said, label, (file.stem, action), file.stem, read_back, listed)


def read_lines(path: Path, fields: tuple[str, ...]) -> Iterator[Row]:
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except ValueError as error:
            raise ValueError(f"line {number} is not JSON: {error}") from None
        for field in fields:
            if not isinstance(row, dict) or not isinstance(row.get(field), str):
                raise ValueError(f"line {number} has no text under '{field}'")
        said = row["said"]
        unusual = not row.get("asks") and len(said.split()) <= BARE_WORDS and not USUAL.search(said)
        groups = ("with a question",) if row.get("asks") else ("bare, unusual words",) if unusual else ()
        yield Row(row.get("id", number), said, row.get("label", ""), groups)


def score(rows: Sequence[Row]) -> None:
    depth = max((len(row.groups) for row in rows), default=0)
    names = dict.fromkeys(row.groups[i] for i in range(depth) for row in rows if i < len(row.groups))
    measures = {
        "Yes found": ("yes",),
        "False yes on no": ("no",),
        "False yes on neither": ("neither",),
        "False yes on both": ("no", "neither"),
    }
    print(f"{'':44}{'rows':>6}{'as written':>16}{'no punctuation':>16}")
    for name in ("all", *names):
        for measure, labels in measures.items():
            if group := [row for row in rows if row.label in labels and name in ("all", *row.groups)]:
                counts = (sum(row.agreed(punctuated=marks) for row in group) for marks in (True, False))
                cells = "".join(f"{f'{count / len(group):.1%} ({count})':>16}" for count in counts)
                print(f"{name:22}{measure:22}{len(group):6}{cells}")
    if rows:
        costs = [cost(row) for row in rows]
        print(f"{statistics.median(costs):.2f} ms of CPU a row at the median, and {max(costs):.2f} at most")


def cost(row: Row) -> float:
    start = time.process_time()
    row.agreed()
    return (time.process_time() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--rows", action="store_true", help="print each row's id and whether it agreed")
    args = parser.parse_args()
    fields = ("said",) if args.rows else ("said", "label")
    try:
        rows = list(read_folder(args.path) if args.path.is_dir() else read_lines(args.path, fields))
    except (OSError, ValueError) as error:
        parser.error(f"{args.path}: {error}")
    if args.rows:
        for row in rows:
            print(json.dumps({"id": row.id, "agreed": row.agreed()}))
    else:
        score(rows)


if __name__ == "__main__":
    main()
