"""Responses that fail, sockets that go, callers who say nothing: the call is never left silent."""

import asyncio

import aiohttp
import pytest
from livekit import rtc
from livekit.agents import Agent, function_tool, llm

from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import RATE, Call, Profile, RealtimeServer, Reply, Say, ToneEars, tone_for
from onevoice.router import events, history
from onevoice.tools.languages import language_of
from tests.harness import call, model_for, obey
from tests.providers import both_families, pipeline_only, realtime_only

pytestmark = [pytest.mark.virtual_time, both_families]

FAILED = Reply(status="failed", error="server_error")
BOOK = Call("book")
ANSWER = Say("You are booked.")


class Booking:
    def __init__(self, during=None):
        self.count = 0

        @function_tool
        async def book():
            """Book it."""
            self.count += 1
            if during:
                await during()
            return "Reference 7."

        self.tools = [book]


def after_booking(request):
    assert [item["type"] for item in request.items if item["type"] != "message"] == [
        "function_call",
        "function_call_output",
    ]
    assert "Reference 7." in request.text
    assert "Book it please" in request.text
    assert request.tools
    return ANSWER


async def apologised(line):
    await line.until(lambda: line.audio_output.playing)
    await line.until(lambda: line.ended, 15)
    assert line.heard[-1] == language_of("en").phrases.say("apology")
    assert line.ended == "model_failed"


@pytest.mark.parametrize(
    ("bad", "repair"),
    [
        (FAILED, "response_failed"),
        (Reply(status="failed", error="inference_rate_limit_exceeded"), "inference_rate_limit_exceeded"),
        (Reply(), "empty_response"),
    ],
)
async def test_a_response_that_gives_the_caller_nothing_is_asked_for_again(bad, repair):
    booking = Booking()
    async with call(tools=booking.tools) as line:
        assert await line.turn("Book it please", BOOK, bad, after_booking) == [ANSWER.text]
        assert line.repairs == [repair]
        assert booking.count == 1


@realtime_only
async def test_a_reply_that_comes_in_writing_is_asked_for_aloud():
    async with call(tools=Booking().tools) as line:
        written = Say("Booked, in writing.", audio=False)
        assert await line.turn("Book it please", BOOK, written, after_booking) == [ANSWER.text]
        assert line.repairs == ["text_only"]
        assert "in writing" not in line.requests[-1].text


@pytest.mark.parametrize("reason", ["content_filter", "max_output_tokens"])
@realtime_only
async def test_a_reply_that_is_stopped_partway_is_rephrased(reason):
    async with call() as line:
        heard = await line.turn(
            "Hello", Reply(Say("Your rate"), status="incomplete", reason=reason), Say("It is 5%.")
        )
        assert heard == ["Your rate", "It is 5%."]
        assert "other words" in line.requests[-1].notes[-1]
        assert line.of("response")[0]["reason"] == reason


async def test_a_runaway_reply_is_stopped_and_asked_for_again():
    async with call(limits={"reply_characters": 300}) as line:
        heard = await line.turn(
            "Hello", Reply(Say("And so on and so forth. "), endless=True), Say("In short, yes.")
        )
        assert heard[-1] == "In short, yes."
        assert line.repairs == ["runaway"]


async def test_a_response_that_stalls_is_given_up_for_a_fresh_session():
    async with call(limits={"response_stall": 1.5}) as line:
        assert await line.turn("Hello", Reply(hang=True), Say("Hello to you.")) == ["Hello to you."]
        assert line.connections == 2


@pipeline_only
async def test_a_tts_that_waits_for_a_slow_model_has_not_failed():
    slow = Profile(round_trip=0, first_output=0, further_call=20, transcript=0)
    async with call(tools=Booking().tools, profile=slow, limits={"response_stall": 30}) as line:
        await line.speak("Book it please", Reply(Say("One moment"), BOOK), after_booking)
        await line.rest(timeout=30)
        assert (line.heard, line.repairs) == (["One moment", ANSWER.text], [])


async def test_failures_lead_to_a_fresh_session_and_last_to_a_recorded_apology():
    async with call(tools=Booking().tools, speed=20) as line:
        assert await line.turn("Book it please", BOOK, FAILED, FAILED, FAILED, after_booking) == [ANSWER.text]
        assert line.connections == 2
        await line.speak("Thanks", *[FAILED] * 7)
        await apologised(line)


async def test_a_provider_that_cannot_be_reached_ends_the_call_with_an_apology():
    async with call(speed=20) as line:
        line.server.refuse(True)
        line.server.drop()
        if line.speech:  # a pipeline has no connection until it is needed
            await line.speak("Hello?")
        await apologised(line)


async def test_a_spent_quota_moves_the_call_to_the_second_provider():
    spare = Script(after_booking)
    async with RealtimeServer(spare) as second, aiohttp.ClientSession() as http:
        fallbacks = [model_for(second, http, "azure")]
        async with call(tools=Booking().tools, fallbacks=fallbacks) as line:
            heard = await line.turn(
                "Book it please", BOOK, Reply(status="failed", error="insufficient_quota")
            )
            assert heard == [ANSWER.text]
            assert line.repairs == ["insufficient_quota", "next_provider"]
    spare.finish()


