"""Reads what is spelled out: letters, their names, "B as in boy", alphabets, digits and signs."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from onevoice.tools.spoken.pieces import APOSTROPHES, Token, at, unspaced
from onevoice.tools.spoken.vocabulary import Vocabulary

EMAIL_SIGNS = ("@", ".", "_", "-", "+")


class Form(Enum):
    DIGITS = auto()
    LETTER = auto()
    ALPHABET = auto()  # "Lima", which may as well be a name
    COMMON = auto()  # "a" or "see", which is more often a word
    SIGN = auto()  # "dot"


class Spelled(NamedTuple):
    characters: str
    stop: int
    form: Form


def spelled_at(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> Spelled | None:
    token = at(tokens, i)
    if sign := vocab["signs"].find(tokens, i)[0]:
        return Spelled(sign, vocab["signs"].skip(tokens, i), Form.SIGN)
    if letter := _letter(tokens, i, vocab):
        return _with_example(letter, tokens, vocab)
    times, j = vocab["repeats"].find(tokens, i)
    if times and (letter := _letter(tokens, j, vocab)):
        letter = _with_example(letter, tokens, vocab)
        return Spelled(letter.characters * int(times), letter.stop, Form.LETTER)
    return Spelled(token.text, i + 1, Form.DIGITS) if token.kind == "number" else None


def spells(wanted: str, tokens: Sequence[Token], i: int, vocab: Vocabulary) -> int:
    """Where the tokens from i stop that write or spell `wanted`, or 0.

    `wanted` is lower-case letters and digits. If it is an email address it has its signs, and they count.
    """
    ways, seen, signed = [(i, 0)], set(), "@" in wanted
    while ways and wanted:
        j, done = ways.pop()
        if done == len(wanted):
            return j
        if j >= len(tokens) or (j, done) in seen:
            continue
        seen.add((j, done))
        gap = tokens[j].gap if signed and done and tokens[j].gap in EMAIL_SIGNS else ""
        for characters, stop in _readings(tokens, j, vocab, signed=signed, opening=not done):
            # Hyphens may only part spelled letters, as in "A-N-N".
            optional = gap == "-" and len(characters) == 1
            for written in (gap + characters, characters) if optional else (gap + characters,):
                if wanted.startswith(written, done):
                    ways.append((stop, done + len(written)))
    return 0


def spans_of(wanted: str, tokens: Sequence[Token], vocab: Vocabulary) -> Iterator[tuple[int, int]]:
    names = vocab.first_words(("letters", "repeats", "digit_names"))
    for i, token in enumerate(tokens):
        may_start = (
            wanted[:1] in (token.word[:1], token.text[:1]) or len(token.word) == 1 or token.word in names
        )
        if may_start and (stop := spells(wanted, tokens, i, vocab)):
            yield i, stop


def _readings(
    tokens: Sequence[Token], i: int, vocab: Vocabulary, *, signed: bool, opening: bool
) -> Iterator[tuple[str, int]]:
    """The likeliest comes last."""
    token, before = tokens[i], at(tokens, i - 1)
    spelled = spelled_at(tokens, i, vocab)
    article = token.word in vocab["articles"] and token.raw.islower() and token.gap == ", "
    if article and not opening and before.kind == "word" and not spelled_at(tokens, i - 1, vocab):
        return  # "Ann, a nurse" is not Anna
    yield token.word.replace(" ", ""), i + 1
    if token.kind != "word":
        yield token.text, i + 1
    elif digit := vocab["digit_names"].words.get(token.word):
        yield digit, i + 1
    asides = ("letter_case", "hesitations" if signed else "between_digits")
    if not opening and any(token.word in vocab[name] for name in asides):
        yield "", i + 1
    if spelled and (signed or spelled.form is not Form.SIGN):
        yield spelled.characters, spelled.stop


def _letter(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> Spelled | None:
    token, after = at(tokens, i), at(tokens, i + 1)
    letter, stop = vocab["letters"].find(tokens, i)
    if token.gap in APOSTROPHES or after.gap in APOSTROPHES:
        return None
    if not letter and len(token.word) == 1 and token.word.isalpha() and not unspaced(token.raw):
        if token.kind == "number" and at(tokens, i - 1).kind == "number":  # "four O one"
            return None
        letter, stop = token.word, i + 1
    if letter:
        common = stop == i + 1 and token.word in vocab["common"]
        return Spelled(letter, stop, Form.COMMON if common else Form.LETTER)
    stop = vocab["alphabet"].skip(tokens, i)
    return Spelled(token.word[0], stop, Form.ALPHABET) if stop > i else None


def _with_example(letter: Spelled, tokens: Sequence[Token], vocab: Vocabulary) -> Spelled:
    """A recogniser confuses B and D more easily than "boy" and "dog", so the example decides."""
    link, j = vocab["example_links"].find(tokens, letter.stop)
    example = at(tokens, j)
    if not link or not example.word[:1].isalpha() or not example.joined:
        return letter
    # In Spanish "de" is also the letter D.
    if link == "loose" and (example.word[0] != letter.characters or len(example.word) < 3):
        return letter
    return Spelled(example.word[0], max(j + 1, vocab["alphabet"].skip(tokens, j)), Form.LETTER)
