import json
import os
import socket
import traceback
from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from livekit.agents import Agent, AgentSession, RunContext, ToolError
from livekit.agents.llm import FunctionCall
from livekit.agents.llm.utils import prepare_function_arguments
from livekit.agents.voice import SpeechHandle

from onevoice.definition import load
from onevoice.tools.call import Call, running_in
from onevoice.tools.http import MAX_ANSWER_BYTES, OutcomeUnknown
from tests.definition.folders import problems, run, write

pytestmark = pytest.mark.virtual_time

HEAD = "prompt: prompt.md\n"
SECRET = "s3cret/+key"
AGENT = """\
tools:
  book:
    http:
      description: Book a service
      parameters:
        day: The day to book
        note: {description: A note, default: ""}
        cars: {type: integer, default: 1}
      method: PUT
      url: "{{ env.SHOP_URL }}/days/{{ args.day }}/slots:book?note={{ args.note }}&key={{ env.SHOP_KEY }}"
      headers: {Authorization: "Bearer {{ env.SHOP_KEY }}", X-Note: "{{ args.note }}"}
      body:
        customer: "{{ customer }}"
        cars: "{{ args.cars }}"
        by: phone
        paid: false
        notes: ["{{ args.note }}"]
"""


@pytest.fixture
async def shop(tmp_path, monkeypatch):
    shop = SimpleNamespace(requests=[], answer=lambda request: web.json_response({"reference": "R1"}))

    async def handle(request):
        shop.requests.append((request, json.loads(await request.read())))
        return shop.answer(request)

    async with RawTestServer(handle, host="127.0.0.1") as server:
        monkeypatch.setenv("SHOP_URL", f"http://127.0.0.1:{server.port}/v1/")
        monkeypatch.setenv("SHOP_KEY", SECRET)
        shop.folder = write(tmp_path, AGENT, head=HEAD)
        (shop.tool,) = load(shop.folder).tools
        shop.book = lambda **arguments: run(shop.tool, {"day": "mon", **arguments}, record={"customer": 7})
        yield shop


async def test_the_request_has_the_arguments_the_record_the_secret_and_the_idempotency_key(shop):
    assert await shop.book(cars=2, note="12") == {"reference": "R1"}
    ((request, body),) = shop.requests
    assert (request.method, request.rel_url.raw_path) == ("PUT", "/v1/days/mon/slots:book")
    assert body == {"customer": 7, "cars": 2, "by": "phone", "paid": False, "notes": ["12"]}
    assert request.headers["Authorization"] == f"Bearer {SECRET}"
    assert (request.headers["Idempotency-Key"], request.content_type) == ("key-1", "application/json")
    assert list(shop.tool.info.raw_schema["parameters"]["properties"]) == ["day", "note", "cars"]


async def test_livekit_can_call_it_in_a_session_with_no_record(shop):
    (shop.folder / "agent.yaml").write_text(HEAD + AGENT.replace("{{ customer }}", "none"))
    (tool,) = Agent(instructions="", tools=list(load(shop.folder).tools)).tools
    call = FunctionCall(call_id="c", name="book", arguments='{"day": "mon"}')
    context = RunContext(
        session=AgentSession(vad=None), speech_handle=SpeechHandle.create(), function_call=call
    )
    args, kwargs = prepare_function_arguments(fnc=tool, json_arguments=call.arguments, call_ctx=context)
    running_in.set(Call("call-1"))
    assert await tool(*args, **kwargs) == {"reference": "R1"}


@pytest.mark.parametrize(
    "words", ["a&key=1#b?c", '", "paid": true, "x": "', "{{ env.SHOP_KEY }}", "%2e%2e", "é @b"]
)
async def test_a_callers_words_stay_in_their_slots(shop, words):
    await shop.book(day=words, note=words)
    ((request, body),) = shop.requests
    assert request.rel_url.parts == ("/", "v1", "days", words, "slots:book")
    assert list(request.query.items()) == [("note", words), ("key", SECRET)]
    assert (request.headers["X-Note"], body["notes"], body["paid"]) == (words, [words], False)


