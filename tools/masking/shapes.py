"""Card numbers and national id numbers that show what they are, by their form and their check digits."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from stdnum import luhn
from stdnum.br import cpf
from stdnum.ch import ssn as ahv
from stdnum.de import idnr
from stdnum.es import dni, nie
from stdnum.fr import nir
from stdnum.mx import curp

from onevoice.tools.masking.found import Reason
from onevoice.tools.masking.reading import Run
from onevoice.tools.masking.topics import ORDINARY

LONGEST_CARD = 19
SSN_DIGITS = 9  # it has no check digit, so any nine may be one
_COMMON_CARD = re.compile(r"3[47]\d{13}|(?:2[2-7]|35|[4-6]\d)\d{14}")
_RARE_CARD = re.compile(r"4\d{12}|3[0689]\d{12}|(?:35|[4-6]\d)\d{15,17}")
_MISHEARD_CARD = re.compile(r"[3-6]\d{14,16}|\d{16}")
# As they are written in the US, Brazil, Chile and Switzerland. Nothing else is grouped so.
_GROUPED = re.compile(
    r"(?<![\w-])(?:\d{3}([- .])\d\d\1\d{4}|\d{3}\.\d{3}\.\d{3}-\d\d|\d\d?\.\d{3}\.\d{3}-[\dkK]"
    r"|756\.\d{4}\.\d{4}\.\d\d)(?![\w-])"
)
# Their check digits pass one number in twenty at most.
_CHECKED = (
    (re.compile(r"\d{8}[a-z]"), (dni,)),
    (re.compile(r"[xyz]\d{7}[a-z]"), (nie,)),
    (re.compile(r"[a-z]{4}\d{6}[a-z]{6}\w\d"), (curp,)),
    (re.compile(r"[12]\d{5}[\dab]\d{8}"), (nir,)),
    (re.compile(r"\d{11}"), (cpf, idnr)),
    (re.compile(r"756\d{10}"), (ahv,)),
)
_NATIONAL_INSURANCE = re.compile(r"[a-ceghj-pr-tw-z]{2}\d{6}[a-d]")  # British, and with no check digit


def by_shape(run: Run, text: str, *, spoken: bool) -> Reason | None:
    """A long number that nothing explains is doubtful if it was `spoken`. In data, it is mostly an id."""
    if run.measure or len(run.characters) < 8:
        return None
    plain = run.topic not in ORDINARY and text[run.start - 1 : run.start] != "+"
    if any(_COMMON_CARD.fullmatch(digits) and luhn.is_valid(digits) for digits in _parts(run, plain)):
        return Reason.CARD
    grouped = _GROUPED.search(text[run.start : run.end])
    if grouped and (plain or grouped[1] != " "):
        return Reason.NATIONAL_ID
    if run.digits != run.characters:
        return Reason.NATIONAL_ID if _is_national_id(run.characters) and (plain or spoken) else None
    if plain and _is_national_id(run.digits):
        return Reason.NATIONAL_ID
    rare = _RARE_CARD.fullmatch(run.digits) and luhn.is_valid(run.digits)
    return Reason.CARD if plain and (rare or (spoken and _MISHEARD_CARD.fullmatch(run.digits))) else None


def _is_national_id(number: str) -> bool:
    checks = (kind for form, kinds in _CHECKED if form.fullmatch(number) for kind in kinds)
    return any(kind.is_valid(number) for kind in checks) or bool(_NATIONAL_INSURANCE.fullmatch(number))


def card_in_pieces(pieces: Sequence[str]) -> int:
    """How many of the last pieces make a card number together, or 0."""
    for count in range(2, len(pieces) + 1):
        digits = "".join(last := pieces[-count:])
        in_fours = all(len(piece) % 4 == 0 for piece in last) and count != 2
        if _COMMON_CARD.fullmatch(digits) and (in_fours or luhn.is_valid(digits)):
            return count
    return 0


def card_with_false_start(pieces: Sequence[str]) -> int:
    """The same, if one piece or its last group was a mistake that the next piece puts right."""
    for count in range(3, len(pieces) + 1):
        last = pieces[-count:]
        for at, wrong in enumerate(last[:-1]):
            for kept in {"", wrong[:-4]}:
                digits = "".join([*last[:at], kept, *last[at + 1 :]])
                if _COMMON_CARD.fullmatch(digits) and luhn.is_valid(digits):
                    return count
    return 0


def _parts(run: Run, plain: bool) -> Iterator[str]:
    """A card may be said in one breath with its expiry and its code, or after a false start."""
    ends = [0, *accumulate(map(len, run.groups))]
    short = plain and len(run.characters) <= LONGEST_CARD + 8  # keyed with its expiry and its code
    stops = set(ends)
    for start in ends if plain else [0]:
        for length in (15, 16):
            if start + length in stops or (start == 0 and short and len(run.groups) == 1):
                yield run.characters[start : start + length]
