"""An `http:` tool, an MCP server and an `rpc:` tool, in one turn, in a real room."""

import json
import sys
from contextlib import AsyncExitStack

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer
from livekit.agents.voice.room_io import RoomOptions

import onevoice
from onevoice.local.caller import Caller
from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import Call, RealtimeServer, Reply, Say
from onevoice.local.server import new_room
from tests.harness import model_for, written

AGENT = """\
prompt: prompt.md
facts:
  verified: {tool: verify, field: ok}
mcp:
  parts: {command: [PYTHON, parts.py], tools: [reserve]}
tools:
  verify:
    http: {description: Check the PIN, parameters: {pin: The PIN}, url: URL, body: {pin: "{{ args.pin }}"}}
  reserve: {needs: verified}
  basket:
    needs: verified
    reads_only: true
    rpc: {description: Read the basket on the page}
"""
PARTS = """\
from mcp.server.mcpserver import MCPServer

server = MCPServer("parts")

@server.tool()
def reserve(part: str) -> str:
    with open("reached.log", "a") as log:
        print("mcp", file=log)
    return f"Reserved a {part}."

server.run()
"""


def backwards(pin):
    return Reply(Call("basket"), Call("reserve", {"part": "clutch"}), Call("verify", {"pin": pin}))


async def test_all_three_kinds_are_gated_and_ordered_in_one_turn_with_one_reply(livekit, tmp_path):
    log = tmp_path / "reached.log"

    def reached(kind):
        with log.open("a") as file:
            print(kind, file=file)

    async def verify(request):
        reached("http")
        return web.json_response({"ok": (await request.json())["pin"] == "4821"})

    def basket(invocation):
        reached("rpc")
        return json.dumps({"total": 240})

    def answer(request):
        outputs = "\n".join(request.outputs)
        assert all(result in outputs for result in ("verified", "Reserved a clutch.", '"total": 240'))
        return Say("A clutch, for 240.", seconds=0.3)

    app, room = web.Application(), new_room()
    app.router.add_post("/verify", verify)
    script = Script(
        backwards("0000"),
        Say("That PIN is wrong.", seconds=0.3),
        backwards("4821"),
        answer,
        out_of_band=lambda _: Reply(status="failed"),
    )
    async with AsyncExitStack() as stack:
        api = await stack.enter_async_context(TestServer(app, host="127.0.0.1"))
        server = await stack.enter_async_context(RealtimeServer(script))
        http = await stack.enter_async_context(aiohttp.ClientSession())
        agent = await stack.enter_async_context(
            Caller(livekit, room=room, identity="agent", kind="agent", microphone=False)
        )
        page = await stack.enter_async_context(Caller(livekit, room=room))
        page.room.local_participant.register_rpc_method("basket", basket)
        rules = AGENT.replace("PYTHON", json.dumps(sys.executable)).replace(
            "URL", str(api.make_url("/verify"))
        )
        folder = written(tmp_path, agent_yaml=rules, parts_py=PARTS)
        session = onevoice.AgentSession(llm=model_for(server, http), rules=folder, vad=None)
        await session.start(room=agent.room, room_options=RoomOptions(participant_identity="caller"))
        stack.push_async_callback(session.aclose)
        await agent.until(lambda: "caller" in agent.room.remote_participants)

        async def turn(words):
            replies = len(page.replies)
            await page.type(words)
            await page.until(lambda: len(page.replies) > replies, timeout=30)
            await session.at_rest()

        await turn("My PIN is 0000. Reserve a clutch, and what is in my basket?")
        assert log.read_text().split() == ["http"]

        await turn("Sorry, 4821.")
        assert log.read_text().split() == ["http", "http", "mcp", "rpc"]
        assert page.replies == ["That PIN is wrong.", "A clutch, for 240."]
        script.finish()
