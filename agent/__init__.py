"""Onevoice: a voice agent worker that runs every tool through one router."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from onevoice.tools.call import Call, current_call

if TYPE_CHECKING:
    from onevoice.models.pipeline import Pipeline
    from onevoice.models.side_model import WithSideModel
    from onevoice.session.agent_session import AgentSession
    from onevoice.worker.call_journal import keep_journal

__all__ = ["AgentSession", "Call", "Pipeline", "WithSideModel", "current_call", "keep_journal"]


def __getattr__(name: str) -> Any:
    # LiveKit takes seconds to import, and most commands never need it.
    homes = {
        "Pipeline": "onevoice.models.pipeline",
        "WithSideModel": "onevoice.models.side_model",
        "AgentSession": "onevoice.session.agent_session",
        "keep_journal": "onevoice.worker.call_journal",
    }
    if name in homes:
        return getattr(import_module(homes[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
