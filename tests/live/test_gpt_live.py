"""What is particular to GPT-Live: a voice model that cannot be forced, silenced or kept to its words."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from livekit.agents import function_tool

from onevoice.local.realtime import INSTANT, REFERENCE, Call, Profile, Say, SpeltEars, SpeltVoice, words_in
from onevoice.prompts import phrase
from tests.harness import call, obey, verdict, written
from tests.live.gpt_live_server import Idle, Manner
from tests.session.obliging import Obliging
from tests.session.test_identity import RULES as IDENTITY
from tests.session.test_identity import check
from tests.session.test_line import NOTICE, desk

pytestmark = pytest.mark.virtual_time

READ_BACK = "To confirm: Ana on Tuesday at 9 am. Is that correct?"
PAYMENT = "Your monthly payment is 375 dollars, and it is due on the first."


@function_tool
async def payment():
    """Look up the monthly payment."""
    return PAYMENT


@function_tool
async def book():
    """Book an appointment."""
    return "Booked."


class Rephrasing(Idle):
    def __init__(self, *ways):
        self._ways = list(ways)

    def rephrased(self, text):
        return self._ways.pop(0)(text) if self._ways else text


@asynccontextmanager
async def live(manner, *opening, rules=None, **options):
    """`line.audio` has the words in all the audio that was sent to the caller."""
    server = {"manner": manner, "voice": SpeltVoice(0.3)}
    tools = () if rules else (payment, book)
    async with call(rules, *opening, provider="gpt-live", server=server, tools=tools, **options) as line:
        pcm, capture = bytearray(), line.audio_output.capture_frame

        async def keep(frame):
            pcm.extend(frame.data.tobytes())
            await capture(frame)

        line.audio_output.capture_frame, line.audio = keep, lambda: words_in(bytes(pcm))
        yield line


async def test_a_request_and_a_yes_that_the_voice_keeps_to_itself_are_acted_on_and_its_promise_unheard():
    class Promises(Idle):
        def own_words(self, heard):
            return "Sure, I have booked that for you, and there is nothing more that you need to do."

    async with live(Promises(), obey(), rules="clinic") as line:
        await line.turn("I need a doctor", Call("find_slots"), Say("We have Tuesday."))
        booking = Call("book", {"patient": "Ana", "slot_id": "tuesday-9am"})
        assert await line.turn("Tuesday at nine, for Ana", booking, obey()) == [READ_BACK]
        assert await line.turn("Yes please", verdict("yes"), Say("You are booked.")) == ["You are booked."]
        assert line.ran == ["find_slots", "book"] and not line.repairs
        assert line.audio() == f"We have Tuesday. {READ_BACK} You are booked."


async def test_a_delegation_starts_the_side_model_early_and_is_answered_under_its_id():
    async with live(Manner(), profile=REFERENCE) as line:
        line.script.add(Call("payment"), Say(PAYMENT))
        await line.caller.hear("What do I pay?")
        await line.until(lambda: line.requests)
        assert not line.of("turn")
        await line.until(lambda: line.heard, 20)
        [said] = [event for event in line.conn.received if event["type"] == "session.commentary.append"]
        assert said["delegation_id"] and line.audio() == PAYMENT and len(line.requests) == 2


async def test_with_early_replies_off_the_side_model_waits_for_the_end_of_the_turn(tmp_path):
    folder = written(tmp_path, agent_yaml="prompt: prompt.md\nearly_replies: false")
    async with live(Manner(), rules=folder, profile=REFERENCE) as line:
        line.script.add(Say("We open at nine."))
        await line.caller.hear("When do you open?")
        await line.until(lambda: line.requests)
        assert line.of("turn")
        await line.until(lambda: line.heard)


async def test_an_early_reply_to_half_a_turn_runs_no_tool():
    async with live(Manner()) as line:
        line.script.add(Call("book"), Say("All right, I will not."))
        await line.caller.hear("Book me in")
        await line.until(lambda: line.requests)
        assert (await line.turn("no, leave it"))[-1] == "All right, I will not."
        assert not line.ran and line.requests[-1].heard == "Book me in no, leave it"


async def test_a_read_back_is_played_whole_though_its_transcript_is_late():
    manner = Idle()
    manner.transcript_lag = 15
    async with live(manner, obey(), rules="clinic", rest=False) as line:
        await line.rest(30)
        booking = Call("book", {"patient": "Ana", "slot_id": "tuesday-9am"})
        await line.speak("Tuesday, for Ana", Call("find_slots"), booking, obey())
        await line.rest(30)
        assert line.audio().endswith(line.conn.spoken[-1]) and line.audio().endswith("Is that correct?")
        await line.turn("Yes please", verdict("yes"), Say("You are booked for Tuesday."))
        assert line.ran == ["find_slots", "book"] and not line.repairs


@pytest.mark.parametrize("lag", [12, 15], ids=["before the text is sent", "after"])
async def test_the_late_transcript_of_its_own_word_is_not_taken_for_the_start_of_the_reply(lag):
    manner = Manner()
    manner.transcript_lag = lag
    async with live(manner) as line:
        line.script.add(Say(PAYMENT, seconds=4))
        await line.conn.say("Okay.")
        await asyncio.sleep(1.3)
        await line.session.generate_reply(user_input="What do I pay?")
        assert line.heard == [PAYMENT] and line.audio() == PAYMENT


async def test_a_false_reply_of_the_side_model_never_reaches_the_voice():
    async with live(Idle()) as line:
        heard = await line.turn(
            "Book me in", Say("I have booked you in."), Call("book"), Say("You are booked.")
        )
        assert heard == line.conn.spoken == ["You are booked."]


@pytest.mark.parametrize("lag", [0, 5])
async def test_a_figure_that_the_voice_changes_is_not_played_and_a_true_one_is_not_held_back(lag):
    manner = Rephrasing(lambda text: text.replace("375", "735"))
    manner.transcript_lag, manner.obeys_stop = lag, False
    async with live(manner) as line:
        await line.speak("What do I pay?", Call("payment"), Say(PAYMENT), Say(PAYMENT))
        await line.rest(30)
        assert "735" in line.conn.spoken[0] and "735" not in line.audio()
        assert line.audio().endswith(PAYMENT) and line.heard[-1] == PAYMENT
        last = line.of("speech")[-1]["id"]
        assert not [
            entry for entry in line.of("speech_delayed") if entry["id"] == last and entry["seconds"] > 0.5
        ]


async def test_a_figure_that_the_voice_changes_is_not_played_though_its_words_come_after_all_the_sound():
    manner = Rephrasing(lambda text: text.replace("375", "735"))
    manner.transcript_lag, reply = 20, Say("On the first of each month, your payment in dollars is 375.")
    async with live(manner) as line:
        await line.speak("What do I pay?", Call("payment"), reply, reply)
        await line.rest(30)
        assert "735" in line.conn.spoken[0] and "735" not in line.audio()
        assert line.audio().endswith(reply.text)


async def test_a_yes_does_not_count_for_a_read_back_that_the_voice_has_changed():
    manner = Rephrasing()
    async with live(manner, obey(), rules="clinic") as line:
        await line.turn("I need a doctor", Call("find_slots"), Say("We have Tuesday."))
        manner._ways.append(lambda _: "So that is an appointment for Ana next week. Is that all right?")
        booking = Call("book", {"patient": "Ana", "slot_id": "tuesday-9am"})
        await line.speak("Tuesday at nine, for Ana", booking, obey(), obey())
        await line.rest(30)
        assert line.heard[-1] == READ_BACK and "question_left_out" in line.repairs


async def test_a_paraphrase_is_the_reply_and_the_side_model_sees_it_in_place_of_its_own_words():
    other = "You pay 375 dollars every month, always on the first day of it."
    async with live(Rephrasing(lambda _: other)) as line:
        assert await line.turn("What do I pay?", Call("payment"), Say(PAYMENT)) == [other]
        await line.turn("Thanks", Say("You're welcome."))
        assert [i["content"][0]["text"] for i in line.requests[-1].items if i.get("role") == "assistant"] == [
            other
        ]
        assert not line.repairs


@pytest.mark.parametrize("said", ["", "Sure."])
async def test_a_reply_that_the_voice_leaves_unsaid_is_given_again(said):
    async with live(Rephrasing(lambda _: said)) as line:
        await line.speak("What do I pay?", Call("payment"), Say(PAYMENT), Say(PAYMENT))
        await line.rest(30)
        assert line.heard[-1] == PAYMENT and line.repairs == ["response_incomplete"]


async def test_the_voice_talks_on_over_a_listening_noise_and_stops_for_a_turn():
    story = " ".join(["There is much more to say about that."] * 4)
    async with live(Idle()) as line:
        await line.speak("Tell me more", Say(story))
        await line.until(lambda: line.audio())
        await line.caller.hear("Uh-huh")
        await line.rest(30)
        assert line.heard == [story] and line.audio() == story
        await line.speak("And again", Say(story))
        await line.until(lambda: line.audio() != story)
        assert (await line.turn("No, stop that", Say("Sorry."), speaking=2))[-1] == "Sorry."
        assert line.audio().count("much more") < 7 and not line.repairs


async def test_a_listening_noise_that_began_before_a_short_reply_is_no_answer_to_it():
    async with live(Idle(), profile=REFERENCE) as line:
        await line.speak("When do you open?", Say("We open at nine."))
        await line.until(lambda: line.conn.spoken)
        await line.caller.hear("Uh-huh", speaking=0.3, transcript_delay=0.6)
        await asyncio.sleep(5)
        assert line.heard == ["We open at nine."] and len(line.requests) == 1


@pytest.mark.parametrize("obeys_stop", [True, False])
async def test_a_reply_that_is_given_up_before_its_first_sound_is_not_taken_for_the_next(obeys_stop):
    manner = Idle()
    manner.obeys_stop = obeys_stop
    async with live(manner, profile=Profile(0.1, 0.7, 0, 0)) as line:
        await line.speak("When do you open?", Say("We open at nine."))
        await line.until(lambda: line.conn.spoken)
        line.server.profile = INSTANT
        line.script.add(Say("We close at five."))
        await line.session.generate_reply(user_input="I mean, when do you close?")
        assert line.audio() == "We close at five." and not line.repairs


async def test_a_notice_that_outlasts_the_limit_on_a_stalled_response_is_followed_by_the_greeting(tmp_path):
    notice = " ".join(["This call is recorded for training and for quality."] * 3)
    folder = written(tmp_path, agent_yaml=f"prompt: prompt.md\nnotice: {notice}\ngreeting: Hello.")
    async with live(Idle(), obey(), rules=folder, rest=False) as line:
        await line.rest(30)
        assert line.heard == [notice, "Hello."] and not line.repairs


async def test_a_long_reply_is_sent_in_pieces_that_the_service_takes():
    long = " ".join(
        f"Es gäbe über Punkt {number} noch Größeres zu äußern." for number in "ABCDEFGHIJKLMNOPQRSTUV"
    )
    async with call(provider="gpt-live") as line:
        assert await line.turn("Mehr bitte", Say(long)) == [long]
        assert len(line.conn.spoken) > 1


async def test_a_request_with_no_transcript_is_asked_for_again():
    async with live(Manner()) as line:
        line.script.add(obey())
        await line.caller.hear("What do I pay?", transcript=False)
        await line.until(lambda: line.heard, 20)
        assert "say it again" in line.heard[0]


async def test_the_voice_is_given_nothing_but_the_words_to_say(tmp_path):
    folder = written(tmp_path, agent_yaml="prompt: prompt.md\ngreeting: Hello.", prompt_md="PLANTED")
    async with live(Idle(), obey(), rules=folder, ears=SpeltEars()) as line:
        start, *others = line.conn.received
        assert start["session"]["instructions"] == phrase("voice_instructions")
        assert start["session"]["delegation"] == {"type": "client"} and "input" not in start["session"]
        assert [event["content"] for event in others if "content" in event] == ["Hello."]


@pytest.mark.parametrize(
    ("fault", "repair"),
    [
        (lambda conn: conn.drop(), "socket_lost"),
        (lambda conn: conn.freeze(), "socket_dead"),
        (lambda conn: conn.close("expired"), "session_expired"),
    ],
    ids=["dropped", "frozen", "expired"],
)
async def test_a_lost_session_is_replaced_and_the_call_goes_on(fault, repair):
    async with live(Idle()) as line:
        await line.turn("Book me in", Call("book"), Say("You are booked."))
        await asyncio.sleep(8)
        fault(line.conn)
        await line.until(lambda: line.connections == 2 and line.conn.session)
        assert await line.turn("Thanks", Say("You're welcome.")) == ["You're welcome."]
        assert "Booked." in line.requests[-1].text and line.repairs == [repair]


async def test_a_notice_for_which_the_voice_stops_is_said_again_when_the_caller_has_finished(tmp_path):
    notice = "This call is recorded for training and for quality."
    folder = written(tmp_path, agent_yaml=f"prompt: prompt.md\nnotice: {notice}")
    async with live(Idle(), rules=folder, rest=False) as line:
        await line.until(lambda: line.audio())
        await line.speak(
            "I have a very long story to tell you before anything else", Say("Go on."), speaking=6
        )
        await line.rest(30)
        assert line.heard[-2:] == [notice, "Go on."] and len(line.of("notice")) == 1 and not line.repairs


async def test_a_request_that_stops_the_notice_is_acted_on_only_after_the_whole_of_it():
    async with desk(provider="gpt-live", notice=NOTICE) as line:
        await line.until(lambda: line.audio_output.playing)
        await line.caller.hear("Look it up", speaking=0.5)
        await line.until(lambda: "It is on its way." in line.heard, 30)
        assert NOTICE in line.heard and line.done == ["latest"]
        assert next(e.kind for e in line.entries if e.kind in ("notice", "tool_started")) == "notice"


async def test_a_row_of_digits_with_a_pause_and_a_late_transcript_is_looked_up_once_and_whole():
    async with desk(provider="gpt-live", profile=REFERENCE) as line:
        await line.caller.hear("It's 5 5 5", speaking=1, transcript_delay=1.5)
        await asyncio.sleep(1.3)
        await line.caller.hear("0 1 2 3", speaking=1.5, transcript_delay=1.5)
        await line.until(lambda: "It is on its way." in line.heard, 30)
        assert line.done == ["5550123"]


async def test_a_code_in_pieces_spends_no_attempt_though_each_piece_is_noticed_late():
    pieces = ["red", "red fox", "red fox runs", "red fox runs far", "red fox runs far away"]
    script = Obliging({f"And {piece.split()[-1]}": check(piece) for piece in pieces})

    @function_tool
    async def verify(answer: str) -> bool:
        """Check who the caller is."""
        await asyncio.sleep(0.3)
        return answer == pieces[-1]

    async with call(IDENTITY, tools=[verify], provider="gpt-live", script=script) as line:
        for runs, words in enumerate(script.answers, 1):
            await line.speak(words, speaking=0.6)
            await line.until(lambda runs=runs: len(line.ran) == runs)
        await line.rest(30)
        assert (line.session.facts, line.ended, len(line.heard)) == ({"by_code"}, None, 1)
