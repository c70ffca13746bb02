"""Which sounds are turns, in each language whose words the router knows."""

from typing import NamedTuple

import pytest

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.rules import Limits, Rules, ToolRule
from onevoice.tools.templates import Template
from tests.router.scripted import ANSWER, Call, tool, verdict


class Words(NamedTuple):
    language: str
    details: str
    yes: str
    no: str
    listening: str
    aside: str
    time: str
    stay: str
    bye: str
    digits: str


WORDS = [
    Words("en", "{{ args.n }} dollars, which is nonrefundable", "Yes", "No", "Mm-hmm", "Honey, put that down",
          "Give me two minutes", "Wait, don't hang up!", "Bye", "five five five"),
    Words("es", "{{ args.n }} dólares, sin derecho a reembolso", "Sí", "No", "Ajá", "Cariño, deja eso",
          "Deme dos minutos", "Espere, no cuelgue", "Adiós", "cinco cinco uno"),
    Words("fr", "{{ args.n }} euros, sans remboursement possible", "Oui", "Non", "Hum hum", "Chéri, pose ça",
          "Donnez-moi deux minutes", "Attendez, ne raccrochez pas", "Au revoir", "zéro six douze"),
    Words("de", "{{ args.n }} Euro, ohne spätere Erstattung", "Ja", "Nein", "Mhm", "Schatz, leg das hin",
          "Geben Sie mir zwei Minuten", "Warten Sie, nicht auflegen", "Tschüss", "null eins sieben"),
    Words("pt", "{{ args.n }} reais, sem direito a reembolso", "Sim", "Não", "Uhum", "Querido, larga isso",
          "Me dê dois minutos", "Espere, não desligue", "Tchau", "nove nove um"),
]  # fmt: skip


@pytest.fixture(params=WORDS, ids=lambda words: words.language)
def words(request):
    return request.param


def call_in(words, **options):
    tools = {"pay": ToolRule(confirm=Template(words.details)), "look": ToolRule(reads_only=True)}
    return Call(Rules(tools=tools, language=words.language, limits=Limits(hold=100)), **options)


def ignored(call):
    return [log.entry.data["was"] for log in call.of(c.Log) if log.entry.kind == "sound"]


def reading_back(words, model):
    """Returns the call while the read-back is playing, and its text."""
    call = call_in(words, models=(model,))
    call.cuts = 1
    call.turn("24", tool("pay", n=24), wait=0)
    return call, call.playing


@pytest.mark.parametrize("model", ["realtime", "pipeline"])
@pytest.mark.parametrize("sound", ["listening", "yes", "aside", "no_words", "first_words", "last_word"])
def test_a_read_back_goes_on_after_a_sound_that_is_no_answer(words, model, sound):
    call, text = reading_back(words, model)
    echoes = {"first_words": " ".join(text.split()[:3]), "last_word": text.rstrip(" ?").split()[-1]}
    said = (words._asdict() | echoes | {"no_words": ""})[sound]
    call.speak_over(len(text) - 3 if sound == "last_word" else text.index("24") + 3, said)
    assert len(ignored(call)) == 1 and not call.ran and text.endswith(call.heard[-1])
    call.turn(words.yes, verdict("yes"))
    assert call.ran == ["pay"]


def test_a_no_over_a_read_back_is_a_turn(words):
    call, text = reading_back(words, "realtime")
    call.speak_over(text.index("24") + 3, words.no, verdict("no"))
    assert (ignored(call), call.ran, call.heard[-1]) == ([], [], ANSWER)


def test_talk_to_someone_else_gets_no_reply_and_no_hang_up(words):
    call = call_in(words)
    call.turn("Hello")
    call.turn(words.aside, wait=90)
    assert (ignored(call), call.heard, call.of(c.HangUp)) == (["aside"], [ANSWER], [])


@pytest.mark.parametrize("pieces", [1, 2])
def test_a_caller_who_asks_for_time_is_not_read_to_again_or_prompted(words, pieces):
    call = call_in(words)
    call.turn("24", tool("pay", n=24))
    call.turn(words.time, verdict("unclear"), wait=0.3 if pieces > 1 else 5)
    if pieces > 1:
        call.turn("These.", verdict("unclear"))
    call.wait(90)
    assert call.heard[1:] == [ANSWER]
    call.wait(60)
    assert [hang_up.reason for hang_up in call.of(c.HangUp)] == ["silence"]


@pytest.mark.parametrize("stays", [True, False])
def test_words_over_the_goodbye_keep_the_call_unless_they_are_a_goodbye(words, stays):
    call = call_in(words)
    call.cuts = 1
    call.turn("That is all", tool("end_call"), wait=0)
    call.speak_over(10, words.stay if stays else words.bye)
    assert bool(call.of(c.HangUp)) != stays


def test_a_pause_after_digits_is_waited_out_and_no_other_pause_is(words):
    call = call_in(words)
    assert call.turn("Hello", wait=0) == [ANSWER]
    call.turn(words.digits, tool("look", n="555"), wait=1.5)
    assert (call.ran, call.heard) == ([], [ANSWER])
    call.turn(words.digits, tool("look", n="555555"))
    assert [run.arguments for run in call.of(c.RunTool)] == [{"n": "555555"}]


def test_a_write_that_was_agreed_to_runs_though_noise_never_stops(words):
    call = call_in(words)
    call.turn("24", tool("pay", n=24))
    call.turn(words.yes, verdict("yes"), wait=0)
    for n in range(8):  # each piece begins before the last one's transcript has come
        call.tell(e.CallerStarted(cancels=False), *[e.CallerTranscribed(f"noise{n - 1}", "")] * bool(n))
        call.wait(2)
        call.tell(e.CallerFinished(f"noise{n}", answered=False))
    assert call.ran == ["pay"]


def test_a_yes_between_a_number_and_its_unit_agrees_to_nothing():
    call, text = reading_back(WORDS[0]._replace(details="{{ args.n }} dollars"), "realtime")
    call.speak_over(text.index("24") + 3, "Yes")
    assert not call.ran and call.heard[-1].endswith("24 dollars. Is that correct?")


def test_an_answer_is_not_given_again_when_the_read_back_after_it_is_cut_for_nothing():
    call = call_in(WORDS[0], models=("pipeline",))
    call.cuts = 2
    call.turn("Pay 24, and are you open?", tool("pay", n=24), ANSWER, wait=0)
    answer = call.of(c.Play)[0].item_id
    call.tell(e.SpeechPlayed(answer, ANSWER, seconds=2))
    read_back = call.playing
    call.speak_over(5, "Mm-hmm")
    assert call.heard == [read_back]


@pytest.mark.parametrize(
    ("rest", "waits"),
    [("Please.", True), ("I need to find my diary.", True), ("Can you make it Friday?", False)],
)
def test_a_request_to_wait_may_go_on_after_a_pause(rest, waits):
    call = Call(Rules())
    call.turn("Give me a minute.", wait=0.3)
    call.turn(rest, wait=100)
    assert any("still there" in said for said in call.heard) != waits
