"""Codes, names and email addresses as callers spell them: written down, or compared with the right one."""

import hmac
import re
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from onevoice.tools.spoken.identity import read_answer
from onevoice.tools.spoken.language import fold
from onevoice.tools.spoken.pieces import APOSTROPHES, Token, at
from onevoice.tools.spoken.spelling import EMAIL_SIGNS, Form, Spelled, spelled_at, spells
from onevoice.tools.spoken.vocabulary import Vocabulary

_EMAIL = re.compile(r"[\w+-]+(?:\.[\w+-]+)*@[\w-]+(?:\.[\w-]+)+")
_LONGEST_EMAIL = 254
_RESEMBLES = 60  # out of 100: enough for a spelling to be of the word that was heard beside it


def written_code(said: str, *, language: str | None = None) -> str:
    """The one code in `said`, in capitals and digits. Empty if it holds none, or more than one."""
    codes = set(_codes(*read_answer(said, language)))
    return codes.pop().upper() if len(codes) == 1 else ""


def same_code(said: str, expected: str, *, language: str | None = None) -> bool:
    """True if `said` holds one code, perhaps repeated, and it is `expected`. Case and signs do not count."""
    tokens, vocab = read_answer(said, language)
    wanted = _letters_and_digits(expected)
    rest: list[Token] = []
    i, found = 0, False
    while i < len(tokens):
        stop = 0 if tokens[i].gap in APOSTROPHES else spells(wanted, tokens, i, vocab)
        if stop and not (_attached(tokens, i) or _attached(tokens, stop)):
            rest += _edges(tokens, i, stop, vocab)
            i, found = stop, True
        else:
            rest.append(tokens[i])
            i += 1
    return found and not any(_codes(rest, vocab))


def written_email(said: str, *, language: str | None = None) -> str:
    """The one email address in `said`, in lower case. Empty if it holds none, or more than one."""
    tokens, vocab = read_answer(said, language, keep_talk=True)
    parts = list(_email_parts(tokens, vocab))
    written = [part for part, _ in parts]
    ats = [n for n, part in enumerate(written) if part == "@"]
    if len(ats) != 1:
        return ""
    first, stop = 0, len(parts)
    while first < ats[0] - 1 and parts[first][1] and written[first + 1] not in EMAIL_SIGNS:
        first += 1
    while stop > ats[0] + 2 and parts[stop - 1][1] and written[stop - 2] not in EMAIL_SIGNS:
        stop -= 1
    email = "".join(written[first:stop])
    return email if len(email) <= _LONGEST_EMAIL and _EMAIL.fullmatch(email) else ""


def same_email(said: str, expected: str, *, language: str | None = None) -> bool:
    """True if `said` holds the address `expected`, and besides it only small talk."""
    tokens, vocab = read_answer(said, language, keep_talk=True)
    wanted = fold(expected).strip()
    for i in range(len(tokens) if "@" in wanted else 0):
        if (stop := spells(wanted, tokens, i, vocab)) and not (
            _attached(tokens, i) or _attached(tokens, stop)
        ):
            outside = [*tokens[:i], *tokens[stop:]]
            return all(talk for _, talk in _email_parts(outside, vocab))
    return False


def same_name(said: str, expected: str, *, language: str | None = None) -> bool:
    """True if `said` gives the name `expected` and no other. A spelling overrules the word heard with it."""
    tokens, vocab = read_answer(said, language, keep_talk=True)
    wanted, own = _letters_and_digits(expected), set(re.findall(r"[^\W_]+", fold(expected)))
    parts = list(_name_parts(tokens, vocab, own))
    spelled = "".join(part for part, is_spelled in parts if is_spelled)
    kept = [
        part
        for part, is_spelled in parts
        if is_spelled or len(spelled) < len(part) - 2 or fuzz.partial_ratio(part, spelled) < _RESEMBLES
    ]
    # A name may be spelled in part, and after the whole has been said.
    heard = [part for part, is_spelled in parts if not is_spelled]
    amended = [spelled if part not in kept else part for part in heard]
    readings = ("".join(kept), "".join(amended) if spelled in amended else "")
    return bool(wanted) and any(hmac.compare_digest(each.encode(), wanted.encode()) for each in readings)


