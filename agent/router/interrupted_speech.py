"""Speech that was stopped for nothing goes on from about where it stopped."""

import re

from onevoice.router import conversation, responses
from onevoice.router.notes import News
from onevoice.router.state import CallState
from onevoice.router.turn import Outcome, Purpose, Response

LONGEST_REPEAT = 40  # characters that are said again, so as to start at the beginning of a clause
_CLAUSE_START = re.compile(r"(?<=[,.:;!?]\s)|(?<=[、。！？])")


def under_way(call: CallState) -> tuple[Response, ...]:
    """The replies that are playing, or whose fixed words are about to."""
    replies = (r for r in call.responses if r.purpose is Purpose.REPLY and not (r.cancelled or r.falsehood))
    return tuple(response for response in replies if response.spoken or response.request.words)


def text_of(response: Response) -> str:
    return response.spoken_text if _is_whole(response) else response.request.words or response.spoken_text


def can_go_on(call: CallState) -> bool:
    """Whether all of the words are known. If not, only the model can finish them."""
    return bool(call.caller.cut) and all(r.request.words or _is_whole(r) for r in call.caller.cut)


def go_on(call: CallState) -> bool:
    """False if there is nothing for it to say, so that the model replies as usual."""
    known, cut, call.caller.cut = can_go_on(call), call.caller.cut, ()
    if not known:
        conversation.nudge(call, "go_on")
        return False
    parts = [_split(response) for response in cut]
    rest = [after for _, after in parts if after]
    if not rest:
        return False
    unheard = call.conversation.unheard
    seen: dict[str, News] = {key: unheard[key] for response in cut for key in response.seen if key in unheard}
    # A caller who has been away is told so first.
    first = {key: news for key, news in unheard.items() if getattr(news, "name", "") == "resumed"}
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


def _is_whole(response: Response) -> bool:
    return response.outcome is Outcome.ANSWER and response.status == "completed"


def _split(response: Response) -> tuple[str, str]:
    """Into what stays heard, with any earlier part that it followed, and what is to be said."""
    text, heard = text_of(response), len(response.heard)
    if heard >= len(text.rstrip()):
        return f"{response.request.follows} {text}", ""
    starts = [0, *(found.start() for found in _CLAUSE_START.finditer(text, 0, heard + 1))]
    start = starts[-1] if heard - starts[-1] <= LONGEST_REPEAT else heard
    return f"{response.request.follows} {text[:start]}".strip(), text[start:].strip()
