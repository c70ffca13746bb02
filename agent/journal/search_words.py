"""The words by which a call is found: those of all that its page in the console shows, as it is stored."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from onevoice.journal import words
from onevoice.router.entries import Entry

ALWAYS_CURRENT = 500  # distinct words, up to which each new one is stored at once
GROWTH = 1 / 8  # the share of new words that a longer list waits for
MOST_BYTES = 900_000  # of distinct words, since a `tsvector` holds a megabyte
# Kinds of entry that hold timings or saved state. Any other kind is searched.
UNSEARCHED = ("turn", "response", "speech", "draft", "answered", "write_archived", "record_archived")
_NAMES = ("name", "new_agent_id", "question", "found")  # the labels that someone would look for


class SearchWords:
    """Each word of a call once. They share a row, so a long list is stored again only when it has grown."""

    def __init__(self) -> None:
        self._by_source: dict[object, set[str]] = {}
        self._counts = Counter[str]()
        self._added, self._removed = 0, False

    def put_call(self, call_id: str, agent: str, number: str | None) -> None:
        self._put("call", words.of_id(call_id) | words.of_text(agent) | words.of_number(number or ""))

    def put_findings(self, findings: Mapping[str, Any] | None) -> None:
        shown = [findings["summary"], findings["fields"]] if findings else []
        self._put("findings", words.of_text(" ".join(_texts(shown))))

    def put_entry(self, seq: int, entry: Entry) -> None:
        """Takes an entry as it is stored. One that is stored again loses the words that it had."""
        data = entry.data
        if entry.kind == "ended":
            self._put(seq, {"".join(words.words(data["reason"]))})
        elif entry.kind not in UNSEARCHED and (
            entry.kind != "item" or data.get("role") in ("user", "assistant")
        ):
            shown = [data.get(key) for key in {*entry.personal_keys, *_NAMES}]
            self._put(seq, words.of_text(" ".join(_texts(shown))))

    def due(self, *, last: bool) -> str | None:
        """All the words, if it is time to store them."""
        waiting_for = 0 if len(self._counts) <= ALWAYS_CURRENT else len(self._counts) * GROWTH
        if not (last or self._removed or self._added > waiting_for):
            return None
        return " ".join(filter(None, self._counts)).encode()[:MOST_BYTES].decode(errors="ignore").rstrip()

    def mark_stored(self) -> None:
        self._added, self._removed = 0, False

    def _put(self, source: object, new: set[str]) -> None:
        old, self._by_source[source] = self._by_source.get(source, set()), new
        for word in new - old:
            self._added += word not in self._counts
            self._counts[word] += 1
        for word in old - new:
            self._counts[word] -= 1
            if not self._counts[word]:
                del self._counts[word]
                self._removed = True  # it may be an identity answer, so this cannot wait


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(part)
    elif value is not None and not isinstance(value, bool):
        yield str(value)
