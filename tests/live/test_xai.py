"""xAI, and other servers of the Realtime protocol that cannot force a tool for one response."""

import asyncio
import json
from contextlib import asynccontextmanager
from importlib.util import find_spec

import aiohttp
import pytest
from livekit import rtc
from livekit.plugins import openai

import onevoice
from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import RATE, Call, Reply, Say, SpeltEars, spelt
from tests.harness import Line, call, obey, verdict
from tests.installed import lacking
from tests.live.xai_server import XAIServer

pytestmark = pytest.mark.virtual_time
with_plugin = pytest.mark.usefixtures("plugin")
BOOKING = Call("book", {"patient": "Ana", "slot_id": "tuesday-9am"})


@pytest.fixture
def plugin():
    if not find_spec("livekit.plugins.xai"):
        lacking("xAI's plugin")


@asynccontextmanager
async def clinic(*verdicts, ears=None):
    """As an adopter makes the model, so the side model is found from its address and key."""
    from livekit.plugins import xai

    script, judge = Script(obey(), ears=ears), Script(*verdicts)
    async with XAIServer(script, judge) as server, aiohttp.ClientSession() as http:
        model = xai.realtime.RealtimeModel(base_url=server.url, api_key="test", http_session=http)
        async with onevoice.AgentSession(rules="clinic", llm=model, vad=None) as session:
            line = Line(server, script, session)
            await session.start()
            await line.until(lambda: line.heard)
            yield line
        assert all(each["error"]["code"].startswith("response_cancel_") for each in line.conn.errors)
        script.finish()
        judge.finish()


def on_the_wire(line, change):
    """`change` gives the event to send in place of each of the server's, or None."""
    wire = line.conn._wire
    send = wire.send
    wire.send = lambda event: (changed := change(event)) and send(changed)


@with_plugin
async def test_the_verdict_comes_from_the_side_model():
    async with clinic(verdict("yes")) as line:
        await line.turn("Tuesday, for Ana", Call("find_slots"), BOOKING, obey())
        assert await line.turn("Yes please", Say("Lovely."), Say("Booked.")) == ["Booked."]
        assert line.ran == ["find_slots", "book"]
        assert [body["model"] for body in line.server.text.received] == ["grok-4-1-fast-non-reasoning"]
        assert {request.tool_choice for request in line.script.requests} <= {"auto", "none"}
        said = [message.text_content for message in line.session.history.messages() if message.role == "user"]
        assert said == ["Tuesday, for Ana", "Yes please"]


@with_plugin
async def test_no_reply_is_started_early_and_the_audio_stays_in_the_conversation():
    async with clinic(ears=SpeltEars()) as line:
        line.script.add(Say("Good morning."))
        pcm, piece = bytes(2 * RATE) + spelt("Hello", 0.3) + bytes(4 * RATE), RATE // 5
        for at in range(0, len(pcm) - piece, piece):
            frame = rtc.AudioFrame(pcm[at : at + piece], RATE, 1, piece // 2)
            line.session.current_agent.realtime_llm_session.push_audio(frame)
            await asyncio.sleep(frame.duration)
        await line.rest()
        assert line.heard[-1] == "Good morning." and line.script.requests[-1].automatic
        assert not line.server.transcriptions
        assert "conversation.item.delete" not in line.sent


@with_plugin
async def test_a_noisy_line_stops_its_own_responses_and_words_are_still_answered():
    async with clinic() as line:
        for _ in range(8):
            if line.conn.session["audio"]["input"]["turn_detection"]["create_response"]:
                line.script.add(Reply(hang=True))
            await line.caller.hear("", speaking=1)
            await asyncio.sleep(0.6)
        assert await line.turn("Are you open?", Say("We are."), speaking=1) == ["We are."]
        assert not line.script.requests[-1].automatic and not line.repairs


@with_plugin
async def test_a_response_that_the_server_drops_with_no_end_does_not_hold_up_the_next():
    async with clinic() as line:
        on_the_wire(line, lambda event: event.get("response", {}).get("status") != "cancelled" and event)
        await line.speak("I need", Reply(hang=True))
        heard = await line.turn("a doctor", Call("find_slots"), Say("We have Tuesday."))
        assert heard == ["We have Tuesday."] and not line.repairs


@with_plugin
async def test_a_yes_that_goes_on_in_the_same_item_is_judged_by_all_of_its_words():
    async with clinic(verdict("yes"), verdict("yes")) as line:
        await line.turn("Tuesday, for Ana", Call("find_slots"), BOOKING, obey())
        items = []

        def one_item(event):
            if event["type"] == "input_audio_buffer.speech_started":
                items.append(event["item_id"])
            return json.loads(json.dumps(event).replace(items[-1], items[0])) if items else event

        on_the_wire(line, one_item)
        await line.speak("Yes", Say("Lovely."))
        await asyncio.sleep(0.1)
        await line.turn("Yes, but not on Tuesday", Say("Lovely."), obey(), transcript_delay=1.5)
        assert "book" not in line.ran


class Unforced(openai.realtime.RealtimeModel):
    """The plugin of some other server, which has no text model that Onevoice knows of."""

    def __init__(self, **options):
        super().__init__(**options)
        self.capabilities.per_response_tool_choice = False


async def test_with_no_side_model_every_agent_still_starts_and_the_session_has_the_tool_choice(monkeypatch):
    monkeypatch.setattr("tests.harness.RealtimeModel", Unforced)
    async with call("weather", obey()) as line:
        heard = await line.turn("London?", Call("get_weather", {"city": "London"}), Say("Light rain."))
        assert heard == ["Light rain."]
        assert [request.tool_choice for request in line.turn_requests] == ["required", "auto"]
        assert not any("tool_choice" in event.get("response", ()) for event in line.conn.received)
        assert line.conn.session["tool_choice"] == "required"
    async with call("quiz", obey()) as line:
        graded = Call("grade_answer", {"verdict": "correct", "answer": "Mercury"})
        assert (await line.turn("Mercury", graded, obey()))[0].startswith("That's right.")