@pytest.mark.providers("openai", "azure")
async def test_a_socket_lost_during_a_tool_loses_neither_history_nor_result():
    async def drop():
        await line.until(lambda: line.of("response"))
        line.conn.drop()
        await line.until(lambda: line.connections == 2)

    booking = Booking(drop)
    earlier = llm.ChatContext()
    earlier.add_message(role="system", content="Summary: the caller is moving house.")
    agent = Agent(instructions="Be brief.", tools=booking.tools, chat_ctx=earlier)
    async with call(agent=agent) as line:
        assert await line.turn("Book it please", BOOK, after_booking) == [ANSWER.text]
        assert "moving house" in line.requests[-1].text
        assert "Be brief." in line.requests[-1].instructions
        assert booking.count == 1


async def test_a_socket_lost_with_the_request_for_the_reply_still_gets_that_reply():
    booking = Booking(lambda: asyncio.sleep(0.02))
    async with call(tools=booking.tools) as line:
        if line.speech:
            line.server.on_request = lambda _: len(line.server.received) == 2 and line.server.drop()
        else:
            first = line.conn
            first.on_event = lambda event: event["type"] == "response.create" and first.drop()
        await line.speak("Book it please", BOOK, after_booking)
        await line.until(lambda: line.heard)
        assert line.heard == [ANSWER.text]
        assert booking.count == 1


@pytest.mark.providers("openai", "azure")
async def test_a_quiet_socket_is_probed_and_a_dead_one_is_replaced():
    async with call(limits={"socket_quiet": 0.15}) as line:
        await asyncio.sleep(0.6)
        assert line.connections == 1
        line.conn.freeze()
        await line.until(lambda: line.connections == 2)
        await line.conn.until(lambda: "How this call works" in line.conn.session["instructions"])
        assert await line.turn("Hello?", Say("I'm here.")) == ["I'm here."]


@realtime_only
async def test_what_the_caller_said_to_a_dead_socket_reaches_the_next_one():
    async with call(limits={"socket_quiet": 0.3}, ears=ToneEars(["Is anyone there?"])) as line:
        line.script.add(lambda request: Say(f"You said: {request.heard}"))
        line.conn.freeze()
        pcm = tone_for(0, 0.6, RATE) + bytes(2 * RATE)
        line.session.current_agent.realtime_llm_session.push_audio(
            rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2)
        )
        await line.until(lambda: line.heard)
        assert line.heard == ["You said: Is anyone there?"]


@realtime_only
async def test_a_turn_whose_words_went_down_with_the_socket_is_asked_for_again():
    async with call() as line:
        await line.speak("Hello", Reply(hang=True), obey(), transcript=False)
        await line.until(lambda: line.requests)
        line.conn.drop()
        await line.rest()
        assert line.heard == ["Sorry, I missed that. Could you say it again?"]


@pytest.mark.parametrize("echo", [True, False])
@realtime_only
async def test_a_reply_that_collides_with_the_providers_own_is_not_lost(echo):
    done = asyncio.Event()
    profile = Profile(round_trip=0.1, first_output=0.1, further_call=0, transcript=0)
    options = {"errors": ["conversation_already_has_active_response"], "server": {"echo_active_id": echo}}
    async with call(tools=Booking(done.wait).tools, profile=profile, **options) as line:
        await line.speak("Book it please", BOOK)
        await line.until(lambda: line.of("response"))
        line.script.add(Say("Hello there."), after_booking)
        done.set()
        await line.caller.hear("Hello?")
        await line.until(lambda: line.heard)
        await line.rest()
        assert line.heard == [ANSWER.text]
        assert line.conn.errors[0]["error"]["code"] == "conversation_already_has_active_response"


async def test_a_reply_that_has_played_out_stays_heard_when_a_key_comes_just_then():
    async with call() as line:
        key = events.CallerStarted(cancels=False)
        line.session.on(
            "conversation_item_added",
            lambda added: line.session.dispatch(key) if added.item.role == "assistant" else None,
        )
        await line.speak("Hello", Say("Hello to you.", seconds=0.3))
        await line.until(lambda: line.heard and not line.session.view.playing)
        assert [item["text"] for item in line.of("item") if item.get("role") == "assistant"] == line.heard
        assert not line.of("item_removed")


async def test_the_model_keeps_only_the_words_that_were_played_also_on_a_new_socket():
    long = Say("First we cover the rate, and then much later we come to the penalty clause.", seconds=6)
    async with call() as line:
        await line.speak("Tell me", long)
        await line.until(lambda: line.audio_output.playing)
        await asyncio.sleep(1.5)
        await line.turn("Stop", Say("Stopped."), speaking=0.1)
        line.session.dispatch(events.ConnectionLost("dropped"))
        await line.until(lambda: line.connections == 2)
        await line.turn("Go on", Say("Right."))
        for request in line.requests[1:]:
            assert "First we" in request.text
            assert "penalty" not in request.text


