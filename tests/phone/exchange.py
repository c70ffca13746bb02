"""A phone network for tests: a real Redis, phone-kind participants, and a stand-in for the SIP bridge."""

import asyncio
import os
import socket
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace

import aiohttp
import numpy as np
from aiohttp import web
from livekit import api

from onevoice.local.caller import Caller, Ticket
from onevoice.local.child import child
from onevoice.local.realtime.tones import LOUD
from onevoice.local.server import new_room
from onevoice.worker.rejoin import CALL_ID
from onevoice.worker.rooms import server_api

NUMBER = "+12025550177"


@contextmanager
def redis_server():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with child(command, {"PATH": os.environ["PATH"]}, subprocess.DEVNULL) as process:
        while True:
            assert process.poll() is None, "redis-server is not installed, or did not start"
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.02)
        yield f"127.0.0.1:{port}"


@asynccontextmanager
async def http_server(handler):
    """Gives its address."""
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handler)
    runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        yield f"127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


class Handset(Caller):
    """Joins as the bridge would, with the attributes that it gives a line."""

    def __init__(
        self,
        livekit,
        agent=None,
        *,
        room=None,
        identity=f"sip_{NUMBER}",
        status="active",
        metadata="",
        hears=True,
    ):
        self._livekit, self._identity = livekit, identity
        line = {"phoneNumber": NUMBER, "callStatus": status, "callID": "SCL_1", "ruleID": "SDR_1"}
        access = api.AccessToken(livekit.key, livekit.secret).with_identity(identity).with_kind("sip")
        access.with_grants(
            api.VideoGrants(can_subscribe=hears, room_join=True, room=room or f"{new_room()}_{NUMBER}")
        )
        access.with_attributes({f"sip.{name}": value for name, value in line.items()})
        if agent:
            dispatch = api.RoomAgentDispatch(agent_name=agent, metadata=metadata)
            access.with_room_config(api.RoomConfiguration(agents=[dispatch]))
        super().__init__(Ticket(livekit.url, access.to_jwt()))
        self.call_id, self._loud, self._checked = None, [], 0
        self.room.on("participant_attributes_changed", self._note_call)
        self.room.on("participant_active", lambda who: self._note_call(who.attributes, who))

    async def __aenter__(self):
        await super().__aenter__()
        for who in self.room.remote_participants.values():
            self._note_call(who.attributes, who)
        return self

    def _note_call(self, attributes, _):
        self.call_id = attributes.get(CALL_ID, self.call_id)

    async def pick_up(self):
        active = {"sip.callStatus": "active"}
        async with server_api(self._livekit) as server:
            await server.room.update_participant(
                api.UpdateParticipantRequest(room=self.room.name, identity=self._identity, attributes=active)
            )

    async def said(self, words):
        """Waits until a reply with these words has been played."""
        await self.until(lambda: any(words in reply for reply in self.replies), f"no {words!r}", 20)

    def loud_frames(self, since=0.0):
        fresh, self._checked = self.audio[self._checked :], len(self.audio)
        self._loud += [
            (at, frame) for at, frame in fresh if np.abs(np.frombuffer(frame, "<i2")).mean() > LOUD
        ]
        return [frame for at, frame in self._loud if at >= since]


async def press(participant, keys):
    for key in keys:
        await participant.room.local_participant.publish_dtmf(code="0123456789*#".index(key), digit=key)


def bridge_error(code, message, **meta):
    http = {"canceled": 408, "invalid_argument": 400, "unauthenticated": 401, "permission_denied": 403}
    http |= {"not_found": 404, "failed_precondition": 412, "resource_exhausted": 429, "unavailable": 503}
    return web.json_response({"code": code, "msg": message, "meta": meta}, status=http.get(code, 500))


def sip_refusal(status, phrase):
    """With the code that livekit/protocol's sip.go gives the status."""
    codes = {403: "permission_denied", 404: "not_found", 407: "unauthenticated", 488: "invalid_argument"}
    codes |= {480: "resource_exhausted", 486: "resource_exhausted", 603: "permission_denied"}
    meta = {"sip_status_code": str(status), "sip_status": phrase}
    return bridge_error(codes.get(status, "failed_precondition"), f"sip status {status}: {phrase}", **meta)


# What the bridge answers when the carrier has given no final status, after errors.go and outbound.go of
# livekit/sip. A failure of its own that follows the INVITE comes as `failed_precondition`.
BRIDGE_ERRORS = {
    "rang out": ("canceled", "sip request timed out"),
    "stalled while ringing": ("canceled", "transaction failed to complete (2 intermediate responses)"),
    "silent carrier": ("canceled", "transaction failed to complete (0 intermediate responses)"),
    "wrong password": ("unknown", "max auth retry attempts reached for SIP invite"),
    "no password": ("unknown", "sip server required auth, but no username or password was provided"),
    "no such host": ("invalid_argument", "lookup sip.example.com on 192.0.2.53:53: no such host"),
    "network error": ("unavailable", "dial tcp 192.0.2.7:5060: connect: connection refused"),
    "network error after the invite": ("failed_precondition", "write udp 192.0.2.1:5060: network is down"),
    "no codec": ("failed_precondition", "common audio codec not found"),
    "bridge stopping": ("canceled", "service shutting down"),
    "no bridge": ("unavailable", "no response from servers"),
}


class Exchange:
    """Stands in front of a real server. It answers for the numbers in `lines`, and passes on all else."""

    def __init__(self, livekit, http):
        self._livekit, self._http = livekit, http
        self.lines = {}  # a number's function gets the request, and returns the answer

    async def handle(self, request):
        url = self._livekit.url.replace("ws", "http", 1) + request.raw_path
        headers = {
            key: request.headers[key] for key in ("Authorization", "Content-Type") if key in request.headers
        }
        if request.headers.get("Upgrade"):
            return await self._relay(request, url, headers)
        body = await request.read()
        for method, kind, field in (
            ("CreateSIPParticipant", api.CreateSIPParticipantRequest, "sip_call_to"),
            ("TransferSIPParticipant", api.TransferSIPParticipantRequest, "transfer_to"),
            ("MoveParticipant", api.MoveParticipantRequest, "identity"),
        ):
            if request.path.endswith(method) and (
                line := self.lines.get(getattr(asked := kind.FromString(body), field))
            ):
                answer = await line(asked)
                return (
                    answer
                    if isinstance(answer, web.Response)
                    else web.Response(body=answer.SerializeToString())
                )
        async with self._http.request(request.method, url, data=body, headers=headers) as answer:
            return web.Response(
                body=await answer.read(), status=answer.status, content_type=answer.content_type
            )

    async def _relay(self, request, url, headers):
        async def copy(source, sink):
            with suppress(ConnectionError):
                async for message in source:
                    await sink.send_bytes(message.data)
            await sink.close()

        async with self._http.ws_connect(url, headers=headers) as far:
            await (near := web.WebSocketResponse()).prepare(request)
            await asyncio.gather(copy(near, far), copy(far, near))
        return near


@asynccontextmanager
async def exchange(livekit):
    """Gives the stand-in, and the server as it is reached through it."""
    async with aiohttp.ClientSession() as http:
        stand_in = Exchange(livekit, http)
        async with http_server(stand_in.handle) as address:
            yield stand_in, replace(livekit, url=f"ws://{address}")
