"""A finished turn's audio gives way to its transcript, unless that cannot be trusted."""

import asyncio

import pytest
from livekit.agents import function_tool

from onevoice.local.realtime import REFERENCE, Call, Say, text_of
from onevoice.local.realtime.schema import Refusal
from onevoice.router.rules import Rules, ToolFact
from tests.harness import call

pytestmark = pytest.mark.virtual_time

AUDIO, TEXT = "audio", "text"


async def kept(line):
    """The form and the words of each message that the server has, once all edits have reached it."""
    await asyncio.sleep(0.5)
    said = [item for item in line.conn.items if item.get("role") != "system"]
    forms = [item["content"][0]["type"].partition("_")[2] if "content" in item else "tool" for item in said]
    return [(form, text_of(item)) for form, item in zip(forms, said, strict=True)]


async def forms(line):
    return [form for form, _ in await kept(line)]


async def test_each_turn_becomes_text_in_its_own_place_once_it_is_over():
    @function_tool
    async def look() -> str:
        """Look."""
        return "Open."

    async with call(tools=[look], profile=REFERENCE) as line:
        await line.speak("Are you open?", Call("look", {}), Say("We are.", seconds=3))
        await line.until(lambda: line.audio_output.playing)
        assert await forms(line) == [AUDIO, "tool", "tool", AUDIO]
        await line.rest()
        assert await forms(line) == [TEXT, "tool", "tool", TEXT]
        await line.turn("Good", Say("Goodbye."))
        messages = [each for each in await kept(line) if each[0] != "tool"]
        assert messages == [(TEXT, each) for each in ("Are you open?", "We are.", "Good", "Goodbye.")]
        assert len(list(line.session.history.messages())) == 4 and not line.repairs


async def test_all_but_the_last_turn_stays_in_the_cache():
    async with call() as line:
        for number in range(8):
            await line.turn("Tell me more about the garden", Say(f"Bed {number} has roses.", seconds=5))
        *_, before, last = (each["usage"] for each in line.of("response"))
        assert last["input_token_details"]["cached_tokens"] > before["input_tokens"] - 100
        assert last["input_tokens"] - before["input_tokens"] < 30


async def test_an_agent_can_keep_the_audio():
    async with call(Rules(audio_history=True)) as line:
        await line.turn("Hello", Say("Hello to you."))
        assert await forms(line) == [AUDIO, AUDIO]


@pytest.mark.parametrize(
    ("said", "options"),
    [
        ("Hello", {"transcript_fails": True}),
        ("Hello", {"transcript": False}),
        ("My card is 4111 1111 1111 1111 I think", {}),
        ("That is S M Y T H in full", {}),
        ("Write to jo@example.com please", {}),
    ],
    ids=["failed", "never came", "digits", "letters", "an address"],
)
async def test_the_callers_audio_stays_if_its_transcript_is_missing_or_must_be_exact(said, options):
    async with call() as line:
        await line.turn(said, Say("I see."), **options)
        await line.turn("Thanks a lot", Say("Goodbye."))
        assert await forms(line) == [AUDIO, TEXT, TEXT, TEXT]


@pytest.mark.parametrize("facts", [{}, {"verified": ToolFact("verify")}], ids=["no check", "a check"])
async def test_a_date_stays_audio_while_it_may_be_needed_for_an_identity_check(facts):
    @function_tool
    async def verify(born: str, pin: str) -> bool:
        """Verify the caller."""
        return False

    async with call(Rules(facts), tools=[verify]) as line:
        await line.turn("I was born on March 4th 1985", Say("And your PIN?"))
        await line.turn("I must look for it", Say("Of course."))
        assert await forms(line) == [AUDIO if facts else TEXT, TEXT, TEXT, TEXT]


async def test_a_transcript_that_comes_after_the_reply_is_used_at_the_end_of_the_next_turn():
    async with call() as line:
        await line.turn("Hello", Say("Hi.", seconds=0.2), transcript_delay=4)
        assert await forms(line) == [AUDIO, TEXT]
        await asyncio.sleep(4)
        await line.turn("Thanks a lot", Say("Goodbye."))
        assert await kept(line) == [(TEXT, each) for each in ("Hello", "Hi.", "Thanks a lot", "Goodbye.")]


async def test_only_the_heard_part_of_a_reply_becomes_text():
    long = Say("First we cover the rate, and then much later we come to the penalty clause.", seconds=6)
    async with call() as line:
        await line.speak("Tell me", long)
        await line.until(lambda: line.audio_output.playing)
        await asyncio.sleep(1.5)
        await line.turn("Stop there", Say("Stopped."), speaking=0.1)
        _, (form, heard), *_ = await kept(line)
        assert form == TEXT and heard.startswith("First we") and "penalty" not in heard


async def test_a_turn_that_has_become_text_can_still_be_removed():
    async with call() as line:
        await line.turn("Hello", Say("Hello to you."))
        assert await forms(line) == [TEXT, TEXT]
        context = (agent := line.session.current_agent).chat_ctx.copy()
        context.items[:] = [item for item in context.items if getattr(item, "role", "") != "user"]
        await agent.update_chat_ctx(context)
        assert await kept(line) == [(TEXT, "Hello to you.")]


async def test_a_request_that_overtakes_the_first_deletion_sees_the_whole_conversation():
    async with call(profile=REFERENCE) as line:
        await line.turn("Hello", Say("Hello to you."))
        line.script.add(Say("Are you there?"))
        await line.session.generate_reply()
        assert "Hello\nHello to you." in line.requests[-1].text
        assert await kept(line) == [(TEXT, each) for each in ("Hello", "Hello to you.", "Are you there?")]


async def test_a_connection_that_is_lost_in_a_replacement_loses_no_turn():
    async with call() as line:
        first = line.conn
        first.on_event = lambda event: event["type"] == "conversation.item.delete" and first.drop()
        await line.turn("Hello", Say("Hello to you."))
        await line.until(lambda: line.conn is not first and line.conn.items)
        await line.turn("Good", Say("Goodbye."))
        assert await kept(line) == [(TEXT, each) for each in ("Hello", "Hello to you.", "Good", "Goodbye.")]


@pytest.mark.parametrize("code", ["invalid_value", "odd_code"])
@pytest.mark.parametrize(("field", "connections"), [("item_id", 1), ("previous_item_id", 2)])
async def test_a_server_that_cannot_delete_or_insert_has_each_turn_once(field, connections, code):
    def refuse(event):
        if event.get(field):
            raise Refusal(code, "That is not possible here.")

    async with call(errors=[code]) as line:
        line.conn.on_event = line.server.on_event = refuse
        for said, reply in (("Hello", "Hello to you."), ("Good", "Very good."), ("Thanks a lot", "Goodbye.")):
            assert await line.turn(said, Say(reply)) == [reply]
            await asyncio.sleep(0.5)
        words = [text for _, text in await kept(line)]
        assert words == ["Hello", "Hello to you.", "Good", "Very good.", "Thanks a lot", "Goodbye."]
        assert (await forms(line))[2:] == [AUDIO] * 4
        assert line.connections == connections and len(line.repairs) == 1
