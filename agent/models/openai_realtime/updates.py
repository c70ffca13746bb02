"""Follows each `session.update` until the server has accepted it.

An acceptance does not say which update it is for, and a refusal does not always. The server takes events in
order, though, so they can be counted.
"""

import itertools
from collections import deque
from dataclasses import dataclass

from onevoice.models.openai_realtime.wire import Json


@dataclass(frozen=True)
class _Update:
    event: Json
    alone: bool  # only audio was sent between the update before it and this one


class SessionUpdates:
    def __init__(self) -> None:
        self._pending: deque[_Update] = deque()
        self._ids = (f"update_{n}" for n in itertools.count())
        self._alone = True

    @property
    def settled(self) -> bool:
        return not self._pending

    def sending(self, event: Json) -> None:
        """Takes every client event, just before it leaves."""
        if event["type"] == "session.update":
            event["event_id"] = event.get("event_id") or next(self._ids)
            self._pending.append(_Update(event, self._alone))
            self._alone = True
        elif event["type"] != "input_audio_buffer.append":
            self._alone = False

    def accepted(self) -> None:
        if self._pending:
            self._pending.popleft()

    def refused_by(self, error: Json) -> Json | None:
        """The session of the update that this error is surely about."""
        if about := error.get("event_id"):
            found = next((each for each in self._pending if each.event["event_id"] == about), None)
        else:
            found = self._pending[0] if self._pending else None
            names_session = (
                str(error.get("param")).startswith("session") or error.get("code") == "cannot_update_voice"
            )
            if found and not names_session and (not found.alone or error.get("type") == "server_error"):
                found = None
        if found is None:
            return None
        self._pending.remove(found)
        return dict(found.event["session"])
