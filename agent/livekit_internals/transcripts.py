"""LiveKit sends a session's transcripts to the whole room, and has no setting for who gets them."""

from collections.abc import Callable
from typing import Any

from livekit import rtc
from livekit.agents.types import TOPIC_TRANSCRIPTION


def address_transcripts(room: rtc.Room, readers: Callable[[], list[str]]) -> None:
    """`readers` gives at least one identity, since none means everybody. The room may connect later."""

    def wrap(*_: object) -> None:
        if not room.isconnected():
            return
        room.off("connection_state_changed", wrap)
        agent: Any = room.local_participant
        stream_text = agent.stream_text

        async def addressed(**options: Any) -> Any:
            if options.get("topic") == TOPIC_TRANSCRIPTION and not options.get("destination_identities"):
                options["destination_identities"] = readers()
            return await stream_text(**options)

        agent.stream_text, agent.publish_transcription = addressed, _not_sent

    room.on("connection_state_changed", wrap)
    wrap()


async def _not_sent(_: rtc.Transcription) -> None:
    """This deprecated packet cannot be addressed, and would reach hidden participants too."""
