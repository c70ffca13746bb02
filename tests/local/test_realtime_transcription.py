"""Transcription sessions, from a bare WebSocket, with events checked against the `openai` package."""

import asyncio
from base64 import b64encode
from contextlib import asynccontextmanager

import aiohttp
import pytest
from openai.types.realtime import RealtimeServerEvent
from pydantic import TypeAdapter

from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import RATE, RealtimeServer, SpeltEars, spelt, words_in

pytestmark = pytest.mark.virtual_time

TYPES = TypeAdapter(RealtimeServerEvent)
LIVE = {"transcription": {"model": "gpt-live-transcribe"}, "turn_detection": None}
SILENCE = bytes(RATE // 5)


class Client:
    def __init__(self, server, socket):
        self.server, self.socket = server, socket

    async def next(self):
        TYPES.validate_python(event := await self.socket.receive_json(timeout=10))
        return event

    async def ask(self, name, **fields):
        await self.socket.send_json({"type": name, **fields})
        return await self.next()

    async def configure(self, heard):
        return await self.ask("session.update", session={"type": "transcription", "audio": {"input": heard}})

    async def speak(self, pcm):
        return await self.ask("input_audio_buffer.append", audio=b64encode(pcm).decode())


@asynccontextmanager
async def session(ears):
    async with RealtimeServer(Script(ears=ears)) as server, aiohttp.ClientSession() as http:
        client = Client(server, await http.ws_connect(f"{server.url}/realtime?intent=transcription"))
        assert (await client.next())["session"]["type"] == "transcription"
        yield client


def test_spelt_audio_gives_up_only_the_words_that_were_finished_in_it():
    pcm = spelt("Où est ça?", 0.1)
    assert len(pcm) == pytest.approx(0.3 * RATE * 2, abs=6)
    assert [words_in(pcm[:end]) for end in (100, len(pcm) - 100, len(pcm))] == ["", "Où est", "Où est ça?"]


async def test_words_come_before_the_commit_and_each_turn_is_an_item_of_its_own():
    async with session(SpeltEars()) as client:
        await client.configure(LIVE)
        first, second = [await client.speak(spelt(word, 0.1)) for word in ("Hello", "there")]
        assert (first["delta"], second["delta"]) == ("Hello", " there")
        assert (await client.ask("input_audio_buffer.commit"))["item_id"] == first["item_id"]
        assert (await client.next())["transcript"] == "Hello there"
        assert (await client.speak(spelt("Again", 0.1)))["item_id"] != first["item_id"]
        assert client.server.transcriptions[0].seconds == pytest.approx(0.3, abs=0.001)
        assert not client.server.connections


async def test_ears_that_may_hear_half_a_word_keep_the_last_one_back_until_a_silence():
    ears = SpeltEars()
    ears.whole_words = False
    async with session(ears) as client:
        await client.configure(LIVE)
        assert (await client.speak(spelt("Hello there", 0.6)))["delta"] == "Hello"
        assert (await client.configure(LIVE))["type"] == "session.updated"
        assert (await client.speak(SILENCE * 2))["delta"] == " there"


async def test_a_model_that_does_not_stream_gives_no_word_before_the_commit():
    async with session(SpeltEars()) as client:
        heard = {"transcription": {"model": "gpt-transcribe"}, "noise_reduction": {"type": "near_field"}}
        await client.configure(heard)
        audio = b64encode(spelt("Hello", 0.2)).decode()
        await client.socket.send_json({"type": "input_audio_buffer.append", "audio": audio})
        await asyncio.sleep(1)
        assert (await client.ask("input_audio_buffer.commit"))["type"] == "input_audio_buffer.committed"
        assert [(await client.next())["delta"], (await client.next())["transcript"]] == ["Hello", "Hello"]


async def test_detection_responses_unknown_models_and_empty_commits_are_refused():
    async with session(SpeltEars()) as client:
        refusals = [
            await client.configure(LIVE | {"turn_detection": {"type": "server_vad"}}),
            await client.ask("response.create"),
            await client.configure({"transcription": {"model": "other"}}),
            await client.ask("input_audio_buffer.commit"),
        ]
        codes = ["invalid_value", "invalid_value", "model_not_found", "input_audio_buffer_commit_empty"]
        assert [event["error"]["code"] for event in refusals] == codes
