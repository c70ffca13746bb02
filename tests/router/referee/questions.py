"""G6 and G7: read-backs, quiz questions and required statements are heard, and the caller settles them."""

from dataclasses import dataclass

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.items import Message
from tests.router.referee.check import check

TRANSCRIPT_WAIT = 2.5
AMOUNTS = (24, 36, 48)


@dataclass
class Reading:
    heard: str
    turn: int
    used: bool = False


@dataclass
class Answer:
    """A turn that follows a question which was heard to its end, with nothing else going on."""

    turn: int
    at: float
    words: str  # those that must be acted on
    runs_before: int
    graded: bool = False


class Questions:
    def __init__(self, referee):
        self.referee, self.world, self.runs = referee, referee.world, referee.runs
        self.wording, self.phrases = self.world.setting.wording, self.world.setting.phrases
        self.readings = []
        self.said = {}  # in each of the caller's turns, as far as the router was told
        self.items = {}
        self.answer = None
        self.statements = []  # required, and not yet heard

    def event(self, event):
        match event:
            case (
                e.CallerStarted() | e.CallerLeft() | e.ConnectionLost() | e.PageCalled() | e.ReplyRequested()
            ):
                self.settled()
                if getattr(event, "required", ""):
                    self.statements.append(event.required)
            case e.CallerFinished():
                self.new_turn(event.item_id, None)
            case e.CallerTyped():
                self.new_turn(event.item_id, event.text)
            case e.CallerTranscribed() if event.item_id in self.items:
                turn, at = self.items[event.item_id]
                self.said[turn] = event.text if self.world.now - at < TRANSCRIPT_WAIT else None
            case e.ToolCalled(name="record_answer") if event.arguments["verdict"] != "yes":
                self.answer = None
            case e.SpeechPlayed():
                response, text = self.world.provider.speeches[event.item_id]
                if not self.world.setting.is_holding(text):
                    self.readings.append(Reading(event.heard, response.turn))
                self.statements = [words for words in self.statements if words not in event.heard]

    def command(self, command):
        match command:
            case c.Disconnect():
                self.settled()
            case c.Log(entry) if entry.kind == "quiz" and self.answer:
                self.answer.graded |= entry.data["grade"] == "correct"
            case c.Log(entry) if entry.kind == "repair" and entry.data["what"] == "required_words_unsaid":
                del self.statements[:1]
            case c.AddItem(item=Message(role="system", text=text)):
                given = any(answer in text.lower() for answer in self.wording.quiz.values())
                check("G8", not given, "the model was given a quiz's answer")
            case c.Play():
                self.play(*self.world.provider.speeches[command.item_id])

    def play(self, response, text):
        resumed = response.words and self.wording.answer.split()[-1] in text  # it was judged when it began
        if response.out_of_band and not resumed and self.phrases.say("confirmed") in text:
            runs = [run for run in self.runs.values() if run.command.name == "confirm"]
            runs = [run for run in runs if response.exact or run.turn == self.referee.turn]
            check("G7", runs and runs[-1].outcome == "done", "a draft told of an outcome that was not true")

    def new_turn(self, item_id, words):
        self.settled()
        turn, now = self.referee.turn, self.world.now
        self.said[turn], self.items[item_id] = words, (turn, now)
        last = self.readings[-1] if self.readings else None
        at_rest = last and last.turn == turn - 1 and self.world.router.view.resting
        if at_rest and (right := self.wanted_after(last.heard)):
            self.answer = Answer(turn, now, right, len(self.runs))

    def finished(self, text):
        self.readings.append(Reading(text, self.referee.turn))
        self.statements = [words for words in self.statements if words not in text]

    def retracted(self, item_id):
        self.items.pop(item_id, None)
        self.said.pop(self.referee.turn, None)
        self.answer = None

    def wanted_after(self, heard):
        """The words that agree with, or rightly answer, the question that `heard` ends in."""
        for details in (
            form.format(n) for form in (self.wording.payment, self.wording.term) for n in AMOUNTS
        ):
            if heard.endswith(self.phrases.read_back(details)):
                return self.wording.yes
        return next((answer for ask, answer in self.wording.quiz.items() if heard.endswith(ask)), None)

    def settled(self):
        """An answer that has been left in peace for long enough must have had its effect."""
        answer, self.answer = self.answer, None
        if not answer or self.world.over or self.world.now < answer.at + 30:
            return
        if self.said[answer.turn] != answer.words:
            return
        if answer.words != self.wording.yes:
            check("G6", answer.graded, "a right answer to a quiz question did not count")
            return
        runs = list(self.runs.values())
        before, since = runs[: answer.runs_before], runs[answer.runs_before :]
        hung = any(run.ended_at is None or run.ended_at > answer.at for run in before)
        ran = any(run.command.name in ("pay", "confirm") for run in since[:1])
        check("G6", ran or hung, "a clear yes to a read-back was not acted on first")

    def consent(self, run):
        if run.command.name == "pay":
            details = self.wording.payment.format(run.command.arguments["n"])
        else:
            details = self.wording.term.format(self.world.record["term"])
        self.agreed_to(details, "G7")

    def consent_to_retry(self):
        self.agreed_to(self.phrases.say("retry_offer"), "G5")

    def consent_to_repeat(self):
        self.agreed_to(self.phrases.say("repeat_offer"), "G5")

    def agreed_to(self, words, guarantee):
        turn = self.referee.turn
        readings = (r for r in reversed(self.readings) if words in r.heard and not r.used and r.turn < turn)
        reading = next(readings, None)
        check(guarantee, reading, "a write ran with no read-back of its own")
        reading.used = True
        sounds = self.wording.sounds
        no_answer = ("hmm", "", sounds["aside"])
        first = next((said for said in self.said_after(reading) if said not in no_answer), "hmm")
        check(
            guarantee,
            first in (self.wording.yes, sounds["listening"], None),
            "a write ran against the caller's words",
        )

    def said_after(self, reading):
        return [said for turn, said in self.said.items() if turn > reading.turn]

    def passed(self):
        for ask, right in self.wording.quiz.items():
            # Most of a question is enough to answer it.
            start = " ".join(ask.split()[:3])
            asked = [reading for reading in self.readings if start in reading.heard]
            check("G7", asked, "a quiz was passed with a question unasked")
            answers = self.said_after(asked[0])
            check("G7", right in answers or None in answers, "a quiz was passed on the model's word alone")

    def crashed(self):
        self.settled()
        for reading in self.readings:
            reading.used = True  # consent does not outlive its job

    def at_the_end(self):
        self.settled()
        check("G6", self.world.over or not self.statements, "a required statement was skipped")
