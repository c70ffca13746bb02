"""`onevoice start` against a real LiveKit server, with a scripted model."""

import asyncio
import json
import signal
import socket
from contextlib import asynccontextmanager

import aiohttp
import pytest
from livekit import api, rtc
from livekit.protocol.agent_pb import agent_session as host

from onevoice.local.caller import Caller, CallFailed
from onevoice.local.minds.scripted import Rule, Script, Step
from onevoice.local.realtime import Call, RealtimeServer, Say, ToneEars, pitch_in, pitch_of, tone_for
from onevoice.local.server import new_room
from onevoice.worker.rooms import server_api
from tests.journal.jobs import eventually
from tests.stack.programs import onevoice, python, settings_for

HOST_TOPIC = "lk.agent.session"
AGENT_FILE = """
prompt: prompt.md
greeting: Hello.
code: tools.py
signals:
  lookedUp: {after: balance, payload: {account: "{{ account }}"}}
"""
TOOLS = '''
from livekit.agents import function_tool

@function_tool
async def balance(pin: str) -> str:
    """The caller's balance."""
    return "PLANTED-RESULT"
'''
SLOW_RECORD = """
import os, time

def load(call):
    open("loading", "w").close()
    while os.path.exists("loading"):
        time.sleep(0.02)
    return {}
"""
# An ordinary LiveKit worker, but for where AgentSession comes from.
OWN_WORKER = '''
import asyncio, sys
from livekit.agents import Agent, AgentServer, JobContext, JobExecutorType, function_tool
from livekit.plugins import openai
from {module} import AgentSession

class Teller(Agent):
    def __init__(self):
        super().__init__(instructions="PLANTED-PROMPT")

    async def on_enter(self):
        self.session.generate_reply(instructions="Greet the caller.")

    @function_tool
    async def balance(self, pin: str) -> str:
        """The caller's balance."""
        return "PLANTED-RESULT"

server = AgentServer(
    job_executor_type=JobExecutorType.THREAD, host="127.0.0.1", port=0, load_fnc=lambda: 0
)
server.on("worker_registered", lambda *_: print("registered", file=sys.stderr, flush=True))

@server.rtc_session(agent_name=sys.argv[1])
async def entrypoint(ctx: JobContext):
    session = AgentSession(llm=openai.realtime.RealtimeModel(), vad=None)
    await session.start(agent=Teller(), room=ctx.room)

asyncio.run(server.run())
'''


@pytest.fixture
def bank(tmp_path):
    """Its name is its own, so that no other test's worker takes its calls."""
    folder = tmp_path / new_room()
    folder.mkdir()
    for name, text in {"agent.yaml": AGENT_FILE, "tools.py": TOOLS, "prompt.md": "PLANTED-PROMPT"}.items():
        (folder / name).write_text(text)
    return folder


@asynccontextmanager
async def worker(livekit, bank, mind, **settings):
    async with (
        RealtimeServer(mind, key="key") as model,
        onevoice("start", bank, cwd=bank, **settings_for(livekit, model) | settings) as program,
    ):
        await program.logged("registered")
        yield program


def balance_call(*more):
    return Script(
        Say("Hello.", seconds=0.3),
        Step(
            Call("balance", {"pin": "PLANTED-PIN"}), expect=lambda request: request.heard == "PLANTED-WORDS"
        ),
        Step(Say("You are rich.", seconds=0.6), expect=lambda request: "PLANTED-RESULT" in request.text),
        *more,
        ears=ToneEars(["PLANTED-WORDS"]),
    )


async def ask_for_balance(caller):
    await caller.answered()
    await caller.reply(quiet=0.2)
    await caller.type("PLANTED-WORDS")
    await caller.reply(quiet=0.2)


