"""Whether the words of a sound are the agent's own, come back through a loudspeaker."""

from difflib import SequenceMatcher

from onevoice.tools.languages import Language
from onevoice.tools.spoken import find_values
from onevoice.tools.spoken.phrase_finder import words_of

SHORT = 2  # words, which are an echo only if they had just been said
JUST_SAID = (60, 30)  # characters before and after the point that the speech had reached
LEAST_SHARE = 0.7  # of its words that are the agent's, in order. A recogniser mishears an echo often
MOST_WORDS = 200


def is_echo(said: str, speech: str, position: int, language: Language) -> bool:
    """`position` is how many characters of the agent's `speech` had played when the sound began."""
    heard = _words(said)[:MOST_WORDS]
    if len(heard) <= SHORT:
        position = min(position, len(speech))
        speech = speech[max(position - JUST_SAID[0], 0) : position + JUST_SAID[1]]
    blocks = SequenceMatcher(None, heard, _words(speech), autojunk=False).get_matching_blocks()
    ours = {at for block in blocks for at in range(block.a, block.a + block.size)}
    theirs = " ".join(word for at, word in enumerate(heard) if at not in ours)
    if not heard or len(ours) < LEAST_SHARE * len(heard):
        return False
    # A caller's own "no", or another figure, may come in among the echo.
    if _objects(said if len(heard) <= SHORT else theirs, language):
        return False
    spoken = find_values(speech, language.code, language.folder)
    values = (value for value in find_values(theirs, language.code, language.folder) if not value.weak)
    return all(any(value.agrees(other) for other in spoken) for value in values)


def _objects(said: str, language: Language) -> bool:
    return bool(said) and (language.answers.judge(said, "", ()) == "no" or language.speech.asks_to_wait(said))


def _words(text: str) -> list[str]:
    return [word for word in words_of(text) if word[0].isalnum()]
