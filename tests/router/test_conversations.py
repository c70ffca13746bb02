"""Random conversations with the router. `python -m tests.router.test_conversations COUNT` runs many more."""

import sys

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.entries import ReplyStopped
from tests.router.setting import FEATURES, Setting
from tests.router.world import converse


def milestones(world):
    for _, step in world.trace:
        match step:
            case c.RunTool() | c.HandOff() | c.SendSignal() | c.Dial():
                yield type(step).__name__, step.name
            case c.HangUp():
                yield "HangUp", step.reason
            case c.AnswerPage():
                yield "AnswerPage", step.status
            case c.Log(entry) if isinstance(entry.body, ReplyStopped):
                yield "ReplyStopped", entry.body.why
            case c.Log(entry) if entry.kind in ("sound", "notice"):
                yield entry.kind, entry.data.get("was")
            case c.ResumeTool():
                yield "ResumeTool", None
            case e.Started() if step.checkpoint:
                yield "Started", "takeover" if step.same_call else "later call"
            case e.SpeechPlayed() if world.setting.wording.statement.format(101) in step.heard:
                yield "statement", world.setting.language


def test_the_guarantees_hold_in_random_conversations_that_reach_every_feature():
    reached = {milestone for seed in range(400) for milestone in milestones(converse(seed))}
    wanted = {
        "RunTool": Setting(frozenset(FEATURES)).rules.tools,
        "HandOff": ["billing", "closer", None],
        "Dial": ["person"],
        "SendSignal": ["done", "booked", "passed"],
        "HangUp": ["silence", "transferred", "agent_hung_up", "model_failed"],
        "AnswerPage": ["done", "held", "needs"],
        "ReplyStopped": ["claimed_done", "claimed_verified"],
        "ResumeTool": [None],
        "sound": ["listening", "echo", "aside", "no_words"],
        "notice": [None],
        "Started": ["takeover", "later call"],
        "statement": ["en", "es"],
    }
    assert not {(kind, name) for kind, names in wanted.items() for name in names} - reached


if __name__ == "__main__":
    count = int(sys.argv[1])
    for seed in range(count):
        converse(seed)
    print(f"{count} conversations, and every guarantee held")
