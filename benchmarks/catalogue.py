"""A large knowledge base, and spoken questions about it, for the turn benchmark."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from knowledge import Record, is_held_out, read, write_faq

MAKERS = "Aldora Brixley Corvane Dunmore Elstow Farrow Glenby Harlow Ivers Jessop".split()  # noqa: SIM905
RANGES = "Classic Compact Deluxe Express Family Junior Marine Studio Summit Travel".split()  # noqa: SIM905
GOODS = (  # noqa: SIM905
    "kettle toaster blender lamp heater fan radio scale iron drill ladder tent stove torch clock mirror "
    "kayak scooter printer camera"
).split()
TOPICS = (  # the entry's question, its answer, and how a caller asks
    (
        "How long is the warranty on the {}?",
        "It is covered for {} months.",
        "how long is the {} under warranty",
    ),
    ("How much does the {} weigh?", "It weighs {} ounces.", "can you tell me the weight of the {}"),
    ("What does the {} cost?", "It costs {} dollars.", "um what's the price of the {} please"),
    ("How wide is the {}?", "It is {} centimetres wide.", "i need the width of the {} if you have it"),
    ("When can the {} be returned?", "Within {} days.", "so for the {} how long do i have to return it"),
)
OWN_SHARE = 200  # generated passages in each business's file, which make it too large to be given whole


@dataclass(frozen=True)
class Question:
    said: str
    answers: tuple[str, ...]
    sources: frozenset[str]  # the files that its agent searches
    tuned_on: bool = False  # its business is one of those on which the search was tuned


def build(folder: Path, passages: int, faq: Path | None, count: int) -> list[Question]:
    """Writes the files. With `faq`, each question's agent has its business's entries among generated ones."""
    generated = list(itertools.islice(_generated(), passages))
    if faq is None:
        write_faq(folder / "goods.csv", generated)
        asked = random.Random(0).sample(generated, count)
        return [Question(entry["said"], _whole([entry]), frozenset({"goods.csv"})) for entry in asked]
    entries = read(faq / "entries.jsonl")
    spoken = [q for q in read(faq / "queries.jsonl") if q["kind"] == "answerable" and q["form"] != "written"]
    write_faq(folder / "goods.csv", generated[OWN_SHARE:])
    files = {kb: f"business{n}.csv" for n, kb in enumerate(dict.fromkeys(query["kb"] for query in spoken))}
    for kb, name in files.items():
        write_faq(folder / name, [entry for entry in entries if entry["kb"] == kb] + generated[:OWN_SHARE])
    return [
        Question(
            " ".join(query["said"].split()),
            _whole([entry for entry in entries if entry["id"] in query["expect"]]),
            frozenset({"goods.csv", files[query["kb"]]}),
            not is_held_out(query["kb"]),
        )
        for query in spoken
    ]


def _whole(entries: Sequence[Record]) -> tuple[str, ...]:
    return tuple(f"{entry['question']} {entry['answer']}" for entry in entries)


def _generated() -> Iterator[Record]:
    numbers = random.Random(0)
    for maker, line, goods, (question, answer, said) in itertools.product(MAKERS, RANGES, GOODS, TOPICS):
        name = f"{maker} {line} {goods}"
        yield {
            "question": question.format(name),
            "answer": answer.format(numbers.randrange(10, 100)),
            "said": said.format(name.lower()),
        }
