"""A Realtime server that refuses a feature, or a change to the session."""

import asyncio
import re

import pytest
from livekit.agents import function_tool
from openai.types.realtime import AudioTranscription
from structlog.testing import capture_logs

from onevoice.local.realtime import Call, Say, text_of
from onevoice.local.realtime.schema import Refusal
from onevoice.models.openai_realtime import retiring
from onevoice.router.rules import Rules, ToolRule
from onevoice.tools.templates import Template
from tests.harness import call, obey, verdict
from tests.session.test_model_failures import ANSWER, BOOK, Booking, apologised

pytestmark = pytest.mark.virtual_time

CONFIRMED = Rules(tools={"book": ToolRule(confirm=Template("Tuesday at 9"))})
REFUSED = ["invalid_value"]
MODEL = {
    "input_audio_noise_reduction": "near_field",
    "input_audio_transcription": AudioTranscription(model="gpt-transcribe", languages=["en"]),
}


def as_told(request):
    """Also when the router's notes come as the user's."""
    return Say(re.findall(r'^Say: "(.*)"$', request.text, re.MULTILINE)[-1])


@function_tool
async def book() -> None:
    """Book it."""


@pytest.mark.parametrize("names_updates", [True, False])
@pytest.mark.parametrize(
    "lacks",
    [
        ["forced_tool"],
        ["out_of_band"],
        ["system_items"],
        ["language_hints", "noise_reduction", "semantic_vad", "forced_tool", "out_of_band", "system_items"],
    ],
    ids="+".join,
)
async def test_a_booking_with_consent_goes_through_without_optional_features(lacks, names_updates):
    server = {"lacks": lacks, "echo_update_id": names_updates}
    async with call(CONFIRMED, tools=[book], server=server, model=MODEL, errors=REFUSED) as line:
        await asyncio.sleep(1)
        assert "Tuesday at 9" in (await line.turn("Book it please", BOOK, as_told))[-1]
        assert await line.turn("Yes", verdict("yes"), ANSWER) == [ANSWER.text]
        assert line.ran == ["book"]
        assert sorted(line.repairs) == sorted(f"refused_{feature}" for feature in lacks)
        assert "How this call works" in line.requests[-1].instructions


@pytest.mark.parametrize("lacks", [["truncation"], ["deletion"], ["truncation", "deletion"]], ids="+".join)
async def test_a_call_goes_on_where_speech_cannot_be_truncated_or_deleted(lacks):
    long = Say("First we cover the rate, and then much later we come to the penalty clause.", seconds=6)
    async with call(server={"lacks": lacks}, errors=REFUSED) as line:
        await line.speak("Tell me", long)
        await line.until(lambda: line.audio_output.playing)
        await asyncio.sleep(1.5)
        await line.turn("Stop", Say("Stopped."), speaking=0.1)
        await line.turn("And then?", Say("A secret, in writing.", audio=False), Say("Aloud."))
        await asyncio.sleep(1)
        assert await line.turn("Go on", Say("Right.")) == ["Right."]
        assert {f"refused_{feature}" for feature in lacks} <= set(line.repairs)
        assert line.connections == 1
        if "deletion" not in lacks:
            assert line.requests[-1].text.count("First we") == 1
            assert "penalty" not in line.requests[-1].text


async def test_a_notice_is_given_once_where_no_response_can_be_out_of_band():
    rules = Rules(notice=Template("This call is recorded."))
    async with call(rules, as_told, server={"lacks": ["out_of_band"]}, errors=REFUSED, rest=False) as line:
        await line.until(lambda: line.of("notice"))
        assert await line.turn("Hello", Say("Hello to you.")) == ["Hello to you."]
        said = [text_of(item) for item in line.requests[-1].items if item.get("role") == "assistant"]
        assert said == line.heard[:-1] == ["This call is recorded."]
        assert line.repairs == ["refused_out_of_band"]


async def test_a_call_goes_on_without_transcription_unless_its_agent_needs_it():
    options = {"server": {"lacks": ["transcription"]}, "errors": REFUSED}
    async with call(**options) as line:
        await asyncio.sleep(1)
        assert await line.turn("Hello", Say("Hello to you.")) == ["Hello to you."]
        assert line.repairs == ["refused_transcription"]
    async with call(CONFIRMED, tools=Booking().tools, speed=20, **options) as line:
        await apologised(line)


@pytest.mark.parametrize("names_updates", [True, False])
async def test_a_refused_configuration_never_takes_a_call(names_updates):
    server = {"echo_update_id": names_updates}
    async with call(model={"voice": "nova"}, server=server, errors=REFUSED, speed=20) as line:
        await apologised(line)
        assert (line.repairs, line.requests) == (["invalid_value"], [])


async def test_an_update_whose_refusal_names_nothing_is_missed_in_the_count():
    def refuse_instructions(event):
        if "Be brief" in (event.get("session") or {}).get("instructions", ""):
            raise Refusal("bad_request", "No.", echo=False)

    async with call(errors=["bad_request"]) as line:
        await line.turn("Hello", Say("Hello to you."))
        line.conn.on_event = refuse_instructions
        line.session.generate_reply(user_input="One more thing")
        line.script.add(Say("Go ahead."))
        await line.session.current_agent.update_instructions("Be brief.")
        await line.until(lambda: line.connections == 2)
        await line.rest()
        await line.turn("Thanks", Say("Bye."))
        assert line.repairs == ["update_unanswered"]
        assert "Be brief." in line.requests[-1].instructions


async def test_a_grounded_agent_is_not_left_to_a_model_that_cannot_be_made_to_use_a_tool():
    server = {"lacks": ["forced_tool"]}
    async with call(Rules(grounded=True), tools=[book], server=server, errors=REFUSED, speed=20) as line:
        await apologised(line)
        assert (line.repairs, line.requests) == (["refused_required_tool"], [])


async def test_a_refused_option_of_the_agents_own_code_does_not_end_the_call():
    async with call(errors=["cannot_update_voice"]) as line:
        await line.turn("Hello", Say("Hello to you."))
        line.session.current_agent.realtime_llm_session.update_options(voice="cedar")
        await line.until(lambda: line.repairs)
        assert await line.turn("Still there?", Say("Yes.")) == ["Yes."]
        assert (line.repairs, line.connections) == (["refused_session_update"], 1)


async def test_a_played_draft_reaches_the_model_under_a_new_id():
    drafted = Say("That is booked for you, as you asked.")
    async with call(CONFIRMED, tools=[book], out_of_band=lambda _: drafted) as line:
        await line.turn("Book it please", Call("book"), obey())
        assert await line.turn("Yes", verdict("yes")) == [drafted.text]
        await line.turn("Thanks", Say("Bye."))
        assert line.of("draft") == [{"used": True}]
        assert drafted.text in line.requests[-1].text


async def test_livekits_default_models_get_a_warning_with_their_dates_once():
    retiring._warn_once.cache_clear()
    with capture_logs() as logs:
        for model in ({}, {}, {"model": "gpt-realtime-2.1", **MODEL}):
            async with call(model=model):
                pass
    assert [(each["model"], each["shutdown"]) for each in logs if "shutdown" in each] == [
        ("gpt-realtime", "2027-01-20"),
        ("gpt-4o-mini-transcribe", "2027-02-26"),
    ]
