"""One socket to a provider."""

import pytest
from livekit import rtc
from livekit.agents import function_tool

from onevoice.local.realtime import RATE, Say, SpeltEars, spelt
from tests.harness import call

pytestmark = pytest.mark.virtual_time


@function_tool
async def book():
    """Book."""


async def test_speech_that_is_carried_to_a_new_socket_comes_after_its_instructions_tools_and_history():
    async with call(tools=[book], ears=SpeltEars()) as line:
        await line.turn("Hello", Say("Good morning."))
        line.script.add(Say("Certainly."))
        line.conn.freeze()
        pcm = spelt("Book me in.", 0.1) + bytes(2 * RATE)
        line.session.current_agent.realtime_llm_session.push_audio(
            rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2)
        )
        line.conn.drop()
        await line.until(lambda: len(line.heard) == 2)
        request = line.requests[-1]
        assert request.heard == "Book me in."
        assert "How this call works" in request.instructions
        assert "book" in [tool["name"] for tool in request.tools]
        assert "Good morning." in request.text
