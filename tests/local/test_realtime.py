"""The protocol, from a bare WebSocket. Each event is checked against the `openai` package's types."""

import asyncio
import json
from base64 import b64encode
from contextlib import AsyncExitStack

import aiohttp
import pytest
from openai.types.realtime import RealtimeServerEvent
from pydantic import TypeAdapter

from onevoice.local.minds.scripted import Rule, Script, Step
from onevoice.local.realtime import (
    PATIENT,
    RATE,
    Call,
    Profile,
    RealtimeServer,
    Reply,
    Say,
    ToneEars,
    tone_for,
)

pytestmark = pytest.mark.virtual_time

OPENAI, AZURE = "/v1/realtime?model=gpt-realtime", "/openai/v1/realtime?model=gpt-realtime"
EVENTS = TypeAdapter(RealtimeServerEvent)
TOOL = {"type": "function", "name": "look", "parameters": {"type": "object"}}
TRANSCRIBED = "conversation.item.input_audio_transcription"


class Client:
    def __init__(self, server, socket):
        self.server, self.socket = server, socket
        self.line = server.connections[-1]

    async def send(self, name, **fields):
        await self.socket.send_json({"type": name, "event_id": "mine", **fields})

    async def until(self, name):
        events = []
        while not events or events[-1]["type"] != name:
            events.append(await self.socket.receive_json(timeout=10))
            EVENTS.validate_python(events[-1])
        return events

    async def next(self, name):
        return (await self.until(name))[-1]

    async def configure(self, **session):
        await self.send("session.update", session={"type": "realtime", **session})
        return (await self.next("session.updated"))["session"]

    async def respond(self, **options):
        await self.send("response.create", response=options)
        return (await self.next("response.done"))["response"]

    async def speak(self, pcm):
        await self.send("input_audio_buffer.append", audio=b64encode(pcm).decode())


@pytest.fixture
async def connect():
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(aiohttp.ClientSession())

        async def connect(mind=None, path=OPENAI, server=None, **options):
            server = server or await stack.enter_async_context(RealtimeServer(mind or Script(), **options))
            socket = await http.ws_connect(server.azure_endpoint + path, autoping=False)
            return Client(server, socket)

        yield connect


def message(text, role="user", **fields):
    return {"type": "message", "role": role, "content": [{"type": "input_text", "text": text}], **fields}


def names(events):
    return [event["type"] for event in events]


@pytest.mark.parametrize("path", [OPENAI, AZURE])
async def test_a_voice_turn_with_a_preamble_and_a_call_comes_in_order(connect, path):
    script = Script(Reply(Say("One moment."), Call("look", {"for": "keys"})))
    client = await connect(script, path)
    await client.line.hear("Where are my keys?")
    events = await client.until("response.done")
    opened = ["response.output_item.added", "conversation.item.added"]
    closed = ["conversation.item.done", "response.output_item.done"]
    assert names(events) == [
        "session.created",
        *(f"input_audio_buffer.{step}" for step in ("speech_started", "speech_stopped", "committed")),
        *("conversation.item.added", "conversation.item.done", "response.created", *opened),
        *(
            "response.content_part.added",
            "response.output_audio_transcript.delta",
            "response.output_audio.delta",
        ),
        *(
            "response.output_audio.done",
            "response.output_audio_transcript.done",
            "response.content_part.done",
        ),
        *closed,
        *opened,
        *(f"response.function_call_arguments.{step}" for step in ("delta", "delta", "done")),
        *closed,
        "response.done",
    ]
    assert "keys" not in json.dumps(events[4])
    assert (script.requests[0].heard, script.requests[0].automatic) == ("Where are my keys?", True)


@pytest.mark.parametrize(
    ("path", "session", "code"),
    [
        (AZURE, {"modalities": ["text"]}, "missing_required_parameter"),
        (OPENAI, {"type": "realtime", "temperature": 1}, "unknown_parameter"),
        (OPENAI, {"type": "realtime", "tools": [TOOL | {"strict": True}]}, "unknown_parameter"),
        (OPENAI, {"type": "realtime", "output_modalities": ["audio", "text"]}, "invalid_value"),
    ],
)
async def test_one_bad_field_discards_the_whole_update(connect, path, session, code):
    client = await connect(path=path)
    await client.send("session.update", session=session | {"instructions": "New."})
    assert (await client.next("error"))["error"]["code"] == code
    assert client.line.session["instructions"] == ""


