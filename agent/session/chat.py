"""Keeps what is typed before the session can take it. LiveKit drops a message that nobody is reading."""

import asyncio
import inspect
from contextlib import suppress
from typing import Any

from livekit import rtc
from livekit.agents import AgentSession
from livekit.agents.voice.room_io import TextInputEvent, TextInputOptions

CHAT_TOPIC = "lk.chat"
MOST_KEPT = 20  # messages from one participant


class EarlyChat:
    def __init__(self, room: rtc.Room, options: TextInputOptions) -> None:
        """Raises `ValueError` if something else reads the room's chat."""
        self._room, self._take = room, options.text_input_cb
        self.messages: dict[str, list[rtc.TextStreamReader]] = {}  # by identity
        self.news = asyncio.Event()
        room.register_text_stream_handler(CHAT_TOPIC, self._keep)

    async def hand_over(self, session: AgentSession[Any], caller: rtc.RemoteParticipant) -> None:
        """The caller's messages so far become one turn, and LiveKit reads the rest."""
        typed, waiting = list[str](), self.messages.setdefault(caller.identity, [])
        for message in waiting:  # which may grow meanwhile
            with suppress(rtc.StreamError):
                typed.append(await message.read_all())
        self._room.unregister_text_stream_handler(CHAT_TOPIC)
        session.room_io.register_text_input(self._take)
        self.messages.clear()
        if typed:
            event = TextInputEvent(text="\n".join(typed), info=waiting[-1].info, participant=caller)
            if inspect.iscoroutine(taken := self._take(session, event)):
                await taken

    def _keep(self, message: rtc.TextStreamReader, identity: str) -> None:
        if len(kept := self.messages.setdefault(identity, [])) < MOST_KEPT:
            kept.append(message)
        self.news.set()
