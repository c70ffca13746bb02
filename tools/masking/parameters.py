"""What the arguments of an identity check, and those listed under `secret`, can be."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from onevoice.tools.masking.found import Reason
from onevoice.tools.masking.reading import Reading
from onevoice.tools.masking.topics import Topic, familiar_words, name_pieces, table, topic_of_name


class Form(Enum):
    DATE = auto()
    FIGURES = auto()  # or a code of letters and digits
    AMOUNT = auto()
    EMAIL = auto()
    NAME = auto()
    WORDS = auto()  # anything at all


_FORMS = {
    Topic.BIRTH: Form.DATE,
    Topic.SCHEDULE: Form.WORDS,
    Topic.NAME: Form.NAME,
    Topic.EMAIL: Form.EMAIL,
    Topic.PASSWORD: Form.WORDS,
    Topic.ADDRESS: Form.WORDS,
    Topic.AMOUNT: Form.AMOUNT,
}


@dataclass(frozen=True)
class Parameter:
    name: str
    reason: Reason
    form: Form = Form.WORDS
    topic: Topic | None = None
    words: frozenset[str] = frozenset()  # by which one with no topic is asked for

    def is_named_in(self, reading: Reading) -> bool:
        return self.topic in reading.topics or any(piece.word in self.words for piece in reading.pieces)


def parameter(name: str, reason: Reason, schema: Mapping[str, Any] | None = None) -> Parameter:
    """`schema` is its JSON Schema, if that is known."""
    schema, topic = schema or {}, topic_of_name(name)
    own = [piece.word for piece in name_pieces(name)]
    if topic is not Topic.BIRTH and (
        schema.get("format") == "date" or set(own) & table("date_arguments").words.keys()
    ):
        form = Form.DATE
    elif topic:
        form = _FORMS.get(topic, Form.FIGURES)
    elif any(word in table("figure_arguments") for word in own):
        form = Form.FIGURES
    else:
        form = Form.AMOUNT if schema.get("type") in ("integer", "number") else Form.WORDS
    telling = (
        w for w in own if len(w) > 2 and w not in familiar_words() and w not in table("empty_arguments")
    )
    return Parameter(name, reason, form, topic, frozenset(() if topic else telling))
