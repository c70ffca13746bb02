"""Speech that was stopped for nothing goes on from about where it stopped."""

import re

from onevoice.router import conversation, responses
from onevoice.router.guarantees import nothing_skipped
from onevoice.router.notes import News, Note
from onevoice.router.state import CallState
from onevoice.router.turn import Outcome, Purpose, Response

LONGEST_REPEAT = 40  # characters that are said again, so as to start at the beginning of a clause
_CLAUSE_START = re.compile(r"(?<=[,.:;!?]\s)|(?<=[、。！？])")


def under_way(call: CallState) -> tuple[Response, ...]:
    """The replies that are playing, or whose fixed words are about to."""
    replies = (r for r in call.responses if r.purpose is Purpose.REPLY and not (r.cancelled or r.falsehood))
    # Fixed words that failed are asked for again anyway.
    return tuple(r for r in replies if (r.outcome is not Outcome.NO_ANSWER if r.request.words else r.spoken))


def text_of(response: Response) -> str:
    if _is_whole(response):
        return response.spoken_text
    return response.request.words or " ".join(s.latest.script or s.text for s in response.spoken)


def go_on(call: CallState) -> bool:
    """False if there is nothing for it to say, so that the model replies as usual."""
    cut, call.caller.cut = call.caller.cut, ()
    parts = [_split(response) for response in cut]
    rest = [after for _, after in parts if after]
    if not all(response.request.words or _is_whole(response) for response in cut):
        _have_model_finish(call, cut, " ".join(rest))
        return True
    if not rest:
        return False
    unheard = call.conversation.unheard
    seen: dict[str, News] = {key: unheard[key] for response in cut for key in response.seen if key in unheard}
    # A caller who has been away is told so first.
    unseen = ((key, news) for key, news in unheard.items() if key not in seen)
    first = {key: news for key, news in unseen if isinstance(news, Note) and news.name == "resumed"}
    words = " ".join([*(news.words for news in first.values()), *rest])
    completes = any(response.request.completes_turn for response in cut)
    responses.say(
        call,
        Purpose.REPLY,
        words,
        first | seen,
        completes_turn=completes,
        follows=" ".join(before for before, _ in parts),
    )
    return True


def _have_model_finish(call: CallState, cut: tuple[Response, ...], rest: str) -> None:
    """It was stopped while it was being written. A question in it is asked again from its start."""
    question = call.questions.open
    if question and any(question.note_id in response.seen for response in cut):
        nothing_skipped.withdraw(call)
    conversation.nudge(call, "go_on", rest="" if question else rest)


def _is_whole(response: Response) -> bool:
    """A model writes well ahead of its voice, so a reply that was cancelled may have all of its words."""
    if response.outcome is Outcome.ANSWER and response.status == "completed":
        return True
    notes = [news for news in response.seen.values() if isinstance(news, Note) and news.words]
    closing = [note.words for note in notes if note.ends_reply or note.name == "say"]
    return not response.calls and response.spoken_text.rstrip().endswith(tuple(closing))


def _split(response: Response) -> tuple[str, str]:
    """Into what stays heard, with any earlier part that it followed, and what is to be said."""
    text, heard = text_of(response), len(response.heard)
    if heard >= len(text.rstrip()):
        return f"{response.request.follows} {text}", ""
    starts = [0, *(found.start() for found in _CLAUSE_START.finditer(text, 0, heard + 1))]
    start = starts[-1] if heard - starts[-1] <= LONGEST_REPEAT else heard
    return f"{response.request.follows} {text[:start]}".strip(), text[start:].strip()