async def test_an_update_keeps_what_it_omits_and_an_override_lasts_one_response(connect):
    script = Script(Say("a"), Say("b"))
    client = await connect(script)
    await client.configure(instructions="Base.", tools=[TOOL], audio={"output": {"voice": "marin"}})
    session = await client.configure(audio={"input": {"turn_detection": None}})
    assert (session["audio"]["output"]["voice"], session["audio"]["input"]["turn_detection"]) == (
        "marin",
        None,
    )
    await client.respond(instructions="Once.", tools=[], output_modalities=["text"])
    await client.respond()
    seen = [(request.instructions, request.tools, request.modalities) for request in script.requests]
    assert seen == [("Once.", [], ["text"]), ("Base.", [TOOL], ["audio"])]


def create(item, **fields):
    return {"type": "conversation.item.create", "item": item, **fields}


def truncate(item_id="SPOKEN", index=0, end=0):
    return {
        "type": "conversation.item.truncate",
        "item_id": item_id,
        "content_index": index,
        "audio_end_ms": end,
    }


@pytest.mark.parametrize(
    ("event", "code", "echoed"),
    [
        ({"type": "response.cancel"}, "response_cancel_not_active", True),
        ({"type": "response.cancel", "response_id": "x"}, "response_cancel_not_found", False),
        ({"type": "input_audio_buffer.commit"}, "input_audio_buffer_commit_empty", True),
        (
            create({"type": "function_call_output", "call_id": "x", "output": ""}),
            "invalid_tool_call_id",
            False,
        ),
        (create(message("a", id="typed")), "item_create_duplicate_item_id", True),
        (create(message("a"), previous_item_id="x"), "item_create_invalid_previous_item_id", True),
        ({"type": "conversation.item.delete", "item_id": "x"}, "item_delete_invalid_item_id", True),
        ({"type": "conversation.item.retrieve", "item_id": "x"}, "item_retrieve_invalid_item_id", True),
        (truncate("x"), "item_truncate_invalid_item_id", True),
        (truncate("typed"), "unsupported_content_type", False),
        (truncate(end=9000), "invalid_value", False),
        (truncate(end=-1), "integer_below_min_value", True),
        (truncate(index=1), "array_above_max_length", True),
        (create(message("a", id="x" * 33)), "string_above_max_length", True),
        (create(message("a", id="a:b")), "invalid_value", True),
        (create(message("a", id="root")), "unsupported_value", True),
        (create(message("a", id="")), "empty_string", True),
        (create(message("a", content=[])), "empty_array", True),
        (create(message("a", "developer")), "invalid_value", True),
        (create(message("a", "assistant")), "invalid_value", True),
        (
            {"type": "response.create", "response": {"input": [{"type": "item_reference", "id": "x"}]}},
            "invalid_reference_item_id",
            False,
        ),
        (
            {
                "type": "session.update",
                "session": {"type": "realtime", "audio": {"output": {"voice": "ash"}}},
            },
            "cannot_update_voice",
            False,
        ),
        ({"type": "conversation.item.delete"}, "missing_required_parameter", True),
        ({"type": "dance"}, "invalid_value", True),
    ],
)
async def test_a_bad_event_gets_its_error_and_the_socket_stays_open(connect, event, code, echoed):
    client = await connect(Script(Say("Hello.")))
    await client.send("conversation.item.create", item=message("Hi", id="typed"))
    spoken = (await client.respond())["output"][0]["id"]
    await client.socket.send_str(json.dumps(event | {"event_id": "bad"}).replace("SPOKEN", spoken))
    error = (await client.next("error"))["error"]
    assert (error["code"], error["event_id"]) == (code, "bad" if echoed else None)
    await client.configure()


async def test_frames_that_are_no_events_get_errors(connect):
    client = await connect()
    await client.socket.send_str("{")
    await client.socket.send_bytes(b"{}")
    assert [(await client.next("error"))["error"]["code"] for _ in "12"] == ["invalid_json", "invalid_event"]


@pytest.mark.parametrize("echo", [True, False])
async def test_a_second_response_is_refused_while_out_of_band_ones_run_beside_it(connect, echo):
    script = Script(Reply(hang=True), out_of_band=lambda request: Say(request.heard))
    client = await connect(script, echo_active_id=echo)
    await client.send("response.create")
    await client.send("response.create")
    error = (await client.next("error"))["error"]
    assert (error["code"], error["event_id"]) == (
        "conversation_already_has_active_response",
        "mine" if echo else None,
    )
    side = await client.respond(conversation="none", input=[message("Aside")], metadata={"why": "verdict"})
    assert (side["conversation_id"], side["metadata"]) == (None, {"why": "verdict"})
    assert side["output"][0]["content"][0]["transcript"] == "Aside"
    assert client.line.items == []
    await client.send("response.cancel")
    assert (await client.next("response.done"))["response"]["status_details"]["reason"] == "client_cancelled"
    script.finish()


