"""Scores and times the knowledge search, through the `Library` that calls use.

    python benchmarks/knowledge.py DIR             quality; DIR holds entries.jsonl and queries.jsonl
    python benchmarks/knowledge.py DIR --rows      one JSON line for each query
    python benchmarks/knowledge.py DIR --speed     latency, audio stalls and memory
    python benchmarks/knowledge.py tests/knowledge/prose --prose     quality in running text

An entry has `kb`, `id`, `question` and `answer`. A query has `id`, `kb` and `said`, and for scoring
`expect`, `form` and `kind`.
"""

import argparse
import asyncio
import csv
import itertools
import json
import sys
import tempfile
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from onevoice.tools.knowledge import Library, Source

Record = dict[str, Any]


def is_held_out(business: str) -> bool:
    """The search's weights were chosen on the other half."""
    return zlib.crc32(business.encode()) % 2 == 1


def read(path: Path) -> list[Record]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def write_faq(path: Path, entries: Sequence[Record]) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        rows = ((number, entry["question"], entry["answer"]) for number, entry in enumerate(entries))
        csv.writer(stream).writerows([("id", "question", "answer"), *rows])


def search_all(entries: Sequence[Record], queries: Sequence[Record], **options: Any) -> Iterator[Record]:
    bases: dict[str, list[Record]] = defaultdict(list)
    for entry in entries:
        bases[entry["kb"]].append(entry)
    with tempfile.TemporaryDirectory() as scratch:
        files = {kb: f"{number}.csv" for number, kb in enumerate(bases)}
        for kb, name in files.items():
            write_faq(Path(scratch, name), bases[kb])
        for query in queries:
            kb = query["kb"]
            library = Library.load(Path(scratch), [Source("faq", files[kb])], **options)
            found = library.search(query["said"], facts=set(), values={})
            ids = {"ranked": found.ranked, "returned": [passage.id for passage in found.passages]}
            yield {"id": query["id"]} | {
                key: list(dict.fromkeys(bases[kb][row_of(passage)]["id"] for passage in passages))
                for key, passages in ids.items()
            }


def row_of(passage_id: str) -> int:
    return int(passage_id.partition("#")[2].partition("~")[0])


