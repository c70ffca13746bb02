import asyncio
import json
import socket
import sys

import pytest
import uvicorn
from livekit.agents import ToolError
from mcp.server.mcpserver import MCPServer

from onevoice.definition import load
from tests.definition.folders import problems, write

HEAD = "prompt: prompt.md\n"
SERVER = """\
import os
from mcp.server.mcpserver import MCPServer

server = MCPServer("shop")

@server.tool()
def verify(pin: str) -> dict[str, bool]:
    return {"result": pin == os.environ["PIN"]}

@server.tool()
def leaks() -> str:
    return os.environ.get("SHOP_PIN", "nothing")

@server.tool()
def broken() -> str:
    raise ValueError("no")

@server.tool()
def delete_everything() -> str:
    return "done"

server.run()
"""


async def test_a_stdio_server_gives_the_listed_tools_with_their_own_values(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_PIN", "1234")
    text = f"""\
        mcp:
          shop:
            command: {json.dumps([sys.executable, "server.py"])}
            env: {{PIN: "{{{{ env.SHOP_PIN }}}}"}}
            tools: [verify, leaks, broken]
        facts:
          verified: {{tool: verify, field: result}}
        tools:
          leaks: {{needs: verified}}
        """
    agent = load(write(tmp_path, text, {"server.py": SERVER}, head=HEAD))
    (toolset,) = agent.toolsets()
    assert agent.toolsets()[0] is not toolset
    assert agent.rules.tool("leaks").needs == {"verified"}
    try:
        tools = {tool.id: tool for tool in (await toolset.setup()).tools}
        assert sorted(tools) == ["broken", "leaks", "verify"]
        assert await tools["verify"]({"pin": "1234"}) == {"result": True}
        assert await tools["leaks"]({}) == "nothing"
        with pytest.raises(ToolError):
            await tools["broken"]({})
    finally:
        await toolset.aclose()


async def test_a_server_at_a_url_gets_its_headers(tmp_path, monkeypatch):
    shop, seen = MCPServer("shop"), set()

    @shop.tool()
    def stock(part: str) -> dict[str, str]:
        return {"part": part}

    inner = shop.streamable_http_app()

    async def app(scope, receive, send):
        seen.add(dict(scope.get("headers", [])).get(b"authorization"))
        await inner(scope, receive, send)

    monkeypatch.setenv("SHOP_KEY", "k-123")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
        serving = asyncio.create_task(server.serve([listener]))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        settings = {"url": url, "tools": "stock", "headers": {"Authorization": "{{ env.SHOP_KEY }}"}}
        text = f"mcp: {json.dumps({'shop': settings})}"
        (toolset,) = load(write(tmp_path, text, head=HEAD)).toolsets()
        try:
            (tool,) = (await toolset.setup()).tools
            assert await tool({"part": "tyre"}) == {"part": "tyre"}
        finally:
            await toolset.aclose()
            server.should_exit = True
            await serving
    assert b"k-123" in seen


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mcp: {shop: {command: serve}}", "needs 'tools'"),
        ("mcp: {shop: {tools: a}}", "exactly one of: command, url"),
        ("mcp: {shop: {command: serve, tools: end_call}}", "reserved"),
        ("mcp: {shop: {command: 'serve {{ name }}', tools: a}}", "only env.NAME"),
        ("mcp: {shop: {command: serve, tools: refund}}\ntools: {refnud: {}}", "Did you mean 'refund'"),
        ("mcp: {shop: {command: serve, tools: a}}\nfacts: {ok: {tool: a}}", "give 'field'"),
    ],
)
def test_a_mistake_in_a_servers_settings_is_refused_at_load(tmp_path, text, cause):
    (problem,) = problems(write(tmp_path, text, head=HEAD))
    assert cause in problem
