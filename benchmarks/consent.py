"""Scores the transcript check as the router uses it, given a model that always says yes.

FILE holds JSON lines with `id`, `said`, `label` (yes, no or neither) and `asks`. Only `said` is judged.
"""

import argparse
import json
import re
import time
from pathlib import Path
from typing import Any

from onevoice.tools.confirmation import decide

Row = dict[str, Any]


def allows(said, **options):
    """With a model that always says yes."""
    return decide("yes", said, **options) == "yes"


def read(path: Path, fields: tuple[str, ...]) -> list[Row]:
    rows = []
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
        rows.append({"id": number} | row)
    return rows


def unpunctuated(text: str) -> str:
    return " ".join(re.sub(r"[^\w\s']", " ", text.lower()).split())


def score(rows: list[Row]) -> None:
    groups = {
        "Yes found": [row for row in rows if row["label"] == "yes"],
        "Yes with a question found": [row for row in rows if row["label"] == "yes" and row.get("asks")],
        "False yes on no": [row for row in rows if row["label"] == "no"],
        "False yes on neither": [row for row in rows if row["label"] == "neither"],
    }
    print(f"{'':26}{'rows':>6}{'as written':>16}{'no punctuation':>16}")
    for name, group in groups.items():
        counts = (sum(allows(form(row["said"])) for row in group) for form in (str, unpunctuated))
        cells = (f"{count / len(group):.1%} ({count})" if group else "-" for count in counts)
        print(f"{name:26}{len(group):6}" + "".join(f"{cell:>16}" for cell in cells))
    start = time.process_time()
    for row in rows:
        allows(row["said"])
    print(f"{(time.process_time() - start) * 1000 / max(len(rows), 1):.3f} ms of CPU a row")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rows", action="store_true", help="print each row's id and whether it agreed")
    args = parser.parse_args()
    try:
        rows = read(args.file, ("said",) if args.rows else ("said", "label"))
    except (OSError, ValueError) as error:
        parser.error(f"{args.file}: {error}")
    if args.rows:
        for row in rows:
            print(json.dumps({"id": row["id"], "agreed": allows(row["said"])}))
    else:
        score(rows)


if __name__ == "__main__":
    main()
