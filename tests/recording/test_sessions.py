"""A real session of either family, with the journal's own masking as the judge, on a virtual clock."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from itertools import count
from types import SimpleNamespace

import pytest
from livekit import rtc
from livekit.agents import Agent

from onevoice.journal import opus
from onevoice.journal.privacy import Privacy
from onevoice.local.audio_output import NullAudioOutput
from onevoice.local.pipeline import Microphone
from onevoice.local.realtime import Say, pitch_of
from onevoice.local.realtime.tones import tone
from onevoice.worker import recording, recording_mixer
from tests.harness import call, obey, written
from tests.recording.sound import decoded, level

pytestmark = [pytest.mark.virtual_time, pytest.mark.providers("openai", "pipeline")]
AGENT = "notice: This call is recorded.\nrecord_audio: true"


class Loudspeaker(NullAudioOutput):
    listener = None

    async def capture_frame(self, frame):
        before = self._length if self.playing else 0
        await super().capture_frame(frame)
        self.listener.playing(bytes(frame.data), self.starts[-1] + before)

    def on_playback_finished(self, *, interrupted, **rest):
        self.listener.stopped(interrupted=interrupted)
        super().on_playback_finished(interrupted=interrupted, **rest)


@pytest.fixture
def recorded(tmp_path, monkeypatch, provider):
    @asynccontextmanager
    async def recorded(agent=None):
        agent, parts = agent or Agent(instructions="Help."), {}
        notice = [obey()] * (provider == "pipeline")
        with ThreadPoolExecutor(1) as own_thread:  # the clock waits only for this test's threads
            monkeypatch.setattr(recording, "_mixing", own_thread)
            async with call(written(tmp_path / "desk", agent_yaml=AGENT), *notice, agent=agent) as line:
                session, microphone, numbers = line.session, Microphone(), count()
                privacy = Privacy(session.definition.rules)
                session.observe(lambda entry: privacy.mask_entries([(next(numbers), entry)], {}))
                session.input.audio, session.output.audio = microphone, Loudspeaker()
                uploader = SimpleNamespace(submit=lambda part: parts.update({part.start_ms: part.data}))
                session.output.audio.listener = audio = recording.CallRecording(
                    session, uploader, privacy.secrecy, lambda: asyncio.sleep(0), line.entries
                )
                audio.listen(None)

                async def say(words, pitch, *steps, **options):
                    await asyncio.sleep(2)
                    line.script.add(*steps)
                    line.caller.start_speech()
                    for _ in range(15):
                        await asyncio.sleep(0.1)
                        microphone.frames.put_nowait(rtc.AudioFrame(tone(pitch, 0.1), opus.RATE, 1, 2400))
                    turns, ending = len(line.of("turn")), line.caller.end_speech(words, **options)
                    await ending if asyncio.iscoroutine(ending) else None
                    await line.until(lambda: len(line.of("turn")) > turns)
                    await line.rest()

                async def end():
                    await session.aclose()
                    await audio.aclose()
                    packets = [each for data in filter(None, parts.values()) for each in opus.from_ogg(data)]
                    return decoded(opus.to_ogg(packets or [opus.SILENCE] * 2))

                line.say, line.end = say, end
                yield line

    return recorded


async def recording_of(words):
    yield rtc.AudioFrame(tone(pitch_of(words), 1), opus.RATE, 1, opus.RATE)


def audible(samples, pitches):
    return [pitch for pitch in pitches if level(samples, pitch) > 100]


async def test_a_card_in_pieces_and_its_repetition_are_silent_and_the_talk_around_them_is_kept(recorded):
    replies = ["Which card is it?", "Go on.", "I have 4111 1111 1111 1111 for that.", "We open at nine."]
    turns = ["I want to pay my bill.", "4111 1111", "1111 1111", "When do you open?"]
    async with recorded() as line:
        for number, (words, reply) in enumerate(zip(turns, replies, strict=True)):
            await line.say(words, 500 + 500 * number, Say(reply, seconds=1))
        await line.session.say("Thank you for calling.", audio=recording_of("Thank you for calling."))
        caller, agent = await line.end()
    assert audible(caller, [500, 1000, 1500, 2000]) == [500, 2000]
    replies.append("Thank you for calling.")
    assert [words for words in replies if not audible(agent, [pitch_of(words)])] == [replies[2]]


@pytest.mark.providers("pipeline")
async def test_a_turn_that_the_agents_code_has_rewritten_is_silent(recorded):
    class Censor(Agent):
        async def on_user_turn_completed(self, turn_ctx, new_message):
            new_message.content = [new_message.text_content.replace("4111 1111 1111 1111", "the usual one")]

    async with recorded(Censor(instructions="Help.")) as line:
        await line.say("Use 4111 1111 1111 1111", 500, Say("Very well."))
        await line.say("When do you open?", 1000, Say("At nine."))
        caller, _ = await line.end()
    assert audible(caller, [500, 1000]) == [1000]


@pytest.mark.providers("openai")
@pytest.mark.parametrize(
    "fault", [(recording_mixer.Mixer, "advance", lambda *_, **__: 1 / 0), (recording, "MOST_STEPS", 5)]
)
async def test_the_call_goes_on_when_its_recording_fails_or_falls_behind(recorded, monkeypatch, fault):
    monkeypatch.setattr(*fault)
    async with recorded() as line:
        await line.say("Hello there.", 500, Say("Hello."))
        await line.say("When do you open?", 1000, Say("At nine."))
        caller, _ = await line.end()
    assert line.heard[-1] == "At nine." and not caller.any()
