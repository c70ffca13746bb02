"""The chat-completions mind, against a stand-in server on loopback."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from onevoice.local.minds.chat import ChatMind
from onevoice.local.realtime import Call, Reply, Request, Say

pytestmark = pytest.mark.virtual_time

TOOLS = [{"type": "function", "name": name, "parameters": {"type": "object"}} for name in ("look", "book")]


async def ask(request, message=None, finish="stop", status=200):
    seen = {}

    async def complete(http):
        seen.update(await http.json(), headers=dict(http.headers))
        return web.json_response({"choices": [{"message": message, "finish_reason": finish}]}, status=status)

    app = web.Application()
    app.router.add_post("/v1/chat/completions", complete)
    async with Server(app) as server:
        return await ChatMind(str(server.make_url("/v1")), "small").respond(request), seen


async def test_each_output_follows_its_call_and_an_open_call_is_left_out():
    items = [
        {"type": "message", "role": "user", "content": [{"type": "input_audio", "transcript": "Hi"}]},
        {"type": "function_call", "call_id": "a", "name": "look", "arguments": "{}"},
        {"type": "function_call", "call_id": "b", "name": "book", "arguments": "{}"},
        {"type": "message", "role": "system", "content": [{"type": "input_text", "text": "Note"}]},
        {"type": "function_call_output", "call_id": "a", "output": "Found"},
    ]
    reply, seen = await ask(Request("Be kind.", items, TOOLS), {"content": "Here."})
    assert reply == Reply(Say("Here."))
    assert [(message["role"], message["content"]) for message in seen["messages"]] == [
        ("system", "Be kind."),
        ("user", "Hi"),
        ("assistant", ""),
        ("tool", "Found"),
        ("system", "Note"),
    ]
    assert seen["messages"][2]["tool_calls"][0]["id"] == seen["messages"][3]["tool_call_id"]


@pytest.mark.parametrize(("finish", "status"), [("tool_calls", "completed"), ("length", "incomplete")])
async def test_tools_are_offered_and_a_call_that_ran_out_of_tokens_is_marked(finish, status):
    call = {"id": "a", "type": "function", "function": {"name": "book", "arguments": "{}"}}
    reply, seen = await ask(Request(tools=TOOLS), {"tool_calls": [call]}, finish)
    assert [tool["function"]["name"] for tool in seen["tools"]] == ["look", "book"]
    assert reply == Reply(Call("book", "{}", cut=finish == "length"), status=status)


async def test_a_forced_tool_is_asked_for_by_its_schema():
    request = Request(tools=TOOLS, tool_choice={"type": "function", "name": "book"})
    reply, seen = await ask(request, {"content": '{"day": 3}'})
    assert seen["response_format"]["json_schema"] == {"name": "book", "schema": {"type": "object"}}
    assert reply == Reply(Call("book", '{"day": 3}'))


async def test_the_users_openai_account_is_not_sent_along(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "private")
    _, seen = await ask(Request(), {"content": "Hello."})
    assert "private" not in str(seen)


async def test_a_failing_server_fails_the_response():
    reply, _ = await ask(Request(), status=500)
    assert reply.status == "failed"
