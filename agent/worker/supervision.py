"""What the console and a call's job tell each other about people. Both hold LiveKit's API secret.

A supervisor's act goes to the job as a signed packet from LiveKit's server, which no other participant gets.
The job answers with an entry in the journal, so nothing is granted that is not on record.
"""

import hmac
import secrets

from livekit import api
from pydantic import BaseModel, Field

from onevoice.router.entries import SupervisorAct

TOPIC = "onevoice.supervisor"
CONNECTED = "onevoice.connected"  # an attribute of a person who may talk to the caller
LONGEST_NOTE = 500  # characters


class Act(BaseModel, frozen=True):
    id: str = Field(default_factory=lambda: secrets.token_hex(8))
    supervisor: str
    act: SupervisorAct
    text: str = Field("", max_length=LONGEST_NOTE)
    identity: str = ""  # with which they will join the room


class Signer:
    """For one call."""

    def __init__(self, api_secret: str, call_id: str) -> None:
        self._secret, self._call_id = api_secret, call_id

    def packet(self, act: Act) -> bytes:
        body = act.model_dump_json().encode()
        return self._mark(TOPIC, body).encode() + b" " + body

    def act_in(self, packet: bytes) -> Act | None:
        """A hidden participant's packet names no sender, just as the server's does not."""
        mark, _, body = packet.partition(b" ")
        signed = hmac.compare_digest(mark, self._mark(TOPIC, body).encode())
        return Act.model_validate_json(body) if signed else None

    def new_person(self) -> str:
        """An identity by which any job of the call can tell a person from other participants."""
        return self._person(secrets.token_hex(4))

    def is_person(self, identity: str) -> bool:
        nonce = identity.removeprefix("person-").partition("-")[0]
        return hmac.compare_digest(identity.encode(), self._person(nonce).encode())

    def _person(self, nonce: str) -> str:
        return f"person-{nonce}-{self._mark('person', nonce.encode())[:16]}"

    def _mark(self, purpose: str, body: bytes) -> str:
        signed = f"{purpose}\n{self._call_id}\n".encode() + body
        return hmac.new(self._secret.encode(), signed, "sha256").hexdigest()


async def has_person(server: api.LiveKitAPI, room: str) -> bool:
    """Whether a person is talking to the caller, who then needs no agent and must not be disturbed."""
    present = await server.room.list_participants(api.ListParticipantsRequest(room=room))
    return any(each.attributes.get(CONNECTED) for each in present.participants)