def _letters_and_digits(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def _attached(tokens: Sequence[Token], i: int) -> bool:
    """Whether token i is written as one word or address with the token before."""
    return 0 < i < len(tokens) and (not tokens[i].gap or tokens[i].gap in EMAIL_SIGNS)


def _edges(tokens: Sequence[Token], i: int, stop: int, vocab: Vocabulary) -> list[Token]:
    """A short word in capitals beside a code is part of it."""
    beside = (at(tokens, i - 1), at(tokens, stop))
    capitals = (token for token in beside if token.raw.isupper() and token.word not in vocab["talk"])
    return [token._replace(kind="number", text="0") for token in capitals]


def _codes(tokens: Sequence[Token], vocab: Vocabulary) -> Iterator[str]:
    """Each run of spelled characters, without the ordinary words at its ends."""
    run: list[Spelled] = []
    i = 0
    while i <= len(tokens):
        part = _code_part(tokens, i, vocab)
        if part:
            run.append(part)
        elif not (
            run and any(at(tokens, i).word in vocab[name] for name in ("between_digits", "letter_case"))
        ):
            sure = [n for n, each in enumerate(run) if each.form not in (Form.COMMON, Form.SIGN)]
            if sure:
                yield _letters_and_digits("".join(each.characters for each in run[sure[0] : sure[-1] + 1]))
            run = []
        i = part.stop if part else i + 1


def _code_part(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> Spelled | None:
    token, after = at(tokens, i), at(tokens, i + 1)
    part = spelled_at(tokens, i, vocab)
    beside_digits = (after.glued and after.kind == "number") or (
        token.glued and at(tokens, i - 1).kind == "number"
    )
    capitals = token.raw.isupper() and (
        token.word not in vocab["talk"] or (len(token.raw) == 1 and _spelled_next(tokens, i, vocab))
    )
    if token.kind == "word" and (not part or part.form is Form.COMMON) and (beside_digits or capitals):
        return Spelled(token.word, i + 1, Form.LETTER)
    return part


def _spelled_next(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> bool:
    beside = (spelled_at(tokens, j, vocab) for j in (i - 1, i + 1))
    return at(tokens, i + 1).gap not in APOSTROPHES and any(beside)


def _letter_run(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> list[Spelled]:
    """The letters spelled from i on. Names such as Mike and words such as "see" count only among others."""
    run: list[Spelled] = []
    while (part := spelled_at(tokens, i, vocab)) and part.form not in (Form.DIGITS, Form.SIGN):
        if run and tokens[i].gap in EMAIL_SIGNS and tokens[i].gap != "-":
            break
        run.append(part)
        i = vocab["letter_case"].skip(tokens, part.stop)
    ends = [part.stop - 1 for part in run]
    written = [part.form is Form.LETTER or len(tokens[j].raw) == 1 for part, j in zip(run, ends, strict=True)]
    return run if len(run) >= 3 or (len(run) == 2 and all(written)) else []


def _email_parts(tokens: Sequence[Token], vocab: Vocabulary) -> Iterator[tuple[str, bool]]:
    """What each word or sign writes, and whether it may be only talk."""
    i = 0
    while i < len(tokens):
        token, stop = tokens[i], vocab["talk"].skip(tokens, i)
        inside = _attached(tokens, i) or _attached(tokens, i + 1)
        if i and token.gap in EMAIL_SIGNS:
            yield token.gap, False
        part = spelled_at(tokens, i, vocab)
        run = [] if inside and len(token.raw) > 1 else _letter_run(tokens, i, vocab)
        if len(run) > 2 * inside and not (stop > i and token.raw.islower()):
            yield "".join(letter.characters for letter in run), False
            i = run[-1].stop
        elif inside:
            yield token.word.replace(" ", ""), False
            i += 1
        elif (
            (stop > i and token.word not in vocab["common"])
            or stop > i + 1
            or (stop > i and token.raw.islower())
        ):
            yield "".join(each.word for each in tokens[i:stop]), True
            i = stop
        elif part and (part.form in (Form.SIGN, Form.DIGITS) or part.stop > i + 1):
            yield part.characters, False
            i = part.stop
        else:
            yield " " if token.word in vocab["alternatives"] else token.word, False
            i += 1


def _name_parts(tokens: Sequence[Token], vocab: Vocabulary, own: set[str]) -> Iterator[tuple[str, bool]]:
    """Each word that is not talk and each run of letters, and whether it was spelled. `own` are not talk."""
    i = 0
    while i < len(tokens):
        token, stop = tokens[i], vocab["talk"].skip(tokens, i)
        run = _letter_run(tokens, i, vocab)
        named = (
            token.word in own
            and len(token.word) > 1
            and not (len(run) > 2 and len(tokens[run[0].stop].raw) > 1)
        )
        if run and not named and not (stop > i and token.raw.islower()):
            yield "".join(letter.characters for letter in run), True
            i = run[-1].stop
        elif token.word not in own and (stop > i or token.word in vocab["signs"]):
            i = max(stop, i + 1)
        elif token.word in own and token.gap in APOSTROPHES and stop > i:
            i = stop
        else:
            yield token.word.replace(" ", ""), False
            i += 1
