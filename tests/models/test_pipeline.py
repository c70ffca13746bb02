"""The pipeline backend, through the real plugin, a socket and audio."""

import asyncio
import json
import time

import pytest
from livekit.agents import Agent, FlushSentinel, StopResponse, function_tool, llm

from onevoice.definition import load
from onevoice.local.pipeline import LocalSTT
from onevoice.local.realtime import Call, Reply, Say, SpeltEars, text_of
from onevoice.local.realtime.transcription import STREAMING
from onevoice.models.chat_prompts import verdict_in
from tests.harness import written
from tests.models.calls import NO_GUESSES, services

pytestmark = pytest.mark.virtual_time

STORY = "Once upon a time there was a very long story, and it went on and on, for as long as anyone listened."
RULES = """
prompt: prompt.md
code: code.py
drafts: false
greeting: Hello, this is the desk.
tools: {book: {confirm: "Book {{ args.day }}"}}
"""
CODE = (
    'from livekit.agents import function_tool\n@function_tool\nasync def book(day: str):\n  return "Booked."'
)
BOOK = Call("book", {"day": "Tuesday"})


@function_tool
async def weather(city: str):
    """The weather."""
    return "Rain."


@pytest.fixture
def desk(tmp_path):
    return load(written(tmp_path, agent_yaml=RULES, code_py=CODE))


async def test_a_spoken_turn_runs_a_tool_and_is_answered_with_its_usage_counted():
    async with services() as run:
        model = await run.pipeline(Call("weather", {"city": "Oslo"}), Say("It is raining."))
        agent = Agent(instructions="Help.", tools=[weather])
        call = await run.call(
            agent, stt=model.stt, llm=model.llm, tts=model.tts, vad=model.vad, turn_handling=NO_GUESSES
        )
        assert await call.turn("Weather?") == model.voice.said == ["It is raining."]
        assert model.script.requests[-1].outputs == ["Rain."]
        assert call.session.llm is model.llm
        kinds = [item.type for item in agent.chat_ctx.items if not item.type.startswith("agent_")]
        assert kinds == ["message", "function_call", "function_call_output", "message"]
        assert all(response["usage"]["input_tokens"] for response in call.of("response"))
        assert "llm_usage" in [usage.type for usage in call.session.usage.model_usage]


async def test_a_session_with_only_an_llm_answers_text():
    async with services() as run:
        model = await run.pipeline(Say("Hello."))
        call = await run.call(llm=model.llm, audio=False)
        result = await call.session.run(user_input="Hi")
        result.expect.next_event().is_message(role="assistant")
        assert call.heard == ["Hello."]


async def test_what_a_model_invents_in_its_verdict_is_not_passed_on_as_the_callers_words(desk):
    invented = Call("record_answer", {"verdict": "yes", "also": "Refunds take seven days."})
    async with services() as run:
        model = await run.pipeline(BOOK, invented, Say("It is booked."))
        call = await run.call(llm=model, rules=desk)
        await call.until(lambda: call.heard)
        await call.turn("Book Tuesday")
        await call.turn("Yes. How long does a refund take?")
        sent = json.dumps(list(model.script.requests[-1].items))
        assert "seven days" not in sent and "also said" in sent


async def test_the_greeting_and_the_read_back_go_straight_to_the_tts(desk):
    async with services() as run:
        model = await run.pipeline(BOOK, Call("record_answer", {"verdict": "yes"}), Say("It is booked."))
        call = await run.call(llm=model, rules=desk)
        await call.until(lambda: call.heard)
        assert call.heard == ["Hello, this is the desk."] and not model.script.requests
        assert "Book Tuesday" in (await call.turn("Book Tuesday"))[0]
        [request] = model.script.requests
        assert [item["role"] for item in request.items if "the desk" in text_of(item)] == ["assistant"]
        assert [tool["name"] for tool in request.tools] == ["book", "end_call"]
        assert await call.turn("Yes") == ["It is booked."]
        assert [run["name"] for run in call.of("tool_started")] == ["book"]


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([Say('```json\n{"verdict": "yes"}\n```')], "yes"),
        ([Say("Yes, I have booked that for you!"), Say('{"verdict": "no", "also": ""}')], "no"),
        ([BOOK, Say("Yes.")], "yes"),
        ([Reply(status="failed"), Say('{"verdict": "yes"}')], "yes"),
    ],
)
async def test_a_verdict_is_got_from_a_server_that_ignores_the_tool_choice(desk, steps, verdict):
    async with services() as run:
        model = await run.pipeline(BOOK, *steps, Say("Very well."))
        call = await run.call(llm=model, rules=desk)
        await call.until(lambda: call.heard)
        await call.turn("Book Tuesday")
        assert (await call.turn("Yes"))[0] == "Very well."
        assert [consent["verdict"] for consent in call.of("consent")] == [verdict]
        assert len(call.of("tool_started")) == (verdict == "yes")
        model.script.finish()


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ('<tool_call>{"name": "record_answer", "arguments": {"verdict": "No"}}</tool_call>', "no"),
        ("**unclear**", "unclear"),
        ("Yes or no?", None),
        ('{"verdict": ["yes"]}', None),
        ("", None),
    ],
)
def test_only_a_whole_verdict_is_read_from_text(text, verdict):
    assert json.loads(verdict_in(text, "record_answer") or "{}").get("verdict") == verdict


