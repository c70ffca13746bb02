"""All that depends on the words of a language. The router is handed a `Language`, and knows no words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from onevoice.tools.languages.answers import Answers
from onevoice.tools.languages.detection import detect_language
from onevoice.tools.languages.phrases import Phrases
from onevoice.tools.languages.readings import Readings
from onevoice.tools.languages.recording import RecordingWishes
from onevoice.tools.languages.speech_acts import SpeechActs
from onevoice.tools.spoken.language import base_language


@dataclass(frozen=True)
class Language:
    code: str  # without a region, as in "en"
    folder: Path | None  # the agent's own folder of languages, whose data goes before the bundled data
    speech: SpeechActs
    answers: Answers
    readings: Readings
    phrases: Phrases
    recording: RecordingWishes


@cache
def language_of(tag: str, folder: Path | None = None) -> Language:
    code = base_language(tag)
    parts = SpeechActs(code, folder), Answers(code, folder), Readings(code, folder), Phrases(code, folder)
    return Language(code, folder, *parts, RecordingWishes(code, folder))


def language_in(said: str, among: Sequence[Language]) -> Language | None:
    """None if the words are too few or too mixed to say."""
    if len(among) < 2:
        return None
    code = detect_language(said, [each.code for each in among], among[0].folder)
    return next((each for each in among if each.code == code), None)
