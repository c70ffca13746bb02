"""Whether what was played counts as a reading of given words. `cut` means that it was interrupted."""

from collections.abc import Sequence

from onevoice.tools.spoken.read_back import is_read_back
from onevoice.tools.spoken.rewording import asks, meanings, sentences, starts_clause
from onevoice.tools.spoken.terms import Terms

LEAST_SHARE = 0.6  # of a quiz question's words


class Readings:
    def __init__(self, code: str) -> None:
        self._code = code

    def of_read_back(self, text: str, values: Sequence[str], played: str, *, cut: bool) -> bool:
        return is_read_back(text, values, played, language=self._code, cut=cut)

    def of_retry_offer(self, played: str, *, cut: bool) -> bool:
        """The last question that was played must be whether to try, or to do it, again."""
        heard = Terms(played, self._code)
        questions = [sentence for sentence in sentences(heard) if asks(heard, sentence)]
        if cut or not questions:
            return False
        clauses = [
            n
            for n in questions[-1]
            if starts_clause(heard, n) and meanings(heard, range(n, questions[-1].stop), "retry")
        ]
        return bool(clauses) and not meanings(heard, range(clauses[-1], questions[-1].stop), "negations")

    def of_quiz_question(self, question: str, played: str) -> bool:
        """Most of its words must have been played, and all of its values and negations."""
        wanted, heard = Terms(question, self._code), Terms(played, self._code)
        everything = range(len(heard.terms))
        missing = [
            n for n in range(len(wanted.terms)) if not any(wanted.said_by(n, heard, h) for h in everything)
        ]
        vital = any(_changes_meaning(wanted, n) for n in missing)
        return bool(wanted.terms) and not vital and 1 - len(missing) / len(wanted.terms) >= LEAST_SHARE

    def of_statement(self, text: str, played: str, *, cut: bool) -> bool:
        """All of its words must have been played, in order, with no value or negation put among them."""
        wanted, heard = Terms(text, self._code), Terms(played, self._code)
        starts = (h for h in range(len(heard.terms)) if starts_clause(heard, h))
        return not cut and bool(wanted.terms) and any(_states(wanted, heard, h) for h in starts)


def _states(wanted: Terms, heard: Terms, start: int) -> bool:
    n, h = 0, start
    while n < len(wanted.terms) and h < len(heard.terms):
        if span := wanted.said_by(n, heard, h):
            n, h = span
            continue
        # Where negations are not listed, any added word may be one.
        harmful = "negations" not in heard.vocab.data or _changes_meaning(heard, h)
        if harmful or (n == 0 and h > start and starts_clause(heard, h)):
            return False
        h += 1
    negated = (
        h < len(heard.terms) and not starts_clause(heard, h) and meanings(heard, range(h, h + 1), "negations")
    )
    return n == len(wanted.terms) and not negated


def _changes_meaning(text: Terms, n: int) -> bool:
    value = text.terms[n].value
    return bool((value and not value.weak) or meanings(text, range(n, n + 1), "negations"))
