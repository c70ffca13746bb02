"""The course of a call: handoffs, transfers, silence, and its end."""

from onevoice.prompts import phrase
from onevoice.router.commands import Dial, HandOff, HangUp, MuteInput, ResumeTool
from onevoice.router.conversation import Conversation
from onevoice.router.events import TransferEnded
from onevoice.router.lane import Job, Lane
from onevoice.router.scene import Scene
from onevoice.tools.languages.speech_acts import is_farewell
from onevoice.tools.spoken.language import is_english
from onevoice.tools.templates import TemplateError

FAREWELL_SECONDS = 45.0  # after which the line is dropped, whatever is still going on


class Course:
    def __init__(self, scene: Scene, conversation: Conversation, lane: Lane) -> None:
        self._scene, self._conversation, self._lane = scene, conversation, lane
        self.started_at = scene.now
        self.ending: str | None = None
        self.sleepers: list[Job] = []  # tools that go on once the reply has been heard
        self._returned: HandOff | None = None
        self.fired: set[str] = set()  # handoffs whose facts hold, and have been acted on
        self.handoffs = 0
        self.dialling = False
        self._latest: tuple[str, str] | None = None
        self._target: tuple[str, str] | None = None
        self._dial: str | None = None
        self._ending_at = 0.0
        self._quiet_since: float | None = None
        self._switching_since: float | None = None
        self._prompts = 0

    @property
    def moving(self) -> bool:
        """Whether the next reply must wait for another agent."""
        return bool(self._target or self._returned or self._scene.switching or self.dialling)

    @property
    def leaving(self) -> bool:
        """Whether the caller is being seen off, and is no longer listened to."""
        return bool(self.ending or self._dial or self.dialling)

    @property
    def under_way(self) -> tuple[str, str] | None:
        """The name and reason of a handoff that has been decided, and has not yet taken place."""
        return self._latest if self.moving or self._dial else None

    def caller_spoke(self) -> None:
        self._prompts, self._quiet_since = 0, None

    def end(self, reason: str) -> None:
        scene = self._scene
        if self.ending:
            return
        self.ending, self._ending_at = reason, scene.now
        self._stop_listening()
        said = scene.turn.said
        said_goodbye = (
            is_farewell(said) if is_english(said, scene.rules.language) else "?" not in said and said
        )
        if reason != "agent_hung_up" or self._conversation.untold or not said_goodbye:
            self._conversation.note(phrase("farewell", reason=reason))
        else:
            scene.turn.answered = True

    def turn_away(self, fact: str, otherwise: str | None) -> None:
        if not (otherwise and self.hand_off(otherwise, f"no attempts left for {fact}")):
            self.end("attempts_spent")

    def hand_off(self, name: str, reason: str) -> bool:
        scene = self._scene
        if (
            name in scene.turn.handed_to
            or self.handoffs >= scene.limits.handoffs
            or self._target
            or self._dial
        ):
            return False
        scene.turn.handed_to |= {name, scene.cast.agent}
        self.handoffs, self._latest = self.handoffs + 1, (name, reason)
        if scene.rules.handoffs[name].dial is None:
            self._target = (name, reason)
        else:
            self._dial = name
            self._stop_listening()
            self._conversation.note(phrase("transferring"))
        return True

    def follow(self, tool: str, run_id: str) -> None:
        """Hands over to the Agent that a tool returned."""
        if self.handoffs < self._scene.limits.handoffs:
            self.handoffs += 1
            self._returned = HandOff(None, f"returned by {tool}", run_id)
        else:
            self._conversation.note(phrase("no_more_handoffs"))

    def transfer_ended(self, event: TransferEnded) -> None:
        scene = self._scene
        scene.log("transfer", name=event.name, outcome=event.outcome)
        self.dialling = False
        if event.outcome == "transferred":
            self._hang_up("transferred")
        else:
            scene.do(MuteInput(False))
            self._conversation.note(phrase("transfer_failed"))

    def advance(self, *, quiet_lane: bool, playing: bool, tokens: int) -> None:
        scene = self._scene
        if tokens > scene.limits.call_tokens or scene.reached(self.started_at + scene.limits.call_length):
            self.end("too_long")
        self._switching_since = (
            (self._switching_since or scene.now) if scene.switching and not playing else None
        )
        if self._switching_since and scene.reached(self._switching_since + scene.limits.handoff_wait):
            self._hang_up("handoff_stuck", apologise=True)
        if self.ending and scene.reached(self._ending_at + FAREWELL_SECONDS):
            self._hang_up(self.ending)
        move = HandOff(*self._target) if self._target else self._returned
        if move and quiet_lane and not scene.switching:
            self._latest, self._target, self._returned = self._target, None, None
            scene.switching = True
            scene.do(move)
            self._conversation.note(phrase("handed_over"), news=move.name is None)

    def busy(self) -> None:
        self._quiet_since = None

    def at_rest(self) -> None:
        """All that was owed has been heard."""
        scene = self._scene
        if self.sleepers:
            self._lane.run(job := self.sleepers.pop(0))
            scene.do(ResumeTool(job.id))
        elif self.ending:
            self._hang_up(self.ending)
        elif self._dial:
            self._put_through(self._dial)
        elif not self._hand_off_by_state():
            self._wait_for_caller()

    def _stop_listening(self) -> None:
        scene = self._scene
        scene.turn.speak_only, scene.speaking_since, scene.opened = True, None, True
        scene.do(MuteInput())

    def _put_through(self, name: str) -> None:
        self._dial, self.dialling = None, True
        template = self._scene.rules.handoffs[name].dial
        assert template is not None
        try:
            self._scene.do(Dial(name, template.render(self._scene.record.fields())))
        except TemplateError:
            self.transfer_ended(TransferEnded(name, "no_number"))

    def _hand_off_by_state(self) -> bool:
        scene = self._scene
        holding = {
            n: r for n, r in scene.rules.handoffs.items() if r.when and r.when | r.needs <= scene.facts
        }
        self.fired &= holding.keys()
        for name, rule in holding.items():
            if name not in self.fired and (
                name == scene.cast.agent or self.hand_off(name, ", ".join(sorted(rule.when)))
            ):
                self.fired.add(name)
                return True
        return False

    def _wait_for_caller(self) -> None:
        scene, limits = self._scene, self._scene.limits
        if self._quiet_since is None:
            self._quiet_since = scene.now
        # Silence is to be expected from someone who waits for a result.
        working = any(job.deadline for job in self._lane.jobs.values())
        if limits.silence is None or working or not scene.reached(self._quiet_since + limits.silence):
            return
        scene.open_turn()
        self._prompts += 1
        if self._prompts > limits.silence_prompts:
            self.end("silence")
        else:
            scene.turn.speak_only = True
            self._conversation.note(phrase("anyone_there"), fleeting=True)

    def _hang_up(self, reason: str, *, apologise: bool = False) -> None:
        self._scene.closed = True
        self._scene.do(HangUp(reason, apologise))
