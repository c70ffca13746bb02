"""The fixed phrases that the router says to a caller."""

from pathlib import Path

from onevoice.tools.spoken.language import DATA, data_file, language_data


class Phrases:
    def __init__(self, code: str, folder: Path | None = None) -> None:
        """`folder` is the agent's own folder of languages."""
        self._code, self._folder = code, folder

    @property
    def translated(self) -> bool:
        """False if the language has no phrases of its own, so that the model must translate the English."""
        return bool(language_data(self._code, "phrases", self._folder))

    def recording(self, name: str) -> Path:
        """A recording of that phrase, in English if the language has none."""
        return data_file(self._code, f"{name}.wav", self._folder) or DATA / "en" / f"{name}.wav"

    def say(self, name: str, /, **values: object) -> str:
        own = language_data(self._code, "phrases", self._folder)
        return str(own.get(name) or language_data("en", "phrases")[name]).format(**values)

    def offer(self, name: str) -> str:
        """An offer to make a write again. With no phrases, only its question is in the caller's language."""
        words, again = self.say(name), language_data(self._code, "answers", self._folder).get("again")
        return f"{words.rpartition('. ')[0]}. {again}" if again and not self.translated else words

    def read_back(self, text: str) -> str:
        """The details as a question. In a language with no phrases, the model has to add the question."""
        if text.rstrip().endswith(("?", "？", "؟")) or not self.translated:
            return text
        return self.say("read_back", text=text.rstrip(". \n"))
