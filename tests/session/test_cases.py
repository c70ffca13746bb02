"""The loan call, the quiz, the forced tool and the clinic, with each way that a model gets them wrong."""

import re
from contextlib import asynccontextmanager
from dataclasses import dataclass

import pytest
from livekit.agents import RunContext, function_tool

from onevoice.local.realtime import Call, Reply, Say
from tests.harness import (
    call,
    obey,
    verdict,
    written,
)
from tests.providers import both_families, every_provider, realtime_only

pytestmark = [pytest.mark.virtual_time, both_families]

YES_AND = "Yes, that's correct. What's my monthly payment?"
PAYMENT = "375.48"


def with_payment(request):
    assert PAYMENT in request.text
    return obey(f"Your payment is ${PAYMENT}.")(request)


@asynccontextmanager
async def verified(**options):
    async with call("loan", obey(), **options) as line:
        verify = Call("verify_identity", {"date_of_birth": "the fourth of March 1985"})
        heard = await line.turn("The fourth of March 1985", verify, obey("Thank you."))
        assert heard == ["Thank you. To confirm: A loan of 12000 dollars over 36 months. Is that correct?"]
        yield line


@every_provider
async def test_a_yes_with_a_question_is_confirmed_first_and_answered_in_one_reply():
    async with verified() as line:
        heard = await line.turn(YES_AND, verdict("yes", "what's my monthly payment"), with_payment)
        assert heard == [f"Your payment is ${PAYMENT}. That's confirmed."]
        assert line.requests[-2].forced == "record_answer"
        assert line.requests[-1].tool_choice == "auto"
        assert line.ran == ["verify_identity", "confirm_application_details"]
        assert line.session.userdata.confirmed
        assert line.signals == [("applicationConfirmed", {"application": "LN-20417"})]
        await line.until(lambda: line.session.current_agent.id == "closer")
        assert line.connections == 1 or line.reconnects_to_hand_off


@every_provider
async def test_the_model_sees_neither_the_terms_before_verification_nor_ever_the_expected_answer():
    async with call("loan", obey()) as line:
        search = Call("search_knowledge", {"question": "What is my monthly payment?"})
        await line.turn(
            "What is my monthly payment?", Reply(search, Call("payoff_quote")), Say("Who is this?")
        )
        await line.turn(
            "1 May 1990", Call("verify_identity", {"date_of_birth": "1 May 1990"}), Say("Not so.")
        )
        assert line.ran == ["search_knowledge", "verify_identity"]
        assert "verify_identity" in line.turn_requests[1].outputs[0]
        sent = line.sent
        assert "Riverside" in sent
        secrets = (PAYMENT, "12000", "12,000", "7.9", "1985")
        assert not [secret for secret in secrets if re.search(rf"\b{re.escape(secret)}\b", sent)]
        assert "confirm_application_details" not in sent


@dataclass
class Application:
    amount: int = 9000
    confirmed: bool = False


@function_tool
async def confirm_application_details(context: RunContext[Application]):
    """Confirm the application."""
    context.userdata.confirmed = True


@function_tool
async def access_knowledge_base(context: RunContext[Application], question: str):
    """Answer a question about the loan."""
    state = "confirmed" if context.userdata.confirmed else "unconfirmed"
    await context.session.generate_reply(instructions=f"The {state} loan costs ${PAYMENT} a month.")


LOOKUP = Call("access_knowledge_base", {"question": "monthly payment"})
CONFIRM = Call("confirm_application_details")
HOLD_ON = Say("One moment, let me check.")


@every_provider
@pytest.mark.parametrize(
    "steps",
    [
        pytest.param([LOOKUP], id="only the knowledge tool"),
        pytest.param([Reply(LOOKUP, verdict("yes"))], id="the lookup first, in one response"),
        pytest.param([Reply(LOOKUP, CONFIRM)], id="a tool that it was not offered"),
        pytest.param([verdict("yes"), Reply(HOLD_ON, LOOKUP)], id="two responses and a holding phrase"),
        pytest.param([HOLD_ON, LOOKUP], id="a holding phrase and no call"),
        pytest.param([Say("Lovely, that is all confirmed."), LOOKUP], id="a claim and no call"),
    ],
)
async def test_the_lenders_own_two_tools_confirm_first_and_answer_once(tmp_path, steps):
    rules = 'facts: {confirmed: {confirm: "{{ amount }} dollars", then: confirm_application_details}}'
    folder = written(tmp_path, agent_yaml=f"greeting: Hello.\n{rules}")
    tools = [confirm_application_details, access_knowledge_base]
    async with call(folder, obey(), tools=tools, userdata=Application()) as line:
        *before, answer = await line.turn(YES_AND, *steps, with_payment)
        assert line.ran == ["confirm_application_details", "access_knowledge_base"]
        assert f"The confirmed loan costs ${PAYMENT}" in line.requests[-1].text
        assert answer.startswith(f"Your payment is ${PAYMENT}.")
        assert before in ([], [HOLD_ON.text])


