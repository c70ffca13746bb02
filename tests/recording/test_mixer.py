"""What is kept of a call's audio. Each sound is a pitch of its own, and the parts are decoded to find it."""

import tracemalloc

import numpy as np
import pytest

from onevoice.journal import opus
from onevoice.journal.privacy import Secrecy
from onevoice.local.realtime.tones import tone
from onevoice.router.entries import Entry, ItemRemoved, TurnStarted
from onevoice.router.items import Message
from onevoice.worker.recording_mixer import LONGEST_WAIT, SHORTEST_WAIT, Mixer
from onevoice.worker.recording_tones import has_key_tone
from tests.recording.sound import KEYS, decoded, key_tone, level, sounding

START, FRAME = 1_800_000_000.0, 2400
CLEAN, SECRET, UNDECIDED = Secrecy.CLEAN, Secrecy.SECRET, Secrecy.UNDECIDED
PLAIN, TRACE = 3000, 30  # amplitudes, of a tone that has 8,000


def wave(pitch, seconds=1.0):
    """It fades in and out, since a click has every pitch in it."""
    samples = np.frombuffer(tone(pitch, seconds), np.int16)
    edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    return (samples * np.sin(np.minimum(edge / 480, 1) * np.pi / 2) ** 2).astype(np.int16)


