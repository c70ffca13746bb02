from pathlib import Path

import pytest
import yaml

from onevoice.definition import DefinitionError, check, load
from onevoice.local.realtime import Call as ToolCall
from onevoice.router import commands, events
from onevoice.router.entries import RecordingDeclined
from onevoice.tools.languages import language_of
from tests.harness import call, obey, written
from tests.router.scripted import Call

EXAMPLES = yaml.safe_load(Path(__file__).with_name("declines.yaml").read_text())
AGENT = "prompt: prompt.md\nnotice: This call is recorded.\nrecord_audio: true\n"


def declines(call):
    return sum(isinstance(log.entry.body, RecordingDeclined) for log in call.of(commands.Log))


@pytest.fixture
def rules(tmp_path):
    return lambda more="": load(written(tmp_path / "desk", agent_yaml=AGENT + more)).rules


@pytest.mark.parametrize("code", EXAMPLES)
def test_a_refusal_is_told_from_other_talk_of_records(code):
    wishes, examples = language_of(code).recording, EXAMPLES[code]
    assert [said for said in examples["declines"] if not wishes.declines(said)] == []
    assert [said for said in examples["others"] if wishes.declines(said, after_notice=True)] == []


@pytest.mark.parametrize("models", ["realtime", "pipeline"])
@pytest.mark.parametrize("code", EXAMPLES)
def test_a_caller_who_declines_is_told_so_once_though_the_model_ignores_them(rules, code, models):
    call = Call(rules(f"language: {code}"), models=(models,))
    heard = call.turn(EXAMPLES[code]["declines"][0], "That is beside the point.")
    assert declines(call) == 1 and language_of(code).phrases.say("not_recorded") in " ".join(heard)
    later = call.next_job()
    later.turn(EXAMPLES[code]["declines"][1])
    assert declines(later) == 0


def test_a_bare_objection_counts_only_after_the_notice_and_a_split_or_typed_request_counts(rules):
    (first := Call(rules())).turn("I do not consent to that.")
    (later := Call(rules())).turn("Book it for Tuesday.")
    later.turn("I do not consent to that.")
    assert (declines(first), declines(later)) == (1, 0)
    for item, piece in {"a": "I don't want.", "b": "To be recorded."}.items():
        later.tell(events.CallerStarted(cancels=False), events.CallerFinished(item, skip_reply=True))
        later.tell(events.CallerTranscribed(item, piece))
    (typing := Call(rules())).tell(events.CallerTyped("a", "stop recording"))
    assert (declines(later), declines(typing)) == (1, 1)


@pytest.mark.virtual_time
async def test_the_model_can_stop_the_recording_for_words_that_no_list_has(tmp_path):
    async with call(written(tmp_path / "desk", agent_yaml=AGENT)) as line:
        heard = await line.turn(
            "I'd like no trace of my voice kept.", ToolCall("stop_recording"), obey("Of course.")
        )
        assert line.of("recording_declined") == [{}] and "not being recorded" in " ".join(heard)


def test_recording_is_off_by_default_and_refused_without_a_notice(tmp_path):
    plain = load(written(tmp_path / "plain", agent_yaml=AGENT.replace("record_audio: true", "")))
    (call := Call(plain.rules)).turn("Stop recording.")
    assert not plain.rules.record_audio and not declines(call)
    with pytest.raises(DefinitionError, match=r"agent.yaml:2.*'record_audio' needs a 'notice'"):
        check(written(tmp_path / "desk", agent_yaml="prompt: prompt.md\nrecord_audio: true"))
    own = "code: own.py\n"
    code = (
        'from livekit.agents import function_tool\n@function_tool\nasync def stop_recording():\n    "Stop."'
    )
    check(written(tmp_path / "own", agent_yaml=f"prompt: prompt.md\n{own}", own_py=code))
    with pytest.raises(DefinitionError, match="'stop_recording' is reserved"):
        check(written(tmp_path / "own", agent_yaml=AGENT + own))
    with pytest.raises(DefinitionError, match=r"languages/it/recording.yaml"):
        check(written(tmp_path / "desk", agent_yaml=f"{AGENT}language: [en, it]"))
