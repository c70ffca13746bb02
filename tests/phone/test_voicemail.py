"""Screening an outbound call when the model is a pipeline. test_calls.py has the realtime model's."""

import asyncio

import pytest

from onevoice.local.caller import Caller
from onevoice.local.pipeline import ScriptedSpeech
from onevoice.local.server import new_room
from onevoice.tools.phone import voicemail
from tests.phone.exchange import Handset


@pytest.mark.parametrize(("words", "machine"), [("Hello?", False), ("Leave a message after the beep.", True)])
async def test_a_pipelines_recogniser_tells_a_person_from_a_machine(livekit, words, machine):
    speech, room = ScriptedSpeech(), new_room()
    async with (
        Caller(livekit, room=room, identity="agent", kind="agent", microphone=False) as agent,
        voicemail.listener(agent.room, speech.stt) as detect,
        Handset(livekit, room=room, identity="phone"),
    ):
        detecting = asyncio.create_task(detect("phone"))
        await asyncio.sleep(1)
        speech.stt.report(words)
        verdict = await asyncio.wait_for(detecting, 15)
    assert (verdict.transcript, verdict.is_machine, verdict.is_human) == (words, machine, not machine)
