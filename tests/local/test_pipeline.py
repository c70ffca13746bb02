"""The chat server and the speech plugins, with LiveKit's own plugins and its stock session."""

import asyncio

import aiohttp
import pytest
from livekit import rtc
from livekit.agents import Agent, AgentSession, function_tool
from livekit.plugins import openai
from openai.types.chat import ChatCompletionChunk

from onevoice.local.audio_output import NullAudioOutput
from onevoice.local.minds.scripted import Script, Step
from onevoice.local.pipeline import ChatServer, LocalSTT, LocalTTS, LocalVAD, Microphone, ScriptedSpeech
from onevoice.local.realtime import RATE, Call, Reply, Say, SpeltEars, SpeltVoice, spelt

HELLO = {"role": "user", "content": "Hello"}
LOOK = {"id": "a", "type": "function", "function": {"name": "look", "arguments": "{}"}}
CALLED, ANSWERED = (
    {"role": "assistant", "tool_calls": [LOOK]},
    {"role": "tool", "tool_call_id": "a", "content": "1"},
)
TOOLS = [{"type": "function", "function": {"name": "look"}}]


async def post(script, **body):
    async with ChatServer(script) as server, aiohttp.ClientSession() as http:
        body = {"model": "any", "stream": True, "messages": [HELLO]} | body
        async with http.post(f"{server.url}/chat/completions", json=body) as response:
            return response.status, await response.text()


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"messages": [HELLO, ANSWERED]}, "orphan_tool_message"),
        ({"messages": [CALLED, ANSWERED, ANSWERED]}, "orphan_tool_message"),
        ({"messages": [HELLO, CALLED]}, "unanswered_tool_call"),
        ({"messages": [CALLED, HELLO, ANSWERED]}, "unanswered_tool_call"),
        ({"messages": [{"role": "assistant"}]}, "invalid_value"),
        ({"messages": []}, "empty_array"),
        ({"tool_choice": "required"}, "invalid_value"),
        (
            {"tools": TOOLS, "tool_choice": {"type": "function", "function": {"name": "book"}}},
            "invalid_value",
        ),
        ({"modalities": ["audio"]}, "unknown_parameter"),
    ],
)
async def test_a_malformed_request_is_refused_before_the_mind_sees_it(body, code):
    status, text = await post(script := Script(), **body)
    assert (status, script.requests) == (400, [])
    assert f'"code": "{code}"' in text


@pytest.mark.parametrize(
    ("reply", "finish"),
    [
        (Reply(Say("One moment."), Call("look")), "tool_calls"),
        (Reply(), "stop"),
        (Call("look", '{"a', cut=True), "length"),
        (Reply(Say("Your"), status="incomplete", reason="content_filter"), "content_filter"),
    ],
)
async def test_each_chunk_has_openais_type_and_the_last_two_give_the_reason_and_the_usage(reply, finish):
    _, text = await post(Script(reply), stream_options={"include_usage": True})
    *events, done = [event.removeprefix("data: ") for event in text.strip().split("\n\n")]
    *_, last, usage = map(ChatCompletionChunk.model_validate_json, events)
    assert (last.choices[0].finish_reason, usage.usage.prompt_tokens, done) == (finish, 4, "[DONE]")


@pytest.mark.parametrize(("error", "status"), [(None, 500), ("insufficient_quota", 429)])
async def test_a_failed_reply_is_an_http_error(error, status):
    assert (await post(Script(Reply(status="failed", error=error))))[0] == status


@function_tool
async def opening_hours(day: str) -> str:
    """When the shop is open."""
    return f"Nine to five on {day}"


@pytest.mark.parametrize("speech", ["over HTTP", "in process", "scripted"])
async def test_a_stock_pipeline_hears_a_question_runs_a_tool_and_speaks(speech):
    question, ears, caller = "When do you open on Monday?", SpeltEars(), ScriptedSpeech()
    script = Script(
        Step(Call("opening_hours", {"day": "Monday"}), expect=lambda request: request.heard == question),
        Step(Say("Nine to five."), expect=lambda request: request.outputs == ["Nine to five on Monday"]),
        ears=ears,
    )
    async with ChatServer(script, key="key") as server:
        at = {"base_url": server.url, "api_key": "key"}
        voice = LocalTTS(SpeltVoice(0.02))
        plugins = {
            "over HTTP": lambda: {"stt": openai.STT(**at), "tts": openai.TTS(**at), "vad": LocalVAD(ears)},
            "in process": lambda: {"stt": LocalSTT(ears), "tts": voice, "vad": LocalVAD(ears)},
            "scripted": lambda: {"stt": caller.stt, "tts": voice, "vad": caller.vad},
        }[speech]()
        turns = {"turn_detection": "vad", "preemptive_generation": {"enabled": False}}
        async with AgentSession(llm=openai.LLM(**at), turn_handling=turns, **plugins) as session:
            session.input.audio = microphone = Microphone()
            session.output.audio = output = NullAudioOutput()
            said = asyncio.Queue()
            session.on("conversation_item_added", lambda event: said.put_nowait(event.item))
            await session.start(Agent(instructions="Keep shop.", tools=[opening_hours]))
            await asyncio.sleep(0.05)
            pcm = spelt(question, 0.1) + bytes(2 * RATE)
            microphone.frames.put_nowait(rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2))
            await caller.hear(question)
            async with asyncio.timeout(20):
                while getattr(item := await said.get(), "role", None) != "assistant":
                    pass
    script.finish()
    assert (item.text_content, len(output.starts), server.errors) == ("Nine to five.", 1, [])
    assert script.requests[0].instructions == "Keep shop."
