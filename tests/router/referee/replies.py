"""G2 to G4: the caller gets one answer, always, and after a bounded number of steps."""

from collections import Counter

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.guarantees.nothing_false import PART_TRUTHS, TRUTHS
from tests.router.referee.check import check
from tests.router.setting import SILENCE

MOST_RESPONSES = 30  # in a turn: the steps, the retries with two providers, and the re-readings


class Replies:
    def __init__(self, referee):
        self.referee, self.world, self.setting = referee, referee.world, referee.world.setting
        self.holdings, self.forced, self.responses = Counter(), Counter(), Counter()
        self.last_answer = self.last_said = None
        self.answered = 0  # the latest turn to have had a whole answer
        self.told = []  # for each answer that was heard to its end, the texts that the model had seen
        self.quiet_since = self.world.now
        self.muted_at = None

    def starts_afresh(self):
        """The agent opens a reply of its own, within the same turn of the caller's."""
        turn = self.referee.turn
        del self.holdings[turn], self.forced[turn], self.responses[turn]
        self.last_said = None

    def retracted(self):
        """A verdict may be asked for again, and what was cut off may be said again."""
        del self.forced[self.referee.turn]
        self.answered = min(self.answered, self.referee.turn)
        self.last_answer = None

    def model_kept_quiet(self):
        self.answered = self.referee.turn

    def event(self, event):
        view, now = self.world.router.view, self.world.now
        match event:
            case e.CallerReturned():
                self.starts_afresh()
            case e.CallerStopped() if not self.referee.sounds.over_speech:
                self.last_said = None  # it may have been the answer, so a question is rightly asked again
            case e.SpeechPlayed():
                self.played(event)
        prompts = self.setting.has("silence") and now >= self.quiet_since + SILENCE
        if view.resting and (prompts or isinstance(event, e.ReplyRequested)):
            self.starts_afresh()
            self.referee.lane.forget_reads()

    def command(self, command):
        turn = self.referee.turn
        match command:
            case c.RequestVerdict() | c.RequestReply(tool_choice="required"):
                self.forced[turn] += 1
                check("G4", self.forced[turn] == 1, "a tool was forced twice in a turn")
            case c.Play():
                self.play(*self.world.provider.speeches[command.item_id])
            case c.Replied():
                self.quiet_since = self.world.now
            case c.Dial():
                check("G3", not self.world.playback.queue, "a transfer cut the agent off")
                self.nothing_is_owed()
            case c.HangUp(reason="silence"):
                # The farewell takes time, and the caller cannot be heard during a second one.
                last = self.referee.sounds.last
                waited = (self.muted_at or self.world.now) - (last.at if last else 0)
                check("G3", waited >= SILENCE, "a caller who had just spoken was hung up on")
            case c.MuteInput():
                self.muted_at = self.world.now if command.muted else None

    def responding(self, response):
        self.responses[response.turn] += 1
        check("G4", self.responses[response.turn] <= MOST_RESPONSES, "a turn goes on and on")

    def play(self, response, text):
        turn = self.referee.turn
        check("G3", not self.world.caller.away, "speech was played to an empty room")
        if self.setting.wording.notice in response.words or not text:
            return
        if self.setting.is_holding(text):
            self.holdings[turn] += 1
            check("G2", self.holdings[turn] == 1, "two holding phrases in a turn")
            return
        last_said, self.last_said = self.last_said, (turn, text)
        if response.words:
            check("G2", last_said != self.last_said, "the same words were said twice running")
            return
        last, self.last_answer = self.last_answer, response
        if last and last.turn == response.turn and last.status == "completed":
            before = {item.id for item in last.seen}
            news = [i for i in response.seen if i.id not in before and getattr(i, "role", "") != "assistant"]
            check("G2", news, "a second answer with nothing new to tell")
        if not response.out_of_band and not response.calls:
            self.referee.lane.reads_are_fresh()

    def played(self, event):
        response, text = self.world.provider.speeches[event.item_id]
        if event.interrupted:
            self.last_answer = self.last_said = None
        elif response.status in ("completed", "lost", None):
            self.was_heard(response, text)

    def finished(self, response, text):
        self.was_heard(response, text)
        if not (response.words or self.last_answer):
            self.last_answer = response

    def was_heard(self, response, text):
        if not (self.setting.is_holding(text) or self.setting.wording.notice in response.words):
            self.answered = max(self.answered, response.turn)
            # The fixed words for a model that insists on a falsehood stand for the whole of its reply.
            truths = (
                self.setting.phrases.say(name)
                for name in (
                    "truth_not_done",
                    "truth_part_not_done",
                    "truth_only_one",
                    "truth_not_verified",
                    *TRUTHS.values(),
                    *PART_TRUTHS.values(),
                )
            )
            items = (
                self.world.provider.items
                if response.exact and text.startswith(tuple(truths))
                else response.seen
            )
            self.told.append(seen := " ".join([text, *(getattr(item, "text", "") for item in items)]))
            for run in self.referee.runs.values():
                if run.heard_in is None and run.text and run.text in seen:
                    run.heard_in = response.turn

    def was_told(self, text):
        check("G3", any(text in seen for seen in self.told), "a tool went on before its speech was heard")

    def nothing_is_owed(self):
        check("G3", self.answered >= self.referee.turn, "the last turn was never answered")
        for run in self.referee.runs.values():
            owed = run.command.key and run.outcome == "done" and run.text and not run.earlier_call
            check(
                "G3", not owed or run.heard_in is not None, f"the caller never heard of {run.command.run_id}"
            )

    def crashed(self):
        self.starts_afresh()
        self.last_answer = None

    def at_the_end(self):
        if not self.world.over:
            self.nothing_is_owed()
            check("G4", not self.setting.has("silence"), "a silent caller was never let go")
