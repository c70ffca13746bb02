"""All that depends on the words of a language. The router is handed a `Language`, and knows no words."""

from dataclasses import dataclass
from functools import cache

from onevoice.tools.languages.answers import Answers
from onevoice.tools.languages.phrases import Phrases
from onevoice.tools.languages.readings import Readings
from onevoice.tools.languages.speech_acts import SpeechActs
from onevoice.tools.spoken.language import base_language


@dataclass(frozen=True)
class Language:
    code: str  # without a region, as in "en"
    speech: SpeechActs
    answers: Answers
    readings: Readings
    phrases: Phrases


@cache
def language_of(tag: str) -> Language:
    code = base_language(tag)
    return Language(code, SpeechActs(code), Answers(code), Readings(code), Phrases(code))
