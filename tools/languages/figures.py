"""Tells figures from words in a text whose language is not known, so that only the figures are withheld."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from onevoice.tools.languages.detection import detect_language
from onevoice.tools.spoken.language import DATA
from onevoice.tools.spoken.moments import find_dates, is_quantity
from onevoice.tools.spoken.pieces import Token, at
from onevoice.tools.spoken.redaction import WITHHELD, Span, withhold
from onevoice.tools.spoken.tokens import TEXT2NUM_LANGUAGES, languages_in, tokenize
from onevoice.tools.spoken.vocabulary import Vocabulary, languages_with_numbers, vocabulary_of

_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u02ff]")
_LEAST_WORDS = 4  # for a text to be taken for one in an unknown language


def mask_figures(text: str, *, keep_amounts: bool = False) -> str:
    """Withholds every number and date, or the whole text if they cannot be told from its words."""
    known = languages_with_numbers()
    language = detect_language(text, _detectable())
    if _OTHER_SCRIPT.search(text) or (language not in known if language else _is_strange(text)):
        return WITHHELD
    own = vocabulary_of(language or known[0])
    codes = languages_in(text, list(dict.fromkeys([own.code, *known, *TEXT2NUM_LANGUAGES])))
    readings = [(tokenize(text, code), vocabulary_of(code)) for code in codes]
    ordinary = own["not_foreign_figures"].words if language else {}
    hidden, kept = list[Span](), list[Span]()
    for tokens, vocab in readings:
        may_keep = keep_amounts and (vocab is own or not language)
        for i, is_amount in _figures(text, tokens, vocab):
            token = tokens[i]
            if vocab is own or token.word not in ordinary or _beside_figure(tokens, i):
                (kept if is_amount and may_keep else hidden).append((token.start, token.end))
    spared = {position for start, end in kept for position in range(start, end)}
    spans = sorted(span for span in hidden if not spared.issuperset(range(*span)))
    return withhold(text, _joined(text, spans))


@cache
def _detectable() -> list[str]:
    return sorted(file.parent.name for file in DATA.glob("*/speech.yaml"))


def _is_strange(text: str) -> bool:
    """Whether it has several words besides names, and no known language commonly uses a third of them."""

    def is_familiar(vocab: Vocabulary) -> bool:
        words = [token for token in tokenize(text, vocab.tag) if token.raw.islower()]
        common = vocab.first_words(("talk", "fillers", "checks", "nouns", "actions"))
        known = sum(token.spelt or token.word in common for token in words)
        return 3 * known >= len(words)

    plain_words = sum(word.islower() and word.rstrip(",.?!").isalpha() for word in text.split())
    return plain_words >= _LEAST_WORDS and not any(
        map(is_familiar, map(vocabulary_of, languages_with_numbers()))
    )


def _figures(text: str, tokens: Sequence[Token], vocab: Vocabulary) -> Iterator[tuple[int, bool]]:
    """Each token that is or may be a figure, and whether it is an amount of something."""
    dated = {i for said in find_dates(tokens, vocab.tag, expected=True) for i in range(said.first, said.stop)}
    for i, token in enumerate(tokens):
        after = at(tokens, i + 1)
        if i in dated or (token.word in vocab["whole_months"] and token.word not in vocab["modal_months"]):
            yield i, False
        elif token.kind != "word":
            alone = not _beside_figure(tokens, i)
            if not (alone and token.spelt and token.text == "1" and token.kind == "number" and after.text):
                yield i, alone and (is_quantity(tokens, i, vocab) or text.startswith("%", token.end))


def _beside_figure(tokens: Sequence[Token], i: int) -> bool:
    return at(tokens, i - 1).kind != "word" or (at(tokens, i + 1).kind != "word" and tokens[i + 1].joined)


def _joined(text: str, spans: Sequence[Span]) -> list[Span]:
    """Spans with no word between them are one, so that the number of digits does not show."""
    joined: list[Span] = []
    for start, end in spans:
        if joined and not any(map(str.isalnum, text[joined[-1][1] : start])):
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
