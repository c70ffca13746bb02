"""Which braces in a Markdown or text file are Jinja.

`{{ name ... }}` and Jinja's own `{% if %}`, `{% for %}` and `{% set %}` tags are, unless they stand in
`code`. Every other brace is text.
"""

import re
from collections.abc import Iterator

_OPENERS = "if|for|with|filter|macro"
CODE = (
    r"^[ \t]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)"
    r"|(?P<ticks>`{1,2})[^`\n]{1,1000}(?P=ticks)"
)
_PIECE = re.compile(
    rf"{CODE}"
    r"|\{%-?\s*raw\s*-?%\}(?P<raw>(?s:.*?))(?:\{%-?\s*endraw\s*-?%\}|\Z)"
    r"|(?P<value>\{\{-?\s*(?:[^\W\d]\w*\s*(?:[-.\[(|+*/%~<>=!]|(?:if|or|and|is|in)\b|(?=\}\}))"
    r"|\(|\"[^\"\n]*\"\s*[|%.~]|'[^'\n]*'\s*[|%.~])(?:[^\n]|\n(?!\n)){0,500}?\}\})"
    rf"|(?P<tag>\{{%[-+]?\s*(?P<word>(?:end)?(?:{_OPENERS}|set)|elif|else)\b(?s:.{{0,500}}?)%\}})",
    re.MULTILINE,
)
_NAME = re.compile(r"[^\W\d]\w*")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")


def _jinja(text: str) -> Iterator[re.Match[str]]:
    if "{" in text:
        yield from (
            piece for piece in _PIECE.finditer(text) if piece["value"] or piece["tag"] or piece["raw"]
        )


def is_template(text: str) -> bool:
    return any(_jinja(text))


def as_jinja(text: str) -> str:
    """The text with its ordinary braces escaped, line for line."""
    parts, position = [], 0
    for piece in _jinja(text):
        parts += [_escaped(text[position : piece.start()]), _escaped(piece["raw"] or "") or piece[0]]
        position = piece.end()
    return "".join(parts) + _escaped(text[position:])


def _escaped(text: str) -> str:
    return re.sub(r"\{(?=[{%#]|\Z)", '{{ "{" }}', text)


def as_words(text: str) -> str:
    """What gets indexed: `{{ monthly_payment | round }}` reads as "monthly payment"."""
    parts, position = [], 0
    for piece in _jinja(text):
        names = _NAME.findall(_QUOTED.sub("", piece["value"] or "").split("|")[0])
        parts += [text[position : piece.start()], piece["raw"] or " ".join(names).replace("_", " ")]
        position = piece.end()
    return "".join(parts) + text[position:]


def unbreakable(text: str) -> list[tuple[int, int]]:
    """The spans of placeholders, outermost blocks, and code, whose braces would come alive if it were cut."""
    spans: list[tuple[int, int]] = []
    depth = start = 0
    for piece in _PIECE.finditer(text):
        word = piece["word"] or ""
        if depth == 0:
            start = piece.start()
        if word.startswith("end"):
            depth -= 1
        elif word in _OPENERS.split("|") or (word == "set" and "=" not in piece[0]):
            depth += 1
        if depth == 0:
            spans.append((start, piece.end()))
    return spans


def defines(text: str) -> bool:
    """Whether later passages may use a name that this one sets."""
    return any(piece["word"] in ("set", "macro") for piece in _jinja(text))
