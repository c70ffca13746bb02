"""What a sound's words show it to have been: a turn, a listening noise, our echo, an aside, or nothing."""

from collections.abc import Sequence

from onevoice.router import interrupted_speech
from onevoice.router.entries import NoTurn
from onevoice.router.guarantees import consent
from onevoice.router.questions import QUESTION_MARKS
from onevoice.router.state import CallState, Sound
from onevoice.tools.languages.echo import is_echo

SPEECH_RATE = 15  # characters a second
NEAR_THE_END = 20  # characters from the end of a reply or a question, where "yeah" is its answer


def of(call: CallState, sound: Sound, pieces: Sequence[str]) -> NoTurn | None:
    """None: it was a turn, because one of its pieces was. `pieces` are the words of its items."""
    found = [_of_piece(call, sound, said, _position(sound, at)) for at, said in enumerate(pieces)]
    worded = [kind for kind in found if kind != "no_words"]
    return None if None in worded else next(iter(worded), "no_words")


def _of_piece(call: CallState, sound: Sound, said: str, position: int) -> NoTurn | None:
    speech, text = call.language.speech, " ".join(map(interrupted_speech.text_of, sound.over))
    if speech.has_no_words(said):
        return "no_words"
    if text and is_echo(said, text, position, call.language):
        return "echo"
    if call.departure:  # any word from a caller who was thought to have gone shows that they have not
        polite = call.departure.reason != "silence" and (speech.is_backchannel(said) or speech.is_aside(said))
        return "listening" if polite or speech.is_farewell(said) else None
    if speech.is_aside(said) or (call.on_hold and call.caller.ignored_sounds and speech.asks_to_wait(said)):
        return "aside"
    if text and speech.is_backchannel(said) and not _answers(call, sound, text, position):
        return "listening"
    return None


def _position(sound: Sound, piece: int) -> int:
    """How many characters of the speech had been heard when that piece of the sound began."""
    began_at = sound.items[piece - 1].at if piece else sound.began_at
    if sound.stopped_at and all(speech.played for response in sound.over for speech in response.spoken):
        heard = " ".join(response.heard for response in sound.over).strip()
        return max(len(heard) - round(max(sound.stopped_at - began_at, 0) * SPEECH_RATE), 0)
    played_at = next((response.played_at for response in sound.over if response.played_at), began_at)
    return round(max(began_at - played_at, 0) * SPEECH_RATE)


def _answers(call: CallState, sound: Sound, text: str, position: int) -> bool:
    """Whether a "yeah" at that point of the speech was an answer to it, and no mere sign of listening."""
    if call.questions.notice:
        return False
    if question := call.questions.open:
        return question.heard_at is not None and question.heard_at <= sound.began_at + consent.OVERLAP
    if not position and all(sound.began_at < (response.played_at or 0) for response in sound.over):
        return False  # it began before the speech, and was noticed late
    near = text[max(position - NEAR_THE_END, 0) : position + NEAR_THE_END]
    return len(text) - position <= NEAR_THE_END or not QUESTION_MARKS.isdisjoint(near)
