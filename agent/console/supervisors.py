"""A supervisor's acts on a call in progress. The call's own job carries them out."""

import asyncio
import secrets
from collections.abc import Callable
from datetime import timedelta

import aiohttp
from aiohttp import web
from livekit import api
from pydantic import BaseModel, Field, ValidationError

from onevoice.console.refusal import Refused
from onevoice.journal import live
from onevoice.journal.database import Database
from onevoice.journal.leases import RoomRef
from onevoice.router.entries import SupervisorAct
from onevoice.settings import LiveKit
from onevoice.worker.rooms import server_api
from onevoice.worker.supervision import LONGEST_NOTE, TOPIC, Act, Signer

ANSWER_WAIT = 10.0  # seconds for an act to be in the journal
LOOK_EVERY = 0.1
TIME_TO_JOIN = timedelta(seconds=30)
REFUSALS = {
    "busy": "a person already has this call, or it is being transferred",
    "not_ringing": "this call is no longer ringing",
    "not_yours": "only whoever has the call can give it back",
    "too_many_notes": "this call has had as many notes as it can take",
}


class _Asked(BaseModel, extra="forbid", str_strip_whitespace=True):
    act: SupervisorAct
    text: str = Field("", max_length=LONGEST_NOTE)


class Supervisors:
    def __init__(
        self, database: Database, livekit: LiveKit, supervisor: Callable[[web.Request], str | None]
    ) -> None:
        """`supervisor` gives the name of whoever has made a request, if they are one."""
        self._database, self._livekit, self._supervisor = database, livekit, supervisor

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/api/live/{id}", self._act)]

    async def _act(self, request: web.Request) -> web.Response:
        """Gives a way into the room if the act needs one, and only once the act is in the journal."""
        if not (supervisor := self._supervisor(request)):
            raise Refused(
                403, "only a supervisor may do this. Sign in with a token from ONEVOICE_SUPERVISORS"
            )
        call_id, asked = request.match_info["id"], _read(await request.read())
        if not (place := await asyncio.to_thread(live.place, self._database, call_id)):
            raise Refused(410, "that call has ended, or is waiting for a worker")
        signer = Signer(self._livekit.secret, call_id)
        identity = signer.new_person() if asked.act in ("take_over", "accept") else ""
        act = Act(supervisor=supervisor, act=asked.act, text=asked.text, identity=identity)
        await _send(self._livekit, place, signer.packet(act))
        await self._await_record(call_id, act)
        if not (identity or act.act == "listen"):
            return web.json_response({})
        token = _token(self._livekit, place.room, identity)
        return web.json_response({"server_url": self._livekit.url, "participant_token": token})

    async def _await_record(self, call_id: str, act: Act) -> None:
        try:
            async with asyncio.timeout(ANSWER_WAIT):
                while not (entry := await asyncio.to_thread(live.recorded, self._database, call_id, act.id)):  # noqa: ASYNC110
                    await asyncio.sleep(LOOK_EVERY)
        except TimeoutError:
            raise Refused(
                504, "the call's worker did not answer. Look at the call before you try again"
            ) from None
        if entry.refused:
            raise Refused(409, REFUSALS[entry.refused])


def _read(body: bytes) -> _Asked:
    try:
        asked = _Asked.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refused(400, f"{'.'.join(map(str, first['loc'])) or 'the body'}: {first['msg']}") from None
    if (asked.act == "note") != bool(asked.text):
        raise Refused(400, "a note needs a text, and no other act takes one")
    return asked


async def _send(livekit: LiveKit, place: RoomRef, packet: bytes) -> None:
    request = api.SendDataRequest(
        room=place.room, data=packet, kind="RELIABLE", destination_identities=[place.identity], topic=TOPIC
    )
    try:
        async with server_api(livekit) as server:
            await server.room.send_data(request)
    except (api.TwirpError, aiohttp.ClientError, TimeoutError) as error:
        raise Refused(502, f"LiveKit's server could not reach the call ({type(error).__name__})") from None


def _token(livekit: LiveKit, room: str, person: str) -> str:
    """A listener is hidden and can never speak. A person can do nothing until the call's job lets them."""
    grants = api.VideoGrants(
        room_join=True,
        room=room,
        hidden=not person,
        can_subscribe=not person,
        can_publish=False,
        can_publish_data=False,
        can_publish_sources=["microphone"],
    )
    access = api.AccessToken(livekit.key, livekit.secret).with_grants(grants).with_ttl(TIME_TO_JOIN)
    return access.with_identity(person or f"listener-{secrets.token_hex(6)}").to_jwt()
