"""One log on standard error, for Onevoice and for the libraries under it."""

import logging
import re
import sys
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any

import structlog
from structlog.typing import EventDict, Processor

from onevoice.log_privacy import as_written, without_message

# LiveKit attaches transcripts, arguments and phone numbers to its records, so only these are kept.
LIBRARY_FIELDS = ("job_id", "agent_name", "retry_count")
# A call's ids. Its tasks all share the one dict, and so see the turn and the agent change.
log_context: ContextVar[Mapping[str, Any]] = ContextVar("onevoice_log_context")
# Its identity answers and `secret` arguments.
log_secrets: ContextVar[Iterable[Any]] = ContextVar("onevoice_log_secrets")
_OUR_FIELDS = ("timestamp", "level", "logger", "source", "frames", "call", "turn", "agent", *LIBRARY_FIELDS)
# Gets each error's line, with nothing private in it, and its exception.
Reporter = Callable[[Mapping[str, Any], BaseException | None], object]
_CHANNEL_CLOSED = re.compile(r"data channel \S+ closed unexpectedly")
log = structlog.get_logger(__name__)


def configure(
    level: str = "info", *, local: bool = False, details: bool = False, reporters: Sequence[Reporter] = ()
) -> None:
    """`local` is for a developer's own terminal. With it or `details`, messages lack only their secrets."""
    details |= local

    def make_safe(_logger: object, _method: str, event: EventDict) -> EventDict:
        record, error = event["_record"], _exception(event)
        line = {key: _plain(value) for key, value in event.items() if not key.startswith("_")}
        line.pop("exc_info", None)
        safe = dict(line)
        if not event["_from_structlog"]:
            safe |= {
                "event": as_written(event["event"], record),
                "source": f"{record.pathname}:{record.lineno}",
            }
        elif record.name.partition(".")[0] != "onevoice":  # the agent's own code wrote it
            safe = _masked_line(safe)
        if record.levelno >= logging.ERROR:
            for report in reporters:
                report(safe, error)
        if error:
            line["exc_info"], safe["exception"] = error, without_message(error)
        if not details:
            return safe
        whole = structlog.processors.format_exc_info(None, "", line)
        return _masked_line(whole) if error or record.name.partition(".")[0] != "onevoice" else whole

    common: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        lambda _logger, _method, event: {**log_context.get({}), **event},
        structlog.stdlib.add_log_level,
        structlog.stdlib.add_logger_name,
        structlog.processors.TimeStamper("iso"),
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
    handler.addFilter(lambda record: (details and level == "debug") or not _is_noise(record))
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[structlog.stdlib.ExtraAdder(LIBRARY_FIELDS), *common],
            processors=[make_safe, renderer],
        )
    )
    # Below a warning, libraries describe what was said. Their warnings are for operators.
    least = logging.ERROR if local and level != "debug" else logging.WARNING
    logging.basicConfig(handlers=[handler], level=max(least, logging.getLevelName(level.upper())), force=True)
    logging.captureWarnings(True)
    logging.getLogger("onevoice").setLevel(level.upper())
    if not local:
        _take_over_stderr()


def masked(tree: Any) -> Any:
    """Without the secrets of the call in hand, or any that show what they are."""
    from onevoice.tools.masking import mask_json  # slow to import, and few lines need it

    return mask_json(tree, secrets=list(log_secrets.get(())))


def _masked_line(line: EventDict) -> dict[str, Any]:
    ours = {key: value for key, value in line.items() if key in _OUR_FIELDS}
    return {**masked({key: value for key, value in line.items() if key not in ours}), **ours}


def _take_over_stderr() -> None:
    """Python would print each of these itself, message and arguments included."""
    logging.raiseExceptions = False
    sys.excepthook = lambda _kind, error, _trace: log.critical("the process failed", exc_info=error)
    threading.excepthook = lambda hook: log.error("a thread failed", exc_info=hook.exc_value)
    sys.unraisablehook = lambda hook: log.warning("a clean-up failed", exc_info=hook.exc_value)


def _is_noise(record: logging.LogRecord) -> bool:
    """LiveKit's native client logs warnings and three errors when a room is deleted, as each is."""
    routine = record.levelno < logging.ERROR or _CHANNEL_CLOSED.search(str(record.args))
    return record.name == "livekit" and bool(routine)


def _exception(event: EventDict) -> BaseException | None:
    info = event.get("exc_info")
    error = sys.exception() if info is True else info[1] if isinstance(info, tuple) else info
    return error if isinstance(error, BaseException) else None


def _plain(value: object) -> object:
    """An object's repr shows what it holds, as an HTTP error's does its URL and headers."""
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(each) for each in value]
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    return value if value is None or isinstance(value, str | int | float) else type(value).__name__
