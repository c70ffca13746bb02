"""A model of either family that says what it is told to, at the pace of real speech, and has no steps."""

import contextlib

from onevoice.local.minds.scripted import with_out_of_band
from onevoice.local.realtime import Call, Reply, Say, pitch_of
from onevoice.local.realtime.tones import tone
from onevoice.prompts import phrase
from tests.pipeline_script import lines, since_the_agent_spoke

PACE = 15  # characters a second


def said(text):
    return Say(text, seconds=len(text) / PACE)


class Obliging:
    """`answers` has the reply to each turn by its words: a text, a Call or a Reply. It agrees to anything."""

    ears, restarts = None, 0

    def __init__(self, answers):
        self.answers, self.requests = answers, []

    async def respond(self, request):
        self.requests.append(request := with_out_of_band(request))
        if request.forced == "record_answer":
            return Reply(Call("record_answer", {"verdict": "no" if "No" in request.heard else "yes"}))
        if phrase("draft", notes=[]) in request.text:
            return Reply(status="failed")
        if told := " ".join(dict.fromkeys(lines(request))):
            first = phrase("say_and_answer", words="").splitlines()[0] in since_the_agent_spoke(request)
            return Reply(said(f"{told} {self.answers[request.heard]}" if first else told))
        answer = self.answers.get(request.heard, "I did not expect that.")
        if request.outputs:
            answer = "All right." if "Note:" in request.outputs[-1] else request.outputs[-1]
        return (
            answer
            if isinstance(answer, Reply)
            else Reply(said(answer) if isinstance(answer, str) else answer)
        )

    async def speak(self, sentence):
        yield sentence, tone(pitch_of(sentence), len(sentence) / PACE)

    # What the harness asks of a script

    def watching_the_router(self):
        return contextlib.nullcontext()

    def add(self):
        pass

    def join_ending(self, heard):
        pass

    def finish(self):
        pass
