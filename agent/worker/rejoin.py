"""A token that lets a caller back into a call under a new identity."""

import hmac
from datetime import timedelta

from livekit import api

from onevoice.settings import LiveKit

CALL_ID = "onevoice.call"  # an attribute of the agent
REJOIN = "onevoice.rejoin"  # an attribute of the caller


def rejoin_proof(api_secret: str, call_id: str, identity: str) -> str:
    """Everyone in a room can read attributes, and some can set their own, so it names its holder."""
    return hmac.new(api_secret.encode(), f"{REJOIN}\n{call_id}\n{identity}".encode(), "sha256").hexdigest()


def rejoin_token(livekit: LiveKit, room: str, call_id: str, identity: str) -> str:
    """Its holder inherits all that the call has established. Issue it only to whoever made the call."""
    return (
        api.AccessToken(livekit.key, livekit.secret)
        .with_identity(identity)
        .with_attributes({REJOIN: rejoin_proof(livekit.secret, call_id, identity)})
        .with_grants(api.VideoGrants(room_join=True, room=room))
        .with_ttl(timedelta(minutes=10))
        .to_jwt()
    )