@pytest.mark.parametrize(
    "arguments",
    [
        *({"day": day} for day in ("..", ".", "", "../admin", "a\\b", None, ["a"], "x" * 5000)),
        {"note": "a\r\nX-Admin: 1"},
        {"note": {"$ne": 1}},
        {"cars": "two"},
        {"customer": 9},
    ],
)
async def test_a_value_that_would_change_the_structure_is_never_sent(shop, arguments):
    with pytest.raises(ToolError):
        await shop.book(**arguments)
    assert shop.requests == []


async def test_a_refusal_is_a_sure_failure_that_tells_the_model_why(shop):
    shop.answer = lambda request: web.json_response({"error": "day is full"}, status=409)
    with pytest.raises(ToolError, match=r"409.*day is full"):
        await shop.book()


async def test_a_server_that_cannot_be_reached_is_a_sure_failure(shop, monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        monkeypatch.setenv("SHOP_URL", f"http://127.0.0.1:{unheard.getsockname()[1]}")
        with pytest.raises(ToolError, match="not sent"):
            await run(load(shop.folder).tools[0], {"day": "mon"}, record={"customer": 7})


def hang_up(request):
    request.transport.abort()
    return web.Response()


@pytest.mark.parametrize(
    "answer",
    [
        lambda request: web.Response(status=500, text=SECRET),
        lambda request: web.Response(status=307, headers={"Location": "/elsewhere"}),
        lambda request: web.Response(body=b"x" * (MAX_ANSWER_BYTES + 1)),
        hang_up,
    ],
)
async def test_any_other_failure_leaves_the_outcome_unknown_and_is_not_tried_again(shop, answer):
    shop.answer = answer
    with pytest.raises(OutcomeUnknown) as caught:
        await shop.book()
    assert len(shop.requests) == 1
    assert "s3cret" not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("status", [200, 401])
async def test_a_secret_that_the_server_echoes_is_hidden(shop, status):
    shop.answer = lambda request: web.json_response({"got": [request.raw_path, SECRET]}, status=status)
    try:
        told = str(await shop.book())
    except ToolError as error:
        told = error.message
    assert "s3cret" not in told
    assert told.count("[secret]") == 2


async def test_an_address_with_no_scheme_is_refused_at_load(shop, monkeypatch):
    monkeypatch.setenv("SHOP_URL", "127.0.0.1:8750")
    assert problems(shop.folder) == [
        "agent.yaml:11: {{ env.SHOP_URL }} should start with https:// or http://"
    ]


async def test_a_missing_secret_is_named_at_load(shop, monkeypatch):
    monkeypatch.delenv("SHOP_KEY")
    (problem,) = problems(shop.folder)
    assert problem == "agent.yaml:11: the environment variable SHOP_KEY is not set"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("url: 'https://{{ args.a }}.example.com/'", "the host"),
        ("url: 'https://example.com{{ args.a }}'", "the host"),
        ("url: '{{ site }}/a'", "the host"),
        ("url: 'https://example.com/?{{ args.a }}=1'", "not a name"),
        ("url: 'https://example.com/{% if args.a %}b{% endif %}'", "no braces"),
        ("url: 'file:///a'", "should start with"),
        ("url: 'https://example.com/{{ args.b }}'", "unknown parameter 'b'"),
        ("url: 'https://example.com', headers: {Host: '{{ args.a }}'}", "reserved"),
        ("url: 'https://example.com', headers: {'{{ args.a }}': b}", "name of a header"),
        ("url: 'https://example.com', body: '{{ args.a }}'", "not text"),
        ("url: 'https://example.com', body: {'{{ args.a }}': b}", "key"),
        ("url: 'https://example.com', method: get, body: {a: b}", "GET"),
        ("method: get", "needs a 'url'"),
    ],
)
def test_a_request_whose_structure_is_not_fixed_is_refused_at_load(tmp_path, settings, cause):
    text = f"tools: {{t: {{http: {{description: x, parameters: {{a: A}}, {settings}}}}}}}"
    (problem,) = problems(write(tmp_path, text, head=HEAD))
    assert cause in problem


async def test_a_value_that_is_no_key_comes_through_in_a_good_answer(shop):
    link = os.environ["SHOP_URL"] + "receipts/1"
    shop.answer = lambda request: web.json_response({"link": link})
    assert await shop.book() == {"link": link}