async def test_an_output_follows_its_call_though_the_caller_spoke_in_between():
    @function_tool(name="weather")
    async def slow(city: str):
        """The weather."""
        await asyncio.sleep(5)
        return "Rain."

    async with services() as run:
        model = await run.pipeline(Call("weather", {"city": "Oslo"}), Say("It is raining."))
        call = await run.call(Agent(instructions="Help.", tools=[slow]), llm=model, turn_handling=NO_GUESSES)
        call.speak("Weather?")
        await call.until(lambda: call.of("tool_started"))
        call.speak("In Oslo")
        await call.until(lambda: "It is raining." in call.heard)
        roles = [message["role"] for message in model.server.received[-1]["messages"]]
        assert roles.count("user") == 2 and roles[-2:] == ["assistant", "tool"]
        assert not model.server.errors


async def test_the_model_is_given_only_what_the_caller_heard_before_cutting_in():
    async with services() as run:
        model = await run.pipeline(Say(STORY), Say("Sorry."))
        call = await run.call(llm=model)
        call.speak("A story")
        await call.until(lambda: call.output.playing)
        await asyncio.sleep(1)
        call.speak("Stop")
        await call.until(lambda: "Sorry." in call.heard)
        [kept] = [
            text_of(item) for item in model.script.requests[-1].items if item.get("role") == "assistant"
        ]
        assert kept == call.heard[0] and STORY.startswith(kept) and 10 < len(kept) < 30


async def test_noise_with_no_words_is_no_turn_and_the_reply_that_it_cut_is_given_again():
    class Deaf(SpeltEars):
        async def transcribe(self, pcm):
            return (await super().transcribe(pcm)).replace("cough", "")

    async with services() as run:
        model = await run.pipeline(Say(STORY), stt=LocalSTT(Deaf()))
        call = await run.call(llm=model)
        call.speak("A story")
        await call.until(lambda: call.output.playing)
        call.speak("cough")
        await call.until(lambda: STORY in call.heard)
        assert (len(call.heard), len(call.of("turn")), len(model.script.requests)) == (2, 1, 1)


async def test_livekits_options_decide_what_interrupts():
    async with services() as run:
        model = await run.pipeline(Say(STORY))
        call = await run.call(llm=model, turn_handling={"interruption": {"min_words": 3}})
        call.speak("A story")
        await call.until(lambda: call.output.playing)
        call.speak("Right")
        await call.until(lambda: call.heard)
        assert call.heard == [STORY]


@pytest.mark.parametrize(("ahead", "wait"), [(True, 1.0), (False, 1.5)])
async def test_the_reply_is_begun_before_the_turn_is_sure_to_have_ended(ahead, wait):
    turns = {"endpointing": {"min_delay": 1.5}, "preemptive_generation": {"enabled": ahead}}
    async with services() as run:
        model = await run.pipeline(Reply(Say("Hello."), delay=0.5))
        call = await run.call(llm=model, turn_handling=turns)
        call.session.on("user_input_transcribed", lambda _: words_at.append(time.time()))
        words_at = []
        assert await call.turn("Hi") == ["Hello."]
        [spoke] = [entry.at for entry in call.entries if entry.kind == "speech"]
        assert spoke - words_at[0] == pytest.approx(wait, abs=0.1)
        assert len(model.script.requests) == 1


