"""Whether a caller's words decline to be recorded (recording.yaml)."""

from functools import cached_property
from pathlib import Path

from onevoice.tools.consent.vocabulary import vocabulary_of
from onevoice.tools.spoken.language import language_data
from onevoice.tools.spoken.phrase_finder import PhraseFinder


class RecordingWishes:
    def __init__(self, code: str, folder: Path | None = None) -> None:
        """`folder` is the agent's own folder of languages."""
        self._code, self._folder = code, folder

    def load(self) -> bool:
        """Reads the lists now, and says whether there are any. Raises `ValueError` if one is malformed."""
        _ = self._wishes, self._objections
        return "declines" in language_data(self._code, "recording", self._folder)

    def declines(self, said: str, *, after_notice: bool = False) -> bool:
        """Straight after the notice, an objection need not say what it is to."""
        words = vocabulary_of(((self._code, self._folder),)).words(said)
        found = (span.labels for span in self._wishes.scan(words))
        objects = after_notice and any(span.labels for span in self._objections.scan(words))
        return objects or frozenset({"declines"}) in found

    @cached_property
    def _wishes(self) -> PhraseFinder[str]:
        return self._finder("declines", "accepts")

    @cached_property
    def _objections(self) -> PhraseFinder[str]:
        return self._finder("objects")

    def _finder(self, *names: str) -> PhraseFinder[str]:
        lists = language_data(self._code, "recording", self._folder)
        try:
            return PhraseFinder({name: lists[name] for name in names if name in lists}, lists)
        except ValueError as error:
            raise ValueError(f"{self._code}/recording.yaml: {error}") from None