class Call:
    def __init__(self, *, notice=True):
        self.now, self.judged, self.files = START, {}, {}
        self.mixer = Mixer("call", lambda item: self.judged.get(item, UNDECIDED), self.now)
        self.speaking, self._frames = False, 0
        if notice:
            self.mixer.notice_heard(self.now)
            self.wait(1)

    def hear(self, samples):
        for at in range(0, len(samples), FRAME):
            self.now += FRAME / opus.RATE
            self.mixer.caller_audio(samples[at : at + FRAME].tobytes(), self.now)
            self._frames += 1
            if not self._frames % 20:
                self._store(self.mixer.advance(self.now, caller_speaking=self.speaking, may_store=True))

    def wait(self, seconds):
        self.hear(np.zeros(round(seconds * 10) * FRAME, np.int16))

    def caller(self, samples, secrecy=CLEAN, words="some few words", *, turn=True):
        """As a provider reports it: a little after it begins, and once a pause has followed."""
        item, began, self.speaking = f"item{self.now}", self.now, True
        self.hear(samples)
        self.wait(0.5)
        self.speaking, self.judged[item] = False, secrecy
        self.log(Message(item, "user", ""))
        self.log(TurnStarted("voice", began + 0.3) if turn else ItemRemoved(item))
        if words:
            self.log(Message(item, "user", words))
        self.wait(2)
        return item

    def agent(self, pitch, secrecy=CLEAN, *, seconds=1.0, cut_after=None, echo=False):
        item = f"item{self.now}"
        self.mixer.agent_audio(wave(pitch, seconds).tobytes(), self.now)
        self.hear(wave(pitch, seconds)) if echo else self.wait(cut_after or seconds)
        self.mixer.agent_stopped(self.now, bool(cut_after))
        if secrecy:
            self.judged[item] = secrecy
            self.mixer.spans.agent_said([item])
            self.log(Message(item, "assistant", "some words"))
        self.wait(1)

    def log(self, body):
        self.mixer.spans.note(Entry.of(body, self.now, 1, "desk"))

    def end(self):
        self._store(self.mixer.finish(self.now, may_store=True))
        return self.stored()

    def stored(self):
        packets = []
        for start, data in sorted(self.files.items()):
            packets += [opus.SILENCE] * ((start - round(START * 1000)) // opus.PACKET_MS - len(packets))
            packets += opus.from_ogg(data)
        return decoded(opus.to_ogg(packets or [opus.SILENCE] * 2))

    def _store(self, parts):
        for part in parts:
            assert part.data is None or part.start_ms not in self.files
            self.files[part.start_ms] = part.data
        self.files = {start: data for start, data in self.files.items() if data}


def heard(samples, *pitches):
    """Those of the pitches that are there. None may be there faintly."""
    levels = {pitch: level(samples, pitch) for pitch in pitches}
    assert not [pitch for pitch, found in levels.items() if TRACE < found < PLAIN], levels
    return [pitch for pitch, found in levels.items() if found >= PLAIN]


def test_each_side_has_its_own_clean_speech_whole_and_at_its_time():
    call = Call()
    call.agent(600)
    call.caller(wave(900, 14), words="a long turn, which runs from one part into the next")
    call.agent(1200, seconds=30, cut_after=3)
    caller, agent = call.end()
    assert np.allclose(sounding(caller), [(3, 17)], atol=0.03)
    assert np.allclose(sounding(agent), [(1, 2), (19.5, 21.5)], atol=0.03)
    assert (heard(caller, 900), heard(agent, 600, 1200)) == ([900], [600, 1200])


def test_whatever_is_secret_or_was_never_judged_is_silent_on_both_sides():
    call = Call()
    call.caller(wave(400))
    call.caller(wave(600), SECRET)
    call.caller(wave(800), UNDECIDED)
    call.caller(wave(1000), words=None)
    call.caller(wave(1200), turn=False)
    call.caller(wave(1400, 12), words="Okay.")
    call.hear(wave(1600))  # no voice detector noticed it
    call.wait(2)
    call.mixer.spans.doubt(call.caller(wave(1800)))
    call.agent(2000, None)
    began = call.now
    call.agent(2200, SECRET, echo=True)
    call.log(Message("over", "user", ""))
    call.log(TurnStarted("voice", began))
    call.log(Message("over", "user", "Yes"))
    call.judged["over"] = CLEAN
    call.wait(2)
    call.caller(wave(2400))
    caller, agent = call.end()
    assert heard(caller, *range(400, 2600, 200)) == [400, 2400] and not sounding(agent)


def test_a_secret_that_follows_without_a_pause_is_silent_even_if_it_is_reported_late():
    call = Call()
    call.hear(np.concatenate([wave(400, 3), wave(600, 1.5)]))
    call.judged |= {"first": CLEAN, "second": SECRET}
    for item, began in {"first": call.now - 4, "second": call.now}.items():
        call.log(Message(item, "user", ""))
        call.log(TurnStarted("voice", began))
        call.log(Message(item, "user", "some few words"))
        call.hear(wave(600))
    assert heard(call.end()[0], 400, 600) == [400]


@pytest.mark.parametrize(("second", "kept"), [(SECRET, []), (UNDECIDED, []), (CLEAN, [600])])
def test_a_recogniser_that_runs_seconds_late_does_not_pass_a_secret_off_as_the_turn_before(second, kept):
    call = Call()
    call.hear(wave(400))
    call.wait(4)
    call.caller(wave(600))  # reported while the caller is already saying the next thing
    call.wait(2)
    call.caller(wave(600) * 0, second)
    call.wait(12)
    call.caller(wave(800, 0.3), words="far more words than anyone could have said in so short a time")
    assert heard(call.end()[0], 400, 600, 800) == kept


def test_keys_are_silent_whether_they_are_reported_or_only_heard():
    call = Call()
    call.caller(np.concatenate([wave(400), key_tone("5"), wave(400)]))
    call.mixer.spans.key_pressed(call.now)
    call.caller(wave(2000) + key_tone("9", 1.0, (400, 400)))  # under speech
    call.hear(key_tone("1"))
    call.wait(2)
    call.caller(wave(2400))
    assert heard(call.end()[0], 400, *KEYS["5"], *KEYS["9"], *KEYS["1"], 2000, 2400) == [2400]


@pytest.mark.parametrize("key", KEYS)
def test_a_key_is_found_at_the_limits_of_the_standard(key):
    noise = np.random.default_rng(1).normal(0, 100, 9000).astype(np.int16)
    for amplitudes in [(5000, 5000), (5000, 2000), (800, 2000)]:
        for shift in (0.985, 1, 1.015):
            for place in (3000, 3050):
                samples = noise.copy()
                samples[place : place + 960] += key_tone(key, 0.04, amplitudes, shift)
                assert has_key_tone(samples), (amplitudes, shift, place)
    assert not has_key_tone(noise) and not has_key_tone(wave(KEYS[key][0])) and not has_key_tone(noise[:5])


def test_nothing_is_stored_without_the_notice_nor_anything_that_the_caller_said_before_it():
    for notice_ends in (False, True):
        call = Call(notice=False)
        call.agent(600)
        call.caller(wave(900))
        call.wait(30)
        assert not call.files
        if notice_ends:
            call.mixer.notice_heard(call.now)
        caller, agent = call.end()
        assert not sounding(caller) and heard(agent, 600) == [600] * notice_ends


def test_audio_waits_for_its_verdict_but_not_for_ever_and_a_crash_would_lose_only_what_waits():
    call = Call()
    call.caller(wave(400))
    call.wait(SHORTEST_WAIT + 10)
    settles, never = call.caller(wave(600), UNDECIDED), call.caller(wave(800), UNDECIDED)
    call.caller(wave(1000))
    call.wait(60)
    assert heard(call.stored()[0], 400, 600, 800, 1000) == [400]
    call.judged[settles] = CLEAN
    call.wait(LONGEST_WAIT - 40)
    call.judged[never] = CLEAN
    assert heard(call.stored()[0], 400, 600, 800, 1000) == [400, 600, 1000]


def test_a_stored_line_that_turns_out_to_be_secret_is_deleted():
    call = Call()
    item = call.caller(wave(400))
    call.wait(20)
    call.caller(wave(600))
    assert heard(call.stored()[0], 400) == [400]
    call.judged[item] = SECRET
    assert heard(call.end()[0], 400, 600) == [600]


def test_a_burst_after_a_stall_keeps_its_length_and_a_gap_is_caught_up():
    call = Call()
    began = call.now
    call.hear(wave(400, 0.5))
    call.now += 0.5
    for _ in range(5):
        call.mixer.caller_audio(wave(400, 0.1).tobytes(), call.now)
    call.wait(0.5)
    call.judged["item"] = CLEAN
    for body in (Message("item", "user", ""), TurnStarted("voice", began), Message("item", "user", "Hello")):
        call.log(body)
    call.now += 5
    call.caller(wave(600))
    assert np.allclose(sounding(call.end()[0]), [(1, 2), (7.5, 8.5)], atol=0.03)


def test_memory_does_not_grow_with_the_call_even_if_nothing_is_ever_decided():
    call, sizes = Call(), []
    tracemalloc.start()
    try:
        for _ in range(2):
            while call.now < START + (len(sizes) + 1) * 1.3 * LONGEST_WAIT:
                call.caller(wave(400), UNDECIDED)
                call.agent(600, UNDECIDED)
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[1] < sizes[0] * 1.15 < 15_000_000 and not call.files
