"""A real line: echo, listening noises, talk in the room, holds, music, the notice and the goodbye."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from livekit.agents import function_tool

from onevoice.definition import Definition
from onevoice.definition.model import Persona
from onevoice.local.realtime import INSTANT, REFERENCE, SLOW, Call, Reply, Say
from onevoice.local.realtime.listener import Listener
from onevoice.router import events
from onevoice.router.rules import Rules, ToolRule
from onevoice.tools.templates import Template
from tests.harness import call
from tests.providers import both_families, pipeline_only, realtime_only
from tests.session.obliging import Obliging, said

pytestmark = [pytest.mark.virtual_time, both_families]
timings = pytest.mark.parametrize("profile", [INSTANT, REFERENCE, SLOW], ids=["instant", "reference", "slow"])

STORY = "We open early on weekdays, the car park is behind the building, and the lift goes to every floor."
READ_BACK = "To confirm: a room for 240 dollars, which is nonrefundable. Is that correct?"
NOTICE = "This call is recorded for training."
GREETING = "Hello, this is the front desk, how can I help?"
ANSWERS = {
    "Tell me more": STORY,
    "Book it": Call("book", {"price": 240}),
    "Look it up": Call("look", {"number": "latest"}),
    "It's 5 5 5": Call("look", {"number": "555"}),
    "0 1 2 3": Call("look", {"number": "5550123"}),
    "That's all": Reply(said("Thank you for calling us today, and goodbye."), Call("end_call")),
    "Hello?": "Yes, hello.",
    "No, wait": "Of course.",
    "Give me two minutes": "Take your time.",
    "Wait, don't hang up!": "I am still here.",
    "I'm here!": "Good to hear.",
    "Put that down, Sam": Reply(),
    "It was in the blue one": Reply(),
}


@asynccontextmanager
async def desk(*, greeting=None, notice=None, answers=None, **options):
    done = []

    @function_tool
    async def book(price: int) -> str:
        """Book a room."""
        done.append(price)
        return "The room is booked."

    @function_tool
    async def look(number: str) -> str:
        """Look an order up."""
        done.append(number)
        await asyncio.sleep(1)
        return "It is on its way."

    confirm = Template("a room for {{ args.price }} dollars, which is nonrefundable")
    tools = {"book": ToolRule(confirm=confirm), "look": ToolRule(reads_only=True)}
    rules = Rules(tools=tools, notice=notice and Template(notice))
    definition = Definition(
        rules=rules,
        personas={"agent": Persona(Template("You are the front desk."))},
        greeting=greeting and Template(greeting),
        tools=(book, look),
    )
    script = Obliging(ANSWERS | (answers or {}))
    async with call(definition, script=script, rest=False, **options) as line:
        line.done = done
        yield line


async def into_speech(line, seconds, before):
    """Waits until the next speech after the first `before` has played for so long. False if none comes."""
    await line.until(lambda: len(line.audio_output.starts) > before or line.session.view.resting, 30)
    await asyncio.sleep(seconds)
    return line.audio_output.playing


async def ask(line, words, seconds):
    """Returns when the reply has played for so long."""
    before = len(line.audio_output.starts)
    await line.speak(words)
    assert await into_speech(line, seconds, before)


async def over_each_speech(line, sound, after):
    """`sound` gives the words, from the text that is playing."""
    for _ in range(10):
        before = len(line.audio_output.starts)
        await line.caller.hear(sound(), speaking=0.3)
        if not await into_speech(line, after, before):
            return
    raise AssertionError("the speech never came to its end")


async def music(line, seconds):
    for _ in range(int(seconds / 2.6)):
        if line.ended:
            return
        await line.caller.hear("", speaking=2)
        await asyncio.sleep(0.6)


def in_order(text, heard):
    rest = iter(" ".join(heard).split())
    return all(word in rest for word in text.split())


def ignored(line):
    return [entry["was"] for entry in line.of("sound")]


def playing_now(line):
    return next(each.text for each in line.session._parts.speech.utterances.values() if each.playing)


# Echo and listening noises


@timings
async def test_an_echo_of_the_start_of_every_speech_is_not_answered(profile):
    async with desk(profile=profile) as line:
        await ask(line, "Tell me more", 0.2)
        await over_each_speech(line, lambda: " ".join(playing_now(line).split()[:3]), 0.2)
        assert in_order(STORY, line.heard) and line.heard[-1].endswith("every floor.")
        assert ignored(line) == ["echo"] * (1 if line.talks_on else 3)
        assert len(line.of("turn")) == 1 and not line.repairs


@timings
async def test_a_long_answer_goes_on_after_each_listening_noise(profile):
    async with desk(profile=profile) as line:
        await ask(line, "Tell me more", 2.2)
        await over_each_speech(line, lambda: "Mm-hmm", 1)
        assert in_order(STORY, line.heard) and " ".join(line.heard).count("We open") == 1
        assert set(ignored(line)) == {"listening"}


@timings
@pytest.mark.parametrize("after", [0.05, 1.5])
async def test_a_yes_books_after_a_listening_noise_in_each_reading(profile, after):
    async with desk(profile=profile) as line:
        await ask(line, "Book it", after)
        await over_each_speech(line, lambda: "Mm-hmm", min(after, 0.5))
        assert in_order(READ_BACK, line.heard) and not line.done
        await line.turn("Yes")
        assert line.done == [240]


@timings
@pytest.mark.parametrize(("words", "after"), [("Mm-hmm", 2.4), ("Yes", 2.8), ("correct.", 4.9)])
async def test_a_sound_that_is_no_answer_does_not_agree_to_a_read_back(profile, words, after):
    async with desk(profile=profile) as line:
        await ask(line, "Book it", after)
        await line.caller.hear(words, speaking=0.3)
        await asyncio.sleep(12)
        assert in_order(READ_BACK, line.heard) and not line.done and not line.of("consent")
        await line.turn("Yes")
        assert line.done == [240]


@pytest.mark.parametrize("false_stops", [0, 2])
async def test_a_real_interruption_stops_the_speech_and_is_answered(false_stops):
    async with desk(profile=REFERENCE) as line:
        await ask(line, "Tell me more", 1)
        for _ in range(false_stops):
            before = len(line.audio_output.starts)
            await line.caller.hear("Mm-hmm", speaking=0.3)
            await into_speech(line, 0.3, before)
        line.caller.start_speech()
        await asyncio.sleep(REFERENCE.round_trip)
        assert line.audio_output.playing == (bool(false_stops) or line.talks_on)
        await line.caller.end_speech("No, wait")
        await asyncio.sleep(5)
        assert line.heard[-1] == "Of course." and "floor" not in " ".join(line.heard)


@pipeline_only
async def test_speech_that_the_adopter_made_uninterruptible_plays_on():
    turns = {"turn_detection": "vad", "interruption": {"enabled": False}}
    async with desk(turn_handling=turns) as line:
        await ask(line, "Tell me more", 1)
        await line.caller.hear("No, wait", speaking=1)
        await line.rest()
        assert line.heard == [STORY]


@timings
async def test_a_listening_noise_while_a_tool_runs_does_not_lose_its_result(profile):
    async with desk(profile=profile, answers={"Mm-hmm": "It is on its way."}) as line:
        await line.speak("Look it up")
        await line.until(lambda: line.done)
        await line.caller.hear("Mm-hmm", speaking=0.3)
        await asyncio.sleep(8)
        assert line.done == ["latest"] and line.heard.count("It is on its way.") == 1


# The notice and the greeting


@timings
@pytest.mark.parametrize("words", ["Hello?", "Look it up"])
async def test_the_notice_is_heard_in_full_before_anything_is_done(profile, words):
    async with desk(profile=profile, notice=NOTICE, greeting=GREETING) as line:
        await line.until(lambda: line.audio_output.playing)
        await line.caller.hear(words, speaking=0.5)
        await asyncio.sleep(10)
        assert line.heard[0] == NOTICE and line.heard[-1] in ("Yes, hello.", "It is on its way.")
        assert next(e.kind for e in line.entries if e.kind in ("notice", "tool_started")) == "notice"


async def test_the_notice_plays_over_a_caller_who_never_stops():
    async with desk(profile=REFERENCE, notice=NOTICE) as line:
        line.caller.start_speech()
        await line.until(lambda: line.of("notice"))
        assert line.heard == [NOTICE]


async def test_text_that_is_typed_as_the_greeting_begins_is_answered():
    async with desk(profile=REFERENCE, greeting=GREETING) as line:
        await line.session.generate_reply(user_input="Tell me more")
        assert line.heard[-1].endswith(STORY)


# Talk in the room, holds and music


@timings
@pytest.mark.parametrize("aside", ["Put that down, Sam", "It was in the blue one"])
async def test_talk_meant_for_someone_else_is_waited_out(profile, aside):
    async with desk(profile=profile) as line:
        for _ in range(5):
            await line.caller.hear(aside, speaking=1)
            await asyncio.sleep(4)
        await asyncio.sleep(60)
        assert (line.heard, line.ended, line.connections) == ([], None, 1)
        assert len(line.script.requests) <= 10
        assert await line.turn("Hello?") == ["Yes, hello."]


async def test_a_model_that_is_silent_before_the_transcript_has_come_has_not_failed():
    async with desk() as line:
        await line.caller.hear("It was in the blue one", transcript_delay=1.5)
        await asyncio.sleep(10)
        assert (ignored(line), line.connections, len(line.script.requests)) == (["aside"], 1, 2)


@pytest.mark.parametrize("words", ["Can you tell me the price?", "Hello?"])
async def test_a_question_that_the_model_twice_leaves_unanswered_is_asked_of_it_again(words):
    async with desk(answers={words: Reply()}) as line:
        await line.speak(words)
        await line.until(lambda: len(line.script.requests) > 2)


@pytest.mark.parametrize("how", ["asks", "types"])
async def test_a_caller_who_needs_time_gets_it_within_a_bound(how):
    async with desk(limits={"hold": 100}) as line:
        if how == "asks":
            await line.turn("Give me two minutes")
        else:
            line.session.dispatch(events.CallerTyping())
        before = len(line.heard)
        await asyncio.sleep(95)
        assert len(line.heard) == before
        await asyncio.sleep(65)
        assert line.ended == "silence"


@pytest.mark.parametrize("profile", [INSTANT, SLOW], ids=["instant", "slow"])
async def test_hold_music_gets_no_replies_and_is_waited_out_within_a_bound(profile):
    async with desk(profile=profile, limits={"hold": 40}, answers={"": "Sorry?"}) as line:
        await music(line, 38)
        assert not line.heard and not line.ended and len(line.script.requests) <= 2
        await music(line, 120)
        assert line.ended == "silence" and len(line.script.requests) <= 12


async def test_music_after_a_read_back_agrees_to_nothing_and_is_not_billed_for():
    async with desk(profile=REFERENCE) as line:
        await line.turn("Book it")
        await music(line, 25)
        asked = len(line.script.requests)
        await music(line, 15)
        assert len(line.script.requests) == asked and not line.done
        await line.turn("Yes")
        assert line.done == [240]


async def test_a_caller_who_is_back_from_hold_is_answered_and_at_full_speed_from_then_on():
    async with desk(profile=REFERENCE) as line:
        await music(line, 20)
        assert await line.turn("Hello?") == ["Yes, hello."]
        await line.turn("Tell me more")
        assert line.script.requests[-1].automatic == line.responds_unasked


@realtime_only
async def test_music_is_not_answered_by_a_provider_that_responds_whatever_it_is_told(monkeypatch):
    always = Listener._detection.fget
    monkeypatch.setattr(Listener, "_detection", property(lambda it: always(it) | {"create_response": True}))
    refusals = ["conversation_already_has_active_response"]
    async with desk(profile=REFERENCE, limits={"hold": 20}, errors=refusals) as line:
        await music(line, 15)
        assert not line.heard
        assert await line.turn("Hello?") == ["Yes, hello."]
        await music(line, 120)
        assert line.ended == "silence"


async def test_one_endless_noise_does_not_keep_the_line_for_ever():
    async with desk(limits={"socket_quiet": 100, "hold": 20}) as line:
        line.caller.start_speech()
        await asyncio.sleep(200)
        assert line.ended == "silence"


# The goodbye


@timings
@pytest.mark.parametrize(
    ("words", "ends"), [("Wait, don't hang up!", False), ("Bye", True), ("Thanks", True)]
)
async def test_a_caller_can_stop_the_goodbye_once(profile, words, ends):
    async with desk(profile=profile) as line:
        await ask(line, "That's all", 1)
        await line.caller.hear(words, speaking=0.5)
        await asyncio.sleep(10)
        assert bool(line.ended) == ends
        if not ends:
            assert line.heard[-1] == "I am still here."
            await ask(line, "That's all", 1)
            await line.caller.hear(words, speaking=0.5)
            await line.until(lambda: line.ended)


@timings
async def test_a_caller_who_speaks_during_the_farewell_for_silence_is_not_hung_up_on(profile):
    async with desk(profile=profile, limits={"silence": 3, "silence_prompts": 0}) as line:
        await line.until(lambda: line.audio_output.playing)
        await line.turn("I'm here!", speaking=0.5)
        assert line.heard[-1] == "Good to hear." and not line.ended


# Digits


@pytest.mark.parametrize(
    ("profile", "delay"), [(INSTANT, 0), (REFERENCE, 0.3), (SLOW, 0.8), (REFERENCE, 1.5)]
)
async def test_a_pause_in_a_row_of_digits_is_not_answered(profile, delay):
    async with desk(profile=profile) as line:
        await line.caller.hear("It's 5 5 5", speaking=1, transcript_delay=delay)
        await asyncio.sleep(1.3)
        await line.caller.hear("0 1 2 3", speaking=1.5, transcript_delay=delay)
        await asyncio.sleep(8)
        assert line.done == ["5550123"] and line.heard[-1] == "It is on its way."


# The model, and the page


@realtime_only
async def test_audio_that_streams_on_without_a_transcript_is_stopped_and_asked_for_again():
    async with desk(answers={"Tell me more": Say("Well,", seconds=45)}) as line:
        await line.speak("Tell me more")
        await line.until(lambda: line.audio_output.playing)
        line.script.answers["Tell me more"] = STORY
        await line.until(lambda: "runaway" in line.repairs, timeout=5)
        await line.rest(20)
        assert line.heard[-1] == STORY


async def test_the_instructions_name_english_too():
    async with desk() as line:
        await line.turn("Hello?")
        assert 'Speak the language whose code is "en"' in line.script.requests[-1].text


@pytest.mark.parametrize("after", [0.2, 2.5])
@pytest.mark.parametrize("greeting", [None, GREETING])
async def test_what_a_reload_cut_off_is_said(greeting, after):
    async with desk(profile=REFERENCE, greeting=greeting) as line:
        await (into_speech(line, after, 0) if greeting else ask(line, "Tell me more", after))
        line.session.dispatch(events.CallerLeft())
        await asyncio.sleep(3)
        line.session.dispatch(events.CallerReturned())
        await line.rest(20)
        assert in_order(greeting or STORY, line.heard)
