"""Each agent holds the same call on LiveKit's `AgentSession` and on Onevoice's, with a scripted pipeline."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from livekit import agents
from livekit.plugins import openai

import onevoice
from onevoice.local.audio_output import NullAudioOutput
from onevoice.local.minds.scripted import Script, Step
from onevoice.local.pipeline import ChatServer, LocalTTS, Microphone, ScriptedSpeech
from onevoice.local.realtime import Call, Reply, Say, SpeltVoice, words_in
from tests.adopters.agents import DriveThrough, FrontDesk, Order, Survey

pytestmark = [
    pytest.mark.virtual_time,
    pytest.mark.parametrize("module", [agents, onevoice], ids=["stock", "onevoice"]),
]
PAUSE = 5  # seconds, in which any reply is over


class Listener(NullAudioOutput):
    pcm = b""

    async def capture_frame(self, frame):
        self.pcm += bytes(frame.data)
        await super().capture_frame(frame)

    async def hears(self):
        await asyncio.sleep(PAUSE)
        pcm, self.pcm = self.pcm, b""
        return words_in(pcm)


@asynccontextmanager
async def call(module, agent, userdata, *opening):
    """Gives the opening words, and a function that takes a turn and returns the words that were played."""
    script, caller, listener = Script(*opening), ScriptedSpeech(), Listener()

    async def turn(words, *steps):
        script.add(*steps)
        await caller.hear(words, speaking=0.5)
        return await listener.hears()

    async with (
        ChatServer(script) as server,
        openai.LLM(base_url=server.url, api_key="test") as llm,
        module.AgentSession(
            stt=caller.stt,
            llm=llm,
            tts=LocalTTS(SpeltVoice(0.05)),
            vad=caller.vad,
            turn_handling={"turn_detection": "vad", "preemptive_generation": {"enabled": False}},
            userdata=userdata,
        ) as session,
    ):
        session.input.audio, session.output.audio = Microphone(), listener
        await session.start(agent)
        yield await listener.hears(), turn
    script.finish()
    assert not server.errors


def knowing(text, words):
    return Step(Say(words), expect=lambda request: text in request.text)


def add(item, size=None):
    return Call("add_item", {"item": item, "size": size})


async def test_a_drive_through_takes_and_changes_an_order(module):
    async with call(module, DriveThrough(), order := Order()) as (opening, turn):
        assert opening == "Welcome to Pat-ee Lane."
        both = Reply(add("burger"), add("lemonade"))
        assert (
            await turn("A burger and a lemonade", both, knowing("Ask which size.", "Which size?"))
            == "Which size?"
        )
        assert (
            await turn("Large", add("lemonade", "large"), knowing("as L2", "Anything else?"))
            == "Anything else?"
        )
        assert await turn("A shake", knowing("machine is broken", "No shakes today.")) == "No shakes today."
        swap = Reply(Call("remove_items", {"line_ids": ["L1"]}), add("fries"))
        heard = await turn(
            "Fries instead of the burger", swap, Call("total"), knowing("5 dollars", "Five dollars.")
        )
        assert heard == "Five dollars."
    assert list(order.lines.values()) == [("lemonade", "large"), ("fries", None)]


async def test_a_front_desk_collects_an_address_with_get_email_task(module):
    async with call(module, FrontDesk(), bookings := {}) as (_, turn):
        ask = knowing("Ask the user for their email", "Your email?")
        assert (
            await turn("A viewing on Monday", Call("book_viewing", {"day": "Monday"}), ask) == "Your email?"
        )
        for email in ("anna@example.com", "ana@example.com"):
            update, repeat = Call("update_email_address", {"email": email}), knowing(f"to {email}", "Right?")
            assert await turn(f"It is {email}", update, repeat) == "Right?"
        assert not bookings
        heard = await turn(
            "Yes", Call("confirm_email_address"), knowing("Booked for Monday.", "See you then.")
        )
        assert heard == "See you then."
    assert bookings == {"Monday": "ana@example.com"}


async def test_a_task_group_runs_a_survey_goes_back_a_step_and_sums_up(module):
    town, transport = knowing("about their town", "Which town?"), knowing("about their transport", "And how?")
    async with call(module, Survey(), answers := {}, town) as (opening, turn):
        assert opening == "Which town?"
        assert await turn("Leeds", Call("record", {"answer": "Leeds"}), transport) == "And how?"
        assert (
            await turn("Sorry, wrong town", Call("out_of_scope", {"task_ids": ["town"]}), town)
            == "Which town?"
        )
        assert await turn("York", Call("record", {"answer": "York"}), transport) == "And how?"
        summary, thanks = (
            knowing("By bike", "They cycle in York."),
            knowing("They cycle in York.", "Thank you."),
        )
        assert await turn("By bike", Call("record", {"answer": "bike"}), summary, thanks) == "Thank you."
    assert answers == {"town": "York", "transport": "bike"}
