"""Checks one reply while its text arrives."""

import re
from collections.abc import Iterable
from dataclasses import replace

from onevoice.tools.claims.evidence import Evidence
from onevoice.tools.claims.figures import wrong_figure
from onevoice.tools.claims.finding import Falsehood, Finding
from onevoice.tools.claims.own_rules import OwnRules, PhraseSearch, letters
from onevoice.tools.claims.said import Context
from onevoice.tools.claims.sentences import sentence_end, sentences
from onevoice.tools.claims.spoken_calls import before_possible_call, spoken_call
from onevoice.tools.claims.statements import Form, before_possible_claim, statements
from onevoice.tools.claims.support import unsupported
from onevoice.tools.claims.words import Words, lower
from onevoice.tools.spoken import Value, find_values

NO_RULES = OwnRules()

_WORDS_AFTER_A_FIGURE = 2  # until these have come, it may go on: "two hundred and fif"
_EARLIER_VALUES = 48


class ReplyCheck:
    """A finished sentence is judged once. The open one is judged as if it ended here, but only to see how
    much of it may be played, since its later words may make it true."""

    def __init__(self, evidence: Evidence, own: OwnRules = NO_RULES, trusted: Iterable[str] = ()) -> None:
        """`trusted` are words that the model was told to say. No sentence of them is false."""
        self._evidence = evidence
        self._own = own
        self._trusted = {
            letters(sentence) for text in trusted for sentence in sentences(text, evidence.words)
        }
        self._text = ""
        self._finding = Finding(0)
        self._restart()

    def read(self, text: str, *, complete: bool = False) -> Finding:
        """`text` is all of the reply so far."""
        if not text.startswith(self._text):  # a provider's final transcript may differ from its pieces
            self._finding = Finding(0)
            self._restart()
        self._text = text
        if self._finding.falsehood is None:
            self._finding = self._read(text, complete)
        return self._finding

    def _restart(self) -> None:
        self._phrases = PhraseSearch(self._own)
        self._start = 0  # of the open sentence
        self._earlier: list[Value] = []
        self._claims = False

    def _read(self, text: str, complete: bool) -> Finding:
        self._evidence.catch_up()
        words = self._evidence.words
        phrase = self._phrases.read(text, complete=complete)
        while self._start < len(text):
            end = sentence_end(text, self._start, words) or (len(text) if complete else None)
            if end is None or (phrase and phrase.start < self._start):
                break
            sentence = text[self._start : end].rstrip()
            values = self._values(sentence)
            falsehood, self._claims = self._judge(sentence, values, words)
            falsehood = None if letters(sentence) in self._trusted else self._own.judge(sentence) or falsehood
            if falsehood:
                falsehood = replace(falsehood, start=self._start + falsehood.start)
                return Finding(
                    self._start, phrase if phrase and phrase.start < falsehood.start else falsehood
                )
            if phrase and phrase.start < end:
                break
            self._earlier = [*self._earlier, *values][-_EARLIER_VALUES:]
            self._start = end
        if phrase:
            return Finding(min(self._start, phrase.start), phrase)
        safe = self._start + self._playable(text[self._start :], words)
        if not complete and self._phrases.undecided_from is not None:
            safe = min(safe, self._phrases.undecided_from)
        return Finding(max(safe, self._finding.safe))

    def _values(self, sentence: str) -> list[Value]:
        worth_reading = self._evidence.givens or self._evidence.actions.abilities
        return find_values(sentence, self._evidence.language) if worth_reading else []

    def _judge(self, sentence: str, values: list[Value], words: Words) -> tuple[Falsehood | None, bool]:
        """The first falsehood, and whether the reply has now said that something was done."""
        actions = self._evidence.actions
        stated = statements(lower(sentence), words)
        here = next((s.start for s in stated if s.form is not Form.FAILED and actions.abilities), None)
        claims = self._claims or here is not None
        givens = self._evidence.givens
        context = Context(givens, words, actions.turn, claims, here, self._earlier, actions.unanswered)
        found = [
            spoken_call(sentence, tuple(actions.abilities)),
            wrong_figure(sentence, values, context),
            *(_as_written(unsupported(statement, actions), sentence) for statement in stated),
        ]
        return min(filter(None, found), key=lambda falsehood: falsehood.start, default=None), claims

    def _playable(self, sentence: str, words: Words) -> int:
        """How much of the open sentence is true whatever follows."""
        if any(trusted.startswith(letters(sentence)) for trusted in self._trusted):
            return len(sentence)
        if self._own.function or not sentence:
            return 0
        values = self._values(sentence)
        falsehood, _ = self._judge(sentence, values, words)
        tools = tuple(self._evidence.actions.abilities)
        return min(
            falsehood.start if falsehood else len(sentence),
            _before_open_figure(sentence, values if self._evidence.givens else []),
            before_possible_claim(lower(sentence), words) if tools else len(sentence),
            before_possible_call(sentence, tools),
        )


def _as_written(claim: Falsehood | None, sentence: str) -> Falsehood | None:
    """Statements are read in lower case, but the model and the journal are given the model's own words."""
    found = claim and re.search(r"\s*".join(map(re.escape, claim.words.split())), lower(sentence))
    return replace(claim, words=sentence[found.start() : found.end()]) if claim and found else claim


def _before_open_figure(sentence: str, values: list[Value]) -> int:
    end = len(sentence)
    for value in reversed(values):
        closed = len(re.findall(r"\S\s", sentence[value.end : end])) >= _WORDS_AFTER_A_FIGURE
        if closed or (value.weak and not value.start):  # "One moment" must not wait
            break
        end = value.start
    return end