def score(queries: Sequence[Record], rows: Sequence[Record]) -> None:
    outcomes: dict[str, dict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for query, row in zip(queries, rows, strict=True):
        right, half = set(query["expect"]), is_held_out(query["kb"])
        if query["kind"] == "answerable":
            for name, ids in (
                ("first", row["ranked"][:1]),
                ("top 3", row["ranked"][:3]),
                ("returned", row["returned"]),
            ):
                outcomes[f"{query['form']}: {name}"][half].append(not right.isdisjoint(ids))
        else:
            outcomes[f"{query['kind']}: nothing returned"][half].append(not row["returned"])
    print(f"{'':28}{'all':>16}{'tuned on':>16}{'held out':>16}")
    for name, halves in sorted(outcomes.items(), reverse=True):
        columns = (halves[0] + halves[1], halves[0], halves[1])
        print(f"{name:28}" + "".join(f"{f'{np.mean(c):.1%} of {len(c)}' if c else '':>16}" for c in columns))


def prose(folder: Path, **options: Any) -> None:
    """Each row of questions.csv names a document, and words that the answer has, if there is one."""
    outcomes: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    with (folder / "questions.csv").open(encoding="utf-8", newline="") as stream:
        for file, said, words in list(csv.reader(stream, delimiter="|"))[1:]:
            library = Library.load(folder, [Source(file, file)], **options)
            found = [
                words in passage.text for passage in library.search(said, facts=set(), values={}).passages
            ]
            measure, right = ("answer returned", any(found)) if words else ("nothing returned", not found)
            outcomes[file][measure].append(right)
    for file, measures in outcomes.items():
        print(
            f"{Path(file).name:16}",
            *(f"{name}: {sum(rights)} of {len(rights)}  " for name, rights in measures.items()),
        )


def speed(entries: Sequence[Record], queries: Sequence[Record], size: int, **options: Any) -> None:
    """The entries are repeated up to `size`: each copy is indexed and scanned, but embedded only once.

    A tenth of them are gated, so that each lookup ranks twice.
    """
    passages = list(itertools.islice(itertools.cycle(entries), size))
    questions = [query["said"] for query in queries[:: max(1, len(queries) // 500)]]
    sources = [Source("open", "open.csv"), Source("gated", "gated.csv", frozenset({"verified"}))]
    with tempfile.TemporaryDirectory() as scratch:
        write_faq(Path(scratch, "open.csv"), passages[size // 10 :])
        write_faq(Path(scratch, "gated.csv"), passages[: size // 10])

        def lookups(count: int) -> list[tuple[float, float]]:
            library = Library.load(Path(scratch), sources, **options)
            times = []
            for question in questions[:count]:
                start, worked = time.perf_counter(), time.thread_time()
                library.search(question, facts=set(), values={})
                times.append((time.perf_counter() - start, time.thread_time() - worked))
            return times

        def memory_with(calls: int) -> float:
            # Measured while every call's thread is alive and has searched.
            resident = []
            together = threading.Barrier(calls, lambda: resident.append(psutil.Process().memory_info().rss))
            threads = [threading.Thread(target=lambda: (lookups(10), together.wait())) for _ in range(calls)]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
            return resident[0] / 2**20

        async def beside_audio() -> tuple[list[tuple[float, float]], list[float]]:
            searching = asyncio.create_task(asyncio.to_thread(lookups, len(questions)))
            delays = []
            while not searching.done():
                due = time.perf_counter() + 0.01
                await asyncio.sleep(0.01)
                delays.append(time.perf_counter() - due)
            return searching.result(), delays

        start = time.perf_counter()
        lookups(1)
        print(f"{size:,} passages: loaded in {time.perf_counter() - start:.1f} s")
        times, delays = asyncio.run(beside_audio())
        for name, taken in zip(("lookup", "its CPU time"), np.transpose(times), strict=True):
            print("  {}: p50 {:.1f} ms, p95 {:.1f} ms".format(name, *np.percentile(taken, [50, 95]) * 1000))
        print(
            "  a 10 ms audio tick is late by: p50 {:.1f} ms, p99 {:.1f} ms".format(
                *np.percentile(delays, [50, 99]) * 1000
            )
        )
        print(f"  process memory: {memory_with(1):.0f} MiB with 1 call, {memory_with(20):.0f} MiB with 20")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DIR")
    parser.add_argument("--rows", action="store_true")
    parser.add_argument("--prose", action="store_true")
    parser.add_argument("--speed", nargs="*", type=int, metavar="PASSAGES", help="default: 10000 100000")
    parser.add_argument("--model", help="default: the one that suits the languages")
    parser.add_argument("--languages", nargs="+", default=["en"], help="the agent's")
    parser.add_argument(
        "--keywords-only", action="store_true", help="as for an agent whose documents all fit"
    )
    parser.add_argument(
        "--answers-only", action="store_true", help="index the answers without their questions"
    )
    arguments = parser.parse_args()
    # Most of these businesses would fit the model's context, and not be searched at all.
    options = {
        "budget": sys.maxsize if arguments.keywords_only else 0,
        "embedding_model": arguments.model,
        "languages": arguments.languages,
    }
    if arguments.prose:
        prose(arguments.data, **options)
        return

    entries, queries = read(arguments.data / "entries.jsonl"), read(arguments.data / "queries.jsonl")
    if arguments.answers_only:
        entries = [entry | {"question": ""} for entry in entries]
    if arguments.speed is not None:
        for size in arguments.speed or (10_000, 100_000):
            speed(entries, queries, size, **options)
    elif arguments.rows:
        for row in search_all(entries, queries, **options):
            print(json.dumps(row))
    else:
        score(queries, list(search_all(entries, queries, **options)))


if __name__ == "__main__":
    main()
