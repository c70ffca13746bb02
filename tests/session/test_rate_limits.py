"""A provider's rate limit: the line is held, the caller is told, and nothing is lost or done twice."""

import asyncio

import aiohttp
import pytest
from livekit.agents import function_tool
from livekit.plugins.openai import STT, TTS

from onevoice.local.minds.scripted import Script
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import Call, RateLimit, RealtimeServer, Say, SpeltEars
from onevoice.models.servers import Server
from onevoice.router.rules import Rules, ToolRule
from onevoice.tools.languages import language_of
from onevoice.tools.templates import Template
from tests.harness import call, model_for, obey, verdict
from tests.models.calls import services
from tests.providers import both_families, every_provider, pipeline_only, realtime_only
from tests.session.test_model_failures import ANSWER, BOOK, Booking, after_booking, apologised

pytestmark = [pytest.mark.virtual_time, both_families]

WAIT = language_of("en").phrases.say("please_wait")
CONFIRMED = Rules(tools={"book": ToolRule(confirm=Template("Tuesday at 9"))})


async def told_to_wait(line, times=1):
    await line.until(lambda: line.heard.count(WAIT) >= times, 30)


@pytest.mark.parametrize(("seconds", "told"), [(0.8, 0), (6.2, 1), (26, 3)])
@every_provider
async def test_the_call_waits_as_long_as_it_is_asked_to_on_the_same_connection(seconds, told):
    async def exhaust():
        line.server.rate_limit.exhaust(seconds)

    booking = Booking(exhaust)
    async with call(tools=booking.tools) as line:
        await line.speak("Book it please", BOOK, after_booking)
        await line.rest(100)
        assert line.heard == [WAIT] * told + [ANSWER.text]
        assert (line.connections, line.server.rate_limit.refused, booking.count) == (1, 1, 1)
        azure = not line.speech and line.conn.azure
        assert line.repairs == ["inference_rate_limit_exceeded" if azure else "rate_limit_exceeded"]
        assert WAIT not in line.requests[-1].text


async def test_a_caller_who_speaks_during_the_wait_costs_no_request_and_is_answered_after_it():
    async with call() as line:
        line.server.rate_limit.exhaust(20)
        await line.speak("What are your hours?")
        await told_to_wait(line)
        await line.speak("Are you open on Sunday?", Say("Nine to five, and on Sunday too."))
        await line.rest(30)
        assert line.heard[-1] == "Nine to five, and on Sunday too."
        assert "What are your hours?" in line.requests[-1].text
        assert line.server.rate_limit.refused == 1


async def test_a_yes_that_meets_the_limit_is_judged_after_it():
    booking = Booking()
    async with call(CONFIRMED, tools=booking.tools) as line:
        await line.turn("Book it please", BOOK, obey())
        line.server.rate_limit.exhaust(6)
        await line.speak("Yes", verdict("yes"), ANSWER)
        await line.rest(30)
        assert (line.heard[-2:], booking.count) == ([WAIT, ANSWER.text], 1)


async def test_a_yes_to_waiting_is_no_consent():
    booking = Booking()
    async with call(CONFIRMED, tools=booking.tools) as line:
        await line.turn("Book it please", BOOK, obey())
        line.server.rate_limit.exhaust(10)
        await line.speak("Well")
        await told_to_wait(line)
        await line.speak("Yes, sure", obey())
        await line.rest(30)
        assert "Tuesday at 9" in line.heard[-1]
        assert booking.count == 0


async def test_a_fallback_takes_over_from_a_long_wait_and_the_first_model_is_its_last_resort():
    spare = Script(lambda request: Say(f"The spare heard: {request.heard}"))
    async with (
        RealtimeServer(spare) as second,
        aiohttp.ClientSession() as http,
        call(fallbacks=[model_for(second, http, "azure")]) as line,
    ):
        line.server.rate_limit.exhaust(10)
        assert await line.turn("Hello", transcript_delay=0.8) == ["The spare heard: Hello"]
        assert line.repairs == ["rate_limit_exceeded", "next_provider"]
        second.refuse(True)
        second.drop()
        await line.until(lambda: line.repairs.count("next_provider") == 2, 30)
        await asyncio.sleep(8)
        assert await line.turn("Still there?", Say("I am back.")) == ["I am back."]


