"""The caller's loudspeaker."""

from dataclasses import dataclass

from onevoice.router import events as e

SECONDS = 2  # that any speech takes


@dataclass(eq=False)
class Speech:
    item_id: str
    text: str
    released: int | None  # the characters that may be heard
    began: float | None = None


class Playback:
    def __init__(self, world):
        self.world, self.queue = world, []

    def play(self, item_id, characters):
        self.queue.append(Speech(item_id, self.world.provider.speeches[item_id][1], characters))
        self.play_on()

    def release(self, item_id, characters):
        for speech in self.queue:
            if speech.item_id == item_id:
                speech.released = characters

    def stop(self):
        self.world.later_in_job(0.001, self.cut, list(self.queue))

    def play_on(self):
        if self.queue and self.queue[0].began is None:
            self.queue[0].began = self.world.now
            self.world.later_in_job(SECONDS, self.played, self.queue[0])
            self.world.caller.speech_began(self.queue[0])

    def played(self, speech):
        if speech in self.queue and speech.released is not None:
            self.world.later_in_job(0.5, self.played, speech)  # it waits for the rest
        elif speech in self.queue:
            self.queue.remove(speech)
            self.report(e.SpeechPlayed(speech.item_id, speech.text, seconds=SECONDS))
            self.play_on()

    def cut(self, speeches):
        for speech in [speech for speech in speeches if speech in self.queue]:
            self.queue.remove(speech)
            seconds = self.world.now - speech.began if speech.began else 0
            heard = speech.text[: int(len(speech.text) * seconds / SECONDS)][: speech.released].rpartition(
                " "
            )[0]
            self.report(e.SpeechPlayed(speech.item_id, heard, True, seconds))
        self.play_on()

    def report(self, event):
        self.world.caller.hear(event.heard)
        self.world.tell(event)
