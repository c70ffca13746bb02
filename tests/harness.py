"""A call through the real plugin and a socket, with a scripted model and no room."""

import asyncio
import json
import re
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

import aiohttp
from livekit.agents import Agent
from livekit.plugins.openai.realtime import RealtimeModel

import onevoice
from onevoice.definition import Definition, load
from onevoice.local.audio_output import NullAudioOutput
from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import INSTANT, Call, RealtimeServer, Reply, Say, text_of
from onevoice.router.rules import Rules

ENDPOINTS = ("openai", "azure")


def lines(request):
    """The words that the router has asked for since the agent last spoke."""
    spoke = max((at for at, item in enumerate(request.items) if item.get("role") == "assistant"), default=-1)
    text = "\n".join(text_of(item) for item in request.items[spoke + 1 :] if item.get("role") != "user")
    return [json.loads(quoted) for quoted in re.findall(r'^Say: (".*")$', text, re.MULTILINE)]


def obey(before="", **options):
    """A step that says `before`, and then what it has been told to. Failing both, the last result."""
    return lambda request: Say(
        " ".join(filter(None, [before, *lines(request)])) or request.outputs[-1], **options
    )


def verdict(word, also=""):
    return Call("record_answer", {"verdict": word, "also": also})


def aside(request):
    """Gives the holding phrase, and lets each draft fail, so that a script shows the plain path."""
    return obey()(request) if request.tool_choice == "none" else Reply(status="failed")


def model_for(server, http, endpoint="openai", **options):
    if endpoint == "openai":
        return RealtimeModel(base_url=server.url, api_key="test", http_session=http, **options)
    return RealtimeModel.with_azure(
        azure_deployment="voice",
        azure_endpoint=server.azure_endpoint,
        api_key="test",
        http_session=http,
        **options,
    )


def written(folder, **files):
    """Writes an agent's folder. `agent_yaml` becomes `agent.yaml`."""
    folder.mkdir(exist_ok=True)
    for name, text in {"prompt_md": "You are a helpful agent.", **files}.items():
        (folder / ".".join(name.rsplit("_", 1))).write_text(text)
    return folder


class Line:
    def __init__(self, server, script, session, speed=1):
        self.server, self.script, self.session = server, script, session
        self.entries, self.heard = [], []
        self.audio_output = session.output.audio = NullAudioOutput(speed)
        session.observe(self.entries.append)
        session.on("conversation_item_added", self._item)

    @property
    def conn(self):
        return self.server.connections[-1]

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
            raise AssertionError("\n".join(["it never happened:", *map(str, self.entries[-40:])])) from None

    async def rest(self, timeout=10):
        """Waits until all that is owed has been heard."""
        await self.until(lambda: self.session.view.resting or self.ended, timeout)

    async def speak(self, text, *steps, **options):
        """The caller speaks, and the router has taken it as a turn."""
        turns = len(self.of("turn"))
        self.script.add(*steps)
        # What the router has sent must have arrived, as it would have while a person drew breath.
        await asyncio.sleep(0.02)
        await self.conn.hear(text, **options)
        await self.until(lambda: len(self.of("turn")) > turns)

    async def turn(self, text, *steps, **options):
        """One whole turn. Returns what the caller heard."""
        before = len(self.heard)
        await self.speak(text, *steps, **options)
        await self.rest()
        return self.heard[before:]

    def _item(self, event):
        if getattr(event.item, "role", None) == "assistant":
            self.heard.append(event.item.text_content)


@asynccontextmanager
async def call(
    rules=None,
    *opening,
    agent=None,
    tools=(),
    endpoint="openai",
    profile=INSTANT,
    limits=None,
    out_of_band=aside,
    model=None,
    earlier=None,
    errors=(),
    ears=None,
    speed=1,
    server=None,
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
    script = Script(*opening, out_of_band=out_of_band, ears=ears)
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(RealtimeServer(script, profile=profile, **(server or {})))
        http = await stack.enter_async_context(aiohttp.ClientSession())
        llm = model_for(server, http, endpoint, **(model or {}))
        session = onevoice.AgentSession(llm=llm, rules=rules, vad=None, aec_warmup_duration=None, **options)
        line = Line(server, script, session, speed)
        await session.start(agent, earlier=earlier)
        stack.push_async_callback(session.aclose)
        conn = await server.connected()
        await conn.until(lambda: "How this call works" in conn.session["instructions"])
        await line.rest()
        yield line
        script.finish()
        # A response can end by itself while its cancellation is on the way.
        allowed = {"response_cancel_not_active", "response_cancel_not_found", *errors}
        refused = [
            e["error"] for c in server.connections for e in c.errors if e["error"]["code"] not in allowed
        ]
        assert not refused
        assert "internal_error" not in (line.ended or "")
