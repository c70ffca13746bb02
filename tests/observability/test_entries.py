from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from onevoice.observability.watch import CallMonitor
from onevoice.router.entries import Entry, ReplyStopped, SpeechDelayed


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
