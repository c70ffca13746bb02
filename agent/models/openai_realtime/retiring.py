"""The models whose end OpenAI has announced, as its Python SDK 3.77 lists them."""

import re
from functools import cache

import structlog

from onevoice.livekit_internals.realtime import OpenAIModel, options_of

SHUTDOWNS = {
    r"gpt-4o(-mini)?-realtime-preview.*": "2026-05-07",
    r"gpt-realtime-mini-2025-10-06": "2026-07-23",
    r"gpt-realtime(-2025-08-28|-mini|-mini-2025-12-15)?": "2027-01-20",
    r"whisper-1|gpt-4o(-mini)?-transcribe.*": "2027-02-26",
    r"gpt-realtime-2": "2027-06-01",
}
log = structlog.get_logger(__name__)


def shutdowns(model: OpenAIModel) -> dict[str, str]:
    """The date for the model and for its transcriber, if they have one. Azure's names are the user's own."""
    options = options_of(model)
    names = () if options.azure else (model.model, options.transcriber or "")
    return {name: day for name in names for known, day in SHUTDOWNS.items() if re.fullmatch(known, name)}


def warn_if_retiring(model: OpenAIModel) -> None:
    for name, day in shutdowns(model).items():
        _warn_once(name, day)


@cache
def _warn_once(name: str, day: str) -> None:
    log.warning("OpenAI is shutting this model down; name a newer one", model=name, shutdown=day)
