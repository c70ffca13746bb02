"""Lets one script serve both model families.

The families differ in what they ask of a model, and a script is written as for a realtime one:

- Greetings and read-backs go straight to a pipeline's TTS. They use up their `obey()` step, or else they end
  the reply that it began, and the two are heard as one.
- A pipeline asks for a verdict apart from the conversation. Any other call in that step is made again in
  the next response, and a second try at the same verdict gets nothing.
- A pipeline's model never responds `unasked`.
"""

import json
import re
from dataclasses import dataclass
from unittest.mock import patch

from onevoice.local.minds.scripted import Script, Step, with_out_of_band
from onevoice.local.realtime import Call, Reply, Say, pitch_of, text_of
from onevoice.local.realtime.tones import TONE_SECONDS, tone
from onevoice.prompts import phrase
from onevoice.router import commands, events
from onevoice.router.router import Router
from onevoice.tools.builtin import GRADE_ANSWER, RECORD_ANSWER
from onevoice.tools.languages import language_of

FILLER = "All right."  # a model's whole reply when only a read-back is owed. It is left out of `heard`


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
            words = FILLER
        return Say(words or request.outputs[-1], seconds=self.seconds)


@dataclass(frozen=True)
class unasked:
    """A step for a response that a realtime model starts by itself, while a tool is still running."""

    step: object

    def __call__(self, request):
        return self.step(request) if callable(self.step) else self.step


def is_second_try_at_verdict(request):
    return request.instructions.startswith(phrase("verdict_by_text", fields={})[:40]) and not request.tools


def calls_beside_verdict(request, reply):
    """A step that makes them again, if there are any."""
    others = [part for part in reply.parts if isinstance(part, Call) and part.name != request.forced]
    return [Step(Reply(*others))] if others and request.forced in (RECORD_ANSWER, GRADE_ANSWER) else []


class PipelineScript(Script):
    """It is also the TTS's voice, so that speech lasts as long as its step says."""

    def __init__(self, *steps, **options):
        super().__init__(*steps, **options)
        self.exact_words = []  # all that went straight to the TTS
        self.restarts = 0
        self._endings, self._lengths = [], []
        self._obeying = False

    def add(self, *steps):
        super().add(*(step for step in steps if not isinstance(step, unasked)))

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
                self.restarts += isinstance(command, commands.Connect) and router.view.turn > 0
            return given

        return patch.object(Router, "handle", watched)

    def join_ending(self, heard):
        if self._endings and self._endings[0].startswith(heard[-1]):
            self._endings.pop(0)
            heard[-2:] = [" ".join(heard[-2:]).removeprefix(f"{FILLER} ")]

    async def respond(self, request):
        request = with_out_of_band(request)
        if is_second_try_at_verdict(request):
            return Reply()
        step = self._out_of_band if request.out_of_band else self._steps[0].reply if self._steps else None
        reply = await super().respond(request)
        spoken = [(part.text, part.seconds) for part in reply.parts if isinstance(part, Say)]
        self._lengths += spoken
        if request.forced in (RECORD_ANSWER, GRADE_ANSWER):
            self._steps.extendleft(calls_beside_verdict(request, reply))
        elif spoken or not request.out_of_band:
            self._obeying = callable(step) and bool(spoken)
        return reply

    async def speak(self, sentence):
        whole, seconds = next(
            (each for each in reversed(self._lengths) if sentence in each[0]), (sentence, None)
        )
        yield sentence, tone(pitch_of(sentence), (seconds or TONE_SECONDS) * len(sentence) / len(whole))

    def _said_exactly(self, text):
        self.exact_words.append(text)
        step = next((each for each in self._steps if _only_obeys(each.reply)), None)
        if text in map(language_of("en").phrases.say, ("holding", "please_wait")):
            return
        if self._obeying:
            self._endings.append(text)
        elif step:
            self._steps.remove(step)
            self._lengths.append((text, step.reply.seconds))
            self._obeying = True
        else:
            self._problems.append(f"the TTS was given {text!r}, and the script has no step for that")


def _only_obeys(step):
    return isinstance(step, Obey) and not step.before