class Bystander:
    """Asks LiveKit's session host for all that it has, as a debugging page would."""

    def __init__(self, participant):
        self.room, self.received, self._reading = participant.room, b"", []
        self.room.register_byte_stream_handler(HOST_TOPIC, self._read)
        self.room.on("data_received", lambda packet: self._keep(packet.data))
        self.room.on("transcription_received", lambda segments, *_: self._keep(repr(segments).encode()))

    async def ask(self, *, answered=False):
        """If it will not be `answered`, there is nothing to wait for but time."""
        questions = ("get_agent_info", "get_chat_history")
        for question in questions:
            request = host.SessionRequest(request_id=question, **{question: {}})
            writer = await self.room.local_participant.stream_bytes("request", topic=HOST_TOPIC)
            await writer.write(host.AgentSessionMessage(request=request).SerializeToString())
            await writer.aclose()
        await asyncio.sleep(1)
        if answered:
            await eventually(lambda: all(question.encode() in self.received for question in questions))
            await asyncio.gather(*self._reading)
        return (
            self.received
            + repr([(p.attributes, p.metadata) for p in self.room.remote_participants.values()]).encode()
        )

    def _keep(self, data):
        self.received += data

    def _read(self, reader, _):
        async def read():
            async for chunk in reader:
                self._keep(chunk)

        self._reading.append(asyncio.create_task(read()))


async def test_a_worker_takes_a_call_past_an_observer_and_gives_nothing_away(livekit, bank):
    script = balance_call(Call("end_call"), Say("Goodbye.", seconds=0.3))
    async with (
        worker(livekit, bank, script, ONEVOICE_LOG_LEVEL="debug") as program,
        Caller(
            livekit,
            bank.name,
            identity="observer",
            metadata={"account": "7"},
            microphone=False,
            methods=["lookedUp"],
        ) as observer,
    ):
        bystander = Bystander(observer)
        await program.logged("waiting for the caller")
        async with Caller(livekit, room=observer.room.name, methods=["lookedUp"]) as caller:
            await caller.answered()
            await caller.reply(quiet=0.2)
            await observer.type("I am not the caller.")
            await asyncio.sleep(3)  # LiveKit mutes the caller at first, while echo cancellation settles
            asked = await caller.speak(tone_for(0))
            await caller.reply(quiet=0.2)
            assert pitch_in(caller.heard(asked)) == pytest.approx(pitch_of("You are rich."), abs=8)
            assert b"PLANTED" not in await bystander.ask()

            await caller.type("Bye.")
            await caller.until(lambda: caller.hung_up)
        await program.logged("call ended")

    script.finish()
    assert caller.replies == ["Hello.", "You are rich.", "Goodbye."]
    assert "PLANTED-WORDS" in [line.text for line in caller.transcript]
    assert observer.transcript == []
    assert ([json.loads(rpc.payload)["account"] for rpc in caller.rpcs], observer.rpcs) == (["7"], [])
    assert "PLANTED" not in program.log


async def test_what_is_typed_while_the_record_loads_is_answered(livekit, bank):
    (bank / "agent.yaml").write_text("prompt: prompt.md\ncode: tools.py\nrecord: load")
    (bank / "tools.py").write_text(SLOW_RECORD)
    mind = Rule(lambda request: Say(f"You said {request.heard or 'nothing'}", seconds=0.3))
    async with worker(livekit, bank, mind), Caller(livekit, bank.name) as caller:
        while not (bank / "loading").exists():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        await caller.type("too early")
        await asyncio.sleep(0.5)
        (bank / "loading").unlink()
        await caller.until(lambda: "You said too early" in caller.replies, timeout=10)


async def test_b47_the_caller_is_put_out_before_the_agent_leaves_and_then_the_room_goes(livekit, bank):
    """In any other order, LiveKit's client keeps the room's memory."""
    script = Script(Say("Hello.", seconds=0.3), Call("end_call"), Say("Goodbye.", seconds=0.3))
    async with worker(livekit, bank, script), Caller(livekit, bank.name) as caller:
        seen = []
        caller.room.on("participant_disconnected", lambda _: seen.append("the agent left"))
        caller.room.on("disconnected", seen.append)
        await caller.until(lambda: caller.replies)
        await caller.type("Bye.")
        await caller.until(lambda: caller.hung_up)
        assert seen[0] == rtc.DisconnectReason.PARTICIPANT_REMOVED
        async with server_api(livekit) as server, asyncio.timeout(10):
            while (await server.room.list_rooms(api.ListRoomsRequest(names=[caller.room.name]))).rooms:  # noqa: ASYNC110
                await asyncio.sleep(0.05)


