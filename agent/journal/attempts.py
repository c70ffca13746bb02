"""Which of the router's attempts to get an answer out of the model came to nothing."""

from onevoice.router.entries import CallEnded, Entry, Recovered, TurnAnswered, TurnStarted

# Faults that are dealt with on the spot. After any other, the model is asked again.
_SETTLED = frozenset(
    [
        *("tool_timeout", "check_raised", "repeat_unsettled", "answer_cut_off", "answer_before_question"),
        *("notice_value_missing", "signal_value_missing", "read_back_value_missing"),
        *("journal_gap", "earlier_call_missing", "protected_value_withheld"),
    ]
)


def is_attempt(repair: Recovered) -> bool:
    return repair.what not in _SETTLED


class Attempts:
    """Is given a call's entries in order."""

    def __init__(self) -> None:
        self._unanswered: list[Entry] = []
        self._caller_waits = False

    def failed(self, entry: Entry) -> list[Entry]:
        """The earlier `repair` entries that this one shows to have repaired nothing."""
        match entry.body:
            case TurnStarted():
                self._caller_waits = True
            case TurnAnswered():
                self._caller_waits, self._unanswered = False, []
            case Recovered() as repair if is_attempt(repair):
                self._unanswered.append(entry)
            case CallEnded(reason=reason) if reason == "model_failed" or self._caller_waits:
                return self._unanswered
        return []
