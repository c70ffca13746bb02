"""Phone numbers, as people write them and as LiveKit takes them."""

import re

_NUMBER = re.compile(r"\+[1-9][0-9]{5,14}")
_EXTENSION = re.compile(r"[0-9]{2,15}")
_ADDRESS = re.compile(r"sips?:[\w.!~*'()+%&=$-]{1,128}@[\w.:\[\]-]{1,253}(;[\w.=-]{1,64}){0,4}", re.ASCII)
_PUNCTUATION = re.compile(r"[\s().\-‐‑–]")
# What carriers send for a caller who withholds their number. The figures spell some of the words on a keypad.
_WITHHELD = re.compile(
    r"\+?(0*|anonym\w*|restricted|private|unknown|unavailable|blocked|withheld"
    r"|266696687|7378742833|8656696|86282452253|2562533)",
    re.IGNORECASE,
)


def unless_withheld(caller_id: str | None) -> str | None:
    return None if _WITHHELD.fullmatch((caller_id or "").strip()) else caller_id


def international(text: str) -> str | None:
    """As +12025550142. The "(0)" that some countries print is dialled only from inside them."""
    number = _compact(text)
    return number if _NUMBER.fullmatch(number) else None


def transfer_target(text: str) -> str | None:
    """A number with no country is left for the carrier or the exchange to read."""
    if _ADDRESS.fullmatch(text.strip()):
        return text.strip()
    number = _compact(text)
    return f"tel:{number}" if _NUMBER.fullmatch(number) or _EXTENSION.fullmatch(number) else None


def _compact(text: str) -> str:
    number = text.strip().removeprefix("tel:")
    return _PUNCTUATION.sub("", number.replace("(0)", "") if number.startswith("+") else number)
