"""Real speech in and out of the local server."""

from base64 import b64decode, b64encode

import aiohttp

from onevoice.local.minds.ears import Ears
from onevoice.local.minds.embedded import EmbeddedMind
from onevoice.local.minds.voice import CALLER, Voice
from onevoice.local.realtime import RATE, RealtimeServer, tone_for
from onevoice.tools.spoken import dates, digits

SECOND = bytes(2 * RATE)


async def test_a_spoken_question_is_one_turn_and_gets_a_spoken_answer():
    ears, facts = Ears(), "Reference (shop): The shop opens at nine.\n\nParking is free for customers."
    pcm = SECOND + await Voice(CALLER).say("Yes, that's correct. Is there any parking?") + SECOND
    async with (
        RealtimeServer(EmbeddedMind(ears=ears, voice=Voice())) as server,
        aiohttp.ClientSession() as http,
        http.ws_connect(f"{server.url}/realtime?model=any") as socket,
    ):
        assert "no language model" in (await socket.receive_json())["session"]["model"]
        item = {"type": "message", "role": "system", "content": [{"type": "input_text", "text": facts}]}
        await socket.send_json({"type": "conversation.item.create", "item": item})
        for at in range(0, len(pcm), 4800):
            await socket.send_json(
                {"type": "input_audio_buffer.append", "audio": b64encode(pcm[at : at + 4800]).decode()}
            )
        answer = b""
        while (event := await socket.receive_json())["type"] != "response.done":
            answer += b64decode(event["delta"]) if event["type"] == "response.output_audio.delta" else b""
        assert [item["role"] for item in server.connections[0].items] == ["system", "user", "assistant"]
    assert "free for customers" in await ears.transcribe(answer)


async def test_a_year_and_a_row_of_digits_survive_being_spoken():
    voice, ears = Voice(CALLER), Ears()
    born = await ears.transcribe(await voice.say("I was born on March 14th, 1985."))
    assert {day.isoformat() for day in dates(born)} == {"1985-03-14"}
    assert digits(await ears.transcribe(await voice.say("The digits are 4 8 2 1."))) == "4821"


async def test_a_tone_and_silence_are_not_speech():
    pcm = tone_for(0) + SECOND
    windows = [pcm[at : at + 1536] for at in range(0, len(pcm) - 1536, 1536)]
    assert max(await Ears().detector().chances(windows)) < 0.5
