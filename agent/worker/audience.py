"""Who hears whom, when a person shares the call's one room with the caller. The server enforces all of it.

The agent's own tracks go by subscription permissions. Nobody can set those for a phone line's track, so a
line is kept apart from the others by the server's API instead. That outlasts a job, and `reunite` undoes it
from what the server knows, so that the next job can.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress

from livekit import api, rtc

from onevoice.settings import LiveKit
from onevoice.worker.audio_gate import RATE
from onevoice.worker.rooms import LEAVE_TIMEOUT, server_api, unless_gone

HELD = "onevoice.held"  # an attribute of whoever has lost the right to subscribe for a while
PRIVATE = "briefing"  # a track's name
SUBSCRIBE_TIMEOUT = 15.0  # seconds
LOOK_EVERY = 0.05
Info = api.ParticipantInfo


class RoomLost(Exception):
    """This job has left the room. Another may have the call, so nothing in it may be changed."""


class Audience:
    def __init__(self, room: rtc.Room, livekit: LiveKit) -> None:
        self._room, self._livekit = room, livekit

    @asynccontextmanager
    async def track(self, name: str) -> AsyncIterator[tuple[rtc.AudioSource, rtc.LocalTrackPublication]]:
        """A further track of the agent's."""
        source, me = rtc.AudioSource(RATE, 1), self._room.local_participant
        publishing = asyncio.create_task(
            me.publish_track(rtc.LocalAudioTrack.create_audio_track(name, source))
        )
        try:
            # Cancelled, it would be published all the same, and could then never be taken back.
            yield source, await asyncio.shield(publishing)
        finally:
            source.clear_queue()
            errors = TimeoutError, rtc.participant.PublishTrackError, rtc.participant.UnpublishTrackError
            try:
                with suppress(*errors):
                    publication = await asyncio.wait_for(publishing, LEAVE_TIMEOUT)
                    if self._room.isconnected():
                        await asyncio.wait_for(me.unpublish_track(publication.sid), LEAVE_TIMEOUT)
            finally:
                await source.aclose()

    @asynccontextmanager
    async def private_track(self, identity: str) -> AsyncIterator[rtc.AudioSource]:
        """Only this participant may subscribe to it, and they to no other. It is given once they have."""
        me = self._room.local_participant
        public = list(me.track_publications)

        def permit(private: list[str]) -> None:
            others = self._room.remote_participants.keys() - {identity}
            me.set_track_subscription_permissions(
                allow_all_participants=False,
                participant_permissions=[
                    rtc.ParticipantTrackPermission(participant_identity=who, allowed_track_sids=sids)
                    for who, sids in (*((other, public) for other in others), (identity, private))
                ],
            )

        permit([])  # first, so that there is no moment in which the new track is open to all
        try:
            async with self.track(PRIVATE) as (source, publication):
                permit([publication.sid])
                await self.keep_apart(identity)
                await self.update(identity, can_subscribe=True)
                await asyncio.wait_for(publication.wait_for_subscription(), SUBSCRIBE_TIMEOUT)
                yield source
        finally:
            try:
                await self._until_unpublished(PRIVATE)
            finally:
                if self._room.isconnected():
                    me.set_track_subscription_permissions(allow_all_participants=True)

    async def _until_unpublished(self, name: str) -> None:
        """The server lets go of a track some time after its publisher has, and until then offers it."""
        me = api.RoomParticipantIdentity(room=self._room.name, identity=self._room.local_participant.identity)
        with suppress(TimeoutError, RoomLost, api.TwirpError):
            async with self._server() as server, asyncio.timeout(SUBSCRIBE_TIMEOUT):
                while any(each.name == name for each in (await server.room.get_participant(me)).tracks):  # noqa: ASYNC110
                    await asyncio.sleep(LOOK_EVERY)

    async def keep_apart(self, line: str) -> None:
        """A phone line and the others stop hearing each other. Call it again when one has done more.

        LiveKit's bridge asks for each track once. A page could ask again, so once the line has been
        answered, pages may subscribe to nothing.
        """
        async with self._server() as server:
            person, others = await self._everyone(server, line)
            await self._subscribe(server, person, others, subscribe=False)
            answered = any(each.attributes.get("sip.callStatus", "active") == "active" for each in person)
            for page in others:
                if answered and page.kind == Info.Kind.STANDARD and page.permission.can_subscribe:
                    await self._update(server, page, {HELD: "true"}, can_subscribe=False)

    async def reunite(self, identity: str = "") -> None:
        """Everyone hears everyone again, the participant with this identity included."""
        async with self._server() as server:
            person, others = await self._everyone(server, identity)
            for page in others:
                if page.attributes.get(HELD):
                    await self._update(server, page, {HELD: ""}, can_subscribe=True)
            await self._subscribe(server, person, others, subscribe=True)

    async def update(self, identity: str, attributes: dict[str, str] | None = None, **may: bool) -> None:
        """Sets a participant's attributes and permissions, if they are still there."""
        async with self._server() as server:
            for person in (await self._everyone(server, identity))[0]:
                await self._update(server, person, attributes or {}, **may)

    async def remove(self, identity: str) -> None:
        async with self._server() as server:
            who = api.RoomParticipantIdentity(room=self._room.name, identity=identity)
            await unless_gone(server.room.remove_participant(who))

    async def find(self, wanted: Callable[[str], bool]) -> list[Info]:
        """By identity. The server knows of someone well before the room's own list does."""
        async with self._server() as server:
            return [each for each in (await self._everyone(server, ""))[1] if wanted(each.identity)]

    def _server(self) -> api.LiveKitAPI:
        if not self._room.isconnected():
            raise RoomLost
        return server_api(self._livekit)

    async def _everyone(self, server: api.LiveKitAPI, identity: str) -> tuple[list[Info], list[Info]]:
        """That participant, and the other people. A supervisor who only listens is hidden, and left out."""
        listed = await server.room.list_participants(api.ListParticipantsRequest(room=self._room.name))
        people = [
            each
            for each in listed.participants
            if each.kind in (Info.Kind.STANDARD, Info.Kind.SIP) and not each.permission.hidden
        ]
        return [p for p in people if p.identity == identity], [p for p in people if p.identity != identity]

    async def _subscribe(
        self, server: api.LiveKitAPI, person: Iterable[Info], others: Iterable[Info], *, subscribe: bool
    ) -> None:
        pairs = [pair for one in person for other in others for pair in ((other, one), (one, other))]
        for listener, speaker in pairs:
            if sids := [track.sid for track in speaker.tracks]:
                request = api.UpdateSubscriptionsRequest(
                    room=self._room.name, identity=listener.identity, track_sids=sids, subscribe=subscribe
                )
                await unless_gone(server.room.update_subscriptions(request))

    async def _update(
        self, server: api.LiveKitAPI, who: Info, attributes: dict[str, str], **may: bool
    ) -> None:
        for name, allowed in may.items():
            setattr(who.permission, name, allowed)
        request = api.UpdateParticipantRequest(
            room=self._room.name, identity=who.identity, attributes=attributes, permission=who.permission
        )
        await unless_gone(server.room.update_participant(request))
