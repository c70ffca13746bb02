"""Scores the masking on written calls: the secrets that it lets through, and the details that it takes out.

    python -m benchmarks.masking [--show] benchmarks/masking_calls/*.txt

A call starts with `== AGENT [LANGUAGE]`, where AGENT is one of `AGENTS`. Each line is the agent's (A), the
caller's (C), keys (K), a tool call (T), a tool's result (R), a fact that comes true (F) or a takeover (X).
A secret stands in ⟦ ⟧, and a detail that must stay readable in ⟨ ⟩.

A secret has leaked if a digit or a telling word of it is in any version of its line that was ever stored.
A detail is lost if any part of it is masked in the last version.
"""

import argparse
import json
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from onevoice.journal.privacy import Privacy
from onevoice.router import entries
from onevoice.router.entries import Body, Entry
from onevoice.router.items import Message, ToolCall, ToolOutput
from onevoice.router.rules import Rules, ToolFact, ToolRule
from onevoice.tools import masking
from onevoice.tools.spoken.language import words

CHECKED = Rules({"verified": ToolFact("verify")})
DECLARED = {"set_passphrase": "passphrase", "redeem": "voucher"}
AGENTS: dict[str, tuple[Rules, dict[str, list[str]]]] = {
    "plain": (Rules(), {}),
    "birth": (CHECKED, {"verify": ["date_of_birth"]}),
    "name": (CHECKED, {"verify": ["last_name", "date_of_birth"]}),
    "pin": (CHECKED, {"verify": ["pin"]}),
    "email": (CHECKED, {"verify": ["email", "postcode"]}),
    "question": (CHECKED, {"verify": ["answer"]}),
    "secret": (
        Rules(tools={tool: ToolRule(secret=frozenset({name})) for tool, name in DECLARED.items()}),
        {tool: [name] for tool, name in DECLARED.items()},
    ),
}
NOW = 1_800_000_000.0
LINKS = frozenset(words("the of and in de del y e et und letra"))
_MARKED = re.compile(r"⟦(?P<secret>.*?)⟧|⟨(?P<detail>.*?)⟩")


@dataclass
class Score:
    secrets: int = 0
    details: int = 0
    leaked: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    other_words: int = 0
    other_words_lost: int = 0


class _Journal:
    """Keeps every version of each entry."""

    def __init__(self, agent: str, language: str = "en") -> None:
        rules, tools = AGENTS[agent]
        self._rules = replace(rules, language=language)
        self._schemas = {tool: {name: {"type": "string"} for name in names} for tool, names in tools.items()}
        self._privacy = Privacy(self._rules)
        self.versions: dict[int, list[Entry]] = defaultdict(list)

    def add(self, body: Body) -> int:
        seq = len(self.versions)
        for at, entry in self._privacy.mask_entries(
            [(seq, Entry.of(body, NOW, 0, ""))], self._schemas
        ).items():
            self.versions[at].append(entry)
        return seq

    def take_over(self) -> None:
        self._privacy = Privacy(self._rules, [versions[-1] for versions in self.versions.values()])


def score(file: Path) -> Score:
    total = Score()
    for call in file.read_text().split("\n== ")[1:]:
        heading, *lines = call.strip().splitlines()
        for marked, versions in _play(heading, lines):
            _count(total, marked, versions)
    return total


def _play(heading: str, lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    journal, facts, played = _Journal(*heading.split()), frozenset[str](), []
    for n, line in enumerate(lines):
        kind, marked = line[0], line[3:]
        if kind in "TR":
            tool, marked = marked.split(" ", 1)
        text, key = re.sub("[⟦⟧⟨⟩]", "", marked), f"item_{n}"
        if kind in "CK":
            journal.add(entries.TurnStarted("keypad" if kind == "K" else "voice"))
        if kind in "ACK":
            body: Body = Message(key, "assistant" if kind == "A" else "user", text, facts)
        elif kind == "T":
            body = ToolCall(key, key, tool, json.dumps(json.loads(text), ensure_ascii=False), facts)
        elif kind == "R":
            body = ToolOutput(key, key, tool, text, facts)
        elif kind == "F":
            facts |= {text}
            journal.add(entries.FactChanged(text, holds=True))
            continue
        else:
            journal.take_over()
            continue
        played.append((marked, journal.add(body)))
    journal.add(entries.CallEnded("caller_left"))
    for marked, seq in played:
        yield marked, [each.data.get("text", each.data.get("arguments")) for each in journal.versions[seq]]


def _count(total: Score, marked: str, versions: list[str]) -> None:
    text = re.sub("[⟦⟧⟨⟩]", "", marked)
    shown = [_shown(text, version) for version in versions]
    others = list(shown[-1])
    for n, found in enumerate(_MARKED.finditer(marked)):
        start, end = found.start() - 2 * n, found.end() - 2 * n - 2
        others[start:end] = " " * (end - start)
        if found["secret"]:
            total.secrets += 1
            if leaks := [
                version for version, left in zip(versions, shown, strict=True) if _tells(left[start:end])
            ]:
                total.leaked.append(f"{found['secret']}  <-  {leaks[0]}")
        else:
            total.details += 1
            if shown[-1][start:end] != found["detail"]:
                total.lost.append(f"{found['detail']}  <-  {versions[-1]}")
    unmarked = len(words(_MARKED.sub(" ", marked)))
    total.other_words += unmarked
    total.other_words_lost += max(unmarked - len(words("".join(others))), 0)


def _shown(text: str, version: str) -> str:
    """The text with a blank for each character that the version lacks. A masked number has gained quotes."""
    match = re.fullmatch("(.+?)".join(map(re.escape, re.split(r'"?\[withheld\]"?', version))), text)
    assert match, f"{version!r} is no masking of {text!r}"
    for start, end in match.regs[1:]:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _tells(left: str) -> bool:
    return not LINKS.issuperset(words(left))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print each error")
    args = parser.parse_args()
    masking.load()
    for file in args.files:
        began, total = time.process_time(), score(file)
        lines = len(re.findall(r"^[ACKTR]: ", file.read_text(), re.MULTILINE))
        print(
            f"{file.stem}: {len(total.leaked)} of {total.secrets} secrets leaked, "
            f"{len(total.lost)} of {total.details} details lost, "
            f"{total.other_words_lost} of {total.other_words} other words masked, "
            f"{(time.process_time() - began) / lines * 1000:.1f} ms of CPU a line"
        )
        for kind, errors in (("leaked", total.leaked), ("lost", total.lost)) if args.show else ():
            print(*(f"  {kind}: {error}\n" for error in errors), sep="", end="")


if __name__ == "__main__":
    main()