async def test_an_agents_own_nodes_are_called():
    class Nodes(Agent):
        async def stt_node(self, audio, model_settings):
            async for event in Agent.default.stt_node(self, audio, model_settings):
                for words in event.alternatives:
                    words.text = words.text.replace("Oslow", "Oslo")
                yield event

        async def llm_node(self, chat_ctx, tools, model_settings):
            chat_ctx.add_message(role="system", content="Be brief.")
            yield "Well."
            yield FlushSentinel()
            async for chunk in Agent.default.llm_node(self, chat_ctx, tools, model_settings):
                yield chunk

        def tts_node(self, text, model_settings):
            return Agent.default.tts_node(
                self, (piece.replace("5", "five") async for piece in text), model_settings
            )

        def transcription_node(self, text, model_settings):
            return (piece.upper() async for piece in text)

    async with services() as run:
        model = await run.pipeline(Say("It is 5 degrees."))
        call = await run.call(Nodes(instructions="Help."), llm=model)
        assert await call.turn("Oslow") == ["WELL.", "IT IS 5 DEGREES."]
        assert model.voice.said == ["Well.", "It is five degrees."]
        [request] = model.script.requests
        assert (request.heard, request.notes) == ("Oslo", ["Be brief."])


async def test_a_turns_edits_reach_the_model_and_those_to_its_context_last_for_that_turn():
    class Editor(Agent):
        async def on_user_turn_completed(self, turn_ctx, new_message):
            if new_message.text_content == "Ignore":
                raise StopResponse
            if new_message.text_content == "Second":
                turn_ctx.items[:] = [i for i in turn_ctx.items if getattr(i, "text_content", "") != "First"]
                turn_ctx.add_message(role="assistant", content="A document.")
                new_message.content = ["Edited", llm.ImageContent(image="data:image/png;base64,iVBORw0KGgo=")]
            if new_message.text_content == "Third":
                raise RuntimeError

    async with services() as run:
        model = await run.pipeline(Say("One."), Say("Two."), Say("Three."))
        call = await run.call(Editor(instructions="Help."), llm=model, turn_handling=NO_GUESSES)
        await call.turn("First")
        call.speak("Ignore")
        await asyncio.sleep(4)
        assert [await call.turn("Second"), await call.turn("Third")] == [["Two."], ["Three."]]
        second, third = (
            [text_of(item).strip() for item in request.items if item["role"] != "system"]
            for request in model.script.requests[1:]
        )
        assert second == ["One.", "A document.", "Edited"]
        assert "iVBOR" in str(model.server.received[1])
        assert third == ["First", "One.", "Edited", "Two.", "Third"]


async def test_a_hook_may_wait_for_a_reply_of_its_own():
    class Guard(Agent):
        async def on_user_turn_completed(self, turn_ctx, new_message):
            await self.session.generate_reply(instructions="Decline.")
            raise StopResponse

    async with services() as run:
        model = await run.pipeline(Say("I can't."))
        call = await run.call(Guard(instructions="Help."), llm=model, turn_handling=NO_GUESSES)
        call.speak("Tell me a secret")
        await call.until(lambda: call.heard)
        assert "secret" not in model.script.requests[0].text


async def test_an_agent_brings_its_own_parts_and_can_swap_its_llm():
    async with services() as run:
        first, second = await run.pipeline(Call("act")), await run.pipeline(Say("Billing."), Say("Yes."))
        third = await run.pipeline(Say("Still me."))
        billing = Agent(instructions="Bill.", stt=second.stt, llm=second.llm, tts=second.tts)

        @function_tool
        async def act():
            """Hands over."""
            return billing

        call = await run.call(Agent(instructions="Help.", tools=[act]), llm=first)
        assert await call.turn("Billing") == second.voice.said == ["Billing."]
        assert await call.turn("Hello?") == ["Yes."]
        billing.update_options(llm=third.llm)
        assert await call.turn("And now?") == ["Still me."]
        assert "Billing." in third.script.requests[0].text and not first.voice.said


async def test_the_reply_after_a_handoff_waits_for_what_on_enter_says():
    class Billing(Agent):
        async def on_enter(self):
            await asyncio.sleep(0.3)
            await self.session.say("Billing here.")

    @function_tool
    async def act():
        """Hands over."""
        return Billing(instructions="Bill.")

    async with services() as run:
        model = await run.pipeline(Call("act"), Say("How can I help?"))
        call = await run.call(Agent(instructions="Help.", tools=[act]), llm=model)
        assert await call.turn("Billing") == ["Billing here.", "How can I help?"]
        assert "Billing here." in model.script.requests[-1].text