async def test_a_wait_that_nobody_would_sit_through_ends_in_the_apology():
    async with call(speed=20) as line:
        line.server.rate_limit.exhaust(3600)
        await line.speak("Hello")
        await apologised(line)
        assert line.server.rate_limit.refused == 1


async def test_a_provider_that_names_no_wait_is_asked_less_and_less_often_and_not_for_ever():
    async with call(limits={"rate_limit_wait": 40}, speed=20) as line:
        line.server.refuse(True, 429)  # the socket's handshake, or each completion
        line.server.drop()
        if line.speech:
            await line.speak("Hello")
        else:
            await line.until(lambda: "http_429" in line.repairs)
            line.session.generate_reply(user_input="Hello")
        await told_to_wait(line, 2)
        await line.until(lambda: line.ended, 60)
        assert line.ended == "model_failed"
        assert line.server.refused <= 12


@realtime_only
async def test_a_notice_that_meets_the_limit_is_still_given_in_full():
    limit = RateLimit()
    limit.exhaust(5)
    rules = Rules(notice=Template("This call is recorded."))
    async with call(rules, server={"rate_limit": limit}, rest=False) as line:
        await line.until(lambda: line.of("notice"), 30)
        assert line.heard == [WAIT, "This call is recorded."]


async def test_nothing_is_drafted_while_the_limit_is_near():
    def drafts():
        return sum(request.out_of_band for request in line.script.requests)

    async def book_with_consent(day):
        await line.turn(f"Book {day}", Call("book", {"day": day}), obey())
        await line.turn("Yes", verdict("yes"), ANSWER)

    @function_tool
    async def book(day: str) -> None:
        """Book it."""

    limit, rules = (
        RateLimit(tokens=1_000_000),
        Rules(tools={"book": ToolRule(confirm=Template("{{ args.day }}"))}),
    )
    async with call(rules, tools=[book], server={"rate_limit": limit}, limits={"silence": None}) as line:
        if line.speech:  # as from settings, since only that client shows its headers
            await line.session.llm._client.close()
            line.session.llm._client = Server(line.server.url, "", None, "", "").client()
        limit.spend(990_000)
        await book_with_consent("Monday")
        assert drafts() == 0
        await asyncio.sleep(70)
        await book_with_consent("Friday")
        assert (drafts(), line.repairs) == (1, [])


@pipeline_only
async def test_a_voice_at_its_limit_is_waited_for_behind_the_recording():
    async with ChatServer(Script()) as voices:
        tts = TTS(model="tts-1", base_url=voices.url, api_key="test")
        async with call(tts=tts) as line:
            voices.tts_rate_limit.exhaust(20)
            await line.speak("Hello", Say("Hello to you."), Say("Hello again."))
            await line.rest(60)
            assert (next(filter(None, line.heard)), line.heard[-1], line.connections) == (
                WAIT,
                "Hello again.",
                1,
            )
            assert set(line.repairs) == {"rate_limit_exceeded"}
        await tts.aclose()


@pipeline_only
async def test_a_recogniser_at_its_limit_is_waited_for_and_the_caller_is_asked_again():
    async with services() as run, ChatServer(Script(ears=SpeltEars())) as ears:
        stt = STT(model="stt", base_url=ears.url, api_key="test", use_realtime=False)
        line = await run.call(llm=await run.pipeline(Say("Hello to you."), stt=stt))
        ears.stt_rate_limit.exhaust(12)
        line.speak("Hello")
        await line.until(lambda: any("say it again" in said for said in line.heard))
        assert (line.heard[0], set(line.repairs)) == (WAIT, {"rate_limit_exceeded"})
        assert await line.turn("Hello") == ["Hello to you."]
        await stt.aclose()
