"""One log on standard error, for Onevoice and for the libraries under it."""

import logging
import sys
import traceback

import structlog
from structlog.typing import EventDict, Processor

# LiveKit attaches transcripts, arguments and phone numbers to its records, so only these are kept.
LIBRARY_FIELDS = ("job_id", "agent_name", "retry_count")


def configure(level: str = "info", *, local: bool = False) -> None:
    """`local` is for a developer's own terminal, where an exception's message is shown too."""
    common: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.stdlib.add_logger_name,
        structlog.processors.TimeStamper("iso"),
        structlog.processors.format_exc_info if local else _without_message,
    ]
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            *common,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
    renderer: Processor = structlog.processors.JSONRenderer()
    if local or sys.stderr.isatty():
        renderer = structlog.dev.ConsoleRenderer(
            colors=sys.stderr.isatty(), exception_formatter=structlog.dev.plain_traceback
        )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[structlog.stdlib.ExtraAdder(LIBRARY_FIELDS), *common], processor=renderer
        )
    )
    # Below a warning, libraries describe what was said. Their warnings are for operators.
    least = logging.ERROR if local and level != "debug" else logging.WARNING
    logging.basicConfig(handlers=[handler], level=max(least, logging.getLevelName(level.upper())), force=True)
    logging.captureWarnings(True)
    logging.getLogger("onevoice").setLevel(level.upper())


def _without_message(_logger: object, _method: str, event: EventDict) -> EventDict:
    """An exception's message often quotes the value that caused it."""
    info = event.pop("exc_info", None)
    error = sys.exception() if info is True else info[1] if isinstance(info, tuple) else info
    if isinstance(error, BaseException):
        frames = (f"{f.filename}:{f.lineno} in {f.name}" for f in traceback.extract_tb(error.__traceback__))
        event["exception"] = "\n".join([*frames, type(error).__name__])
    return event
