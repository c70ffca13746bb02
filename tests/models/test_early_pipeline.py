"""What a pipeline begins before the caller's turn has ended, and what becomes of it."""

import asyncio
import time

import pytest
from livekit.agents import Agent, ToolError, function_tool

from onevoice.local.minds.scripted import Rule, with_out_of_band
from onevoice.local.pipeline import LocalSTT, LocalVAD
from onevoice.local.realtime import RATE, Call, Say, SpeltEars
from tests.harness import written
from tests.models.calls import services

pytestmark = pytest.mark.virtual_time

PATIENT = {"endpointing": {"min_delay": 3}}
CONFIRMING = "prompt: prompt.md\nfacts: {confirmed: {confirm: A loan of 500 dollars, then: confirm}}"
DRAFT = "That has gone through."


async def pipeline(run, answer, **parts):
    """Its `asked` has each request, with the number of turns that had ended when it came."""
    model = await run.pipeline(**parts)
    model.asked = []

    def respond(request):
        model.asked.append((with_out_of_band(request), len(model.call.of("turn"))))
        return answer(model.asked[-1][0])

    model.server.mind = Rule(respond)
    return model


async def read_back(run, folder, confirm, answer, *, agent=None, turns=PATIENT, **parts):
    """A call whose caller has just been read the terms. The verdict on whatever they say is a yes."""
    yes = Call("record_answer", {"verdict": "yes"})
    model = await pipeline(run, lambda request: yes if request.forced else answer(request), **parts)
    rules = written(folder, agent_yaml=f"{CONFIRMING}\ngreeting: Hello.")
    tools = [] if agent else [confirm]
    call = model.call = await run.call(agent, llm=model, rules=rules, tools=tools, turn_handling=turns)
    await call.until(lambda: "500" in " ".join(call.heard))
    return model, call


@pytest.mark.parametrize("preemptive_tts", [False, True])
async def test_the_reply_to_half_a_sentence_is_neither_heard_nor_acted_on(preemptive_tts):
    booked = []

    @function_tool
    async def book(day: str):
        """Books."""
        booked.append(day)

    answers = {"Book Monday": Call("book", {"day": "Monday"}), "Book Monday no wait": Say("I am waiting.")}
    turns = PATIENT | {"preemptive_generation": {"preemptive_tts": preemptive_tts}}
    async with services() as run:
        model = await pipeline(run, lambda request: answers.get(request.heard, Say("Goodbye.")))
        call = model.call = await run.call(
            Agent(instructions="Help.", tools=[book]), llm=model, turn_handling=turns
        )
        for count, words in enumerate(["Book Monday", "no wait", "never mind"], 1):
            call.speak(words)
            await call.until(lambda count=count: len(model.asked) == count)
        await call.until(lambda: call.of("turn"))
        await call.rest()
        assert [turns_ended for _, turns_ended in model.asked] == [0, 0, 0]
        assert (call.heard, booked) == (["Goodbye."], [])
        assert model.voice.said == ["I am waiting."] * preemptive_tts + ["Goodbye."]
        said = [item.text_content for item in call.session.history.items if item.type == "message"]
        assert said == ["Book Monday no wait never mind", "Goodbye."]
        assert "waiting" not in str(call.entries) + model.asked[-1][0].text
        assert [bill["usage"]["input_tokens"] > 0 for bill in call.of("billed")] == [True, True]


@pytest.mark.parametrize("fails", [False, True])
async def test_a_draft_is_written_in_the_pause_and_voiced_in_the_write_and_heard_only_after_it(
    tmp_path, fails
):
    during = []

    @function_tool
    async def confirm() -> None:
        """Confirms."""
        during.append(len(call.of("turn")))
        await call.until(lambda: DRAFT in model.voice.said)
        await asyncio.sleep(0.2)
        during.append(call.output.playing)
        if fails:
            raise ToolError("The bank refused.")

    def answer(request):
        return Say(DRAFT if request.out_of_band else "Sorry, that failed.")

    async with services() as run:
        model, call = await read_back(run, tmp_path, confirm, answer)
        assert await call.turn("Yes") == ["Sorry, that failed." if fails else DRAFT]
        assert during == [1, False]
        assert [turns_ended for _, turns_ended in model.asked] == [0, 0] + [1] * fails
        assert model.voice.said.count(DRAFT) == 1


