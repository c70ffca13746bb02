"""Whether what was played counts as a reading of given words. `cut` means that it was interrupted."""

from collections.abc import Sequence
from pathlib import Path

from onevoice.tools.spoken.language import language_data
from onevoice.tools.spoken.pieces import unspaced
from onevoice.tools.spoken.read_back import is_read_back
from onevoice.tools.spoken.rewording import asks, meanings, sentences, starts_clause
from onevoice.tools.spoken.terms import Terms

LEAST_SHARE = 0.6  # of a quiz question's words


class Readings:
    def __init__(self, code: str, folder: Path | None = None) -> None:
        """`folder` is the agent's own folder of languages."""
        self._code, self._folder = code, folder

    def _terms(self, text: str, values: Sequence[str] = ()) -> Terms:
        return Terms(text, self._code, values, self._folder)

    def of_read_back(self, text: str, values: Sequence[str], played: str, *, cut: bool) -> bool:
        return is_read_back(self._terms(text, values), self._terms(played), cut=cut)

    def of_retry_offer(self, played: str, *, cut: bool) -> bool:
        """The last question that was played must be whether to try, or to do it, again."""
        heard = self._terms(played)
        if "retry" not in heard.vocab.data:
            again = language_data(self._code, "answers", self._folder).get("again", "")
            return not cut and _ends_with(heard, self._terms(again))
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
        wanted, heard = self._terms(question), self._terms(played)
        everything = range(len(heard.terms))
        missing = [
            n for n in range(len(wanted.terms)) if not any(wanted.said_by(n, heard, h) for h in everything)
        ]
        vital = any(_changes_meaning(wanted, n) for n in missing)
        return bool(wanted.terms) and not vital and 1 - len(missing) / len(wanted.terms) >= LEAST_SHARE

    def of_statement(self, text: str, played: str, *, cut: bool) -> bool:
        """All of its words must have been played, in order, with no value or negation put among them."""
        wanted, heard = self._terms(text), self._terms(played)
        starts = (h for h in range(len(heard.terms)) if starts_clause(heard, h))
        return not cut and bool(wanted.terms) and any(_states(wanted, heard, h) for h in starts)


def _ends_with(heard: Terms, question: Terms) -> bool:
    """Whether its last clause is the question, word for word."""
    words = [token.word for token in question.tokens]
    first = len(heard.tokens) - len(words)
    if not words or first < 0 or [token.word for token in heard.tokens[first:]] != words:
        return False
    h, token = heard.term_at(first), heard.tokens[first]
    return h is not None and (starts_clause(heard, h) or (" " in token.gap and bool(unspaced(token.raw))))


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
