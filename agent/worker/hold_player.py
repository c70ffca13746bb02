"""A program that joins the rooms of waiting callers, and plays to them. `hold_process.py` runs it.

It reads one JSON command a line, `[caller, verb, arguments]`, and writes `[caller, what happened]`. It ends
with its input. It imports little, since a caller hears nothing until it has started.
"""

import asyncio
import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from livekit import rtc

from onevoice.session.playout import IN_FLIGHT, play
from onevoice.session.room_changes import until
from onevoice.worker import ffi_events
from onevoice.worker.audio_gate import RATE
from onevoice.worker.audio_track import track_options
from onevoice.worker.hold_audio import decoded

PEOPLE = (rtc.ParticipantKind.PARTICIPANT_KIND_SIP, rtc.ParticipantKind.PARTICIPANT_KIND_STANDARD)
NOBODY_LISTENS = 3.0  # seconds, after which a page that only shows text is given the words


class Player:
    """For one room. Each public method is a verb."""

    def __init__(self, caller: str) -> None:
        self._caller, self._room, self._source = caller, rtc.Room(), rtc.AudioSource(RATE, 1)
        self._playing: asyncio.Task[None] | None = None
        self._publication: rtc.LocalTrackPublication | None = None

    async def join(self, url: str, token: str) -> None:
        self._room.on("disconnected", lambda _: self._report("out"))
        await self._room.connect(url, token, rtc.RoomOptions(auto_subscribe=False))
        track = rtc.LocalAudioTrack.create_audio_track("hold", self._source)
        self._publication = await self._room.local_participant.publish_track(track, track_options())

    async def hold(self, words: str, recording: str, music: str) -> None:
        async def repeat() -> None:
            while True:
                await self._say(words, recording)
                await self._play(music)

        async def until_they_have_gone() -> None:
            await until(self._room, self._has_people)
            async with asyncio.TaskGroup() as tasks:
                repeating = tasks.create_task(repeat())
                await until(self._room, lambda: not self._has_people())
                repeating.cancel()
            self._report("caller_left")

        self._playing = asyncio.create_task(until_they_have_gone())
        self._playing.add_done_callback(self._report_failure)

    async def say_goodbye(self, words: str, recording: str) -> None:
        self._stop()
        await self._say(words, recording)
        await asyncio.sleep(IN_FLIGHT)
        await self.leave()

    async def leave(self) -> None:
        self._stop()
        await self._room.disconnect()
        self._report("out")

    async def obey(self, commands: asyncio.Queue[tuple[str, list[str]]]) -> None:
        """In order, so that a room is never left in the middle of being joined."""
        verb = ""
        try:
            while verb != "leave":
                verb, arguments = await commands.get()
                await getattr(self, verb)(*arguments)
        except Exception:
            await self.leave()
        finally:
            await self._source.aclose()

    def _stop(self) -> None:
        if self._playing:
            self._playing.cancel()
        self._source.clear_queue()

    async def _say(self, words: str, recording: str) -> None:
        assert self._publication
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(self._publication.wait_for_subscription()), NOBODY_LISTENS)
        me, final = self._room.local_participant, {"lk.transcription_final": "true"}
        await asyncio.gather(
            self._play(recording), me.send_text(words, topic="lk.transcription", attributes=final)
        )

    async def _play(self, file: str) -> None:
        await play(self._source, [await asyncio.to_thread(decoded, Path(file))])

    def _has_people(self) -> bool:
        return any(each.kind in PEOPLE for each in self._room.remote_participants.values())

    def _report_failure(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and task.exception():
            self._report("out")

    def _report(self, what: str) -> None:
        print(json.dumps([self._caller, what]), flush=True)


async def main() -> None:
    commands: dict[str, asyncio.Queue[tuple[str, list[str]]]] = {}
    async with asyncio.TaskGroup() as players:
        while line := await asyncio.to_thread(sys.stdin.readline):
            caller, verb, arguments = json.loads(line)
            if verb == "join":
                commands[caller] = asyncio.Queue()
                players.create_task(Player(caller).obey(commands[caller]))
            commands[caller].put_nowait((verb, arguments))
        for queue in commands.values():
            queue.put_nowait(("leave", []))
        asyncio.get_running_loop().call_later(2, os._exit, 0)  # LiveKit's client may never answer


if __name__ == "__main__":
    ffi_events.route()
    asyncio.run(main())
