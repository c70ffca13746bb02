import pytest

from onevoice.tools.spoken.language import base_language, language_data


@pytest.mark.parametrize(
    ("tag", "code"),
    {
        "en-GB": "en",
        "pt_BR": "pt",
        "English": "en",
        "": "en",
        "spa": "es",
        "cmn-Hans": "zh",
        "iw": "he",
    }.items(),
)
def test_a_tag_or_a_name_gives_the_languages_code(tag, code):
    assert base_language(tag) == code


def test_an_agents_own_keys_replace_the_bundled_ones_and_every_scalar_is_text(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "phrases.yaml").write_text("holding: no")
    assert language_data("en", "phrases", tmp_path) == {**language_data("en", "phrases"), "holding": "no"}


def test_a_language_without_the_file_has_no_keys():
    assert language_data("xx", "phrases") == language_data("../data/en", "phrases") == {}
