"""The fixed phrases that the router says to a caller."""

from functools import cached_property
from importlib import resources

import yaml

DATA = resources.files("onevoice.tools.languages") / "data"


class Phrases:
    def __init__(self, code: str) -> None:
        self._code = code

    @cached_property
    def translated(self) -> bool:
        """False if the language has no phrases of its own, so that the model must translate the English."""
        return (DATA / self._code / "phrases.yaml").is_file()

    def say(self, name: str, /, **values: object) -> str:
        return self._phrases[name].format(**values)

    def read_back(self, text: str) -> str:
        """The details as a question. In a language with no phrases, the model has to add the question."""
        if text.rstrip().endswith("?") or not self.translated:
            return text
        return self.say("read_back", text=text.rstrip(". \n"))

    @cached_property
    def _phrases(self) -> dict[str, str]:
        file = DATA / (self._code if self.translated else "en") / "phrases.yaml"
        return dict(yaml.safe_load(file.read_text(encoding="utf-8")))
