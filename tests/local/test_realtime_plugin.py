"""LiveKit's own plugin against the local server, on both endpoints."""

import asyncio

import aiohttp
import pytest
from livekit import rtc
from livekit.agents import Agent, AgentSession, function_tool
from livekit.plugins.openai.realtime import RealtimeModel

from onevoice.local.minds.scripted import Script, Step
from onevoice.local.realtime import RATE, Call, RealtimeServer, Say, ToneEars, pitch_in, pitch_of, tone_for

pytestmark = pytest.mark.virtual_time


@pytest.fixture(params=["openai", "azure"])
async def model_at(request):
    async with aiohttp.ClientSession() as http:

        def model(server):
            if request.param == "openai":
                return RealtimeModel(base_url=server.url, api_key="key", http_session=http)
            return RealtimeModel.with_azure(
                azure_endpoint=server.azure_endpoint,
                azure_deployment="voice",
                api_key="key",
                http_session=http,
            )

        yield model


@function_tool
async def opening_hours(day: str) -> str:
    """When the shop is open."""
    return f"Nine to five on {day}"


async def test_a_stock_session_runs_a_tool_turn_and_replays_it_after_a_drop(model_at):
    script = Script(
        Call("opening_hours", {"day": "Monday"}),
        Step(Say("Nine to five."), expect=lambda request: request.outputs == ["Nine to five on Monday"]),
        Step(Say("Goodbye."), expect=lambda request: "Nine to five." in request.text),
    )
    async with (
        RealtimeServer(script, key="key") as server,
        AgentSession(llm=model_at(server), vad=None) as session,
    ):
        said = asyncio.Queue()
        session.on("conversation_item_added", lambda event: said.put_nowait(event.item))

        async def reply():
            while getattr(item := await said.get(), "role", None) != "assistant":
                pass
            return item.text_content

        await session.start(Agent(instructions="Keep shop.", tools=[opening_hours]))
        first = await server.connected()
        await first.until(lambda: first.session["tools"])
        await first.hear("When do you open on Monday?")
        assert await reply() == "Nine to five."
        first.drop()
        second = await server.connected()
        await second.until(lambda: any(item.get("role") == "assistant" for item in second.items))
        await second.hear("Thanks.")
        assert await reply() == "Goodbye."
    script.finish()
    assert first.errors == second.errors == []


async def test_a_tone_from_the_caller_is_heard_and_answered_at_the_pitch_of_the_reply(model_at):
    script = Script(
        Step(Say("Hello."), expect=lambda request: request.heard == "Hi"), ears=ToneEars(["No", "Hi"])
    )
    async with RealtimeServer(script) as server:
        session = model_at(server).session()
        generations = asyncio.Queue()
        session.on("generation_created", generations.put_nowait)
        pcm = tone_for(1) + bytes(2 * RATE)
        session.push_audio(rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2))
        message = await anext(aiter((await generations.get()).message_stream))
        audio = b"".join([bytes(frame.data) async for frame in message.audio_stream])
        await session.aclose()
    script.finish()
    assert pitch_in(audio) == pytest.approx(pitch_of("Hello."), abs=7)
