import string
import wave

import pytest

from onevoice.tools.languages.answers import Answers
from onevoice.tools.languages.detection import detect_language
from onevoice.tools.languages.phrases import Phrases
from onevoice.tools.spoken.language import DATA, language_data
from onevoice.tools.spoken.phrase_finder import PhraseFinder, words_of

FULL = ["en", "es", "fr", "de", "pt"]
PLAIN = sorted({file.parent.name for file in DATA.glob("*/answers.yaml")} - set(FULL))


def placeholders(code):
    return {
        name: {field for _, field, _, _ in string.Formatter().parse(text) if field}
        for name, text in language_data(code, "phrases").items()
    }


@pytest.mark.parametrize("code", FULL)
def test_every_phrase_is_translated_and_the_apology_recorded(code):
    assert placeholders(code) == placeholders("en")
    recording = Phrases(code).recording("apology")
    with wave.open(str(recording)) as audio:
        assert (recording.parent.name, audio.getsampwidth()) == (code, 2)
        assert 5 < audio.getnframes() / audio.getframerate() < 15


def test_a_language_without_phrases_falls_back_on_english():
    phrases = Phrases("ja")
    assert not phrases.translated
    assert (phrases.say("holding"), phrases.recording("apology").parent.name) == ("One moment, please.", "en")


def test_every_plain_language_takes_its_own_words_for_yes_and_no_and_nothing_else():
    assert len(PLAIN) >= 50
    for code in PLAIN:
        answers, data = Answers(code), language_data(code, "answers")
        yes, no = (data[name].split(" | ")[0] for name in ("yes", "no"))
        said = [yes, f"{yes}, {yes}.", no, f"{yes}, {no}", f"{yes}?", f"{yes} xyz", f"{yes} 5"]
        verdicts = [answers.judge(text, "5", ["5"]) for text in said]
        assert verdicts == ["yes", "yes", "no", "no", "unclear", "unclear", "unclear"], code


def test_an_agent_can_supply_a_language_of_its_own(tmp_path):
    (tmp_path / "mi").mkdir()
    (tmp_path / "mi" / "answers.yaml").write_text("yes: āe | ka pai\nno: kāo", encoding="utf-8")
    assert not Answers("mi").can_judge
    assert Answers("mi").judge("Āe.", "", []) == "unclear"
    assert Answers("mi", tmp_path).can_judge
    assert Answers("mi", tmp_path).judge("Āe, ka pai.", "", []) == "yes"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("yes: (a | b", "brackets do not match"),
        ("yes: <other>", "names no list"),
        ("yes: [a]", "must be text"),
    ],
)
def test_a_malformed_list_is_refused_with_its_file_and_cause(tmp_path, text, problem):
    (tmp_path / "mi").mkdir()
    (tmp_path / "mi" / "answers.yaml").write_text(text)
    with pytest.raises(ValueError, match=f"mi/answers.yaml: .*{problem}"):
        _ = Answers("mi", tmp_path).can_judge


def test_the_longest_phrase_is_found_and_what_must_follow_it_is_left():
    lists = {"a": "that [all] works | <verb> /it", "b": "that | works out", "verb": "cancel* | d'accord"}
    finder = PhraseFinder({"a": lists["a"], "b": lists["b"]}, lists)

    def found(text, **options):
        return [(" ".join(span.words), *span.labels) for span in finder.scan(words_of(text), **options)]

    assert found("That all works: CANCELLED it") == [
        *(("that all works", "a"), (",",), ("cancelled", "a"), ("it",), (",",))
    ]
    assert found("daccord it")[0] == ("daccord", "a")
    assert found("that works out", first={"b"})[:2] == [("that", "b"), ("works out", "b")]


@pytest.mark.parametrize(
    ("said", "codes", "code"),
    [
        ("Hola, quiero pedir una cita", ["en", "es"], "es"),
        ("habla espanol", ["en", "es"], "es"),
        ("Can we speak English?", ["es", "en"], "en"),
        ("I need to see Dr. de la Cruz", ["es", "en"], "en"),
        ("Quiero cambiar mi cita para mañana", FULL, "es"),
        ("Eu quero mudar a minha consulta", FULL, "pt"),
        ("Je voudrais un rendez-vous", FULL, "fr"),
        ("Ich brauche einen Termin", FULL, "de"),
        ("Vorrei prenotare un appuntamento", ["en", "it"], "it"),
        ("予約を変更したいです", ["en", "ja"], "ja"),
        ("Я хочу записаться", ["en", "ru"], "ru"),
        *((said, FULL, None) for said in ("", "ok", "No.", "No, no.", "4417", "María de la Cruz", "Sí.")),
        ("田中太郎", ["en", "ja"], None),
        ("Je voudrais changer", ["en", "es"], None),
    ],
)
def test_a_turn_is_in_a_language_only_on_clear_evidence(said, codes, code):
    assert detect_language(said, codes) == code
