"""Onevoice: a voice agent worker that runs every tool through one router."""

from typing import TYPE_CHECKING, Any

from onevoice.tools.call import Call, current_call

if TYPE_CHECKING:
    from onevoice.session.agent_session import AgentSession

__all__ = ["AgentSession", "Call", "current_call"]


def __getattr__(name: str) -> Any:
    # LiveKit takes seconds to import, and most commands never need it.
    if name == "AgentSession":
        from onevoice.session.agent_session import AgentSession

        return AgentSession
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
