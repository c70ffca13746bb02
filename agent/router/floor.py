"""G2: which of the model's speech the caller hears. The conversation keeps only that."""

from onevoice.router.commands import Discard, Play, StopPlayback, TruncateItem
from onevoice.router.conversation import Conversation
from onevoice.router.events import SpeechGrew, SpeechPlayed
from onevoice.router.items import Message
from onevoice.router.lane import Lane, State
from onevoice.router.responses import Purpose, Response, Responses, Speech, Stage
from onevoice.router.scene import Scene
from onevoice.tools.languages.speech_acts import is_holding

HOLDING_CHARACTERS = 60  # in a language whose holding phrases we cannot recognise


class Floor:
    def __init__(self, scene: Scene, conversation: Conversation, responses: Responses, lane: Lane) -> None:
        self._scene, self._conversation, self._responses, self._lane = scene, conversation, responses, lane

    @property
    def playing(self) -> bool:
        return any(s.stage is Stage.PLAYING for r in self._responses.all for s in r.speeches.values())

    @property
    def uncovered(self) -> set[str]:
        """News that no answer, played or playing, has seen."""
        return self._conversation.untold.difference(
            *(r.covers for r in self._responses.all if r.answers and not r.void)
        )

    def grew(self, response: Response, event: SpeechGrew) -> None:
        speech = response.speeches.setdefault(event.item_id, Speech(event.item_id))
        speech.text, speech.audible, speech.complete = event.text, event.audible, event.complete
        if not response.aside:
            # Its place is kept, and its words are filled in once the caller has heard them.
            self._conversation.items.setdefault(
                speech.id, Message(speech.id, "assistant", "", self._scene.facts)
            )

    def played(self, event: SpeechPlayed) -> Response | None:
        response = next((r for r in self._responses.all if event.item_id in r.speeches), None)
        if response:
            speech = response.speeches[event.item_id]
            speech.stage, speech.played = Stage.OVER, event
        return response

    def hush(self) -> None:
        """Even if nothing of the model's is playing, a kept greeting may be."""
        self._scene.do(StopPlayback())

    def advance(self) -> None:
        for response in self._responses.all:
            for speech in response.speeches.values():
                if speech.stage is Stage.HELD and not self._decide(response, speech):
                    break
            for speech in response.speeches.values():
                self._file(response, speech)
            response.turn.said = response.text or response.turn.said

    def _decide(self, response: Response, speech: Speech) -> bool:
        play = self._may_play(response, speech)
        if play:
            speech.stage, response.turn.spoke = Stage.PLAYING, True
            response.played_at = response.played_at or self._scene.now
            self._scene.log("speech", id=speech.id, purpose=response.purpose.value)
            self._scene.do(Play(speech.id))
        elif play is not None:
            speech.stage = Stage.OVER
            self._scene.do(Discard(speech.id))
        return play is not None

    def _may_play(self, response: Response, speech: Speech) -> bool | None:
        """None: it is too early to say."""
        if response.void or response.purpose is Purpose.FORCED or not speech.audible:
            return False
        if response.purpose is Purpose.DRAFT:
            return None
        if self._scene.caller_away:
            self._responses.cancel(response)
            return False
        if response.purpose is Purpose.HOLDING:
            if not self._lane.busy or response.turn.spoke:
                return False
            # It was made without the result, so it must be heard out before it is trusted.
            return self._only_holds(speech.text) if speech.complete else None
        if not response.spoken and self.uncovered - response.covers:
            self._responses.cancel(response)
            self._scene.repaired("reply_out_of_date")
            return False
        if self._lane.having(State.INTERRUPTED):
            return None
        if response.turn.spoke and is_holding(speech.text):
            more_follows = response.calls > 0 or speech is not list(response.speeches.values())[-1]
            if more_follows or response.status is not None:
                return not (more_follows or self._lane.busy or response.promises(speech.text))
            return None
        return True

    def _only_holds(self, text: str) -> bool:
        english = self._scene.rules.language.startswith("en")
        return is_holding(text) if english else len(text) <= HOLDING_CHARACTERS

    def _file(self, response: Response, speech: Speech) -> None:
        conversation, played = self._conversation, speech.played
        heard = played.heard if played else speech.text if speech.stage is Stage.PLAYING else ""
        cut = played is not None and played.interrupted
        known = conversation.items.get(speech.id)
        if speech.filed or speech.stage is Stage.HELD:
            return
        if response.aside:
            if isinstance(known, Message) and known.text != heard:
                conversation.remove(speech.id)
            if heard and (speech.complete or played) and speech.id not in conversation.items:
                conversation.send(Message(speech.id, "assistant", heard, self._scene.facts, interrupted=cut))
            speech.filed = speech.stage is Stage.OVER
        # A provider that is told of a cut before its response has ended keeps the whole transcript.
        elif speech.stage is Stage.OVER and response.status is not None:
            speech.filed = True
            if not heard:
                conversation.remove(speech.id)
                return
            if known and played and cut and played.seconds:
                self._scene.do(TruncateItem(speech.id, played.seconds, heard))
            item = Message(
                speech.id, "assistant", heard, known.required_facts if known else self._scene.facts, cut
            )
            (conversation.keep if known else conversation.send)(item)
