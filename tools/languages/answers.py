"""What a caller's words say in answer to a read-back."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from onevoice.tools.consent.verdict import Verdict, judge_in
from onevoice.tools.consent.vocabulary import Role, foreign_vocabulary, vocabulary_of
from onevoice.tools.spoken.language import language_data


class Answers:
    def __init__(self, code: str, folder: Path | None = None) -> None:
        """`folder` is the agent's own folder of languages."""
        self.source = (code, folder)

    @property
    def can_judge(self) -> bool:
        """False if the language has no words for yes. Raises `ValueError` if its file is malformed."""
        code, folder = self.source
        vocabulary_of((self.source,))
        foreign_vocabulary()  # now, and not in the middle of a call
        return bool(language_data(code, "answers", folder).get(Role.YES))

    def judge(self, said: str, read_back: str, values: Sequence[str]) -> Verdict:
        """`values` are what the placeholders of `read_back` printed."""
        return judge_turn([self], said, read_back, values)


def judge_turn(languages: Iterable[Answers], said: str, read_back: str, values: Sequence[str]) -> Verdict:
    """Judges a turn that may be in any of a call's languages, or mix them. An objection in any wins."""
    return judge_in(tuple(answers.source for answers in languages), said, read_back, values)
