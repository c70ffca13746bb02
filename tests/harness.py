"""A call through LiveKit's real plugin and a socket, with a scripted model of any family and no room."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

import aiohttp
from livekit.agents import Agent
from livekit.plugins.openai import LLM
from livekit.plugins.openai.realtime import RealtimeModel

import onevoice
from onevoice.definition import Definition, load
from onevoice.local.audio_output import NullAudioOutput
from onevoice.local.minds.scripted import Script
from onevoice.local.pipeline import ChatServer, LocalTTS, Microphone, ScriptedSpeech
from onevoice.local.realtime import INSTANT, Call, RealtimeServer, Reply
from onevoice.router.rules import Rules
from tests.live import families as live
from tests.live.gpt_live_server import GPTLiveServer
from tests.live.server import LiveServer
from tests.pipeline_script import Obey, PipelineScript
from tests.providers import default_provider

obey = Obey


def verdict(word, also=""):
    return Call("record_answer", {"verdict": word, "also": also})


def no_drafts(request):
    """Gives the holding phrase, and lets each draft fail, so that a script shows the plain path."""
    return obey()(request) if request.tool_choice == "none" else Reply(status="failed")


def model_for(server, http, provider="openai", **options):
    if isinstance(server, LiveServer):
        return server.model(http, **options)
    if isinstance(server, ChatServer):
        return LLM(base_url=server.url, api_key="test", **options)
    if provider == "openai":
        return RealtimeModel(base_url=server.url, api_key="test", http_session=http, **options)
    return RealtimeModel.with_azure(
        azure_deployment="voice",
        azure_endpoint=server.azure_endpoint,
        api_key="test",
        http_session=http,
        **options,
    )


def pipeline_for(server, speech, **options):
    voice = LocalTTS(server.mind)
    return onevoice.Pipeline(
        llm=model_for(server, None, **options),
        stt=speech.stt,
        tts=voice,
        vad=speech.vad,
        turn_detection="vad",
    )


def written(folder, **files):
    """Writes an agent's folder. `agent_yaml` becomes `agent.yaml`."""
    folder.mkdir(exist_ok=True)
    for name, text in {"prompt_md": "You are a helpful agent.", **files}.items():
        (folder / ".".join(name.rsplit("_", 1))).write_text(text)
    return folder


class Line:
    def __init__(self, server, script, session, speed=1, speech=None):
        self.server, self.script, self.session, self.speech = server, script, session, speech
        self.entries, self.heard = [], []
        self.audio_output = session.output.audio = NullAudioOutput(speed)
        session.observe(self.entries.append)
        session.on("conversation_item_added", self._item)

    @property
    def conn(self):
        return self.server.connections[-1]

    @property
    def caller(self):
        """It has `hear`, `start_speech` and `end_speech`."""
        return self.speech or self.conn

    @property
    def responds_unasked(self):
        """Whether the model starts a response by itself, which a text model never does."""
        return not (self.speech or self.talks_on)

    @property
    def talks_on(self):
        """Whether the agent speaks on over a sound, until its words show that it is a turn."""
        return isinstance(self.server, GPTLiveServer)

    @property
    def reconnects_to_hand_off(self):
        return default_provider.get() == "gemini"

    @property
    def connections(self):
        """How many the call has made. A pipeline keeps none, so there each new start counts as one."""
        return 1 + self.script.restarts if self.speech else len(self.server.connections)

    @property
    def turn_requests(self):
        """Those since the caller first spoke."""
        return [request for request in self.requests if request.heard]

    @property
    def sent(self):
        """All that the model's server has received."""
        servers = [self.server] if isinstance(self.server, ChatServer) else []
        servers += [] if self.speech else self.server.connections
        return str([each.received for each in servers])

    @property
    def requests(self):
        return [request for request in self.script.requests if not request.out_of_band]

    @property
    def ran(self):
        return [entry["name"] for entry in self.of("tool_started")]

    @property
    def signals(self):
        return [(entry["name"], entry["payload"]) for entry in self.of("signal")]

    @property
    def repairs(self):
        return [entry["what"] for entry in self.of("repair")]

    @property
    def ended(self):
        return next((entry["reason"] for entry in self.of("ended")), None)

    def of(self, kind):
        return [entry.data for entry in self.entries if entry.kind == kind]

    async def until(self, holds, timeout=10):
        try:
            async with asyncio.timeout(timeout):
                while not holds():  # noqa: ASYNC110
                    await asyncio.sleep(0.005)
        except TimeoutError:
            raise AssertionError("\n".join(["it never happened:", *self._story()])) from None

    async def rest(self, timeout=10):
        """Waits until all that is owed has been heard."""
        await self.until(lambda: self.session.view.resting or self.ended, timeout)

    async def speak(self, text, *steps, **options):
        """The caller speaks, and the router has taken it as a turn."""
        turns = len(self.of("turn"))
        self.script.add(*steps)
        # What the router has sent must have arrived, as it would have while a person drew breath.
        await asyncio.sleep(0.02)
        await self.caller.hear(text, **options)
        await self.until(lambda: len(self.of("turn")) > turns)

    async def turn(self, text, *steps, **options):
        """One whole turn. Returns what the caller heard."""
        before = len(self.heard)
        await self.speak(text, *steps, **options)
        await self.rest()
        return self.heard[before:]

    def _story(self):
        return [f"{e.at - self.entries[0].at:6.2f} {e.kind} {dict(e.data)}" for e in self.entries[-40:]]

    def _item(self, event):
        if getattr(event.item, "role", None) == "assistant":
            self.heard.append(event.item.text_content)
            if self.speech:
                self.script.join_ending(self.heard)


