"""A caller who declines to be recorded. Their own words are enough, whatever the model makes of them."""

from itertools import takewhile

from onevoice.router import conversation, entries
from onevoice.router.items import Message
from onevoice.router.questions import Statement
from onevoice.router.state import CallState


def caller_said(call: CallState, said: str) -> None:
    """Even in a sound that is no turn: to stop by mistake does less harm than to go on by mistake."""
    if not call.rules.record_audio or call.recording_declined:
        return
    after_notice = call.turn.number <= 1
    if any(
        language.recording.declines(words, after_notice=after_notice)
        for language in call.languages
        for words in (said, _since_the_agent_spoke(call))
    ):
        decline(call)


def decline(call: CallState) -> None:
    if not call.recording_declined:
        call.recording_declined = True
        call.log(entries.RecordingDeclined())
        conversation.inform(call, "recording_stopped")
        call.questions.statements.append(Statement(call.language.phrases.say("not_recorded"), call.language))


def _since_the_agent_spoke(call: CallState) -> str:
    """A pause may split the request, and a transcriber then ends each piece with a full stop."""
    said = (item for item in reversed(call.conversation.items.values()) if isinstance(item, Message))
    latest = takewhile(lambda item: item.role != "assistant" or item.interrupted or not item.text, said)
    pieces = [item.text.rstrip(".… ") for item in latest if item.role == "user"]
    return " ".join(reversed(pieces[:3]))
