import pytest

from onevoice.definition import load
from onevoice.definition.audio import LineAudio
from tests.definition.folders import problems, write


def test_each_kind_of_line_keeps_the_defaults_that_its_keys_leave_alone(tmp_path):
    agent = load(write(tmp_path, "audio: {phone: {noise_reduction: Off, pause: 0.8}}"))
    assert agent.phone_audio == LineAudio(
        "off", echo_suppression=True, background_suppression=True, pause=0.8
    )
    assert agent.browser_audio == LineAudio("far_field", echo_suppression=False, background_suppression=False)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("{pause: 1}", "phone"),
        ("{phone: {pause: 800}}", "'pause' should be less than or equal to 5"),
        ("{browser: {noise_reduction: krisp}}", "'near_field', 'far_field' or 'off'"),
        ("{phone: {echo_suppression: strong}}", "true or false"),
    ],
)
def test_a_wrong_audio_setting_is_explained(tmp_path, keys, cause):
    (problem,) = problems(write(tmp_path, f"audio: {keys}"))
    assert cause in str(problem)


def test_record_true_is_pointed_to_the_key_that_records_calls(tmp_path):
    (problem,) = problems(write(tmp_path, head="prompt: prompt.md\nrecord: true\n"))
    assert "record_audio" in problem
