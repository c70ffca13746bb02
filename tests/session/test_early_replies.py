"""The reply starts when the caller falls quiet. Nothing comes of it until the provider has ended the turn."""

import asyncio
import random
import time
from contextlib import asynccontextmanager

import numpy as np
import pytest
from livekit import rtc
from livekit.agents import function_tool
from openai.types.realtime.realtime_audio_input_turn_detection import SemanticVad, ServerVad

from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import RATE, REFERENCE, Call, Profile, Reply, Say, SpeltEars, spelt
from onevoice.models.openai_realtime.quiet import QuietDetector
from onevoice.router.rules import Rules, ToolRule
from onevoice.tools.templates import Template
from tests import harness
from tests.harness import obey, verdict

pytestmark = pytest.mark.virtual_time

PIECE = RATE // 5  # bytes in 100 ms
WAIT = 0.8  # of the provider's detector
BY_SILENCE = ServerVad(
    type="server_vad", silence_duration_ms=800, create_response=True, interrupt_response=True
)
PAYMENTS = Rules(tools={"pay": ToolRule(confirm=Template("{{ args.amount }} dollars"))})


def hiss(seconds, level=30):
    return np.random.default_rng(1).normal(0, level, round(seconds * RATE)).astype("<i2").tobytes()


def words(text):
    return spelt(text, 0.3)


class Desk(Script):
    """It repeats what it has heard, so a reply to half a turn shows."""

    def __init__(self):
        super().__init__(ears=SpeltEars())
        self.early_reply = None  # in place of the right one

    @property
    def early(self):
        return [request for request in self.requests if request.out_of_band and request.heard]

    async def respond(self, request):
        self.requests.append(request)
        heard, free = request.heard, not (request.outputs or request.notes)
        if request.out_of_band and self.early_reply:
            return self.early_reply
        if request.forced:
            return Reply(verdict("yes" if heard == "Yes." else "no"))
        if free and heard.startswith("Book"):
            return Reply(Call("book", {"day": heard.split()[-1]}))
        if free and heard.startswith("Pay"):
            return Reply(Call("pay", {"amount": 50}))
        if free:
            return Reply(Say(f"I heard {heard}", seconds=2))
        return (
            Reply(Say("All right.")) if heard.startswith("No") or "but" in heard else Reply(obey()(request))
        )


class Mishearing(SpeltEars):
    def __init__(self, words):
        super().__init__()
        self._words = words

    async def transcribe(self, pcm):
        return self._words