@realtime_only
async def test_the_socket_is_renewed_only_at_a_quiet_moment_and_nothing_is_lost():
    async with call(tools=Booking().tools, limits={"renew_after": 0.5}) as line:
        line.caller.start_speech()
        await asyncio.sleep(0.7)
        assert line.connections == 1
        line.script.add(BOOK, ANSWER)
        await line.caller.end_speech("Book it please")
        await line.until(lambda: line.connections == 2)
        assert line.heard == [ANSWER.text]
        await line.turn("Sure?", after_booking)
        assert not line.repairs


@realtime_only
async def test_a_session_that_the_provider_expires_is_replaced():
    async with call(errors=["session_expired"]) as line:
        await line.turn("I am Ana", Say("Hello."))
        line.conn.expire()
        await line.until(lambda: line.connections == 2)
        await line.turn("Who am I?", Say("Ana."))
        assert "I am Ana" in line.requests[-1].text


async def test_a_history_with_half_of_a_tool_pair_loses_nothing_else():
    earlier = llm.ChatContext(
        [
            llm.FunctionCallOutput(call_id="orphan", name="book", output="Lost", is_error=False),
            llm.FunctionCall(call_id="a call id: with spaces", name="book", arguments="{}"),
            llm.ChatMessage(role="user", content=["My name is Ana."]),
        ]
    )
    async with call(agent=Agent(instructions="Hi.", tools=Booking().tools, chat_ctx=earlier)) as line:
        await line.turn("Who am I?", Say("Ana."))
        assert "My name is Ana." in line.requests[0].text
        assert "may or may not" in line.requests[0].text


async def test_a_silent_caller_is_prompted_twice_and_then_let_go():
    async with call(None, obey(), obey(), obey(), limits={"silence": 0.2}) as line:
        await line.until(lambda: line.ended)
        assert line.heard[:2] == ["Are you still there?"] * 2
        assert line.heard[2].endswith("Goodbye.")
        assert line.ended == "silence"


async def test_a_call_has_a_maximum_length():
    async with call(None, obey(), limits={"call_length": 0.5}) as line:
        await line.until(lambda: line.ended)
        assert "time limit" in line.heard[0]
        assert line.ended == "too_long"


async def test_a_farewell_is_finished_after_the_callers_goodbye():
    farewell = Say("Thank you for calling, and goodbye.", seconds=0.8)
    async with call("clinic", obey()) as line:
        await line.speak("That's all", Reply(farewell, Call("end_call")))
        await line.until(lambda: len(line.of("response")) == 2)
        await asyncio.sleep(0.55)
        line.script.add(obey() if line.speech else Say("Bye now."))
        await line.caller.hear("Bye")
        await line.until(lambda: line.ended)
        assert line.heard[-1] == "and goodbye."
        assert line.ended == "agent_hung_up"


async def test_hanging_up_with_no_farewell_gets_one():
    async with call("clinic", obey()) as line:
        assert await line.turn("Bye", Call("end_call"), obey()) == ["Thank you for calling. Goodbye."]
        await line.until(lambda: line.ended)


@realtime_only
async def test_a_reply_that_has_all_come_when_the_socket_drops_is_not_said_again():
    async with call() as line:
        await line.speak("Hello", Reply(Say("Good morning to you.", seconds=0.5), hang=True))
        await line.until(
            lambda: any(event["type"] == "response.output_item.done" for event in line.conn.sent)
        )
        await asyncio.sleep(0.05)
        line.conn.drop()
        await line.rest()
        assert line.heard == ["Good morning to you."]


async def test_a_long_call_is_shortened_so_that_late_turns_cost_little_more(monkeypatch):
    monkeypatch.setattr(history, "RECENT_ITEMS", 4)
    monkeypatch.setattr(history, "DIGEST_CHARACTERS", 1000)
    async with call(limits={"context_tokens": 1000}) as line:
        for turn in range(16):
            await line.turn(f"Question {turn}", Say("word " * 150, seconds=0.02))
            await asyncio.sleep(0.05)
        assert max(entry["usage"]["input_tokens"] for entry in line.of("response")) < 2000
        assert "Question 14" in line.requests[-1].text


async def test_a_call_that_has_spent_its_tokens_is_ended_politely():
    async with call(limits={"call_tokens": 10}) as line:
        await line.speak("Hello", Say("Hello to you."), obey())
        await line.until(lambda: line.ended)
        assert line.heard[-1].endswith("Goodbye.")


async def test_a_handoff_that_hangs_ends_in_the_apology():
    release = asyncio.Event()

    class Stuck(Agent):
        async def on_exit(self):
            await release.wait()

    async with call(agent=Stuck(instructions="Hi."), limits={"handoff_wait": 0.3}, speed=20) as line:
        line.session.update_agent(Agent(instructions="Next."))
        await line.until(lambda: line.heard, 15)
        assert line.heard == [language_of("en").phrases.say("apology")]
        release.set()