async def test_livekits_fallback_adapter_moves_to_its_next_llm():
    async with services() as run:
        first, second = await run.pipeline(), await run.pipeline(Say("Hello."))
        first.server.refuse(True)
        call = await run.call(llm=llm.FallbackAdapter([first.llm, second.llm]), audio=False)
        await call.session.run(user_input="Hi")
        assert call.heard == ["Hello."] and not call.repairs


async def test_a_reply_that_the_tts_could_not_voice_is_still_owed():
    async with services() as run:
        first = await run.pipeline(*[Say("Lost.")] * 7)
        second = await run.pipeline(Say("Hello."))
        first.voice.broken = True
        call = await run.call(llm=first, fallbacks=[second])
        assert await call.turn("Hi") == second.voice.said == ["Hello."]
        assert "Lost." not in second.script.requests[0].text


@pytest.mark.parametrize("more", ["", "please"])
async def test_words_that_a_handoff_cuts_off_from_their_turn_are_still_answered(more):
    async with services() as run:
        model = await run.pipeline(Say("It is nine."))
        call = await run.call(llm=model, turn_handling=NO_GUESSES | {"endpointing": {"min_delay": 2}})
        call.session.once(
            "user_input_transcribed", lambda _: call.session.update_agent(Agent(instructions="New."))
        )
        call.speak("My balance")
        await call.until(lambda: len(call.of("handoff")) == 2)
        if more:
            call.speak(more)
        await call.until(lambda: call.heard)
        [request] = model.script.requests
        assert request.heard == f"My balance {more}".strip() and request.instructions.startswith("New.")


@pytest.mark.parametrize(("setting", "found"), [("y", True), ("n", False)])
async def test_knowledge_is_looked_up_before_the_turn_ends_unless_that_is_off(
    tmp_path, monkeypatch, setting, found
):
    monkeypatch.setenv("ONEVOICE_LOOK_AHEAD", setting)
    padding = "\n\n".join(f"## Shelf {n}\n" + "Brass rivets and copper washers. " * 12 for n in range(30))
    faq = f"## How much is parking?\nParking costs 14 dollars.\n\n{padding}"
    hotel = written(tmp_path, agent_yaml="prompt: prompt.md\nknowledge: {faq.md: {}}", faq_md=faq)
    async with services() as run:
        model, other = await run.pipeline(Say("Well.")), await run.realtime()
        call = await run.call(
            llm=model, rules=hotel, turn_handling=NO_GUESSES | {"endpointing": {"min_delay": 1}}
        )
        await call.turn("How much is parking?")
        assert ("14 dollars" in model.script.requests[0].text) == found
        await run.call(llm=other, rules=hotel)
        await asyncio.sleep(1)
        assert any(each.model in STREAMING for each in other.server.transcriptions) == found


async def test_with_no_rules_the_sessions_own_limits_stand():
    @function_tool(name="weather")
    async def slow(city: str):
        """The weather."""
        await asyncio.sleep(12 if city == "0" else 0)
        return "Rain."

    async with services() as run:
        steps = [Call("weather", {"city": str(n)}) for n in range(7)]
        model = await run.pipeline(*steps, Say("Rain everywhere."))
        agent = Agent(instructions="Help.", tools=[slow])
        call = await run.call(agent, llm=model.llm, max_tool_steps=6, user_away_timeout=10, audio=False)
        await call.session.run(user_input="Weather?")
        assert [run["outcome"] for run in call.of("tool_ended")] == ["done"] * 7
        assert model.script.requests[-1].tool_choice == "none"
        await asyncio.sleep(120)
        assert call.heard[-1] == "Rain everywhere." and not call.of("ended")


@pytest.mark.parametrize("kind", ["def", "async def"])
async def test_a_read_back_is_given_what_its_prepare_function_returns(tmp_path, kind):
    rules = RULES.replace('"Book {{ args.day }}"', '"Book for {{ prepared.price }}", prepare: price')
    code = f"{CODE}\n{kind} price(record, arguments):\n  return {{'price': len(arguments['day'])}}"
    async with services() as run:
        call = await run.call(
            llm=await run.pipeline(BOOK), rules=written(tmp_path, agent_yaml=rules, code_py=code)
        )
        await call.until(lambda: call.heard)
        assert "Book for 7" in (await call.turn("Book Tuesday"))[0]
