"""All that code outside the router may read of it."""

from collections.abc import Mapping
from datetime import datetime
from types import MappingProxyType

from onevoice.router import identity
from onevoice.router.checkpoint import Checkpoint
from onevoice.router.events import AgentChanged, PersonJoined
from onevoice.router.guarantees import calls_survive
from onevoice.router.items import Item
from onevoice.router.late_results import key_in_doubt
from onevoice.router.machines import CallPhase, RunPhase
from onevoice.router.state import CallState
from onevoice.router.tool_run import Interim
from onevoice.tools.languages import Language


class View:
    def __init__(self, call: CallState) -> None:
        self._call = call

    @property
    def agent(self) -> AgentChanged:
        """The active agent's name and tools. Its name is empty until the first one has started."""
        return self._call.agent

    @property
    def facts(self) -> frozenset[str]:
        return self._call.facts

    @property
    def turn(self) -> int:
        return self._call.turn.number

    @property
    def language(self) -> Language:
        """The one that the caller is speaking."""
        return self._call.language

    @property
    def given_time(self) -> datetime:
        """The time as the model was last told it."""
        return self._call.rules.clock.at(self._call.given_time.at)

    @property
    def items(self) -> Mapping[str, Item]:
        """The conversation as the model has it, by id."""
        return MappingProxyType(self._call.conversation.items)

    @property
    def items_in_use(self) -> frozenset[str]:
        """Those that must not be removed: results that are unheard, and calls that await their outputs."""
        talk = self._call.conversation
        return frozenset(talk.unheard) | {made.id for made in talk.open_calls.values()}

    @property
    def resting(self) -> bool:
        """Whether all that was owed has been heard."""
        return self._call.resting

    @property
    def thinking(self) -> bool:
        call = self._call
        return not self.resting and call.caller_listening and (call.lane_busy or call.turn.steps > 0)

    @property
    def playing(self) -> bool:
        return self._call.playing

    @property
    def talking(self) -> bool:
        """Whether speech is playing that the router has not stopped."""
        return self.playing and any(r.spoken and not r.cancelled for r in self._call.responses)

    @property
    def caller_speaking(self) -> bool:
        return self._call.caller_speaking

    @property
    def tools_pending(self) -> bool:
        """Whether any tool is queued or running, also in the background."""
        return bool(self._call.runs)

    @property
    def lane_busy(self) -> bool:
        """Whether the reply is waiting for a tool."""
        return self._call.lane_busy

    @property
    def writing(self) -> bool:
        """Whether a write is under way, or a caller's yes is being weighed: the job should wait for it."""
        runs = self._call.runs_in(
            RunPhase.QUEUED, RunPhase.AWAITING_WORDS, RunPhase.RUNNING, RunPhase.BACKGROUND
        )
        in_time = (run for run in runs if run.interim is not Interim.OUTCOME_UNKNOWN)
        return self._call.answer is not None or any(run.request.writes for run in in_time)

    @property
    def changing_agent(self) -> bool:
        return self._call.handoffs.under_way is not None

    @property
    def agent_absent(self) -> bool:
        """Whether the caller is on hold for a person, or is talking to one."""
        return self._call.agent_absent

    @property
    def consulting(self) -> str | None:
        """The handoff for which the caller is on hold."""
        call = self._call
        return call.departure.transfer if call.departure and call.phase is CallPhase.CONSULTING else None

    @property
    def person(self) -> PersonJoined | None:
        """Who has the call, or had it when it closed."""
        return self._call.person

    @property
    def supervisor_notes(self) -> int:
        return len(self._call.supervisor_notes)

    @property
    def can_hand_over(self) -> bool:
        return self._call.can("hand_over")

    @property
    def connected(self) -> bool:
        return self._call.connected

    @property
    def rate_limit_near(self) -> bool:
        return self._call.rate_limit_near

    @property
    def model_failures(self) -> int:
        """In the whole call."""
        return self._call.connection.all_failures

    @property
    def closed(self) -> bool:
        return self._call.closed

    @property
    def deadline(self) -> float | None:
        """When to send `TimePassed`, if nothing happens before."""
        return self._call.deadline

    @property
    def checking_identity(self) -> bool:
        """Whether the caller may still pass an identity check."""
        call = self._call
        return any(identity.attempts_left(call, name) for name in call.rules.facts.keys() - call.facts)

    def words_of(self, item_id: str) -> str | None:
        """What the caller said in that item, before the agent's own code could rewrite it."""
        return self._call.caller.words.get(item_id)

    def is_in_doubt(self, run_id: str) -> bool:
        """Whether it is a write of an earlier job's, whose outcome is still unknown."""
        return key_in_doubt(self._call, run_id) is not None

    def checkpoint(self) -> Checkpoint:
        return calls_survive.save(self._call)
