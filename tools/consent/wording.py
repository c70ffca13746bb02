"""Brings English transcripts to one form, so that patterns need no variants for case or contractions."""

import re

from onevoice.tools.spoken.language import fold

_SOUND = re.compile(
    r"\[[^\[\]]{0,40}\]|<[^<>]{0,40}>|\*[a-z ]{1,20}\*"
    r"|\((?:[a-z]+ )?(?:cough|laugh|sigh|noise|inaudible|unintelligible|silence|music|throat"
    r"|static)[a-z ]{0,12}\)"
)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[’‘`´]", "'"),
        (r"\b(?:can'?t|cannot)\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\bain'?t\b", "is not"),
        (r"\b(is|are|was|were|do|does|did|would|could|should|have|has|had)n'?t\b", r"\1 not"),
        (r"\blet'?s\b", "let us"),
        (r"\b(that|it|what|there|here|where|who|how|when|everything|all)'?s\b", r"\1 is"),
        (r"\bi'?m\b", "i am"),
        (r"'re\b|(?<=\byou)re\b", " are"),
        (r"'ll\b|(?<=\bthat)ll\b", " will"),
        (r"'ve\b|(?<=\byou)ve\b", " have"),
        (r"'d\b|(?<=\bthat)d\b|(?<=\bi)d(?= (?:like|rather|prefer|love)\b)", " would"),
        (r"\bill(?= (?:take|do|be|have|get|go|need|check|look|book|call|think|pass)\b)", "i will"),
        (r"'", ""),
        (r"\b([ap])\.m\b\.?", r"\1m"),
        (r"%", " percent"),
        (r"\?", " ? "),
        (r"(?<!\d)[.,:]|[.,:](?!\d)|[;!…—–\n]| - ", " , "),
        (r"(?<!\d)[-/]|[-/](?!\d)|[^\w?,.:/-]|_", " "),
        (r"\bbut +, ", "but "),
        (r"([a-z])\1{2,}", r"\1\1"),
    )
]


def normalise(text: str) -> str:
    """Lower-case words, each followed by a space. A pause is the word "," and a question mark is "?"."""
    text = _SOUND.sub(" ", fold(text))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    words: list[str] = []
    for word in text.split():
        if word not in (",", "?") or (words and words[-1] not in (",", "?")):
            words.append(word)
    return "".join(f"{word} " for word in words)


def phrases(*alternatives: str) -> re.Pattern[str]:
    """Matches any of the alternatives as whole words of normalised text, with the space after it."""
    return re.compile(rf"(?<![^ ])(?:{'|'.join(alternatives)}) ")
