"""An answer is consent if it opens with agreement and no later clause takes that back."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from onevoice.tools.consent import grammar as g
from onevoice.tools.consent.wording import normalise
from onevoice.tools.spoken import differs
from onevoice.tools.spoken.language import is_english
from onevoice.tools.spoken.tokens import tokenize

Verdict = Literal["yes", "no", "unclear", "unknown"]
_Strength = Literal["none", "okay", "yes"]


def judge(said: str, *, language: str = "en", values: Sequence[str] = ()) -> Verdict:
    """'unknown' means a language that cannot be judged here. `values` are those that were read back."""
    text = normalise(said)
    if not text:
        return "unclear"
    if not is_english(said, language):
        return "unknown"
    strength, rest = opening(text)
    if strength == "none" and g.GRATEFUL.match(text) and g.QUESTION.match(rest):
        strength = "okay"  # thanking and moving on accepts what was read
    if strength == "none" and values:
        strength, rest = _after_echo(text, values)
    if strength == "none":
        refuses = g.NO.match(rest) or g.REFUSAL.search(rest) or g.CHANGE.search(rest)
        return "no" if refuses else "unclear"
    rest = g.COURTESY.sub("", g.NO_OBJECTION.sub(", ", rest))
    if g.REFUSAL.search(rest):
        return "no"
    if rest.startswith("?") or g.DOUBT.search(rest) or g.ALTERNATIVE.search(rest):
        return "unclear"
    for clause, asked in _clauses(rest):
        if (verdict := _judge_clause(clause, asked, strength, values)) != "yes":
            return verdict
        if asked:
            strength = "yes"
    return "yes"


def opening(text: str) -> tuple[_Strength, str]:
    """How firmly normalised `text` opens with agreement, and what follows that."""
    strength: _Strength = "none"
    position, denied = 0, False
    while True:
        options = (g.NO_OBJECTION, g.YES, g.OKAY, g.FILLER)
        matches = [match for pattern in options if (match := pattern.match(text, position))]
        if matches:
            match = max(matches, key=lambda match: match.end())
            if match.re is g.YES and not denied:
                strength = "yes"
            elif match.re is not g.FILLER and strength == "none":
                strength = "okay"
            if match.re is g.FILLER and g.NO.match(text, position):  # "uh-uh" is no hesitation
                return strength, text[position:]
            position = match.end()
        elif not denied and (after := _no_changes(text, position)):
            position, denied = after, True
        else:
            return strength, text[position:]


def _no_changes(text: str, position: int) -> int:
    """Where the "no" of "no, that's fine" ends, or 0."""
    for _ in range(3):
        if not (no := g.PLAIN_NO.match(text, position)):
            break
        position = no.end()
        if g.AS_IT_IS.match(text, position) or g.NO_OBJECTION.match(text, position):
            return position
    return 0


def _after_echo(text: str, values: Sequence[str]) -> tuple[_Strength, str]:
    """Agreement that follows the values themselves: "Tuesday at nine works for me"."""
    for match in list(re.finditer(" ", text[:100]))[:12]:
        echo, rest = text[: match.start()], text[match.end() :]
        if not _echoes(echo, values):
            continue
        strength, after = opening(f"that {rest}" if re.match("(?:is|are|would|will) ", rest) else rest)
        if strength != "none":
            return "okay", after
    return "none", text


_LINKS = re.compile(
    r"the|a|at|on|for|over|of|and|with|in|[ap]m|o|clock|dollars?|months?|percent|people|then|please"
)


def _echoes(clause: str, values: Sequence[str]) -> bool:
    """Whether the clause only says some of the values again."""
    known = {token.text for value in values for token in tokenize(value)}
    tokens = [token for token in tokenize(clause) if not _LINKS.fullmatch(token.text)]
    same_words = all(token.kind != "word" or token.text in known for token in tokens)
    return bool(tokens) and same_words and "?" not in clause and not differs(values, clause)


def _clauses(text: str) -> Iterator[tuple[str, bool]]:
    """Each clause, and whether it is a question."""
    start = 0
    for match in g.CLAUSE.finditer(f"{text}, "):
        clause = text[start : match.start()]
        start = match.start() if match["start"] else match.end()
        if clause:
            yield clause, match[0] == "? " or bool(g.QUESTION.match(clause) or g.TOPIC.fullmatch(clause))


def _judge_clause(clause: str, asked: bool, strength: _Strength, values: Sequence[str]) -> Verdict:
    if not opening(clause)[1]:
        return "unclear" if asked and opening(clause)[0] != "none" and not g.QUESTION.match(clause) else "yes"
    elsewhere = g.OTHER_MATTER.search(clause) or (asked and g.SOME_DAY.search(clause))
    if g.CHANGE.search(clause) and not elsewhere:
        return "no"
    stated = re.sub(r"\b(?:the|that|this|right|good) one\b|\bfirst of all\b", "", clause)
    if g.CHECKING.match(clause) and _has_number(stated) and (strength != "yes" or values):
        return "unclear"  # "okay, is it 36 months?"
    if asked and not g.REQUEST.match(clause) and g.QUESTION.match(clause):
        return "yes"
    if g.NEGATION.search(clause) and not g.QUESTION.match(clause):
        return "no"
    if g.HEDGE.match(clause) if asked else g.HEDGE.search(clause):
        return "unclear"
    if amends := g.AMENDS.search(clause):
        return "yes" if _echoes(clause[amends.end() :], values) else "unclear"
    if g.FURTHER.search(clause):
        return "yes"
    if values and differs(values, stated):
        return "no"
    if asked or (values and _echoes(clause, values)) or g.WISH_FOR_IT.fullmatch(clause):
        return "yes"
    # "Yes, I want the compact" is a correction, unless the compact is what was read.
    if wish := g.WISH.search(clause):
        return "yes" if _echoes(clause.replace(wish[0], ""), values) else "unclear"
    return "yes" if strength == "yes" else "unclear"


def _has_number(text: str) -> bool:
    return any(token.kind != "word" for token in tokenize(text))
