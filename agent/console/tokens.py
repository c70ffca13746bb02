"""A token endpoint's logic, for any web framework. It follows the format of LiveKit's clients."""

import hmac
import json
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any

import aiohttp
from livekit import api
from pydantic import BaseModel, Field, ValidationError

from onevoice.console.refusal import Refused
from onevoice.settings import LiveKit
from onevoice.worker.rooms import server_api, unless_gone

__all__ = ["Refused", "Tokens"]

EARLIER = "onevoice.token"  # an attribute in the request: the token with which the caller joined before
LARGEST_REQUEST = 16 * 1024
TIME_TO_JOIN = timedelta(minutes=2)  # LiveKit itself renews the token of anyone who has joined
LONGEST_CALL = timedelta(hours=12)


class _Agent(BaseModel):
    agent_name: str = ""
    metadata: str = ""


class _RoomConfig(BaseModel):
    agents: list[_Agent] = []


class _Request(BaseModel):
    room_name: str | None = None
    participant_identity: str | None = None
    participant_name: str | None = Field(None, max_length=128)
    participant_metadata: str | None = None
    participant_attributes: dict[str, str] | None = None
    room_config: _RoomConfig | None = None

    @property
    def earlier(self) -> str | None:
        return (self.participant_attributes or {}).get(EARLIER)


class Tokens:
    """It keeps no state, so any replica can answer. Both methods raise `Refused`."""

    def __init__(self, livekit: LiveKit, agent: str) -> None:
        self._livekit, self._agent = livekit, agent

    async def issue(self, body: bytes, metadata: Mapping[str, Any] | None = None) -> dict[str, str]:
        """A new call with `metadata`, or the way back into the call whose token the request holds."""
        request = self._read(body)
        room = self._room_of(request.earlier) if request.earlier else f"call-{secrets.token_hex(12)}"
        identity = self._identity(room)
        access = (
            api.AccessToken(self._livekit.key, self._livekit.secret)
            .with_identity(identity)
            .with_name(request.participant_name or "")
            .with_grants(api.VideoGrants(room_join=True, room=room))
            .with_ttl(TIME_TO_JOIN)
        )
        dispatch = json.dumps({**(metadata or {}), "callerIdentity": identity})
        if request.earlier:
            async with self._server() as server:
                if not (await server.room.list_rooms(api.ListRoomsRequest(names=[room]))).rooms:
                    raise Refused(410, "that call has ended")
        elif metadata:
            # A browser can read its token, and metadata may hold what the caller has yet to prove.
            async with self._server() as server:
                await server.agent_dispatch.create_dispatch(
                    api.CreateAgentDispatchRequest(
                        agent_name=self._agent, room=room, metadata=dispatch, restart_policy=api.JRP_NEVER
                    )
                )
        else:
            # LiveKit's clients fetch tokens ahead of need, and this sends no agent until one is used.
            agent = api.RoomAgentDispatch(
                agent_name=self._agent, metadata=dispatch, restart_policy=api.JRP_NEVER
            )
            access.with_room_config(api.RoomConfiguration(agents=[agent]))
        return {"server_url": self._livekit.url, "participant_token": access.to_jwt()}

    async def hang_up(self, body: bytes) -> None:
        """A caller who only leaves is waited for. One who is put out of the room is not."""
        room = self._room_of(self._read(body).earlier or "")
        caller = api.RoomParticipantIdentity(room=room, identity=self._identity(room))
        async with self._server() as server:
            await unless_gone(server.room.remove_participant(caller))

    def _read(self, body: bytes) -> _Request:
        if len(body) > LARGEST_REQUEST:
            raise Refused(413, f"a request can have {LARGEST_REQUEST} bytes at most")
        try:
            request = _Request.model_validate_json(body or b"{}")
        except ValidationError as error:
            first = error.errors()[0]
            raise Refused(400, f"{'.'.join(map(str, first['loc'])) or 'the body'}: {first['msg']}") from None
        agents = request.room_config.agents if request.room_config else []
        chosen = {
            "room_name": request.room_name,
            "participant_identity": request.participant_identity,
            "participant_metadata": request.participant_metadata,
            "participant_attributes": (request.participant_attributes or {}).keys() - {EARLIER},
            "agent_name": any(agent.agent_name not in ("", self._agent) for agent in agents),
            "agent metadata": any(agent.metadata for agent in agents),
        }
        if names := [name for name, given in chosen.items() if given]:
            raise Refused(403, f"the server chooses {' and '.join(names)}. Leave that out of the request")
        return request

    def _identity(self, room: str) -> str:
        """Tells this endpoint's callers from anyone else who has been given a token for the room."""
        mark = hmac.new(self._livekit.secret.encode(), f"caller\n{self._agent}\n{room}".encode(), "sha256")
        return f"caller-{mark.hexdigest()[:16]}"

    def _room_of(self, token: str) -> str:
        verifier = api.TokenVerifier(self._livekit.key, self._livekit.secret, leeway=LONGEST_CALL)
        try:
            claims = verifier.verify(token)
        except Exception:  # whichever its JWT library has for a token that is not good
            claims = api.access_token.Claims()
        if not claims.video or claims.identity != self._identity(claims.video.room):
            raise Refused(410, f"{EARLIER} does not hold the token of a recent call from this endpoint")
        return claims.video.room

    @asynccontextmanager
    async def _server(self) -> AsyncIterator[api.LiveKitAPI]:
        try:
            async with server_api(self._livekit) as server:
                yield server
        except api.TwirpError as error:
            raise Refused(502, f"LiveKit's server refused (HTTP {error.status})") from None
        except (aiohttp.ClientError, TimeoutError):
            raise Refused(502, "LiveKit's server does not answer") from None
