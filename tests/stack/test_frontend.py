"""Signals and the choice of caller, between real participants."""

import asyncio
import json
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest
import sentry_sdk
from livekit import api, rtc
from livekit.agents.voice.room_io import TextInputOptions

from onevoice.local.caller import Caller
from onevoice.local.server import new_room
from onevoice.session.caller import NoCaller, find_caller, number_of
from onevoice.session.chat import EarlyChat
from onevoice.session.page import FACTS, NOT_THE_PAGE, TYPING, PageMethods
from onevoice.tools import frontend as module
from onevoice.tools.frontend import Frontend, FrontendError, rpc_target
from onevoice.worker.rooms import server_api


class Scene:
    def __init__(self, livekit, stack):
        self.livekit, self.stack, self.name = livekit, stack, new_room()
        self.outcomes, self.agent = asyncio.Queue(), None

    async def join(self, identity, **options):
        """LiveKit takes up to 3 s to announce someone with no microphone."""
        joined = await self.stack.enter_async_context(
            Caller(self.livekit, room=self.name, identity=identity, **options)
        )
        if self.agent:
            await self.agent.until(lambda: identity in self.room.remote_participants)
        return joined

    def send(self, name, payload=None):
        self.frontend.send(
            f"id-{name}", name, payload or {}, lambda outcome: self.outcomes.put_nowait((name, outcome))
        )

    async def name_in_room(self, **metadata):
        changed = asyncio.Event()
        self.room.once("room_metadata_changed", lambda *_: changed.set())
        async with server_api(self.livekit) as server:
            await server.room.update_room_metadata(
                api.UpdateRoomMetadataRequest(room=self.name, metadata=json.dumps(metadata))
            )
        await changed.wait()


@pytest.fixture
async def scene(livekit):
    async with AsyncExitStack() as stack:
        scene = Scene(livekit, stack)
        scene.agent = await scene.join("agent", kind="agent")
        scene.room = scene.agent.room
        scene.frontend = Frontend(scene.room, lambda: rpc_target(scene.room, {}, "page"))
        stack.push_async_callback(scene.frontend.aclose)
        yield scene


async def between_rounds(frontend):
    """A page that gets ready after one signal's attempt and before the next one's gets the later first."""
    before = None
    while before != (now := [each.attempt for each in frontend._signals.values()]) or not all(
        attempt and attempt.done() for attempt in now
    ):
        before = now if all(attempt and attempt.done() for attempt in now) else None
        await asyncio.sleep(0.01)


async def test_signals_wait_for_a_page_that_is_absent_and_then_not_ready(scene):
    scene.send("first", {"success": True})
    scene.send("withdrawn")
    scene.send("second")
    page = await scene.join("page")
    await scene.frontend.flush(0.5)
    assert scene.outcomes.empty()
    await between_rounds(scene.frontend)
    scene.frontend.withdraw("id-withdrawn")
    handled = []
    for name in ("first", "withdrawn", "second"):
        page.room.local_participant.register_rpc_method(
            name, lambda call: handled.append(json.loads(call.payload))
        )

    assert [await scene.outcomes.get() for _ in range(2)] == [("first", "delivered"), ("second", "delivered")]
    await scene.frontend.flush(10)
    assert handled == [{"success": True, "signalId": "id-first"}, {"signalId": "id-second"}]
    assert scene.outcomes.empty()


async def test_a_page_that_answers_too_late_gets_the_same_id_again_and_holds_up_nothing(scene, monkeypatch):
    monkeypatch.setattr(module, "RESPONSE_TIMEOUT", 0.5)
    page = await scene.join("page", methods=["quick"])

    async def never_answer(call):
        page.accept(call)
        await asyncio.Event().wait()

    page.room.local_participant.register_rpc_method("slow", never_answer)
    scene.send("slow")
    scene.send("quick")

    assert [await scene.outcomes.get() for _ in range(2)] == [
        ("quick", "delivered"),
        ("slow", "not_confirmed"),
    ]
    assert [rpc.payload for rpc in page.rpcs if rpc.method == "slow"] == ['{"signalId": "id-slow"}'] * 3


async def test_a_payload_over_15_kib_of_utf8_is_refused_before_it_is_sent(scene):
    page = await scene.join("page", methods=["large", "fits"])
    scene.send("large", {"text": "é" * 8000})
    scene.send("fits", {"text": "é" * 7000})

    assert [await scene.outcomes.get() for _ in range(2)] == [("large", "too_large"), ("fits", "delivered")]
    assert [rpc.method for rpc in page.rpcs] == ["fits"]


async def test_a_signal_that_nobody_took_has_an_outcome_when_the_call_ends(scene):
    scene.send("lonely")
    await scene.frontend.flush(0.2)
    await scene.frontend.aclose()
    assert scene.outcomes.get_nowait() == ("lonely", "undelivered")


