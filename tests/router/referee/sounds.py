"""G3, G4 and G6 on a real line: which sounds are turns, holds, the notice and the goodbye."""

from dataclasses import dataclass

from onevoice.prompts import phrase
from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.items import Message
from tests.router.referee.check import check
from tests.router.referee.questions import TRANSCRIPT_WAIT
from tests.router.setting import HOLD

IN_PEACE = 3.0  # seconds around a sound with nothing else going on, so that what it was is beyond doubt


@dataclass
class Sound:
    kind: str  # as the caller meant it
    at: float
    over_speech: bool
    alone: bool
    transcribed: bool = False  # in time


class Sounds:
    def __init__(self, referee):
        self.referee, self.world, self.setting = referee, referee.world, referee.world.setting
        self.turns = {}  # by item, but for those that the router has retracted
        self.disturbed_at = -IN_PEACE
        self.over_speech = self.alone = False
        self.wordless = 0  # in a row
        self.unfinished = {}  # the rest of each speech that was cut, by its item
        self.notice_due = self.setting.has("notice")

    @property
    def last(self):
        return next(reversed(self.turns.values()), None)

    def event(self, event):
        now = self.world.now
        match event:
            case e.CallerStarted():
                self.alone = now - self.disturbed_at > IN_PEACE
                self.disturbed()
                self.over_speech = bool(self.world.playback.queue)
            case e.CallerFinished() if not self.world.muted:
                kind = self.world.provider.kinds[event.item_id]
                self.turns[event.item_id] = Sound(kind, now, self.over_speech, self.alone)
                self.disturbed_at = now
            case e.CallerTyped():
                self.disturbed()
                self.turns[event.item_id], self.wordless = Sound("turn", now, False, False), 0
            case e.CallerTranscribed() if sound := self.turns.get(event.item_id):
                sound.transcribed = now - sound.at < TRANSCRIPT_WAIT
                self.wordless *= sound.kind == "no_words"
            case e.CallerLeft() | e.PageCalled() | e.CallerStopped():
                self.disturbed()
                self.wordless = 0
            case e.SpeechPlayed() if self.setting.wording.notice in event.heard:
                self.notice_due = False

    def command(self, command):
        match command:
            case c.Log(entry) if entry.kind == "item_removed" and entry.data["id"] in self.turns:
                self.retracted(entry.data["id"])
            case c.Log(entry) if (
                entry.kind == "sound" and entry.data["was"] == "aside" and entry.data["turns"]
            ):
                self.referee.replies.model_kept_quiet()
            case c.AddItem(item=Message(text=text)) if self.last and text == phrase("call_goes_on"):
                self.last.alone = False  # even an aside shows that a silent caller is there
            case c.Replied():
                self.unfinished.clear()
            case c.Disconnect() | c.MuteInput():
                self.disturbed()
            case c.RunTool():
                check("G6", not self.notice_due, "a tool ran before the notice was heard")
            case c.Play() if self.notice_due:
                response, _ = self.world.provider.speeches[command.item_id]
                check(
                    "G6",
                    self.setting.wording.notice in response.words,
                    "a reply was played before the notice",
                )
            case c.HangUp(reason="silence" | "agent_hung_up") if (last := self.last) and last.transcribed:
                waiting = last.kind == "hold" and self.world.now < last.at + HOLD
                early = waiting and command.reason == "silence"
                check("G3", not early, "a caller who had asked for time was hung up on")

    def finished_by(self, event):
        """Speeches that were cut, and have now been heard to their ends after all."""
        response, text = self.world.provider.speeches[event.item_id]
        heard = event.heard if response.words else ""
        for item_id, rest in reversed(list(self.unfinished.items())):
            if rest and rest in heard:
                del self.unfinished[item_id]
                _, whole = self.world.provider.speeches[item_id]
                heard = f"{whole} {heard}"
                yield e.SpeechPlayed(item_id, whole.strip())
        if event.interrupted:
            self.unfinished[event.item_id] = text[len(event.heard) :].strip()

    def responding(self, response):
        check("G4", not response.automatic or self.wordless < 3, "noise goes on being billed")

    def retracted(self, item_id):
        sound = self.turns.pop(item_id)
        check("G3", sound.kind != "turn", "a turn that was meant for the agent was ignored")
        self.wordless += sound.kind == "no_words"
        self.referee.retracted(item_id)

    def disturbed(self):
        last, now = self.last, self.world.now
        if last and last.alone and last.transcribed and last.over_speech and now - last.at > IN_PEACE:
            check("G4", last.kind not in ("echo", "aside", "no_words"), f"{last.kind} was taken for a turn")
        if last:
            last.alone = False
        self.disturbed_at, self.alone = now, self.alone and now - self.disturbed_at > IN_PEACE

    def crashed(self):
        self.disturbed()
        self.turns.clear()
        self.unfinished.clear()
        self.wordless = 0

    def at_the_end(self):
        if not self.world.over:
            self.disturbed()
            check("G6", not self.notice_due, "the notice was never heard")