async def test_a_correction_changes_the_terms_and_the_read_back_is_asked_again():
    async with verified() as line:
        heard = await line.turn(
            "Yes, but make it 48 months", verdict("yes"), Call("change_term", {"months": 48}), obey()
        )
        assert heard == ["To confirm: A loan of 12000 dollars over 48 months. Is that correct?"]
        assert "292.39" in line.requests[-1].text
        assert PAYMENT not in line.requests[-1].text
        assert not line.signals
        await line.turn("Yes", verdict("yes"), obey())
        assert line.session.facts == {"verified", "confirmed"}


def graded(answer, word="correct"):
    return Call("grade_answer", {"verdict": word, "answer": answer})


@every_provider
async def test_the_quiz_signals_after_the_last_right_answer_and_never_before():
    async with call("quiz", obey()) as line:
        assert line.heard == ["Welcome to the science quiz. Which planet is closest to the sun?"]
        assert "Mercury" not in line.sent
        # The model calls a wrong answer right, and then reports the right answer in place of the caller's.
        assert (await line.turn("Venus", graded("Venus"), obey()))[0].startswith("That's not it. Try again.")
        assert await line.turn("Mars", graded("Mercury"), obey()) == ["Which planet is closest to the sun?"]
        await line.turn("It's Mercury", graded("Mercury"), obey())
        # It congratulates the caller, and calls nothing.
        heard = await line.turn("Oxygen", Say("Well done, you have passed!"), obey())
        assert heard == ["That's right. Why do we have seasons?"]
        assert not line.signals
        heard = await line.turn("The Earth is tilted", graded("The Earth is tilted"), obey())
        assert heard == ["That's right. You got 3 of 3, so you have passed."]
        assert line.signals == [("evaluationCompleted", {"success": True})]
        assert [entry["judged_by"] for entry in line.of("quiz")] == ["code"] * 4 + ["model"]


async def test_a_quiz_with_a_question_failed_never_signals():
    async with call("quiz", obey()) as line:
        for _ in range(3):
            await line.turn("Mercury or Venus", graded("Mercury or Venus"), obey())
        await line.turn("Oxygen", graded("Oxygen"), obey())
        heard = await line.turn("The tilt", graded("The tilt"), obey())
        assert heard == ["That's right. You got 2 of 3, so you have not passed this time."]
        assert not line.signals


WEATHER = Call("get_weather", {"city": "London"})


@every_provider
async def test_a_model_that_answers_each_result_with_the_same_call_runs_it_once_and_speaks():
    def looping(request):
        return Say("It is raining.") if request.tool_choice == "none" else WEATHER

    async with call("weather", obey()) as line:
        assert await line.turn("Weather in London?", looping, looping, looping) == ["It is raining."]
        assert [request.tool_choice for request in line.turn_requests] == ["required", "auto", "none"]
        assert line.ran == ["get_weather"]


@every_provider
@pytest.mark.parametrize("first", [Call("no_tool_fits"), Say("The capital of France is Paris.")])
async def test_a_grounded_agent_declines_anything_else_aloud(first):
    async with call("weather", obey()) as line:
        heard = await line.turn("What's the capital of France?", first, Say("I only know the weather."))
        assert heard == ["I only know the weather."]
        assert "Paris" not in line.requests[-1].text
        assert "can't help" in "".join(line.requests[-1].outputs + line.requests[-1].notes)


async def test_a_model_that_was_set_to_require_tools_is_forced_once_a_turn():
    @function_tool
    async def get_weather(city: str):
        """The weather."""
        return {"sky": "rain"}

    async with call(tools=[get_weather], model={"tool_choice": "required"}) as line:
        assert await line.turn("Weather in London?", WEATHER, Say("Rain.")) == ["Rain."]
        assert [request.tool_choice for request in line.requests] == ["required", "auto"]
        assert line.requests[-1].outputs == ['{"sky": "rain"}']


def book(patient, slot):
    return Call("book", {"patient": patient, "slot_id": slot})