class Microphone:
    def __init__(self, line, noise):
        self._line, self._noise, self._pcm = line, noise, bytearray()

    async def run(self):
        while True:
            await asyncio.sleep(0.1)
            piece, self._pcm = bytes(self._pcm[:PIECE]), self._pcm[PIECE:]
            frame = rtc.AudioFrame(piece + hiss(0.1, self._noise)[len(piece) :], RATE, 1, PIECE // 2)
            self._line.session.current_agent.realtime_llm_session.push_audio(frame)

    async def say(self, *parts):
        """Words, seconds of quiet, or audio. Returns when the last of it has been sent."""
        for part in parts:
            given = words(part) if isinstance(part, str) else part
            self._pcm += hiss(part, self._noise) if isinstance(part, float) else given
        await self._line.until(lambda: not self._pcm, timeout=60)
        return time.monotonic()

    async def turn(self, *parts):
        """Returns what the caller heard in reply."""
        before = len(self._line.heard)
        await self.say(*parts, WAIT + 0.4)
        await self._line.rest()
        return self._line.heard[before:]


@asynccontextmanager
async def desk(rules=None, noise=30, detector=BY_SILENCE, profile=REFERENCE, **options):
    done = []

    @function_tool
    async def book(day: str) -> str:
        """Book a visit."""
        done.append((day, time.monotonic()))
        return "It is booked."

    @function_tool
    async def pay(amount: int) -> None:
        """Pay."""
        done.append((amount, time.monotonic()))

    model = {"turn_detection": detector}
    async with harness.call(
        rules, tools=[book, pay], script=Desk(), profile=profile, model=model, **options
    ) as line:
        line.done, line.microphone = done, Microphone(line, noise)
        running = asyncio.create_task(line.microphone.run())
        await asyncio.sleep(1)
        try:
            yield line
        finally:
            running.cancel()


def conversation(line):
    return [(item.role, item.text) for item in line.session.view.items.values() if item.role != "system"]


async def test_the_reply_is_made_in_the_pause_and_plays_as_the_turn_ends():
    async with desk() as line:
        assert await line.microphone.turn("Good morning") == ["I heard Good morning"]
        assert 0 < line.audio_output.starts[-1] - line.conn.commits[-1] < REFERENCE.first_output / 2
        assert await line.microphone.turn("Nice day") == ["I heard Nice day"]
        first, second = line.script.requests
        assert line.script.early == [first, second]
        assert "Good morning\nI heard Good morning\nNice day" in second.text
        assert conversation(line) == [
            ("user", "Good morning"),
            ("assistant", "I heard Good morning"),
            ("user", "Nice day"),
            ("assistant", "I heard Nice day"),
        ]
        assert [message.text_content for message in line.session.history.messages()] == [
            text for _, text in conversation(line)
        ]
        assert not line.repairs


async def test_a_reply_to_half_a_turn_is_billed_and_is_seen_by_nobody():
    async with desk(profile=Profile(0.1, 0.1, 0.1, 0.1)) as line:
        seen = []
        plugin = line.session.current_agent.realtime_llm_session
        plugin.on("openai_server_event_received", lambda event: seen.append(str(event)))
        assert await line.microphone.turn("Good", 0.7, "morning") == ["I heard Good morning"]
        assert [request.heard for request in line.script.requests] == ["Good", "Good morning"]
        assert [text for _, text in conversation(line)] == ["Good morning", "I heard Good morning"]
        assert any("I heard Good morning" in each for each in seen)
        assert not any("I heard Good'" in each for each in seen)
        (wasted,) = line.of("billed")
        assert wasted["usage"]["output_tokens"] > 0


async def test_a_write_waits_for_the_end_of_the_turn_and_one_for_half_a_turn_never_runs():
    async with desk(profile=Profile(0.1, 0.1, 0.1, 0.1)) as line:
        assert await line.microphone.turn("Book Monday", 0.7, "or Tuesday") == ["It is booked."]
        ((day, at),) = line.done
        assert day == "Tuesday" and at > line.conn.commits[-1]
        asked = [(request.heard, bool(request.outputs)) for request in line.script.early]
        assert asked == [
            ("Book Monday", False),
            ("Book Monday or Tuesday", False),
            ("Book Monday or Tuesday", True),
        ]


@pytest.mark.parametrize("detector", [BY_SILENCE, SemanticVad(type="semantic_vad")], ids=["silence", "words"])
async def test_a_sound_too_soft_for_the_provider_still_discards_the_reply(detector):
    async with desk(detector=detector) as line:
        await line.microphone.turn("Good morning", 0.3, hiss(0.04, level=250))
        assert line.heard == ["I heard Good morning"] and len(line.script.requests) > 1


async def test_speech_that_only_the_provider_has_noticed_discards_the_reply():
    async with desk() as line:
        await line.microphone.say("Good morning", 0.5)
        await line.until(lambda: line.script.early)
        line.conn.emit("input_audio_buffer.speech_stopped", audio_end_ms=60_000, item_id="any")
        await line.conn.end_speech("Good morning, and goodbye")
        await line.until(lambda: line.heard)
        assert line.heard == ["I heard Good morning, and goodbye"]


async def test_a_cough_gets_no_reply_although_the_reply_was_ready():
    async with desk() as line:
        assert await line.microphone.turn(hiss(0.3, level=6000)) == []
        assert [request.out_of_band for request in line.script.requests] == [True]
        assert not line.audio_output.starts and not conversation(line)


@pytest.mark.parametrize(("misheard", "after"), [("", 6.0), ("", 1.5), ("Mm-hmm.", 1.5)])
async def test_an_early_transcript_alone_never_deletes_a_turn(misheard, after):
    async with desk() as line:
        await line.microphone.say("Good morning", after)
        line.server.transcriptions[-1].ears = Mishearing(misheard)
        await line.microphone.turn("Stop")
        assert line.heard[-1] == "I heard Stop" and ("user", "Stop") in conversation(line)
        assert not line.of("sound")


async def test_if_the_conversation_has_heard_more_the_rest_of_the_turn_is_given_that():
    async with desk(detector=SemanticVad(type="semantic_vad"), profile=Profile(0.1, 0.9, 0.1, 0.1)) as line:
        await line.microphone.say("Book Monday", 0.45)
        await line.until(lambda: line.script.early)
        await line.conn.end_speech("Book Monday or Tuesday")
        await line.until(lambda: line.heard)
        assert [day for day, _ in line.done] == ["Tuesday"]
        assert line.script.requests[-1].heard == "Book Monday or Tuesday"


def logged_words(line):
    return [item["text"] for item in line.of("item") if item.get("role") == "user" and item["text"]]


async def test_a_misheard_early_transcript_is_not_logged_since_it_might_escape_masking():
    async with desk() as line:
        line.server.transcriptions[-1].ears = Mishearing("My new pen is 7396")
        await line.microphone.turn("My new PIN is 7395", 3.0)
        assert logged_words(line) == ["My new PIN is 7395"]


@pytest.mark.parametrize("end", ["drop", "close"])
async def test_an_early_transcript_is_logged_if_no_other_can_come(end):
    async with desk() as line:
        line.conn.profile = Profile(0.1, 0.1, 0.1, 60)
        await line.microphone.turn("Good morning")
        assert line.heard and not logged_words(line)
        line.conn.drop() if end == "drop" else await line.session.aclose()
        await line.until(lambda: logged_words(line))
        assert logged_words(line) == ["Good morning"]


@pytest.mark.parametrize("early", [True, False])
async def test_an_answer_that_is_typed_over_its_question_is_logged_after_it(early):
    async with desk(Rules(early_replies=early)) as line:
        await line.microphone.say("Ask me for my PIN now", WAIT + 1.5)
        line.session.generate_reply(user_input="7395")
        await line.rest()
        logged = [item["text"] for item in line.of("item") if item.get("role") != "system" and item["text"]]
        question, answer, reply = logged[-3:]
        assert question.startswith("I heard Ask") and (answer, reply) == ("7395", "I heard 7395")


def test_soft_speech_after_a_bang_is_not_taken_for_quiet():
    detector, pcm = QuietDetector(), hiss(1.0, 10) + hiss(0.1, 20_000) + hiss(1.5, 130)
    for at in range(0, len(pcm), PIECE):
        detector.add(pcm[at : at + PIECE], keep_ms=20_000)
    assert detector.quiet_ms == 0


async def test_a_hesitant_turn_is_not_sent_again_without_end():
    async with desk() as line:
        parts = [part for _ in range(12) for part in ("red green blue", 0.72)]
        assert await line.microphone.turn(*parts[:-1]) == [f"I heard {' '.join(parts[::2])}"]
        assert 10 < sum(each.seconds for each in line.server.transcriptions) <= 30


async def test_an_early_reply_that_is_lost_with_its_connection_is_billed():
    async with desk(profile=Profile(0.1, 0.1, 0.1, 0.1)) as line:
        await line.microphone.say("Good morning", 0.7)
        line.conn.drop()
        await line.until(lambda: line.of("billed"))
        assert line.of("billed")[0]["usage"]["output_tokens"] > 0


async def test_a_pause_in_a_row_of_digits_is_not_answered_although_the_reply_was_ready():
    async with desk() as line:
        await line.microphone.turn("It's 5 5 5", 1.5, "0 1 2 3")
        assert line.heard == ["I heard 0 1 2 3"] and len(line.audio_output.starts) == 1


async def test_a_change_to_the_agent_in_the_pause_starts_the_reply_again():
    async with desk() as line:
        await line.microphone.say("Good morning", 0.3)
        await line.until(lambda: line.script.early)
        await line.session.current_agent.update_instructions("The office has closed.")
        await line.microphone.turn()
        first, second = line.script.requests
        assert "has closed" in second.instructions and "has closed" not in first.instructions
        assert len(line.heard) == 1 and len(line.of("billed")) == 1


async def test_an_item_that_was_sent_past_the_router_is_seen_too():
    async with desk() as line:
        note = {"type": "message", "role": "system", "content": [{"type": "input_text", "text": "It rains."}]}
        plugin = line.session.current_agent.realtime_llm_session
        plugin.send_event({"type": "conversation.item.create", "item": note})
        await line.microphone.turn("Good morning")
        (request,) = line.script.early
        assert "It rains." in request.text


async def test_a_wrong_figure_in_an_early_reply_is_no_evidence_for_the_same_figure_later():
    async with desk() as line:
        await line.session.current_agent.update_instructions("The monthly payment is 375 dollars.")
        line.script.early_reply = Reply(Say("Thank you for asking. Your monthly payment is 735 dollars."))
        await line.microphone.say("What is my payment")
        await line.until(lambda: len(line.of("reply_stopped")) == 2)
        line.script.early_reply = Reply(Say("It is 375 dollars."))
        await line.rest()
        assert "735" not in " ".join(line.heard)
        assert not [
            item for item in line.of("item") if item.get("role") == "assistant" and "735" in item["text"]
        ]


async def test_only_what_was_heard_of_an_early_reply_stays_in_the_conversation():
    async with desk() as line:
        await line.microphone.say("One two three four five six", WAIT + 1.0)
        await line.microphone.turn("Stop right there")
        (_, (_, cut), *_) = [each for each in conversation(line) if each[1] != "Stop right there"]
        assert cut and len(cut) < len("I heard One two three four five six")
        assert line.heard[-1] == "I heard Stop right there"
        assert "I heard One two three four five six" not in line.script.requests[-1].text


@pytest.mark.parametrize("delay", [0.0, 1.0], ids=["before the end of the turn", "after it"])
async def test_an_early_reply_that_fails_is_asked_for_as_usual_and_soon_no_more_are_made(delay):
    async with desk() as line:
        line.script.early_reply = Reply(status="failed", delay=delay)
        for said in ("One moment", "Good morning", "Nice day"):
            assert await line.microphone.turn(said) == [f"I heard {said}"]
        assert len(line.script.early) == 2 and line.script.requests[-1].automatic
        assert not line.repairs


async def test_a_server_that_refuses_them_is_soon_left_to_respond_by_itself():
    async with desk(server={"lacks": ["out_of_band"]}, errors=["unknown_parameter", "invalid_value"]) as line:
        for said in ("One moment", "Good morning", "Nice day"):
            assert await line.microphone.turn(said) == [f"I heard {said}"]
        assert line.script.requests[-1].automatic and not line.repairs


async def test_on_a_noisy_line_the_server_starts_the_replies_until_it_is_quiet_again():
    async with desk(noise=350) as line:
        for said in ("One moment", "Good morning", "Nice day"):
            assert await line.microphone.turn(said) == [f"I heard {said}"]
        assert not line.script.early and line.script.requests[-1].automatic
        line.microphone._noise = 30
        for said in ("That is better", "Much better"):
            assert await line.microphone.turn(0.5, said) == [f"I heard {said}"]
        assert [request.heard for request in line.script.early] == ["Much better"]


@pytest.mark.parametrize("why", ["the key", "no transcription session"])
async def test_without_them_the_server_starts_each_reply(why):
    async with desk(Rules(early_replies=why != "the key"), server={"lacks": ["early_reply"]}) as line:
        assert await line.microphone.turn(1.0, "Good morning") == ["I heard Good morning"]
        assert [request.automatic for request in line.script.requests] == [True]
        assert bool(line.server.transcriptions) == (why != "the key")


async def test_a_yes_is_judged_and_its_reply_drafted_in_the_pause_and_it_is_final_after_a_second():
    async with desk(PAYMENTS) as line:
        await line.microphone.turn("Pay it")
        before = len(line.script.requests)
        last_sound = await line.microphone.say("Yes.")
        assert await line.microphone.turn() == ["That's confirmed."]
        ((_, at),) = line.done
        assert 0.95 < at - last_sound < 1.15
        assert line.script.requests[before:] == line.script.early[-2:]
        assert line.of("draft") == [{"used": True}]


@pytest.mark.parametrize("pause", [0.3, 0.5, 0.7, 0.8, 0.85])
async def test_a_caller_who_goes_on_within_that_second_is_heard_out(pause):
    async with desk(PAYMENTS) as line:
        await line.microphone.turn("Pay it")
        await line.microphone.turn("Yes.", pause, "but not today")
        assert not line.done
        assert [each["said"] for each in line.of("consent")] == ["Yes. but not today"]


@pytest.mark.parametrize("seed", range(6))
async def test_whatever_the_pauses_and_delays_each_reply_is_to_a_whole_turn(seed):
    chance = random.Random(seed)
    delays = (chance.choice(each) for each in ([0, 0.1, 0.3], [0.05, 0.45, 0.9], [0.1], [0.05, 0.3, 0.9]))
    async with desk(profile=Profile(*delays)) as line:
        for _ in range(3):
            said = chance.sample(["red", "green", "blue", "brown", "white", "black"], chance.randint(1, 6))
            parts = [part for word in said for part in (chance.uniform(0.01, WAIT - 0.05), word)]
            assert await line.microphone.turn(*parts) == [f"I heard {' '.join(said)}"]
        assert not line.repairs


def caller_forms(line):
    return [item["content"][0]["type"] for item in line.conn.items if item.get("role") == "user"]


async def test_the_reply_to_a_tool_hears_the_audio_that_is_cached_and_the_next_turn_has_none_of_it():
    async with desk() as line:
        await line.microphone.turn("Book " + "me in for a visit as soon as you can " * 4 + "on Monday")
        await line.microphone.turn("Good morning")
        call, reply, later = (each["usage"]["input_token_details"] for each in line.of("response"))
        assert reply["audio_tokens"] == call["audio_tokens"] > 100 > later["audio_tokens"]
        assert reply["cached_tokens_details"]["audio_tokens"] > reply["audio_tokens"] - 64


async def test_a_caller_who_speaks_while_the_reply_to_a_tool_is_being_made_does_not_hear_it():
    async with desk(profile=Profile(0.1, 1.5, 0.1, 0.1)) as line:
        await line.microphone.say("Book Monday")
        await line.until(lambda: any(request.outputs for request in line.script.requests))
        await line.microphone.turn("What time was that")
        assert line.heard == ["I heard What time was that"] and len(line.done) == 1 and not line.repairs


@pytest.mark.parametrize("transcript", ["Good morning", "Good warning"])
async def test_the_audio_is_kept_if_the_two_transcripts_differ(transcript):
    async with desk() as line:
        await line.microphone.say("Good morning", 0.7)
        await line.conn.end_speech("Good morning", transcript)
        await line.until(lambda: line.heard)
        await asyncio.sleep(1)
        assert caller_forms(line) == ["input_text" if transcript == "Good morning" else "input_audio"]


async def test_the_audio_is_kept_if_its_transcript_is_too_short_for_it():
    async with desk() as line:
        await line.microphone.turn("Hello", hiss(6.0, level=6000))
        await asyncio.sleep(1)
        assert line.heard == ["I heard Hello"] and caller_forms(line) == ["input_audio"]
