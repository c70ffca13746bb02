"""How well two texts match, by meaning and by shared words."""

import re
from functools import lru_cache

import numpy as np
import Stemmer
from numpy.typing import NDArray

from onevoice.tools.knowledge import DEFAULT_EMBEDDING_MODEL
from onevoice.tools.knowledge.embeddings import embedder
from onevoice.tools.languages import language_of

COMMON = frozenset(
    re.findall(
        r"\w+",
        """a about am an and any are as at be but by call caller can could d did do does for from get have
        how i if in is it its just like ll m me much my need of on one or our please re s should so t
        tell than that the their them then there they this to us use user ve want was we what when where
        which who will with would you your""",
    )
)
QUESTION = re.compile(
    r"\?\s*$|^\W*(?:what|when|where|which|who|why|how|tell me|(?:is|are|do|does|can|could|will) \w+ )", re.I
)
LEAVING = re.compile(
    r"\b(?:that(?:'s| is| will be|'ll be) (?:all|everything)(?! right| correct| good| fine)"
    r"|nothing (?:else|more)|hang up|end the call|i(?:'m| am) (?:all )?(?:done|set|finished)"
    r"|(?:have|got) to go\W*$)",
    re.I,
)
HELLO = re.compile(r"^\W*(?:hi|hello|hey|good (?:morning|afternoon|evening))(?: there)?\W*$", re.I)
PARDON = re.compile(r"\b(?:repeat th|say (?:that|it) again|pardon|what was that|come again)", re.I)
ABOUT_ME = re.compile(
    r"\b(?:what can you (?:do|help)|who are you|are you (?:an? )?(?:real|robot|bot|ai)\b)", re.I
)
CLAUSE_END = re.compile(
    r"(?<=[.!?])(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)(?<!\b[ap]\.)\s+(?=[A-Z])"
    r"|, (?=(?:do|can|could) (?:you|i|I)\b)"
    r"|,? (?:and|also|but) (?=(?:what|when|where|how|is|are|do|does|can|could)\b)"
)


def label(name: str) -> str:
    """An identifier as words."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", name).lower().split())


def keywords(text: str) -> set[str]:
    words = [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in COMMON]
    return set(Stemmer.Stemmer("english").stemWords(words))


def clauses(text: str) -> list[str]:
    return [clause.strip() for clause in CLAUSE_END.split(text) if clause.strip()]


def is_question(text: str) -> bool:
    return bool(QUESTION.search(text))


def is_leaving(text: str) -> bool:
    return language_of("en").speech.is_farewell(text) or bool(LEAVING.search(text))


def is_courtesy(text: str) -> bool:
    """Words about the call itself, which no tool or document answers."""
    return any(form.search(text) for form in (HELLO, PARDON, ABOUT_ME)) or (
        is_leaving(text) and len(keywords(text)) < 5
    )


@lru_cache(maxsize=4096)
def meaning(text: str) -> NDArray[np.float32]:
    return embedder(DEFAULT_EMBEDDING_MODEL).embed(text).ravel()


def likeness(said: str, text: str) -> float:
    """About 0.1 for unrelated texts, and 0.4 or more when `text` is what `said` is about."""
    words = keywords(said)
    return float(meaning(said) @ meaning(text)) + 0.25 * len(words & keywords(text)) / max(len(words), 2)
