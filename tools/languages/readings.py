"""Whether what was played counts as a reading of given words. `cut` means that it was interrupted."""

import re
from collections.abc import Sequence

from onevoice.tools.spoken import missing_values
from onevoice.tools.spoken.language import is_english, words

_TRY_AGAIN = re.compile(r"\b(?:try|retry|attempt)\b[^.?!]*\?", re.IGNORECASE)


class Readings:
    def __init__(self, code: str) -> None:
        self._code = code

    def of_read_back(self, text: str, values: Sequence[str], played: str, *, cut: bool) -> bool:
        # In a reply that was cut short, the values might have come up before the read-back began. In
        # other languages, not every value can be checked.
        least = 0.8 if cut else 0.0 if values and is_english(played, self._code) else 0.6
        return (
            (bool(values) or not cut)
            and _share(text, played) >= least
            and not missing_values(values, played, language=self._code)
        )

    def of_retry_offer(self, played: str, *, cut: bool) -> bool:
        if is_english(played, self._code):
            return not cut and bool(_TRY_AGAIN.search(played))
        return not cut and any(mark in played for mark in "?？؟;")

    def of_quiz_question(self, question: str, played: str) -> bool:
        return _share(question, played) >= 0.6

    def of_statement(self, text: str, played: str, *, cut: bool) -> bool:
        figures = [word.strip(".,;:!?()") for word in text.split() if any(c.isdigit() for c in word)]
        whole = not cut and _share(text, played) == 1
        return whole and not missing_values(figures, played, language=self._code)


def _share(text: str, played: str) -> float:
    """How much of the text's words were played. Figures may have been spelt out, so they are left aside."""
    wanted = {word for word in words(text) if word.isalpha()}
    return len(wanted.intersection(words(played))) / len(wanted) if wanted else 1.0
