"""G3 and G4: the answer that is owed, and the bounded steps by which it is got."""

from onevoice.prompts import phrase
from onevoice.router.asking import Asking
from onevoice.router.calls import Calls
from onevoice.router.commands import PrepareForTurn, RequestReply, RequestVerdict, StopPlayback
from onevoice.router.conversation import Conversation
from onevoice.router.floor import Floor
from onevoice.router.items import Message
from onevoice.router.lane import Lane
from onevoice.router.ledger import Ledger
from onevoice.router.recovery import Recovery
from onevoice.router.responses import Purpose, Response, Responses, Stage
from onevoice.router.scene import Scene
from onevoice.tools.builtin import GRADE_ANSWER, VERDICT_TOOLS
from onevoice.tools.languages.speech_acts import ends_in_promise, is_farewell, is_holding

ANSWER_WORDS = 8  # speech before a call that is shorter than this is a preamble, in any language
PAUSE_AFTER_CUT = 0.7  # whoever stopped the reply is probably about to say something


class Reply:
    def __init__(
        self,
        scene: Scene,
        conversation: Conversation,
        responses: Responses,
        floor: Floor,
        lane: Lane,
        ledger: Ledger,
        asking: Asking,
        calls: Calls,
        recovery: Recovery,
    ) -> None:
        self._scene, self._conversation, self._responses, self._floor = scene, conversation, responses, floor
        self._lane, self._ledger, self._asking, self._calls, self._recovery = (
            lane,
            ledger,
            asking,
            calls,
            recovery,
        )
        self._forced: str | None = None
        self._forecast: list[str] | None = None
        self._deaf_draft = False
        self._not_before = 0.0

    @property
    def owed(self) -> bool:
        return self._scene.opened and (not self._scene.turn.answered or bool(self._floor.uncovered))

    def expect(self) -> Response:
        """The provider is starting a response by itself, with the tool choice that it was last given."""
        return self._responses.expect(
            Purpose.FORCED if self._forced else Purpose.REPLY, self._forced or "auto"
        )

    def draft(self) -> None:
        """Has the hoped-for reply made while the verdict and its write are still under way.

        A quiz has no write to hide the wait behind, so its draft is made as soon as the caller starts to
        speak. That one cannot have heard them, and serves only if they did nothing but answer.
        """
        early = self._scene.speaking_since is not None
        if made := next((r for r in self._responses.all if r.purpose is Purpose.DRAFT and not r.void), None):
            made.turn = self._scene.turn
            made.turn.responses += 1
            return
        if early and self._asking.tool != GRADE_ANSWER:
            return
        self._deaf_draft = early
        self._forecast = self._asking.forecast() if self._scene.rules.drafts else None
        if self._forecast and self._scene.linked:
            note = phrase("draft", notes=self._forecast)
            self._responses.ask(Purpose.DRAFT, "auto", note, tuple(self._conversation.items))

    def cut_short(self) -> None:
        """Stopped on purpose, the reply is no longer owed. Its results still are."""
        self._conversation.let_go()
        self._scene.turn.answered = True
        self._not_before = self._scene.now + PAUSE_AFTER_CUT

    def caller_spoke(self) -> None:
        self._not_before = 0.0

    def force(self) -> None:
        """Keeps the provider ready for the caller's next turn."""
        wanted = self._asking.tool or ("required" if self._scene.rules.grounded else None)
        if self._asking.tool and wanted not in self._scene.cast.built_in:
            wanted = "none"  # the agent has a tool of that name, so the transcript must decide alone
        if wanted != self._forced:
            self._forced = wanted
            kind = RequestVerdict if wanted in VERDICT_TOOLS else RequestReply
            self._scene.do(PrepareForTurn(kind("", wanted) if wanted else None))

    def review(self) -> None:
        if runaway := self._responses.running_away():
            self._responses.cancel(runaway)
            if runaway.in_turn:
                if runaway.spoken:
                    self._scene.do(StopPlayback())
                self._scene.turn.speak_only |= runaway.calls > 0
                self._retry("runaway", phrase("rephrase"))
        if self._responses.stalled():
            self._recovery.failed("response_stalled", socket=True)
        for response in [r for r in self._responses.all if r.status is not None]:
            stages = {speech.stage for speech in response.speeches.values()}
            if response.purpose is Purpose.DRAFT and not response.void:
                continue
            if not response.judged and Stage.HELD not in stages:
                response.judged = True
                if response.in_turn and not response.void:
                    self._judge(response)
            if response.judged and all(speech.filed for speech in response.speeches.values()):
                self._conclude(response)

    def ask(self, *, waiting: bool) -> None:
        """`waiting`: tools or another agent have yet to add to the answer."""
        scene, turn = self._scene, self._scene.turn
        if (
            not scene.listening
            or self._responses.generating
            or self._responses.pending
            or not self._recovery.ready
        ):
            return
        if (
            self._forced
            and not turn.forced
            and (self._asking.answer or (turn.by_caller and scene.rules.grounded))
        ):
            self._responses.ask(Purpose.FORCED, self._forced)
        elif self._asking.answer or waiting:
            self._hold_the_line()
        elif self.owed and scene.reached(self._not_before) and not self._use_draft():
            spent = turn.speak_only or turn.steps >= scene.limits.steps
            choice, turn.tool_choice = turn.tool_choice, None
            self._responses.ask(Purpose.REPLY, "none" if spent else choice or "auto")

    def _hold_the_line(self) -> None:
        scene, turn = self._scene, self._scene.turn
        since = [job.started_at for job in self._lane.jobs.values() if job.started_at and not job.released]
        if turn.spoke or turn.holding_asked or not since or not self._lane.busy or self._floor.playing:
            return
        if scene.reached(
            max(turn.at + scene.limits.holding_after, min(since) + scene.limits.holding_after / 2)
        ):
            turn.holding_asked = True
            talk = [
                i.id for i in self._conversation.items.values() if isinstance(i, Message) and i.role == "user"
            ]
            self._responses.ask(Purpose.HOLDING, "none", phrase("holding"), tuple(talk[-2:]))

    def _use_draft(self) -> bool:
        turn = self._scene.turn
        for draft in self._responses.all:
            if draft.purpose is Purpose.DRAFT and not draft.void:
                sound = draft.status in (None, "completed") and draft.turn is turn
                sound &= turn.only_answered or not self._deaf_draft
                if sound and not turn.calls and not turn.speak_only and turn.news == self._forecast:
                    draft.purpose, draft.covers = Purpose.REPLY, frozenset(self._conversation.untold)
                    for call in draft.kept_calls:
                        self._calls.from_model(draft, call)
                    draft.kept_calls.clear()
                    self._scene.log("draft", used=True)
                    return True
                self._responses.cancel(draft)
                self._scene.log("draft", used=False)
        return False

    def _judge(self, response: Response) -> None:
        turn, text = response.turn, response.text
        offered = " ".join(speech.text for speech in response.speeches.values() if speech.audible)
        if response.purpose is Purpose.FORCED:
            turn.steps += 1
            if not response.calls and response.tool_choice == "required":
                self._conversation.note(phrase("stay_grounded"), news=False)
        elif response.calls:
            turn.steps += 1
            long_enough = len(text.split()) >= ANSWER_WORDS and not is_holding(text)
            whole = response.status == "completed" and not ends_in_promise(text)
            response.answers = whole and (long_enough or is_farewell(text))
            if response.tool_choice == "none" and not response.answers:
                self._retry("call_despite_none")
        elif response.status != "completed":
            self._retry(f"response_{response.status}", phrase("rephrase") if response.speeches else None)
        elif not offered.strip():
            self._retry(*(("text_only", phrase("speak_aloud")) if response.speeches else ("empty_response",)))
        elif self._lane.busy and is_holding(offered):
            pass  # a holding phrase, and the answer follows
        elif response.promises(offered) and not any(job.released for job in self._lane.jobs.values()):
            self._hold_to_promise()
        else:
            response.answers = bool(response.spoken)
        turn.answered |= response.answers

    def _hold_to_promise(self) -> None:
        turn = self._scene.turn
        turn.promises += 1
        if turn.promises > 2:
            self._retry("empty_promise")
            return
        self._scene.repaired("empty_promise")
        turn.speak_only |= turn.promises == 2
        self._conversation.note(
            phrase("broken_promise" if turn.promises == 2 and not turn.steps else "keep_promise"),
            fleeting=True,
        )

    def _retry(self, what: str, note: str | None = None) -> None:
        if note:
            self._conversation.note(note, fleeting=True)
        self._recovery.failed(what)

    def _conclude(self, response: Response) -> None:
        self._responses.all.remove(response)
        cut = any(speech.played and speech.played.interrupted for speech in response.spoken)
        if response.answers and not cut:
            turn = response.turn
            self._conversation.untold -= response.covers
            self._ledger.heard(turn.number, self._conversation.untold)
            self._recovery.succeeded()
            if turn.by_caller and not turn.heard and response.played_at:
                self._scene.log("answered", latency=response.played_at - turn.at, responses=turn.responses)
            turn.heard = True
