"""Whether what follows a read-back's details, from term h on, asks for consent and for nothing else."""

import re
from collections.abc import Set

from onevoice.tools.spoken.language import fold, language_data
from onevoice.tools.spoken.pieces import split, unspaced
from onevoice.tools.spoken.rewording import (
    Part,
    asks,
    meanings,
    phrase_at,
    sentences,
    starts_clause,
    starts_sentence,
)
from onevoice.tools.spoken.terms import Terms
from onevoice.tools.spoken.vocabulary import Vocabulary

_LONGEST_QUESTION = 7  # words, or three times as many letters in a script without spaces


def asks_for_consent(heard: Terms, h: int, actions: Set[str], *, cut: bool) -> bool:
    """The question may name one of `actions` again. After a `cut` it need not have been reached."""
    asked = False
    for sentence in sentences(heard, h - 1):
        parts, first = set[Part](), max(sentence.start, h)
        n = first
        while n < sentence.stop:
            phrase = phrase_at(heard, n)
            if phrase.part is Part.ACTION and phrase.key not in actions:
                return False
            parts.add(phrase.part)
            n = phrase.stop
        if cut and sentence.stop == len(heard.terms) and _starts_question(heard, first):
            return True
        if parts & {Part.CONTENT, Part.NOUN}:
            return False
        has_details = sentence.start < h
        if not has_details and meanings(heard, sentence, "labels"):
            return False
        if asks(heard, sentence) and not (has_details or parts & {Part.CHECK, Part.REQUEST, Part.ACTION}):
            return False
        asked = asked or asks(heard, sentence) or Part.REQUEST in parts
    return asked or cut


def asks_briefly(heard: Terms, h: int, *, cut: bool, already_asked: bool) -> bool:
    """For a language whose questions are not listed: a short one, with one of its words for yes in it."""
    rest = range(h, len(heard.terms))
    if not rest:
        return cut or asks(heard, range(h - 1, h))
    longest = _LONGEST_QUESTION * (3 if unspaced(heard.token(h).raw) else 1)
    one_clause = starts_clause(heard, h) and len(sentences(heard, h)) == 1
    if not one_clause or len(rest) > longest or any(heard.terms[n].value for n in rest):
        return False
    if not asks(heard, rest):
        return cut and starts_sentence(heard, h)
    return not already_asked and _echoes_yes(heard.text[heard.token(h).start :], heard.vocab)


def _starts_question(heard: Terms, h: int) -> bool:
    """Whether the last words are the start of a listed question, cut off even in the middle of a word."""
    said = "".join(heard.token(n).word for n in range(h, len(heard.terms)))
    questions = heard.vocab.data.get("requests", ())
    return any("".join(piece.word for piece in split(each)).startswith(said) for each in questions)


def _echoes_yes(question: str, vocab: Vocabulary) -> bool:
    """Only the start of a phrase's last word is compared, since a question inflects it."""
    agreement = language_data(vocab.code, "answers", vocab.folder).get("yes")
    if agreement is None:
        return True
    phrases = (re.findall(r"[^\s()\[\]]+", fold(phrase)) for phrase in re.split(r"[|\n]", agreement))
    said = fold(question)
    for word in (phrase[-1] for phrase in phrases if phrase):
        stem = re.escape(word[:2]) if unspaced(word) else rf"\b{re.escape(word[:4])}"
        if (len(word) > 2 or unspaced(word)) and re.search(stem, said):
            return True
    return False
