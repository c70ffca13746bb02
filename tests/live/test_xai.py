"""xAI, and other servers of the Realtime protocol that cannot force a tool for one response."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp
import pytest
from livekit.plugins import openai

import onevoice
from onevoice.local.minds.scripted import Script
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import Call, RealtimeServer, Reply, Say
from tests.harness import Line, call, obey, verdict

pytestmark = pytest.mark.virtual_time
BOOKING = Call("book", {"patient": "Ana", "slot_id": "tuesday-9am"})


class Unforced(openai.realtime.RealtimeModel):
    """It declares what xAI's plugin does, which cannot be installed beside this release of LiveKit."""

    def __init__(self, **options):
        super().__init__(**options)
        self.capabilities.per_response_tool_choice = False


@asynccontextmanager
async def clinic(*verdicts):
    async with (
        RealtimeServer(script := Script(obey())) as server,
        ChatServer(judge := Script(*verdicts)) as text,
        aiohttp.ClientSession() as http,
        openai.LLM(base_url=text.url, api_key="test") as side,
    ):
        model = onevoice.WithSideModel(Unforced(base_url=server.url, api_key="test", http_session=http), side)
        async with onevoice.AgentSession(rules="clinic", llm=model, vad=None) as session:
            line = Line(server, script, session)
            await session.start()
            await line.until(lambda: line.heard)
            yield line
        script.finish()
        judge.finish()


def on_the_wire(line, change):
    """`change` gives the event to send in place of each of the server's, or None."""
    wire = line.conn._wire
    send = wire.send
    wire.send = lambda event: (changed := change(event)) and send(changed)


async def test_the_verdict_comes_from_the_side_model():
    async with clinic(verdict("yes")) as line:
        await line.turn("Tuesday, for Ana", Call("find_slots"), BOOKING, obey())
        assert await line.turn("Yes please", Say("Lovely."), Say("Booked.")) == ["Booked."]
        assert line.ran == ["find_slots", "book"] and not line.conn.errors
        assert {request.tool_choice for request in line.script.requests} <= {"auto", "none"}
        assert not any(request.out_of_band for request in line.script.requests)
        said = [message.text_content for message in line.session.history.messages() if message.role == "user"]
        assert said == ["Tuesday, for Ana", "Yes please"]


async def test_a_response_that_the_server_drops_with_no_end_does_not_hold_up_the_next():
    async with clinic() as line:
        on_the_wire(line, lambda event: event.get("response", {}).get("status") != "cancelled" and event)
        await line.speak("I need", Reply(hang=True))
        assert await line.turn("a doctor", Call("find_slots"), Say("We have Tuesday.")) == [
            "We have Tuesday."
        ]
        assert not line.repairs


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


async def test_with_no_side_model_every_agent_still_starts(monkeypatch):
    monkeypatch.setattr("tests.harness.RealtimeModel", Unforced)
    async with call("weather", obey()) as line:
        heard = await line.turn("London?", Call("get_weather", {"city": "London"}), Say("Light rain."))
        assert heard == ["Light rain."] and line.turn_requests[0].tool_choice == "required"
    async with call("quiz", obey()) as line:
        graded = Call("grade_answer", {"verdict": "correct", "answer": "Mercury"})
        assert (await line.turn("Mercury", graded, obey()))[0].startswith("That's right.")
