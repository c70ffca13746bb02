"""All that code outside the router may read of it."""
# mypy: disable-error-code="no-any-return"

from collections.abc import Mapping
from typing import Any

from onevoice.router.checkpoint import Checkpoint
from onevoice.router.events import AgentChanged
from onevoice.router.items import Item
from onevoice.tools.languages import Language


class View:
    def __init__(self, router: Any) -> None:
        self._router = router

    @property
    def agent(self) -> AgentChanged:
        """The active agent's name and tools. Its name is empty until the first one has started."""
        return self._router.scene.cast

    @property
    def facts(self) -> frozenset[str]:
        return self._router.scene.facts

    @property
    def turn(self) -> int:
        return self._router.scene.turn.number

    @property
    def language(self) -> Language:
        """The one that the caller is speaking."""
        return self._router.language

    @property
    def items(self) -> Mapping[str, Item]:
        """The conversation as the model has it, by id."""
        return self._router.conversation.items

    @property
    def items_in_use(self) -> frozenset[str]:
        """Those that must not be removed: results that are unheard, and calls that await their outputs."""
        talk = self._router.conversation
        return frozenset(talk.untold) | {call.id for call in talk.open_calls.values()}

    @property
    def resting(self) -> bool:
        """Whether all that was owed has been heard."""
        return self._router.resting

    @property
    def thinking(self) -> bool:
        return self._router.thinking

    @property
    def playing(self) -> bool:
        return self._router.floor.playing

    @property
    def caller_speaking(self) -> bool:
        return self._router.scene.speaking_since is not None

    @property
    def tools_pending(self) -> bool:
        """Whether any tool is queued or running, also in the background."""
        return bool(self._router.lane.jobs)

    @property
    def lane_busy(self) -> bool:
        """Whether the reply is waiting for a tool."""
        return self._router.lane.busy

    @property
    def writing(self) -> bool:
        """Whether a write is under way, or a caller's yes is being weighed: the job should wait for it."""
        return self._router.working

    @property
    def changing_agent(self) -> bool:
        return self._router.scene.switching

    @property
    def connected(self) -> bool:
        return self._router.scene.linked

    @property
    def model_failures(self) -> int:
        """In the whole call."""
        return self._router.recovery.failures

    @property
    def closed(self) -> bool:
        return self._router.scene.closed

    @property
    def deadline(self) -> float | None:
        """When to send `TimePassed`, if nothing happens before."""
        return self._router.scene.deadline

    def checkpoint(self) -> Checkpoint:
        return Checkpoint.load(self._router.checkpoint())