@pytest.mark.parametrize(
    ("reply", "status", "detail", "items"),
    [
        (Reply(), "completed", "null", []),
        (Reply(status="failed", error="inference_rate_limit_exceeded"), "failed", "rate_limit", []),
        (
            Reply(Say("Wel"), status="incomplete", reason="content_filter"),
            "incomplete",
            "filter",
            ["incomplete"],
        ),
        (
            Reply(Call("a"), Call("b", '{"n": 1', cut=True)),
            "incomplete",
            "max_output",
            ["completed", "incomplete"],
        ),
    ],
)
async def test_a_response_can_end_badly(connect, reply, status, detail, items):
    response = await (await connect(Script(reply))).respond()
    assert (response["status"], [item["status"] for item in response["output"]]) == (status, items)
    assert detail in json.dumps(response["status_details"])


async def test_forcing_an_unknown_tool_fails_the_response(connect):
    response = await (await connect()).respond(tool_choice={"type": "function", "name": "look"})
    assert response["status_details"]["error"]["code"] == "invalid_tool_choice"


async def test_speech_cancels_a_runaway_but_not_an_out_of_band_response(connect):
    client = await connect(Script(Reply(Say("And"), endless=True), Reply(hang=True)))
    await client.send("response.create")
    await client.send("response.create", response={"conversation": "none"})
    for _ in range(3):
        await client.next("response.output_audio.delta")
    client.line.start_speech()
    assert (await client.next("response.done"))["response"]["status_details"]["reason"] == "turn_detected"
    assert len(client.line.responses) == 1


async def test_with_both_flags_off_speech_is_committed_and_nothing_else_happens(connect):
    script = Script(Reply(hang=True))
    client = await connect(script)
    flags = {"type": "server_vad", "create_response": False, "interrupt_response": False}
    await client.configure(audio={"input": {"turn_detection": flags}})
    await client.send("response.create")
    await client.next("response.created")
    await client.line.hear("Hello?")
    await client.next("conversation.item.done")
    assert client.line.active
    assert (len(script.requests), client.line.errors) == (1, [])


async def test_a_truncate_cuts_the_text_only_once_the_client_has_seen_the_response_end(connect):
    client = await connect(Script(Reply(Say("one two three four", seconds=0.2), hang=True)))
    await client.send("response.create")
    cut = {"item_id": (await client.next("response.output_audio.delta"))["item_id"], "content_index": 0}
    await client.send("response.cancel")
    for kept in ("one two three four", "one two"):
        await client.send("conversation.item.truncate", **cut, audio_end_ms=100)
        await client.next("conversation.item.truncated")
        assert client.line.items[0]["content"][0]["transcript"] == kept


async def test_a_transcript_can_differ_fail_or_never_come(connect):
    client = await connect(Rule(lambda request: Reply()))
    await client.configure(audio={"input": {"transcription": {"model": "gpt-transcribe"}}})
    await client.line.hear("Lost.", transcript=False)
    await client.line.hear("Noise.", transcript_fails=True)
    await client.line.hear("Yes.", transcript="Yet.", transcript_delay=0.05)
    events = [
        event for event in await client.until(f"{TRANSCRIBED}.completed") if TRANSCRIBED in event["type"]
    ]
    assert names(events) == [f"{TRANSCRIBED}.{step}" for step in ("failed", "delta", "completed")]
    assert events[-1]["transcript"] == "Yet."


async def test_a_pause_shorter_than_the_silence_setting_does_not_end_the_turn(connect):
    script = Script(Say("Ok."), ears=ToneEars(["Hello", "Goodbye"]))
    client = await connect(script)
    await client.configure(
        audio={"input": {"turn_detection": {"type": "server_vad", "silence_duration_ms": 800}}}
    )
    await client.speak(tone_for(1) + bytes(int(1.2 * RATE)) + tone_for(1) + bytes(2 * RATE))
    assert names(await client.until("response.done")).count("input_audio_buffer.committed") == 1
    assert script.requests[0].heard == "Goodbye"


