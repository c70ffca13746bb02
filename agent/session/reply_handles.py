"""The speech handles that an agent's code holds. Each is done when the caller has heard all that is owed."""

from collections.abc import Callable

from livekit.agents import llm

from onevoice.livekit_internals.session import Modality, ReplyHandle
from onevoice.router.entries import Entry, TurnStarted
from onevoice.router.view import View


class ReplyHandles:
    def __init__(self, view: View, interrupt: Callable[[], object]) -> None:
        self._view, self._interrupt = view, interrupt
        self._open: list[ReplyHandle] = []
        self._modality: Modality = "audio"  # LiveKit's tasks ask for confirmation only of what was spoken

    def observe(self, entry: Entry) -> None:
        if isinstance(entry.body, TurnStarted):
            self._modality = "audio" if entry.body.source == "voice" else "text"

    def new(self, handle: ReplyHandle | None = None) -> ReplyHandle:
        handle = handle or ReplyHandle(self._interrupt, self._modality)
        self._open.append(handle)
        if self._view.closed:
            self.finish()
        return handle

    def add_item(self, item: llm.ChatItem) -> None:
        for handle in self._open[:1]:
            handle.add([item])

    def finish(self, *, interrupted: bool = False) -> None:
        handles, self._open = self._open, []
        for handle in handles:
            handle.finish(interrupted=interrupted)
