"""The words of a question or a passage that say what it is about."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

# Ideographs stand one by one, since their scripts put no space between words.
WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")

_GRAMMAR = """
    a an the and or but if so of to at in on by for from with as about into than then is are was were be been
    being am do does did doing have has had having i me my we us our you your he she it its they them their
    there here this that these those what which who whom how when where why can could will would shall should
    may might must not no any some each either also just very too much s t d ll m re ve don doesn isn
"""
_CONVERSATION = """
    yes yeah yep ok okay oh well hi hello hey please thanks thank sorry great awesome perfect cool excellent
    fine sure right alright sounds like know tell let want need wonder wondering whether curious ask asking
    actually really specifically get got guys information info details possible able going chance
"""
STOP_WORDS = frozenset((_GRAMMAR + _CONVERSATION).split())

_FILLER = re.compile(r"\b(?:u+h+m*|u+m+|h+m+|hh+|er+m*|a+h+|mm+)\b,?|\b(?:U[hm]+|Hm+|Erm?)\b,?")
_HYPHENATED = re.compile(r"\b([^\W\d_]+)-([^\W\d_]+)\b")
_ADDRESS = re.compile(r"\]\([^()\s]*\)")
_SPEAKER = re.compile(r"\b(?:i|we|it|please|should)\b", re.IGNORECASE)
_QUESTION_WORDS = (
    r"\b(?:wh(?:at|en|ere|ich|o|y|ether)|how"
    r"|(?:am|is|are|do|does|can|could|may|will|would|should) "
    r"(?:i|we|you|they|it|there|the|this|that|my|your))\b"
)
_ASKING = re.compile(
    rf"[?？]|{_QUESTION_WORDS}|\b(?:know|wonder\w*|curious|tell|information|details)\b", re.IGNORECASE
)
_ERRAND = re.compile(
    r"\b(?:look(?:ing)? for|find(?:ing)? (?:me|us|an?|some\w*|one)|recommend|suggest"
    r"|(?:you|please|and) (?:book|reserve|make|find|try))\b",
    re.IGNORECASE,
)
_OPENS_A_QUESTION = re.compile(
    rf"{_QUESTION_WORDS}|\b(?:know|wonder\w*|check|see|me) if\b|(?:^|(?<=[.!] ))[^.!?]*\?", re.IGNORECASE
)
_FEWEST_FOR_NAMES = 5
_LONGEST_NAME = 12
_SHORTEST_SENTENCE = 4


def tidy(text: str) -> str:
    """Without hesitations, links' targets and Markdown's marks."""
    text = _ADDRESS.sub("", unicodedata.normalize("NFKC", text))
    return " ".join(_FILLER.sub("", re.sub(r"[*#|\[\]`]", " ", text)).split())


def keywords(text: str) -> list[str]:
    """Distinct, in order. "Check-in" also counts as "checkin", which is how half of people spell it."""
    text = text.casefold()
    joined = ["".join(halves) for halves in _HYPHENATED.findall(text)] if "-" in text else []
    return [word for word in dict.fromkeys(WORD.findall(text) + joined) if word not in STOP_WORDS]


def sentences(text: str) -> list[str]:
    """Those that are long enough to mean something alone."""
    cut = re.split(r"(?<=[.!?])\s+(?![a-z])|(?<=[。！？])|\n(?=\s*[-*\n])", text)
    return [sentence for sentence in cut if len(WORD.findall(sentence)) >= _SHORTEST_SENTENCE]


def is_question(text: str) -> bool:
    return bool(_ASKING.search(text))


def asking_part(text: str) -> str:
    """From where the question starts, unless that leaves nothing to ask about."""
    opening = _OPENS_A_QUESTION.search(text)
    return part if opening and keywords(part := text[opening.start() :]) else text


def is_remark(text: str) -> bool:
    """A sentence that asks nothing, or asks for something to be done.

    Speech may come without punctuation, and bare keywords are a question.
    """
    return bool(_ERRAND.search(text) or (_SPEAKER.search(text) and not is_question(text)))


class Names:
    """The capitalised words that most passages repeat, which is mostly the business's own name.

    It says nothing of a passage's subject, yet pulls a question that has it towards each passage that has it.
    "Most" means that of two rival names, such as two plans, one always stays to tell them apart.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        counts = Counter(
            word
            for text in texts
            for word in {word.casefold() for word in WORD.findall(text) if word[0].isupper()} - STOP_WORDS
        )
        enough = max(len(texts) // 2 + 1, _FEWEST_FOR_NAMES)
        names = [word for word, count in counts.most_common(_LONGEST_NAME) if count >= enough]
        self._pattern = _name_pattern(names, alone=[])
        # A bed and breakfast also serves breakfast, and one can park at a park.
        ordinary = {word for text in texts for word in WORD.findall(self.removed(text))} if names else set()
        self._pattern = _name_pattern(names, alone=[name for name in names if name not in ordinary])

    def removed(self, text: str) -> str:
        return self._pattern.sub("", text).strip()


def _name_pattern(names: Sequence[str], alone: Sequence[str]) -> re.Pattern[str]:
    """Matches two or more of the `names` in a row, or one of those that count `alone`."""
    name, single = (f"(?:{'|'.join(map(re.escape, words)) or '(?!)'})" for words in (names, alone))
    link = r"(?:[ '’&-]|\b(?:s|and|of|the|to)\b){1,7}"
    return re.compile(rf" ?\b(?:the )?(?:{name}(?:{link}{name})+|{single})\b(?:['’]s)?", re.IGNORECASE)
