from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from onevoice.console import timeline
from onevoice.journal import text
from onevoice.journal.summary import RunningSummary
from onevoice.observability.watch import CallMonitor
from onevoice.router.entries import (
    Entry,
    ReplyStopped,
    SoundIgnored,
    SpeechDelayed,
    TurnAnswered,
    TurnStarted,
)


def counts():
    def false_replies(outcome):
        return "onevoice_false_replies_total", {"why": "wrong_figure", "outcome": outcome}

    series = false_replies("stopped"), false_replies("reported"), ("onevoice_speech_delay_seconds_sum", {})
    return [REGISTRY.get_sample_value(*each) or 0 for each in series]


async def test_a_false_reply_and_a_delay_are_counted_and_logged_without_their_words():
    before, monitor = counts(), CallMonitor("call", "bank")
    with capture_logs() as lines:
        for reported_only in (False, False, True):
            stopped = ReplyStopped("item", "wrong_figure", "PLANTED", "PLANTED", reported_only)
            monitor.observe(Entry.of(stopped, 1, 1, "bank"))
        monitor.observe(Entry.of(SpeechDelayed("item", 0.5), 1, 1, "bank"))
    await monitor.aclose()
    assert [round(now - then, 3) for then, now in zip(before, counts(), strict=True)] == [2, 1, 0.5]
    levels = [(line["event"], line["log_level"]) for line in lines]
    assert levels == [("reply_stopped", "warning")] * 3 + [("speech_delayed", "info")]
    assert "PLANTED" not in repr(lines)


async def test_a_turn_that_was_only_noise_is_counted_and_shown_as_a_sound():
    def counted():
        series = (
            ("onevoice_turns_total", {"source": "voice"}),
            ("onevoice_sounds_ignored_total", {"was": "aside"}),
        )
        return [REGISTRY.get_sample_value(*each) or 0 for each in series]

    bodies = TurnStarted("voice"), SoundIgnored("aside", turns=1), TurnStarted("voice"), TurnAnswered(0.5, 1)
    entries = [Entry.of(body, at, 1, "bank") for at, body in enumerate(bodies)]
    before, monitor, summary = counted(), CallMonitor("call", "bank"), RunningSummary()
    with capture_logs() as logged:
        for entry in entries:
            monitor.observe(entry)
            summary.count(entry)
    await monitor.aclose()
    assert [now - then for then, now in zip(before, counted(), strict=True)] == [1, 1]
    assert logged[1]["was"] == "aside" and summary.values["turns"] == 1
    shown = [(turn.number, [note.kind for note in turn.notes]) for turn in timeline.turns(entries)]
    assert shown == [(0, ["sound"]), (1, [])]
    assert [line[1:] for line in text.lines(entries)] == [("sound", "no turn: aside")]