@pytest.mark.parametrize(("module", "exposed"), [("livekit.agents", True), ("onevoice", False)])
async def test_an_ordinary_worker_runs_with_one_import_changed_and_stops_exposing_its_prompt(
    livekit, tmp_path, module, exposed
):
    (tmp_path / "worker.py").write_text(OWN_WORKER.format(module=module))
    script, name, preload = balance_call(), new_room(), {"LIVEKIT_AGENTS_PRELOAD_LOCAL_INFERENCE": "0"}
    async with (
        RealtimeServer(script, key="key") as model,
        python("worker.py", name, cwd=tmp_path, **settings_for(livekit, model), **preload) as program,
    ):
        await program.logged("registered")
        async with Caller(livekit, name) as caller:
            await ask_for_balance(caller)
            async with Caller(livekit, room=caller.room.name, identity="other") as other:
                seen = await Bystander(other).ask(answered=exposed)

    script.finish()
    assert caller.replies == ["Hello.", "You are rich."]
    assert (b"PLANTED-PROMPT" in seen, b"PLANTED-RESULT" in seen) == (exposed, exposed)


async def test_a_full_or_draining_worker_takes_no_more_calls_and_finishes_its_own(livekit, bank):
    async def nobody_answers(*, queued=False):
        async with Caller(livekit, bank.name) as late:
            with pytest.raises(CallFailed, match="no agent answered"):
                await late.answered(timeout=1)
            if queued:
                await late.until(lambda: "busy" in " ".join(late.replies))

    mind = Rule(lambda request: Say(f"You said {request.heard or 'nothing'}", seconds=0.3))
    async with worker(livekit, bank, mind, ONEVOICE_MAX_CALLS="2") as program:
        async with Caller(livekit, bank.name) as staying:
            async with Caller(livekit, bank.name) as leaving:
                await asyncio.gather(staying.answered(), leaving.answered())
                await nobody_answers(queued=True)
                await program.logged("left_queue")
                await program.logged("ONEVOICE_MAX_CALLS is reached")
            await program.logged("call ended")

            program.process.send_signal(signal.SIGTERM)
            await program.logged("draining")
            await nobody_answers()
            await staying.type("still here")
            await staying.until(lambda: "You said still here" in staying.replies)
        assert await program.finished() == (0, "")
    assert program.log.count("call answered") == 2


async def test_the_health_check_is_on_loopback_and_a_second_signal_ends_the_calls(livekit, bank):
    async with (
        worker(livekit, bank, Rule(lambda _: Say("Hello.", seconds=0.3))) as program,
        Caller(livekit, bank.name) as caller,
        aiohttp.ClientSession() as http,
    ):
        await caller.answered()
        assert {address.ip for address in program.listening()} == {"127.0.0.1"}
        registered = next(line for line in program.log.splitlines() if "health_port" in line)
        ready = f"http://127.0.0.1:{json.loads(registered)['health_port']}/ready"
        async with http.get(ready) as health:
            assert health.status == 200

        program.process.send_signal(signal.SIGTERM)
        await program.logged("draining")
        async with http.get(ready) as health:
            assert (health.status, await health.text()) == (503, "draining")
        program.process.send_signal(signal.SIGINT)
        await caller.until(lambda: caller.hung_up)
        assert await program.finished() == (0, "")


@pytest.mark.parametrize("named", ["LIVEKIT_API_SECRET", "LIVEKIT_URL", "ONEVOICE_PORT"])
async def test_a_wrong_setting_stops_the_worker_with_one_line(livekit, bank, named):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        if named == "ONEVOICE_PORT":
            taken.listen()
        wrong = {
            "LIVEKIT_API_SECRET": "PLANTED",
            "LIVEKIT_URL": f"ws://127.0.0.1:{port}",
            "ONEVOICE_PORT": str(port),
        }
        async with (
            RealtimeServer(Script(), key="key") as model,
            onevoice(
                "start", bank, cwd=bank, **settings_for(livekit, model) | {named: wrong[named]}
            ) as program,
        ):
            assert await program.finished() == (1, "")
    (line,) = program.log.splitlines()
    assert named in line and "PLANTED" not in line
