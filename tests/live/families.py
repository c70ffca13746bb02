"""The script and the server with which `harness.call` plays each of the two live families."""

from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import Call, Reply, Say, pitch_of
from onevoice.local.realtime.tones import TONE_SECONDS, tone
from onevoice.tools.builtin import DO_AGAIN, VERDICT_TOOLS
from tests.live.gpt_live_server import GPTLiveServer, Idle
from tests.pipeline_script import calls_beside_verdict, is_second_try_at_verdict, unasked


class SideScript(Script):
    """Steps for a model whose verdicts are given on the side. It is also the voice, for `Say.seconds`."""

    def __init__(self, *steps, **options):
        super().__init__(*steps, **options)
        self._lengths = {}

    async def speak(self, text):
        yield text, tone(pitch_of(text), self._lengths.get(text) or TONE_SECONDS)


class GPTLiveScript(SideScript):
    """Every step is the side model's, so it differs from a realtime model's script as a pipeline's does."""

    def add(self, *steps):
        super().add(*(step for step in steps if not isinstance(step, unasked)))

    async def respond(self, request):
        if is_second_try_at_verdict(request):
            return Reply()
        reply = await super().respond(request)
        self._lengths |= {part.text: part.seconds for part in reply.parts if isinstance(part, Say)}
        self._steps.extendleft(calls_beside_verdict(request, reply))
        return reply


class GeminiScript(SideScript):
    """Of a turn's first step, the verdict is the side model's, and the rest is Gemini's."""

    _for_side = None

    async def respond(self, request):
        if is_second_try_at_verdict(request):
            return Reply()
        if "text" in request.modalities and request.forced != DO_AGAIN and (shared := self._for_side):
            self._for_side, self.requests[-1] = None, request
            return shared
        reply = await super().respond(request)
        self._lengths |= {part.text: part.seconds for part in reply.parts if isinstance(part, Say)}
        verdicts = [part for part in reply.parts if isinstance(part, Call) and part.name in VERDICT_TOOLS]
        self._for_side = Reply(*verdicts) if request.automatic else None
        if "text" in request.modalities:
            self._steps.extendleft(calls_beside_verdict(request, reply))
        elif verdicts:
            return Reply(*[part for part in reply.parts if part not in verdicts] or [Say("Lovely.")])
        return reply


def gpt_live_server(script, **options):
    """A reply that the side model began early, for a delegation, could use up a step."""
    return GPTLiveServer(script, **{"manner": Idle(), **options})


def gemini_server(script, **options):
    from tests.live.gemini_server import GeminiServer  # Google's SDK takes seconds to import

    return GeminiServer(script, **options)


SCRIPTED = {"gpt-live": (GPTLiveScript, gpt_live_server), "gemini": (GeminiScript, gemini_server)}