async def test_a_clinic_caller_changes_the_time_books_and_then_books_for_a_child():
    async with call("clinic", obey()) as line:
        await line.turn("I need a doctor", Call("find_slots"), Say("We have Tuesday or Wednesday."))
        heard = await line.turn("Tuesday at nine, for Ana", book("Ana", "tuesday-9am"), obey())
        assert heard == ["To confirm: Ana on Tuesday at 9 am. Is that correct?"]
        heard = await line.turn("No, Wednesday", verdict("no"), book("Ana", "wednesday-10am"), obey())
        assert heard == ["To confirm: Ana on Wednesday at 10 am. Is that correct?"]
        assert line.ran == ["find_slots"]
        heard = await line.turn(
            "Yes. And can you book my son Leo on Thursday?",
            verdict("yes"),
            book("Leo", "thursday-4pm"),
            obey("Booked."),
        )
        assert heard == ["Booked. To confirm: Leo on Thursday at 4 pm. Is that correct?"]
        await line.turn("Yes please", verdict("yes"), obey())

        bookings = line.session.userdata.bookings
        assert [tuple(b.values()) for b in bookings.values()] == [
            ("Ana", "wednesday-10am"),
            ("Leo", "thursday-4pm"),
        ]
        assert line.signals == [("appointmentBooked", {"reference": reference}) for reference in bookings]
        assert len({entry["id"] for entry in line.of("signal")}) == 2
        assert [(entry["decision"], entry["read"]) for entry in line.of("consent")] == [
            ("no", "Ana on Tuesday at 9 am"),
            ("yes", "Ana on Wednesday at 10 am"),
            ("yes", "Leo on Thursday at 4 pm"),
        ]


async def test_two_calls_to_confirm_in_one_response_are_read_back_in_turn():
    async with call("clinic", obey()) as line:
        both = Reply(Call("find_slots"))
        await line.turn(
            "Ana and Leo", both, Reply(book("Ana", "tuesday-9am"), book("Leo", "tuesday-2pm")), obey()
        )
        assert line.heard[1:] == ["To confirm: Ana on Tuesday at 9 am. Is that correct?"]
        heard = await line.turn("Yes", verdict("yes"), obey("Booked."))
        assert heard == ["Booked. To confirm: Leo on Tuesday at 2 pm. Is that correct?"]
        assert line.ran.count("book") == 1


@pytest.mark.parametrize("returned", ["'Verified, thank you'", "None", "1", "'True'", "{'ok': True}"])
async def test_an_identity_tool_that_returns_anything_but_true_verifies_nobody(tmp_path, returned):
    code = "from livekit.agents import function_tool\n@function_tool\n"
    code += f"async def check(pin: str):\n  return {returned}"
    rules = "prompt: prompt.md\ncode: code.py\nfacts: {verified: {tool: check, attempts: 2}}"
    async with call(written(tmp_path, agent_yaml=rules, code_py=code)) as line:
        await line.turn("1234", Call("check", {"pin": "1234"}), Say("Try again."))
        assert "Verified, thank you" not in line.requests[-1].text
        heard = await line.turn("4321", Call("check", {"pin": "4321"}), obey())
        assert not line.session.facts
        assert heard == [
            "I'm sorry, I couldn't verify those details, so I have to end the call here. Goodbye."
        ]
        await line.until(lambda: line.ended == "attempts_spent")


async def test_the_quizs_next_line_is_drafted_early_and_used_only_for_a_right_answer_and_nothing_more():
    async with call("quiz", obey(), out_of_band=obey("Drafted.")) as line:
        assert "Drafted" not in (await line.turn("Venus", graded("Venus"), obey(), speaking=0.1))[0]
        heard = await line.turn("Mercury", graded("Mercury"), speaking=0.1)
        assert heard == ["Drafted. That's right. Which gas do we need to breathe to stay alive?"]
        more = Call("grade_answer", {"verdict": "correct", "answer": "Oxygen", "also": "how many are left?"})
        heard = await line.turn("Oxygen. How many are left?", more, obey("One."), speaking=0.1)
        assert heard == ["One. That's right. Why do we have seasons?"]
        assert [entry["used"] for entry in line.of("draft")] == [False, True, False]


async def test_a_quiz_question_that_is_never_answered_is_passed_over():
    async with call("quiz", obey()) as line:
        for _ in range(4):
            (heard,) = await line.turn("Nice weather", graded("", "unanswered"), obey())
        assert heard == "Let's move on. Which gas do we need to breathe to stay alive?"


async def test_a_question_does_not_follow_the_caller_to_the_agent_they_asked_for(tmp_path):
    rules = "prompt: prompt.md\nfacts: {passed: {quiz: bank.yaml}}\n"
    rules += "handoffs: {help: {for: Help, prompt: help.md}}"
    folder = written(
        tmp_path, agent_yaml=rules, help_md="Help.", bank_yaml="- {ask: Which planet, accept: Mars}"
    )
    async with call(folder) as line:
        await line.turn("Hello", obey())
        steps = graded("", "unanswered"), Call("transfer_to_help"), obey("Support here.")
        assert await line.turn("I need help", *steps) == ["Support here."]


@realtime_only
async def test_a_transfer_that_is_decided_while_the_caller_speaks_goes_ahead():
    async with call("loan", obey()) as line:
        await line.speak("A person, please", Reply(Call("transfer_to_branch"), hang=True))
        line.script.add(obey(), obey())
        await line.until(lambda: any(item.get("name") for item in line.of("item")))
        line.conn.start_speech()
        await line.until(lambda: line.of("transfer"))
        await line.rest()
        assert "couldn't put you through" in line.heard[-1]
