"""The words of a transfer to a person (transfers.yaml)."""

import re
from collections.abc import Sequence

from onevoice.tools.consent.verdict import Verdict
from onevoice.tools.languages import Language
from onevoice.tools.languages.answers import judge_turn
from onevoice.tools.spoken.language import language_data


def takes_call(said: str, question: str, languages: Sequence[Language]) -> Verdict:
    """A person's answer, judged as an answer to a read-back is, once "put them through" reads as "yes"."""
    said = said.replace("’", "'")
    for language in languages:
        for meaning, pattern in _data(language, "answers").items():
            said = re.sub(rf"\b({pattern})\b", meaning, said, flags=re.IGNORECASE)
    return judge_turn([language.answers for language in languages], said, question, ())


def claims_of_transfer(language: Language) -> tuple[str, ...]:
    """Phrases that tell a caller that they have been put through."""
    return tuple(language_data(language.code, "transfers", language.folder).get("connected", ()))


def _data(language: Language, key: str) -> dict[str, str]:
    return dict(language_data(language.code, "transfers", language.folder).get(key, {}))
