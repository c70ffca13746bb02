"""The router: it records each event, then lets every part act until none has more to do."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse
from typing import Any

from onevoice.prompts import phrase
from onevoice.router import events, resume
from onevoice.router.agenda import Agenda
from onevoice.router.asking import Asking
from onevoice.router.calls import Calls
from onevoice.router.commands import Command, Replied
from onevoice.router.conversation import Conversation
from onevoice.router.course import Course
from onevoice.router.facts import Facts, References
from onevoice.router.floor import Floor
from onevoice.router.items import Message, is_lookup
from onevoice.router.lane import Lane, State
from onevoice.router.ledger import Ledger
from onevoice.router.outputs import Outputs
from onevoice.router.questions import Statement
from onevoice.router.recovery import Recovery
from onevoice.router.reply import Reply
from onevoice.router.responses import Purpose, Responses
from onevoice.router.results import Results
from onevoice.router.rules import Rules
from onevoice.router.scene import Scene
from onevoice.router.signals import Signals
from onevoice.router.view import View
from onevoice.tools.languages import Language
from onevoice.tools.record import Record

MOST_PASSES = 500
LONGEST_SPEECH = 120.0  # after which a provider that announced speech is no longer waited for


class Router:
    def __init__(
        self,
        rules: Rules,
        record: Record,
        references: References,
        languages: Sequence[Language],
        *,
        seed: str,
        now: float,
    ) -> None:
        """`seed` starts every id and idempotency key, so it must never be used twice."""
        self.scene = scene = Scene(rules, record, seed, now)
        self.conversation = talk = Conversation(scene)
        self.signals = Signals(scene)
        self.facts = facts = Facts(scene, talk, self.signals, references)
        self.lane = lane = Lane(scene)
        self.ledger = ledger = Ledger(scene)
        self.responses = responses = Responses(scene, talk)
        self.floor = floor = Floor(scene, talk, responses, lane)
        self.recovery = Recovery(scene, talk, responses)
        self.agenda = agenda = Agenda(scene, talk, facts, lane)
        self.asking = asking = Asking(scene, talk, responses, floor, agenda)
        self.course = course = Course(scene, talk, lane)
        outputs = Outputs(scene, talk)
        self.results = Results(scene, outputs, facts, self.signals, lane, ledger, course)
        self.calls = Calls(scene, outputs, facts, lane, ledger, agenda, asking, course, self.results)
        self.reply = Reply(scene, talk, responses, floor, lane, ledger, asking, self.calls, self.recovery)
        self.view, self.language = View(self), languages[0]
        self._started = False
        self._resting = True
        self._speech_lost = False

    @property
    def deadline(self) -> float | None:
        """When to call `handle` again, if nothing happens before."""
        return self.scene.deadline

    @property
    def working(self) -> bool:
        """Whether a write is under way, or a caller's yes is being weighed: the job should wait for it."""
        writes = (job for job in self.lane.jobs.values() if job.writes and not job.timed_out)
        return self.asking.answer is not None or any(
            job.state not in (State.LENT, State.BEHIND) for job in writes
        )

    @property
    def resting(self) -> bool:
        """Whether all that was owed has been heard."""
        return self._resting

    @property
    def thinking(self) -> bool:
        return not self._resting and self.scene.listening and (self.lane.busy or self.scene.turn.steps > 0)

    def checkpoint(self) -> dict[str, Any]:
        return resume.save(self)

    def handle(self, event: events.Event, now: float) -> list[Command]:
        scene = self.scene
        scene.now, scene.commands = now, []
        for record in (self._of_call, self._of_caller, self._of_model, self._of_tool):
            record(event)
        for _ in range(MOST_PASSES):
            done, scene.deadline = len(scene.commands), None
            if not (self._started and self._advance()) and len(scene.commands) == done:
                return scene.commands
        raise RuntimeError("the router's parts keep undoing each other")

    def _advance(self) -> bool:
        """One pass over the state. True if something changed that left no command behind."""
        scene, lane, responses = self.scene, self.lane, self.responses
        if scene.speaking_since is not None and scene.reached(scene.speaking_since + LONGEST_SPEECH):
            self._stop_waiting_for_speech()
        for job in lane.overdue():
            self.results.time_out(job)
        for job in lane.decide(scene.words):
            self.calls.drop(job)
        self.floor.advance()
        self.reply.review()
        self.asking.advance()
        if self.asking.answer is None and (first := lane.next(collecting=responses.generating)):
            self.calls.start(first)
            return True
        if scene.closed:
            return False
        self.recovery.advance()
        settled = not lane.busy and not responses.pending and self.asking.answer is None
        self.course.advance(quiet_lane=settled, playing=self.floor.playing, tokens=responses.tokens)
        if self.course.ending:
            self.asking.withdraw()
        elif settled and not self.course.moving and not self.course.leaving:
            self.asking.announce(reply_owed=self.reply.owed and scene.listening)
        self.reply.force()
        self.reply.ask(waiting=lane.busy or self.course.moving)
        active = any(r.purpose is not Purpose.DRAFT and (r.spoken or r.in_turn) for r in responses.all)
        if not settled or active or self.reply.owed or self.course.moving or not scene.listening:
            self._resting = False
            self.course.busy()
            return False
        return self._rest()

    def _rest(self) -> bool:
        scene = self.scene
        if not self._resting:
            self._resting = True
            scene.do(Replied())
        self.course.at_rest()
        self.recovery.at_rest()
        return self.course.moving

    def _of_call(self, event: events.Event) -> None:
        scene, talk = self.scene, self.conversation
        match event:
            case events.Started():
                self._started = True
                self.course.started_at = self.recovery.linked_at = scene.now
                resume.restore(self, replace(event, history=tuple(filterfalse(is_lookup, event.history))))
                self.facts.refresh()
            case events.AgentChanging():
                scene.switching = True
            case events.AgentChanged():
                scene.cast, scene.switching = event, False
                if self._started:
                    self.facts.refresh()
            case events.TimePassed(line_in_use=True):
                self.course.busy()
            case events.Greeted():
                scene.opened = True
            case events.ModelsChosen():
                self.recovery.providers, self.recovery._provider = len(event.models), 0
                scene.transcribed = event.models[0].transcribes
                if self._started:
                    self.recovery.unlink()
            case events.ConnectionOutdated():
                self.recovery.unlink()
            case events.ReplyRequested():
                if self._resting or not scene.opened:
                    scene.open_turn()
                self._instruct(event.instructions, event.tool_choice)
                if event.required:
                    self.agenda.statements.append(Statement(event.required))
            case events.HistoryEdited():
                for item_id in event.removed:
                    talk.remove(item_id)
                for item in event.added:
                    talk.send(item)
                    if isinstance(item, Message) and item.role == "assistant":
                        self.asking.spoken_over()
                self.course.busy()
            case events.KnowledgeFound():
                talk.send(Message(scene.new_id(), "system", event.text, scene.facts, looked_up_ahead=True))
            case events.TransferEnded():
                self.course.transfer_ended(event)
            case events.Closed():
                self._stop_waiting_for_speech()
                scene.closed = True

    def _of_caller(self, event: events.Event) -> None:
        scene, talk = self.scene, self.conversation
        match event:
            case events.CallerStarted() if not self.course.leaving:
                self._barge_in(provider_cancels=event.cancels)
                scene.speaking_since, self._speech_lost = scene.now, False
                self.reply.draft()
            case events.CallerFinished():
                talk.keep(Message(event.item_id, "user", "", scene.facts))
                if not scene.transcribed:
                    scene.words[event.item_id] = None
                if not self.course.leaving:
                    if self._speech_lost:  # it has come after all, and a reply may have begun meanwhile
                        self._speech_lost = False
                        self._barge_in()
                    self._take_turn("voice", event.item_id)
                    if event.answered:
                        self.reply.expect()
                    self.reply.draft()
            case events.CallerTranscribed():
                scene.words[event.item_id] = event.text
                talk.amend(event.item_id, event.text or "")
            case events.CallerTyped() if not self.course.leaving:
                self._barge_in()
                text = phrase("keypad", keys=event.text) if event.keypad else event.text
                scene.words[event.item_id] = event.text
                self._take_turn(
                    "keypad" if event.keypad else "text", event.item_id, event.text if event.keypad else None
                )
                talk.send(Message(event.item_id, "user", text, scene.facts))
                self._instruct(event.instructions, event.tool_choice)
                self.reply.draft()
            case events.PageCalled():
                if not self.course.leaving and scene.speaking_since is None and self.asking.answer is None:
                    self._stop_reply()
                    scene.open_turn("page")
                    scene.turn.forced = True
                    self.course.caller_spoke()
                self.calls.from_page(event)
            case events.Interrupted() if not self.course.leaving:
                self._stop_reply()
                self.reply.cut_short()
            case events.CallerLeft():
                self._stop_waiting_for_speech()
                scene.caller_away = True
                self._stop_reply() if self.floor.playing else self.floor.hush()
            case events.CallerReturned() if scene.caller_away:
                scene.caller_away = False
                if not event.first:
                    reads = scene.turn.reads  # their answer may still be owed, and a write would outdate them
                    scene.open_turn()
                    scene.turn.reads = reads
                    talk.note(phrase("resumed"), fleeting=True)

    def _of_model(self, event: events.Event) -> None:
        responses = self.responses
        match event:
            case events.ItemAccepted():
                self.conversation.unaccepted.discard(event.item_id)
            case events.ResponseStarted():
                response = responses.awaited(event.request_id) or self.reply.expect()
                response.void |= event.request_id != response.request_id
                responses.start(response, event.response_id)
            case events.RequestRefused():
                if responses.refuse(event.request_id) and not (event.busy and responses.generating):
                    self.recovery.failed("request_refused")
            case events.ResponseProgressed():
                responses.touch(event.response_id)
            case events.SpeechGrew() if speaker := responses.touch(event.response_id):
                self.floor.grew(speaker, event)
            case events.ToolCalled() if caller := responses.touch(event.response_id):
                if caller.in_turn:
                    self.calls.from_model(caller, event)
                else:
                    caller.kept_calls.append(event)
            case events.ResponseEnded():
                responses.end(event)
            case events.SpeechPlayed() if played := self.floor.played(event):
                self.asking.played(played, event)
                if event.interrupted and not played.void:
                    responses.cancel(played)
                    self.reply.cut_short()
            case events.ConnectionLost():
                self._lose_words()
                self.recovery.failed(event.why, socket=True, provider=event.fatal)

    def _of_tool(self, event: events.Event) -> None:
        jobs = self.lane.jobs
        match event:
            case events.ToolFinished() if event.run_id in jobs:
                self.results.finished(jobs[event.run_id], event.result)
            case events.ToolReported() if event.run_id in jobs:
                self.results.reported(jobs[event.run_id], event)
            case events.ToolPaused() if event.run_id in jobs:
                self.results.paused(jobs[event.run_id], event)
            case events.ToolResumed() if event.run_id in jobs and not jobs[event.run_id].timed_out:
                self.lane.run(jobs[event.run_id])

    def _instruct(self, instructions: str, tool_choice: str | None) -> None:
        # As a note: instructions on the response itself would cost the provider's cache.
        self.scene.turn.tool_choice = tool_choice or self.scene.turn.tool_choice
        if instructions:
            self.conversation.note(instructions, fleeting=True)

    def _stop_reply(self, *, provider_cancels: bool = False) -> None:
        self.scene.turn.answered &= not self.floor.playing
        self.responses.overtake(provider_cancels=provider_cancels)
        self.floor.hush()

    def _barge_in(self, *, provider_cancels: bool = False) -> None:
        talk = self.conversation
        self._stop_reply(provider_cancels=provider_cancels)
        self.lane.interrupt()
        talk.let_go()
        if talk.untold - {self.asking.put and self.asking.put.note_id}:
            talk.note(phrase("unheard"), news=False)
        if running := [job.name for job in self.lane.having(State.RUNNING)]:
            talk.note(phrase("still_running", names=running), news=False)

    def _take_turn(self, source: str, item_id: str, key: str | None = None) -> None:
        self.scene.open_turn(source)
        self.course.caller_spoke()
        self.reply.caller_spoke()
        self.lane.await_words(item_id)
        self.asking.caller_answered(item_id, spoken=source == "voice", key=key)

    def _lose_speech(self) -> None:
        """What the caller is saying may never be known. If it follows a yes, it may have taken that back."""
        speaking = self.scene.speaking_since is not None
        self._speech_lost |= speaking
        if speaking and self.asking.answer:
            self.scene.repaired("answer_cut_off")
            self.asking.withdraw()

    def _stop_waiting_for_speech(self) -> None:
        self._lose_speech()
        self.scene.speaking_since = None

    def _lose_words(self) -> None:
        """A turn that was never transcribed cannot be given to the next socket."""
        scene = self.scene
        talk = (item for item in self.conversation.items.values() if isinstance(item, Message))
        lost = [
            item.id for item in talk if item.role == "user" and not item.text and item.id not in scene.words
        ]
        scene.words |= dict.fromkeys(lost)
        self._lose_speech()
        if lost and not scene.turn.answered and not scene.turn.steps and not scene.turn.calls:
            self.conversation.note(phrase("missed_words"), fleeting=True)