async def test_appending_keeps_the_cache_and_new_instructions_lose_it(connect):
    client = await connect(Rule(lambda request: Say("Fine.")))
    await client.configure(instructions="A long prompt. " * 50)
    first = (await client.respond())["usage"]
    await client.send("conversation.item.create", item=message("More"))
    second, third = (await client.respond())["usage"], (await client.respond(instructions="Other."))["usage"]
    cached = [usage["input_token_details"]["cached_tokens"] for usage in (first, second, third)]
    assert cached == [0, first["total_tokens"] // 64 * 64, 0] and cached[1]


async def test_a_given_turn_is_heard_and_is_cached_only_for_the_same_audio_and_for_a_while(connect):
    client = await connect(script := Script(*[Say("Ok.")] * 4, ears=ToneEars(["Hello", "Goodbye"])))

    async def cached_audio(pcm):
        turn = message("") | {"content": [{"type": "input_audio", "audio": b64encode(pcm).decode()}]}
        read = (await client.respond(conversation="none", input=[turn]))["usage"]["input_token_details"]
        assert (read["text_tokens"], read["audio_tokens"]) == (2, 70)
        return read["cached_tokens_details"]["audio_tokens"]

    hello, goodbye = (tone_for(number).ljust(7 * 2 * RATE, b"\0") for number in (0, 1))
    assert [await cached_audio(pcm) for pcm in (hello, goodbye, hello)] == [0, 0, 62]
    await asyncio.sleep(301)
    assert await cached_audio(hello) == 0
    assert [request.heard for request in script.requests] == ["Hello", "Goodbye", "Hello", "Hello"]


async def test_a_prompt_that_is_too_long_loses_its_oldest_items_and_its_cache(connect):
    client, cached = await connect(Rule(lambda request: Say("Ok."))), []
    for name in "abc":
        await client.send("conversation.item.create", item=message(name * 48_000, id=name))
        response = await client.respond()
        cached.append(response["usage"]["input_token_details"]["cached_tokens"])
    assert cached[1] > 11_000 and cached[2] == 0
    assert 24_000 < response["usage"]["input_tokens"] <= 28_224


async def test_events_sent_back_to_back_keep_their_order_over_a_slow_line(connect):
    script = Script(Step(Say("Ok."), expect=lambda request: request.notes == ["second"]))
    client = await connect(script, profile=Profile(0.04, 0.02, 0, 0))
    await client.send("conversation.item.create", item=message("second", "system"))
    await client.send("conversation.item.create", item=message("first"), previous_item_id="root")
    await client.respond()
    script.finish()


async def test_a_frozen_line_answers_no_ping_and_the_next_gets_its_own_mind(connect):
    client = await connect(lambda: Script())
    await client.next("session.created")
    await client.socket.ping()
    assert (await client.socket.receive()).type is aiohttp.WSMsgType.PONG
    client.line.freeze()
    await client.socket.ping()
    with pytest.raises(TimeoutError):
        await client.socket.receive(timeout=0.1)
    await connect(server=client.server)
    assert (await client.server.connected()).mind is not client.line.mind


async def test_a_hook_can_drop_the_line_before_an_event_is_handled(connect):
    script = Script()
    client = await connect(script)
    client.line.on_event = lambda event: client.line.drop()
    await client.send("response.create")
    assert [json.loads(frame.data)["type"] async for frame in client.socket] == ["session.created"]
    assert (script.requests, client.line.open) == ([], False)


async def test_expiry_and_a_bad_key_close_with_their_codes(connect):
    expired, stranger = await connect(), await connect(key="secret")
    expired.line.expire()
    for client, code, close in ((expired, "session_expired", 1001), (stranger, "invalid_api_key", 3000)):
        assert (await client.next("error"))["error"]["code"] == code
        assert (await client.socket.receive()).data == close
    with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
        await connect(server=stranger.server, path=AZURE)


async def test_upgrades_are_refused_as_often_as_asked(connect):
    server = (await connect()).server
    server.refuse(1, status=429)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        await connect(server=server)
    await (await connect(server=server)).next("session.created")


async def test_a_script_reports_every_way_in_which_it_was_not_followed(connect):
    script = Script(Step(Say("a"), expect=lambda request: request.forced))
    client = await connect(script)
    assert [(await client.respond())["status"] for _ in "12"] == ["completed", "failed"]
    script.add(Say("b"))
    with pytest.raises(AssertionError, match=r"(?s)failed the expectation.*unexpected.*unused step"):
        script.finish()


async def test_an_exception_in_a_mind_fails_the_response_and_the_test(connect):
    with pytest.raises(ZeroDivisionError):
        async with RealtimeServer(Rule(lambda request: 1 / 0)) as server:
            assert (await (await connect(server=server)).respond())["status"] == "failed"
            await asyncio.sleep(0)


async def test_semantic_detection_waits_for_the_silence_of_the_profile(connect):
    client = await connect(Script(ears=ToneEars(["Yes."])), profile=PATIENT)
    detection = {"type": "semantic_vad", "create_response": False}
    await client.configure(audio={"input": {"turn_detection": detection}})
    await client.speak(tone_for(0) + bytes(2 * RATE))
    stopped = await client.next("input_audio_buffer.speech_stopped")
    assert 824 <= stopped["audio_end_ms"] - 500 < 824 + ToneEars.window_ms
