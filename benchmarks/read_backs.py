"""Scores the read-back check on true paraphrases and wrong readings.

The rows of tests/tools/read_backs.yaml are dealt in turn into two halves. Only the first was tuned on.
"""

import argparse
import json
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from onevoice.tools.languages import language_of

ROWS = Path(__file__).parents[1] / "tests" / "tools" / "read_backs.yaml"


class Row(NamedTuple):
    language: str
    text: str
    values: list[str]
    played: str
    label: str


def rows(half: int) -> Iterator[Row]:
    for language, groups in yaml.safe_load(ROWS.read_text(encoding="utf-8")).items():
        for number, group in enumerate(groups):
            text, values = re.sub(r"[{}]", "", group["template"]), re.findall(r"{(.*?)}", group["template"])
            for label in ("faithful", "wrong"):
                for played in group[label][(half + number) % 2 :: 2]:
                    yield Row(language, text, values, played, label)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=["first", "second"])
    parser.add_argument("--json", action="store_true", help="print only the counts")
    options = parser.parse_args()
    counted, total, seconds = Counter[str](), Counter[str](), []
    for row in rows(options.half == "second"):
        readings = language_of(row.language).readings
        readings.of_read_back(row.text, row.values, row.played, cut=False)  # loads the language
        start = time.process_time()
        counts = readings.of_read_back(row.text, row.values, row.played, cut=False)
        seconds.append(time.process_time() - start)
        total[row.label] += 1
        counted[row.label] += counts
        if counts != (row.label == "faithful") and not options.json:
            print(f"{row.language}, {row.label}: {row.played}")
    print(
        json.dumps(
            {"counted": counted, "of": total, "median_ms": round(statistics.median(seconds) * 1000, 2)}
        )
    )


if __name__ == "__main__":
    main()
