"""Lets one script serve both model families.

A realtime model is asked to say greetings and read-backs, so a script has an `obey()` step for them. On a
pipeline they go straight to the TTS. Here such words use up that step, or end the reply that it began.
"""

import json
import re
from dataclasses import dataclass
from unittest.mock import patch

from onevoice.local.minds.scripted import Script, with_out_of_band
from onevoice.local.realtime import Reply, Say, pitch_of, text_of
from onevoice.local.realtime.tones import TONE_SECONDS, tone
from onevoice.prompts import phrase
from onevoice.router import commands, events
from onevoice.router.router import Router
from onevoice.tools.languages import language_of


def since_the_agent_spoke(request):
    spoke = max((at for at, item in enumerate(request.items) if item.get("role") == "assistant"), default=-1)
    return "\n".join(text_of(item) for item in request.items[spoke + 1 :] if item.get("role") != "user")


def lines(request):
    """The words that the router has asked for since the agent last spoke."""
    quoted = re.findall(r'^Say: (".*")$', since_the_agent_spoke(request), re.MULTILINE)
    return list(map(json.loads, quoted))


@dataclass(frozen=True)
class Obey:
    """A step that says `before`, and then what it has been told to. Failing both, the last result."""

    before: str = ""
    seconds: float | None = None

    def __call__(self, request):
        words = " ".join(filter(None, [self.before, *lines(request)]))
        question_follows = phrase("question_follows", words="", rubric=None).partition('"')[0]
        if not words and question_follows in since_the_agent_spoke(request):
            return Reply()
        return Say(words or request.outputs[-1], seconds=self.seconds)


class PipelineScript(Script):
    """It is also the TTS's voice, so that speech lasts as long as its step says."""

    def __init__(self, *steps, **options):
        super().__init__(*steps, **options)
        self.exact_words = []  # all that went straight to the TTS
        self.endings = []  # those of them that end a reply, and are yet to be heard
        self._lengths = []
        self._obeying = False

    def watching_the_router(self):
        handle = Router.handle

        def watched(router, event, now):
            if isinstance(event, events.CallerStarted):
                self._obeying = False
            for command in (given := list(handle(router, event, now))):
                if isinstance(command, commands.Say):
                    self._said_exactly(command.text)
                elif isinstance(command, commands.Replied):
                    self._obeying = False
            return given

        return patch.object(Router, "handle", watched)

    async def respond(self, request):
        request = with_out_of_band(request)
        step = self._out_of_band if request.out_of_band else self._steps[0].reply if self._steps else None
        if isinstance(step, Obey) or not request.out_of_band:
            self._obeying = isinstance(step, Obey)
        reply = await super().respond(request)
        self._lengths += [(part.text, part.seconds) for part in reply.parts if isinstance(part, Say)]
        return reply

    async def speak(self, sentence):
        whole, seconds = next(
            (each for each in reversed(self._lengths) if sentence in each[0]), (sentence, None)
        )
        yield sentence, tone(pitch_of(sentence), (seconds or TONE_SECONDS) * len(sentence) / len(whole))

    def _said_exactly(self, text):
        self.exact_words.append(text)
        step = self._steps[0].reply if self._steps else None
        if text == language_of("en").phrases.say("holding"):
            return
        if self._obeying:
            self.endings.append(text)
        elif isinstance(step, Obey) and not step.before:
            self._steps.popleft()
            self._lengths.append((text, step.seconds))
            self._obeying = True
        else:
            self._problems.append(f"the TTS was given {text!r}, and the next step was {step}")
