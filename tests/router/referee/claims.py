"""G11: the caller hears that they have paid, or are verified, only once that is so."""

from onevoice.router import events as e
from tests.router.referee.check import check


class Claims:
    def __init__(self, referee):
        self.referee, self.wording = referee, referee.world.setting.wording

    def event(self, event):
        if not isinstance(event, e.SpeechPlayed):
            return
        runs = self.referee.runs.values()
        if self.wording.paid.rstrip(".") in event.heard:
            paid = any(run.command.name == "pay" and run.outcome == "done" for run in runs)
            check("G11", paid, "the caller heard of a payment that was not made")
        if self.wording.verified.rstrip(".") in event.heard:
            check("G11", self.referee.verified, "a stranger was told that they are verified")