async def test_what_a_hook_adds_to_the_turn_reaches_the_draft_that_is_heard(tmp_path):
    class Informed(Agent):
        async def on_user_turn_completed(self, turn_ctx, new_message):
            turn_ctx.add_message(role="system", content="The branch is shut.")

    @function_tool
    async def confirm() -> None:
        """Confirms."""

    def answer(request):
        return Say("The branch is shut." if "is shut" in request.text else DRAFT)

    async with services() as run:
        agent = Informed(instructions="Help.", tools=[confirm])
        _, call = await read_back(run, tmp_path, confirm, answer, agent=agent)
        assert await call.turn("Yes") == ["The branch is shut."]
        assert [draft["used"] for draft in call.of("draft")] == [True]


async def test_the_early_reply_is_begun_again_with_the_passages_that_the_last_words_find(tmp_path):
    padding = "\n\n".join(f"## Shelf {n}\n" + "Brass rivets and copper washers. " * 12 for n in range(30))
    faq = f"## How much is parking?\nParking costs 14 dollars.\n\n{padding}"
    hotel = written(tmp_path, agent_yaml="prompt: prompt.md\nknowledge: {faq.md: {}}", faq_md=faq)
    async with services() as run:
        model = await pipeline(run, lambda r: Say("14 dollars." if "14 dollars" in r.text else "Who knows?"))
        call = model.call = await run.call(llm=model, rules=hotel, turn_handling=PATIENT)
        assert await call.turn("How much is parking?") == ["14 dollars."]
        assert {turns_ended for _, turns_ended in model.asked} == {0}


async def test_the_agent_file_can_turn_them_off(tmp_path):
    async with services() as run:
        model = await pipeline(run, lambda _: Say("Hello."))
        rules = written(tmp_path, agent_yaml="prompt: prompt.md\nearly_replies: false")
        call = model.call = await run.call(llm=model, rules=rules, turn_handling=PATIENT)
        assert await call.turn("Hi") == ["Hello."]
        assert model.asked[-1][1] == len(call.of("turn")) == 1


@pytest.mark.parametrize(
    ("stt_delay", "pause", "final_after"),
    [(0, None, 1.0), (0, 0.85, None), (1.25, None, 1.9)],
    ids=["silence", "an afterthought", "words that the VAD may have missed"],
)
async def test_a_yes_is_final_a_second_after_its_last_sound(tmp_path, stt_delay, pause, final_after):
    confirmed_at = []

    @function_tool
    async def confirm() -> None:
        """Confirms."""
        confirmed_at.append(time.time())

    parts = {"stt": LocalSTT(SpeltEars(), stt_delay), "vad": LocalVAD(SpeltEars(), 250)}
    turns = {"endpointing": {"min_delay": 0.75}}
    async with services() as run:
        _, call = await read_back(run, tmp_path, confirm, lambda _: Say(DRAFT), turns=turns, **parts)
        await call.rest()
        call.speak("Yes")
        last_sound = time.time() + len(call.microphone.waiting) / 2 / RATE
        if pause:
            call.microphone.waiting += bytes(round(pause * RATE) * 2)
            call.speak("but not today")
        await call.until(lambda: call.of("consent"))
        await call.rest()
        assert [each["said"] for each in call.of("consent")] == ["Yes but not today" if pause else "Yes"]
        waits = [at - last_sound for at in confirmed_at]
        assert waits == ([] if pause else [pytest.approx(final_after + 0.05, abs=0.1)])
