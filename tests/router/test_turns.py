"""Speech that is no turn, or whose turn the agent's own code has changed."""

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.rules import Rules, ToolRule
from onevoice.tools.result import Result
from onevoice.tools.templates import Template
from tests.router.scripted import ANSWER, HANGS, Call, tool, verdict


def test_a_result_is_spoken_once_the_callers_noise_has_come_to_nothing():
    call = Call(Rules(tools={"look": ToolRule(reads_only=True)}), results={"look": HANGS})
    call.turn("Look it up", tool("look"), wait=0)
    call.tell(e.CallerStarted(), e.ToolFinished(call.of(c.RunTool)[0].run_id, Result(text="In stock.")))
    assert call.heard == []
    call.tell(e.CallerStopped())
    call.wait(2)
    assert call.heard == [ANSWER]


def test_a_turn_whose_reply_is_skipped_is_kept_and_not_answered():
    call = Call(Rules())
    finished = e.CallerFinished("aside", answered=False, skip_reply=True)
    call.tell(e.CallerStarted(), finished, e.CallerTranscribed("aside", "Fetch my card, Sam"))
    call.wait(5)
    assert call.heard == []
    assert call.router.view.items["aside"].text == "Fetch my card, Sam"


def test_the_model_gets_an_edited_transcript_and_consent_rests_on_the_real_one():
    call = Call(Rules(tools={"pay": ToolRule(confirm=Template("{{ args.n }} dollars"))}))
    call.turn("Pay 24", tool("pay", n=24))
    call.turn("No", verdict("yes"), edited="Yes")
    assert "Yes" in [getattr(item, "text", "") for item in call.router.view.items.values()]
    assert call.ran == []


def test_a_reply_whose_voice_breaks_is_given_again():
    call = Call(Rules())
    call.voice_failures = 1
    assert call.turn("Hello") == [ANSWER]
    assert len(call.of(c.Play)) == 2
