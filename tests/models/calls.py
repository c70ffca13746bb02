"""A call with a microphone that never stops, so that either family of models can hear the same caller."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
from livekit import rtc
from livekit.agents import Agent, APIConnectOptions
from livekit.agents.voice import io
from livekit.plugins import openai

import onevoice
from onevoice.local.audio_output import NullAudioOutput
from onevoice.local.minds.scripted import Script
from onevoice.local.pipeline import ChatServer, LocalSTT, LocalTTS, LocalVAD
from onevoice.local.realtime import RATE, RealtimeServer, SpeltEars, spelt

FRAME = RATE // 20 * 2  # bytes
NO_GUESSES = {"turn_detection": "vad", "preemptive_generation": {"enabled": False}}


class Microphone(io.AudioInput):
    def __init__(self):
        super().__init__(label="Microphone")
        self.waiting = bytearray()

    async def __anext__(self):
        await asyncio.sleep(0.05)
        pcm, self.waiting = self.waiting[:FRAME], self.waiting[FRAME:]
        return rtc.AudioFrame(bytes(pcm).ljust(FRAME, b"\0"), RATE, 1, FRAME // 2)


class Voice:
    """Keeps what it is given, and takes a fifteenth of a second over each character."""

    def __init__(self):
        self.said, self.broken = [], False

    async def speak(self, text):
        if self.broken:
            raise ConnectionResetError
        self.said.append(text.strip())
        yield text, bytes(len(text) * RATE // 15 * 2)


class Services:
    def __init__(self, stack):
        self._stack = stack

    async def pipeline(self, *steps, **parts):
        script, voice = Script(*steps), Voice()
        server = await self._stack.enter_async_context(ChatServer(script))
        llm = openai.LLM(base_url=server.url, api_key="test")
        self._stack.push_async_callback(llm.aclose)
        speech = {"stt": LocalSTT(SpeltEars()), "tts": LocalTTS(voice), "vad": LocalVAD(SpeltEars())}
        model = onevoice.Pipeline(llm=llm, **(speech | {"turn_detection": "vad"} | parts))
        model.script, model.server, model.voice = script, server, voice
        return model

    async def realtime(self, *steps, kind=openai.realtime.RealtimeModel, **options):
        script = Script(*steps, ears=SpeltEars())
        server = await self._stack.enter_async_context(RealtimeServer(script))
        http = await self._stack.enter_async_context(aiohttp.ClientSession())
        once = APIConnectOptions(max_retry=0)
        model = kind(base_url=server.url, api_key="test", http_session=http, conn_options=once, **options)
        model.script, model.server = script, server
        return model

    async def call(self, agent=None, *, audio=True, earlier=None, **options):
        session = onevoice.AgentSession(**{"aec_warmup_duration": None, **options})
        call = Conversation(session, audio=audio)
        if agent is None and not session.definition.personas:
            agent = Agent(instructions="Help.")
        await session.start(agent, earlier=earlier)
        self._stack.push_async_callback(session.aclose)
        return call


class Conversation:
    def __init__(self, session, *, audio):
        self.session, self.heard, self.entries = session, [], []
        if audio:
            self.microphone = session.input.audio = Microphone()
            self.output = session.output.audio = NullAudioOutput()
        session.observe(self.entries.append)
        session.on("conversation_item_added", self._item)

    def of(self, kind):
        return [entry.data for entry in self.entries if entry.kind == kind]

    @property
    def repairs(self):
        return [entry["what"] for entry in self.of("repair")]

    async def until(self, holds):
        try:
            async with asyncio.timeout(40):
                while not holds():  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
        except TimeoutError:
            raise AssertionError("\n".join(["it never happened:", *map(str, self.entries[-30:])])) from None

    def speak(self, text):
        self.microphone.waiting += spelt(text, 0.8)

    async def rest(self):
        await self.until(lambda: self.session.view.resting and self.session.agent_state == "listening")

    async def turn(self, text):
        """Returns what the caller heard in reply."""
        await self.rest()
        turns, before = len(self.of("turn")), len(self.heard)
        self.speak(text)
        await self.until(lambda: len(self.of("turn")) > turns)
        await self.rest()
        return self.heard[before:]

    def _item(self, event):
        if getattr(event.item, "role", None) == "assistant" and event.item.text_content:
            self.heard.append(event.item.text_content)


@asynccontextmanager
async def services():
    async with AsyncExitStack() as stack:
        yield Services(stack)
