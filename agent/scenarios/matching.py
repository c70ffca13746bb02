"""When what a scenario has written counts as what happened."""

import json
import re
from collections.abc import Mapping
from typing import Any

from onevoice.definition.yaml_file import Text, json_of


def holds_words(text: str, phrase: str) -> bool:
    """As whole words and whole numbers, whatever their case. `a | b` is either."""
    options = "|".join(re.escape(_plain(option)) for option in phrase.split("|"))
    return bool(
        re.search(rf"(?!(?<=\w)\w)(?<!\d\.(?=\d))(?:{options})(?!(?<=\w)\w|(?<=\d)\.0*[1-9])", _plain(text))
    )


def fits(written: Any, value: Any) -> bool:
    """An object may have more fields than are written."""
    if isinstance(written, Text):
        if isinstance(value, str):
            return _plain(written) == _plain(value)
        return bool(json_of(written) == value or written == json.dumps(value))
    if isinstance(written, dict):
        return isinstance(value, Mapping) and all(
            k in value and fits(v, value[k]) for k, v in written.items()
        )
    return isinstance(value, list | tuple) and len(value) == len(written) and all(map(fits, written, value))


def _plain(text: str) -> str:
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.casefold().replace("’", "'"))
    return " ".join(text.split())
