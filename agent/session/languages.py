"""An agent's languages. Their files are read once for each process, and never in the middle of a call."""

from pathlib import Path

from onevoice.router.rules import Rules
from onevoice.tools.languages import Language, language_of

_loaded: set[tuple[str, Path | None]] = set()


def languages_of(rules: Rules) -> list[Language]:
    return [language_of(tag, rules.languages_folder) for tag in rules.language_tags]


def are_loaded(rules: Rules) -> bool:
    return all((language.code, language.folder) in _loaded for language in languages_of(rules))


def load(rules: Rules) -> None:
    """Blocks."""
    for language in languages_of(rules):
        language.speech.load()
        if rules.record_audio:
            language.recording.load()
        language.readings.of_quiz_question("a", "a")
        _ = language.answers.can_judge, language.phrases.translated
        _loaded.add((language.code, language.folder))
