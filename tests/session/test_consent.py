"""A yes counts only if the values were played, and both the model and the transcript bear it out."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from livekit import rtc
from livekit.agents import RunContext, ToolError, function_tool

from onevoice.local.realtime import Call, Profile, Reply, Say
from onevoice.router import events
from onevoice.router.rules import ReadBackFact, Rules, SignalRule, ToolRule
from onevoice.tools.templates import Template
from tests.harness import call, obey, verdict
from tests.providers import both_families, pipeline_only, realtime_only

pytestmark = [pytest.mark.virtual_time, both_families]

PAY = Call("pay", {"amount": 1250, "months": 36})
IN_JAPANESE = Say("1250 dollars over 36 months。よろしいですか？")  # the model has to add the question
READ_BACK = "To confirm: 1250 dollars over 36 months. Is that correct?"
WITH_KEYPAD = f"You can also press or type 1 for yes, or 2 for no. {READ_BACK}"


@asynccontextmanager
async def asked(read_back=None, language="en", **options):
    paid = []

    @function_tool
    async def pay(amount: int, months: int) -> str:
        """Set up a plan."""
        paid.append((amount, months))
        return "Plan 9 is set up."

    confirm = Template("{{ args.amount }} dollars over {{ args.months }} months")
    async with call(
        Rules(tools={"pay": ToolRule(confirm=confirm)}, language=language), tools=[pay], **options
    ) as line:
        line.paid = paid
        await (line.speak if read_back else line.turn)("A plan please", PAY, read_back or obey())
        yield line


@pytest.mark.parametrize("said", ["Yep, no problem.", "Uh-huh.", "yes and when is it due"])
async def test_agreement_runs_exactly_the_call_that_was_read_back_once(said):
    async with asked() as line:
        assert not line.paid
        await line.turn(said, Reply(verdict("yes"), PAY), obey())
        assert line.paid == [(1250, 36)]
        (consent,) = line.of("consent")
        assert (consent["read"], consent["played"], consent["said"]) == (
            "1250 dollars over 36 months",
            READ_BACK,
            said,
        )
        assert consent["read_at"] < next(entry.at for entry in line.entries if entry.kind == "consent")


@pytest.mark.parametrize(
    ("said", "again"),
    [
        ("Yes, but make it 48 months.", READ_BACK),
        ("That isn't right.", READ_BACK),
        ("Is that correct?", WITH_KEYPAD),
        ("Нет.", WITH_KEYPAD),
    ],
)
async def test_the_models_yes_does_not_count_against_the_callers_words(said, again):
    async with asked() as line:
        assert await line.turn(said, verdict("yes"), obey()) == [again]
        assert not line.paid


@realtime_only
async def test_the_models_yes_does_not_count_with_an_empty_transcript():
    async with asked() as line:
        (heard,) = await line.turn("", verdict("yes"), obey())
        assert heard == WITH_KEYPAD and not line.paid


@pipeline_only
@pytest.mark.parametrize("fault", [{"transcript": ""}, {"transcript": False}])
async def test_a_caller_whose_words_were_not_recognised_is_asked_once_to_repeat_them(fault):
    async with asked() as line:
        line.script.add(obey())
        for _ in range(2):
            await line.caller.hear("Yes, go ahead with that", speaking=1.5, **fault)
            await asyncio.sleep(7)
        assert line.heard[1:] == [f"Sorry, I missed that. Could you say it again? {READ_BACK}"]
        assert not line.paid
        await line.turn("Yes", verdict("yes"), obey())
        assert line.paid


@pytest.mark.parametrize("leaving", [events.CallerLeft(), events.Closed()])
async def test_a_yes_does_not_count_if_the_caller_leaves_while_going_on(leaving):
    async with asked(profile=Profile(0, 0.3, 0, 0)) as line:
        await line.speak("Yes.", verdict("yes"))
        await line.until(lambda: line.requests[-1].forced)
        line.caller.start_speech()
        await line.until(lambda: line.session.view.caller_speaking)
        line.session.dispatch(leaving)
        assert "answer_cut_off" in line.repairs and not line.session.view.writing
    assert not line.paid


async def test_the_agent_goes_straight_from_its_answer_to_listening():
    async with asked() as line:
        states = []
        line.session.on("agent_state_changed", lambda event: states.append(event.new_state))
        await line.turn("Yes.", verdict("yes"), obey())
        await asyncio.sleep(0.05)
        assert states[states.index("speaking") :] == ["speaking", "listening"]


@realtime_only
async def test_required_words_are_not_played_to_a_caller_who_is_away():
    async with call(profile=Profile(0, 0.4, 0, 0)) as line:
        line.script.add(obey())
        line.session.say("This call is recorded.", allow_interruptions=False)
        await line.until(lambda: line.requests)
        await asyncio.sleep(0.1)
        line.session.dispatch(events.CallerLeft())
        await line.until(lambda: line.of("response"))
        assert not line.of("speech")
        line.script.add(obey())
        line.session.dispatch(events.CallerReturned())
        await line.rest()
        assert "This call is recorded." in line.heard[-1]


async def test_the_callers_yes_does_not_count_against_the_models_no():
    async with asked() as line:
        assert await line.turn("Yes", verdict("no"), obey()) == [WITH_KEYPAD]
        assert not line.paid


async def test_a_correction_replaces_the_held_call():
    async with asked() as line:
        await line.turn(
            "Yes, but 48 months", verdict("yes"), Call("pay", {"amount": 1250, "months": 48}), obey()
        )
        await line.turn("Yes", verdict("yes"), obey())
        assert line.paid == [(1250, 48)]
        assert await line.turn("Yes", Say("Anything else?")) == ["Anything else?"]


async def test_a_late_transcript_is_waited_for():
    async with asked() as line:
        await line.turn("Yes", verdict("yes"), obey(), transcript="No, stop.", transcript_delay=0.3)
        assert not line.paid


@pytest.mark.parametrize("fault", [{"transcript": False}, {"transcript_fails": True}])
@realtime_only
async def test_with_no_transcript_the_caller_is_asked_again_and_may_type_the_answer(fault):
    async with asked(limits={"transcript_wait": 0.1}) as line:
        for _ in range(2):
            assert await line.turn("Yes", verdict("yes"), obey(), **fault) == [WITH_KEYPAD]
            assert not line.paid
        line.script.add(obey())
        await line.session.generate_reply(user_input="1")
        assert line.paid == [(1250, 36)]


@pytest.mark.parametrize(
    ("language", "said", "runs"),
    [
        ("es", "Sí, es correcto", True),
        ("ja", "はい", True),
        ("es", "No, gracias", False),
        ("en", "Sí, está bien", False),
    ],
)
async def test_in_no_language_does_the_models_yes_stand_alone(language, said, runs):
    async with asked(IN_JAPANESE if language == "ja" else None, language=language) as line:
        await line.rest()
        await line.turn(said, verdict("yes"), obey())
        assert line.paid == [(1250, 36)] * runs


@realtime_only
async def test_values_may_be_read_in_words():
    async with asked(Say("One thousand two hundred and fifty dollars over thirty-six months, yes?")) as line:
        await line.rest()
        await line.turn("Yes", verdict("yes"), obey())
        assert line.paid


@pytest.mark.parametrize("wrong", ["Shall I go ahead with that?", "1250 dollars over 360 months, correct?"])
@realtime_only
async def test_a_read_back_without_its_values_is_read_again(wrong):
    async with asked(Say(wrong)) as line:
        line.script.add(obey())
        await line.rest()
        assert line.heard == [wrong, READ_BACK]


async def test_a_yes_before_the_values_have_played_is_no_consent():
    async with asked(obey(seconds=3)) as line:
        await line.until(lambda: line.audio_output.playing)
        await asyncio.sleep(0.2)
        line.script.add(*([] if line.talks_on else [obey() if line.speech else verdict("yes")]))
        await line.caller.hear("Yes")
        await line.until(lambda: line.of("sound"))
        await line.rest()
        assert line.heard[-1].endswith("Is that correct?")
        assert not line.paid


async def test_a_yes_over_the_last_words_counts_once_the_values_have_played():
    async with asked(obey(seconds=1.5)) as line:
        await line.until(lambda: line.audio_output.playing)
        await asyncio.sleep(1.2)
        await line.turn("Yes", verdict("yes"), obey())
        assert line.paid


async def test_a_caller_who_pauses_after_yes_and_goes_on_is_heard_out():
    async with asked() as line:
        await line.speak("Yes.", verdict("yes"), transcript_delay=0.3)
        await line.until(lambda: len(line.of("response")) == 3)
        await line.turn("But make it 48 months.", verdict("yes"), obey(), speaking=0.4)
        assert not line.paid


async def test_a_verdict_that_comes_at_once_still_leaves_the_caller_time_to_go_on():
    async with asked(limits={"afterthought": 2}) as line:
        await line.speak("Yes.", verdict("yes"))
        await line.until(lambda: len(line.of("response")) == 3)
        await asyncio.sleep(0.2)
        await line.turn("That's not right.", verdict("no"), obey())
        assert not line.paid
        assert [each["said"] for each in line.of("consent")] == ["Yes. That's not right."]


async def test_a_yes_to_something_else_that_was_said_since_is_no_consent():
    async with asked(limits={"silence": 2}) as line:
        line.script.add(obey())
        await line.until(lambda: len(line.heard) == 2)
        await line.rest()
        assert line.heard[1] == f"Are you still there? {READ_BACK}"


async def test_a_yes_is_acted_on_though_the_caller_hangs_up_at_once():
    async with asked() as line:
        await line.speak("Yes", Reply(verdict("yes"), delay=0.2))
        await line.session.aclose()
        assert line.paid == [(1250, 36)]


async def test_the_model_cannot_hang_up_on_a_request_that_it_has_not_read_back():
    async with call("clinic", obey()) as line:
        booking = Reply(Call("book", {"patient": "Ana", "slot_id": "tuesday-9am"}), Call("end_call"))
        heard = await line.turn("Tuesday, bye", Call("find_slots"), booking, obey())
        assert heard == ["To confirm: Ana on Tuesday at 9 am. Is that correct?"]
        assert not line.ended


class Loan:
    def __init__(self, record=None, error=None):
        self.record, self.confirmations = record or {"months": 36}, 0

        @function_tool
        async def confirm() -> None:
            """Confirm."""
            await asyncio.sleep(0.1)
            if error:
                raise error
            self.confirmations += 1

        @function_tool
        async def change(context: RunContext, months: int):
            """Change the term."""
            context.userdata["months"] = months

        self.tools = [confirm, change]

    def call(self, **options):
        rules = Rules(
            facts={"confirmed": ReadBackFact(Template("{{ months }} months"), then="confirm")},
            signals={"confirmed": SignalRule(frozenset({"confirmed"}))},
        )
        return call(rules, tools=self.tools, userdata=self.record, **options)


async def test_a_fact_is_withdrawn_and_asked_again_when_a_value_in_it_changes():
    loan = Loan()
    async with loan.call() as line:
        assert not line.heard
        await line.turn("Hello", obey())
        await line.turn("Yes", verdict("yes"), obey())
        assert line.session.facts == {"confirmed"}
        heard = await line.turn("Make it 48", Call("change", {"months": 48}), obey())
        assert heard == ["To confirm: 48 months. Is that correct?"]
        assert not line.session.facts
        assert line.of("signal_ended")[-1] == {"id": line.of("signal")[0]["id"], "outcome": "withdrawn"}
        await line.turn("Yes", verdict("yes"), obey())
        assert (loan.confirmations, len(line.signals)) == (2, 2)


async def test_after_a_no_a_fact_waits_for_a_change():
    async with Loan().call() as line:
        await line.turn("Hello", obey())
        assert await line.turn("No", verdict("no"), obey("What should change?")) == ["What should change?"]
        assert await line.turn("Hmm", obey("Take your time.")) == ["Take your time."]
        assert await line.turn("24", Call("change", {"months": 24}), obey()) == [
            "To confirm: 24 months. Is that correct?"
        ]


async def test_a_read_back_with_a_missing_value_is_an_error_and_never_says_none():
    async with Loan({"months": None}).call() as line:
        await line.turn("Hello", obey("Sorry."))
        assert "None" not in line.requests[-1].text
        assert line.repairs == ["read_back_value_missing"]


SLOWISH = Profile(round_trip=0.02, first_output=0.05, further_call=0, transcript=0.02)


def drafted(request):
    return obey("Drafted.")(request)


async def test_a_drafted_reply_is_played_only_after_its_write_and_joins_the_history():
    loan = Loan()
    async with loan.call(out_of_band=drafted, profile=SLOWISH) as line:
        await line.turn("Hello", obey())
        line.session.output.audio.on("playback_started", lambda _: played_after.append(loan.confirmations))
        played_after = []
        assert await line.turn("Yes", verdict("yes")) == ["Drafted. That's confirmed."]
        assert played_after == [1]
        await line.turn("Thanks", Say("Not at all."))
        assert "Drafted. That's confirmed." in line.requests[-1].text


@pytest.mark.parametrize(
    ("said", "word", "error"),
    [("No", "no", None), ("Yes but 48", "yes", None), ("Yes", "yes", ToolError("Locked."))],
)
async def test_a_draft_that_the_outcome_does_not_bear_out_is_never_heard_or_seen(said, word, error):
    async with Loan(error=error).call(out_of_band=drafted, profile=SLOWISH) as line:
        await line.turn("Hello", obey())
        await line.turn(said, verdict(word), obey("Not yet."))
        assert line.of("draft") == [{"used": False}]
        assert "Drafted" not in " ".join(line.heard) + line.requests[-1].text
        assert not line.session.facts


async def test_a_call_made_by_a_draft_runs_after_the_write_that_it_assumed():
    async with Loan().call(out_of_band=Call("change", {"months": 36}), profile=SLOWISH) as line:
        await line.turn("Hello", obey())
        await line.turn("Yes", verdict("yes"), obey())
        assert line.ran == ["confirm", "change"]
        assert line.heard[-1] == "That's confirmed."


async def test_required_words_are_repeated_until_they_have_played_in_full():
    terms = "This call is recorded, and the rate is 7.9%."
    async with call() as line:
        line.script.add(obey(seconds=2))
        said = line.session.say(terms, allow_interruptions=False)
        await line.until(lambda: line.audio_output.playing)
        await line.turn("What rate?", Say("Anyway, the rate is about eight."), obey(), speaking=0.05)
        await said
        await line.rest()
        assert terms in line.heard[1:]


async def test_a_no_counts_before_the_values_have_played():
    async with asked(obey(seconds=3)) as line:
        await line.until(lambda: line.audio_output.playing)
        heard = await line.turn("No, stop, cancel that", verdict("no"), obey("As you wish."))
        assert heard[-1] == "As you wish."


async def test_a_read_back_that_never_gets_an_answer_is_set_aside_aloud():
    async with asked() as line:
        for _ in range(4):
            (heard,) = await line.turn("I'll decide later", verdict("unclear"), obey())
        assert heard.startswith("I haven't confirmed anything")
        assert await line.turn("Yes", obey("Yes to what?")) == ["Yes to what?"]
        assert not line.paid


@realtime_only
async def test_in_another_language_the_read_back_must_still_have_been_played():
    async with asked(Say("はい、よろしいですか？"), language="ja") as line:
        line.script.add(IN_JAPANESE)
        await line.rest()
        assert line.repairs == ["question_left_out"]


async def test_a_yes_to_what_the_agents_own_code_said_since_is_no_consent():
    async def recording():
        yield rtc.AudioFrame(bytes(4800), 24000, 1, 2400)

    async with asked() as line:
        line.script.add(obey())
        await line.session.say("Can you hear me?", audio=recording())
        await line.until(lambda: len(line.heard) == 3)
        assert line.heard[1:] == ["Can you hear me?", READ_BACK]


async def test_a_caller_who_said_no_can_have_the_same_details_read_again():
    loan = Loan()
    async with loan.call() as line:
        await line.turn("Hello", obey())
        await line.turn("No, hold on", verdict("no"), Say("Take your time."))
        await line.turn("Sorry, it was right after all", Call("read_back_again"), obey())
        await line.turn("Yes", verdict("yes"), obey())
        assert loan.confirmations == 1


@pytest.mark.parametrize("returned", [None, False])
async def test_a_fact_holds_though_its_write_changes_a_value_and_not_if_it_returns_false(returned):
    @function_tool
    async def pay(context: RunContext):
        """Pay."""
        context.userdata["balance"] -= 40
        return returned

    rules = Rules({"paid": ReadBackFact(Template("40 dollars of your {{ balance }}"), then="pay")})
    async with call(rules, tools=[pay], userdata={"balance": 500}) as line:
        await line.turn("Hello", obey())
        reply = obey() if returned is None else obey("That did not work.")
        (heard,) = await line.turn("Yes", verdict("yes"), reply)
        new_terms = "That did not work. To confirm: 40 dollars of your 460. Is that correct?"
        assert heard == ("That's confirmed." if returned is None else new_terms)
        assert bool(line.session.facts) == (returned is None)


@pipeline_only
async def test_required_words_from_a_tts_wait_for_a_caller_who_is_away_and_start_three_times_at_most():
    async with call() as line:
        line.session.dispatch(events.CallerLeft())
        line.script.add(obey(seconds=2))
        line.session.say("This call is recorded.", allow_interruptions=False)
        await asyncio.sleep(1)
        assert not line.audio_output.starts
        line.session.dispatch(events.CallerReturned(first=True))
        for starts in (1, 2, 3):
            await line.until(lambda starts=starts: len(line.audio_output.starts) == starts)
            await line.speak("Stop", Say("Right."), *[obey(seconds=2)] * (starts < 3), speaking=0.05)
        await line.until(lambda: "Right." in line.heard)
        assert (line.repairs, line.heard[-1]) == (["required_words_unsaid"], "Right.")


@realtime_only
async def test_required_words_are_started_three_times_at_most():
    async with call() as line:
        line.script.add(obey(seconds=2))
        line.session.say("This call is recorded.", allow_interruptions=False)
        for starts in (1, 2, 3):
            await line.until(lambda starts=starts: len(line.audio_output.starts) == starts)
            await line.speak("Stop", obey("Right.", seconds=2 if starts < 3 else 0.1), speaking=0.05)
        await line.rest()
        assert line.repairs == ["required_words_unsaid"]