@asynccontextmanager
async def call(
    rules=None,
    *opening,
    agent=None,
    tools=(),
    provider=None,
    profile=INSTANT,
    limits=None,
    out_of_band=no_drafts,
    model=None,
    earlier=None,
    errors=(),
    ears=None,
    speed=1,
    server=None,
    script=None,
    rest=True,
    **options,
):
    """`rules` is an agent's folder or name, or Rules. `opening` is the script up to the caller's first words.

    On leaving, the script must be used up, and the server must have refused nothing but `errors`.
    """
    if isinstance(rules, Rules):
        rules = Definition(rules=rules)
    elif not isinstance(rules, Definition):
        rules = load(rules, needs_prompt=agent is None and not tools) if rules else Definition()
    rules = replace(rules, rules=replace(rules.rules, limits=replace(rules.rules.limits, **(limits or {}))))
    if agent is None and not rules.personas:
        agent = Agent(instructions="You are a helpful agent.", tools=list(tools))
    provider = provider or default_provider.get()
    pipeline = provider == "pipeline"
    kinds = (PipelineScript, ChatServer) if pipeline else (Script, RealtimeServer)
    scripted, serve = live.SCRIPTED.get(provider, kinds)
    script = script or scripted(*opening, out_of_band=out_of_band, ears=ears)
    async with AsyncExitStack() as stack:
        server = serve(script, profile=profile, **(server or {}))
        await stack.enter_async_context(server)
        if speech := ScriptedSpeech(profile) if pipeline else None:
            stack.enter_context(script.watching_the_router())
            parts = pipeline_for(server, speech, **(model or {}))
            stack.push_async_callback(parts.llm.aclose)
            # A response that is begun early and then dropped would use up a step.
            turns = {"turn_detection": "vad", "preemptive_generation": {"enabled": False}}
            models = {
                "stt": parts.stt,
                "llm": parts.llm,
                "tts": parts.tts,
                "vad": parts.vad,
                "turn_handling": turns,
            }
        else:
            http = await stack.enter_async_context(aiohttp.ClientSession())
            models = {"llm": model_for(server, http, provider, **(model or {})), "vad": None}
        session = onevoice.AgentSession(rules=rules, aec_warmup_duration=None, **(models | options))
        line = Line(server, script, session, speed, speech)
        if pipeline:
            session.input.audio = Microphone()
        await session.start(agent, earlier=earlier)
        stack.push_async_callback(session.aclose)
        if not pipeline:
            conn = await server.connected()
        if isinstance(server, RealtimeServer):
            await conn.until(lambda: "How this call works" in conn.session["instructions"])
        if rest:
            await line.rest()
        yield line
        script.finish()
        # A response can end by itself while its cancellation is on the way.
        allowed = {"response_cancel_not_active", "response_cancel_not_found", *errors}
        keeps_all = isinstance(server, ChatServer)
        refusals = server.errors if keeps_all else [e for each in server.connections for e in each.errors]
        assert not [each["error"] for each in refusals if each["error"]["code"] not in allowed]
        assert "internal_error" not in (line.ended or "")