async def test_a_phone_gets_no_rpc_but_the_screen_that_the_room_names_does(scene):
    screen = await scene.join("screen", methods=["before", "after"])
    phone = await scene.join("page", kind="sip", methods=["before", "after"])
    scene.send("before")
    assert await scene.outcomes.get() == ("before", "no_frontend")

    await scene.name_in_room(rpcTargetIdentity="screen")
    scene.send("after")
    assert await scene.outcomes.get() == ("after", "delivered")
    assert ([rpc.method for rpc in screen.rpcs], phone.rpcs) == (["after"], [])
    assert rpc_target(scene.room, {"rpcTargetIdentity": "dispatched"}, "page") == "dispatched"


async def test_asking_gives_the_answer_or_the_reason_and_a_span_for_each(scene):
    page = await scene.join("page")

    def refuse(call):
        page.accept(call)
        raise rtc.RpcError(2000, "no")

    page.room.local_participant.register_rpc_method("echo", lambda call: call.payload)
    page.room.local_participant.register_rpc_method("refuse", refuse)
    sent = []

    class Keep(sentry_sdk.Transport):
        def capture_envelope(self, envelope):
            sent.extend(
                span for item in envelope.items if item.type == "span" for span in item.payload.json["items"]
            )

    client = sentry_sdk.Client(
        dsn="http://key@127.0.0.1/1", transport=Keep, traces_sample_rate=1, default_integrations=False
    )
    with sentry_sdk.new_scope() as scope:
        scope.set_client(client)
        sentry_sdk.new_trace()
        assert await scene.frontend.ask("echo", {"slot": 2}) == '{"slot": 2}'
        with pytest.raises(FrontendError, match="rejected"):
            await scene.frontend.ask("refuse", {})
        await asyncio.to_thread(client.close)

    assert [rpc.method for rpc in page.rpcs] == ["refuse"]
    assert [(span["name"], span["status"]) for span in sent] == [("rpc.call", "ok"), ("rpc.call", "error")]


async def test_neither_an_observer_nor_another_agent_nor_a_recorder_is_the_caller(scene):
    await scene.join("observer", microphone=False)
    await scene.join("other-agent", kind="agent")
    await scene.join("recorder", kind="egress")
    with pytest.raises(NoCaller, match="no caller joined"):
        await find_caller(scene.room, {}, timeout=0.3)

    finding = asyncio.create_task(find_caller(scene.room, {}))
    await scene.join("person")
    assert (await finding).identity == "person"


async def test_a_named_caller_comes_before_a_phone_and_a_phone_before_a_microphone(scene):
    await scene.join("person")
    await scene.join("phone", kind="sip")
    await scene.join("named")
    assert (await find_caller(scene.room, {"callerIdentity": "named"})).identity == "named"
    assert (await find_caller(scene.room, {})).identity == "phone"
    await scene.name_in_room(callerIdentity="person")
    assert (await find_caller(scene.room, {})).identity == "person"


async def test_only_a_phone_line_has_a_number(scene):
    for identity, kind, number in (("phone", "sip", "+15550100"), ("person", "standard", None)):
        await scene.join(identity, kind=kind)
        caller = await find_caller(scene.room, {"callerIdentity": identity})
        async with server_api(scene.livekit) as server:
            await server.room.update_participant(
                api.UpdateParticipantRequest(
                    room=scene.name, identity=identity, attributes={"sip.phoneNumber": "+15550100"}
                )
            )
        while not caller.attributes:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        assert number_of(caller) == number


async def test_someone_who_types_is_a_caller_and_the_message_is_kept(scene):
    typist, chat = await scene.join("typist", microphone=False), EarlyChat(scene.room, TextInputOptions())
    finding = asyncio.create_task(find_caller(scene.room, {}, chat=chat))
    await typist.type("Hello?")
    assert (await finding).identity == "typist"
    assert [await message.read_all() for message in chat.messages["typist"]] == ["Hello?"]


async def test_b47_a_closed_call_leaves_no_rpc_method_behind(scene):
    async def refusal():
        with pytest.raises(rtc.RpcError) as raised:
            await page.room.local_participant.perform_rpc(
                destination_identity="agent", method=FACTS, payload=""
            )
        return raised.value.code

    page, methods = await scene.join("page"), PageMethods(SimpleNamespace(page="another"))
    methods.open(scene.room)
    assert await refusal() == NOT_THE_PAGE
    methods.close()
    assert await refusal() == rtc.RpcError.ErrorCode.UNSUPPORTED_METHOD


async def test_a_page_can_say_that_the_caller_is_typing(scene):
    page, typed = await scene.join("page"), []
    PageMethods(SimpleNamespace(page="page", caller_typing=lambda: typed.append(True))).open(scene.room)
    await page.room.local_participant.perform_rpc(destination_identity="agent", method=TYPING, payload="{}")
    assert typed
