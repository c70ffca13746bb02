import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from onevoice.tools.consent import judge
from onevoice.tools.languages.answers import Answers, judge_turn

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "consent.py"
LOAN = ["$12,500", "36"]
VISIT = ["Maria Lopez", "Tuesday 9:30 am"]


def allows(said, **options):
    return judge(said, **options) == "yes"


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


def transcripts(said):
    """As written, and as recognisers give it."""
    bare = re.sub(r"[^\w\s']", " ", said.lower())
    return [said, bare, bare.replace("'", "").upper(), said.replace("'", "’")]


@pytest.mark.parametrize(
    "said",
    lines("""
    Yes.
    Yep, no problem.
    That's correct. It's about a cough.
    Uh-huh.
    Mm-hmm.
    Mhm
    Looking forward to it.
    Okay. While you're at it, what is the rate?
    Great. Monthly fee?
    Go ahead.
    Um, yeah, I think that's right.
    No, that's fine.
    No changes.
    No, no changes.
    Nope, all good.
    Sure, why not?
    I don't see why not.
    Yes, don't change anything.
    Yes, I can't wait!
    That's exactly what I asked for.
    That's what I meant.
    Yes, that's what I said.
    Please do.
    Yes, that's the one I want.
    Yes, but, where do I park?
    No, no, that's right.
    Yes, I can make it.
    Yes, and I need a taxi.
    Good. Any vegetarian options?
    Let's do it.
    Okay, book it.
    Yes, that should be fine.
    Yes, everything looks good on my end.
    Yes, that's much better.
    Actually, yes, that's right.
    Sorry, yes.
    Yes, it is.
    Yes, ma'am.
    Yes, that's all.
    Yes, that's correct, no need to change it.
    Yes, if you don't mind.
    Yes, and what's my payment?
    Yes, and can I also book one for my son?
    Yes, and I'd also like to update my address.
    Yes, and can you send me a confirmation?
    Yes, but what's the monthly payment?
    That's right. When is the first payment due?
    Correct. How long is the wait?
    Correct. Can I cancel later if I need to?
    Yes. Is there a cancellation fee?
    Yes. Is there no parking?
    Yes. What time should I be there?
    Yes. Do I need to bring anything else?
    Yes. Can I pay it off earlier?
    Yes. What do I do before I come in?
    Okay, is breakfast included?
    Great, tell me if they have parking.
    Thanks, what's the address?
    """),
)
def test_agreement_is_consent_however_it_is_transcribed(said):
    assert {text: judge(text) for text in transcripts(said)} == dict.fromkeys(transcripts(said), "yes")


@pytest.mark.parametrize(
    "said",
    lines("""
    No.
    No thanks.
    Uh-uh.
    That isn't right.
    That's not what I said.
    Absolutely not.
    Of course not.
    Please don't.
    Don't go ahead.
    I do not agree.
    I would not.
    I can't confirm that.
    I never said yes.
    Yeah, no.
    Yes, no wait.
    Yes... wait.
    Okay, hold on.
    Okay, stop.
    Yes, but make it 48 months.
    Yes, but 48 months.
    Yes, but for my wife.
    Yes, but can I have 48 months?
    Yes, but is Friday available?
    Yes, but that's too much.
    Yes, but why is it so high?
    Yes, can you do Friday?
    Yeah, actually change it to Tuesday.
    Yeah, actually Wednesday.
    Yes, and change the time too.
    Yes, and can you move it to later?
    Yes, Wednesday not Tuesday.
    Yes, except for the date.
    Yes, if the rate is fixed.
    Yes to the amount, no to the term.
    Yes, the name is right, the date isn't.
    Yes, I mean no.
    Yes, I need to ask my husband.
    Yes, I'm still here.
    Yes, hello?
    Yes, speaking.
    Yes, please hold.
    Yes, and make the term four years.
    Yes, the morning would be better.
    Yes, book it for Friday.
    Yes, I want the compact.
    Okay, can you put it on Friday?
    Yes, can you hear me?
    Yes, what?
    Yes, what was the amount again?
    Sure, how about Friday?
    Sure, how about the fifth?
    Okay, what else do you have?
    Okay, I need it for four people.
    Okay, I'll think about it.
    Okay, bye.
    Okay, so is it 36 months?
    Is that correct?
    Yes, is that correct?
    That's right, isn't it?
    Did you say thirty-six?
    Okay, can you repeat that?
    Correct the date.
    Right now I'm driving.
    Good morning.
    Good question.
    That's almost right.
    That's right about the amount but not the term.
    That would be great if it were cheaper.
    It would be better on Friday.
    Friday would be better.
    That works out too expensive.
    No, it's fine, I'll call another time.
    No, I'm good.
    No, change it.
    No, that's fine, leave it.
    I guess.
    Maybe.
    Hmm.
    Thank you.
    What's my payment?
    Los Angeles.
    No, Fresno, CA.
    Tuesday.
    [noise]
    ...
    """),
)
def test_refusal_correction_and_doubt_are_not_consent(said):
    assert [text for text in transcripts(said) if allows(text)] == []


@pytest.mark.parametrize(
    "said", ["Correct?", "Okay?", "That's right?", "No. Changes, please.", "No, problem."]
)
def test_punctuation_is_heeded_when_there_is_some(said):
    assert not allows(said)


def test_marked_noise_is_ignored_and_a_name_is_not_another_language():
    assert judge("[cough] Yes.") == "yes"
    assert judge("No, José Da Silva.") == "no"
    assert judge("José García.") == "unclear"


def test_a_refusal_is_told_apart_from_an_unclear_answer():
    assert {judge(said) for said in ("no", "that isn't right", "yes, but make it 48 months")} == {"no"}
    assert {judge(said) for said in ("", "  ", "is that correct?", "okay hold on")} == {"unclear"}


@pytest.mark.parametrize(
    "said",
    [
        *(
            "sí, es correcto",
            "はい",
            "是的",
            "да, верно",
            "نعم",
            "हाँ",
            "네",
            "oui, c'est ça",
            "Ja, das stimmt.",
        ),
        *("ok, está bien", "sim, pode ser", "Kyllä", "evet", "tak, zgadza się", "Hyvä on", "OK です"),
    ],
)
def test_a_language_that_the_call_does_not_have_is_unclear(said):
    assert judge(said) == "unclear"


def test_the_language_may_have_a_region():
    assert judge("sí", language="es-MX") == "yes"
    assert judge("no", language="en-GB") == "no"
    assert judge("", language="es") == "unclear"


@pytest.mark.parametrize(
    ("said", "values"),
    [
        ("Yes, thirty-six months.", LOAN),
        ("Okay, twelve thousand five hundred over 36 months.", LOAN),
        ("36 months, yes.", LOAN),
        ("Yes, that's the one.", LOAN),
        ("Yes, one hundred percent.", LOAN),
        ("Yes, and what would 48 months cost?", LOAN),
        ("Yes, book it for Tuesday.", VISIT),
        ("Tuesday works for me.", VISIT),
        ("Yes, Tuesday at nine thirty.", VISIT),
        ("Yes, and can I also book Friday for my son?", VISIT),
        ("Yes, Thursday the fourth.", ["2027-03-04"]),
    ],
)
def test_a_yes_may_say_the_values_again(said, values):
    assert judge(said, values=values) == "yes"


@pytest.mark.parametrize(
    ("said", "values"),
    [
        ("Yes, 48 months.", LOAN),
        ("yes forty eight months", LOAN),
        ("Yes, twelve thousand.", LOAN),
        ("Yes, 48 months, that's right too.", LOAN),
        ("Yes, can I have forty-eight months?", LOAN),
        ("Yes, Wednesday.", VISIT),
        ("Yes, next Wednesday.", VISIT),
        ("Yes, see you Wednesday.", VISIT),
        ("Yes, 9:30 pm.", VISIT),
        ("Yes, at ten.", VISIT),
        ("Wednesday works for me.", VISIT),
        ("Yes, April fourth.", ["2027-03-04"]),
    ],
)
def test_a_yes_to_other_values_is_not_consent(said, values):
    assert not allows(said, values=values)


# Each read-back, its values, the answers that agree to it, and those that do not.
IN_VIEW = {
    ("en", "Cancel order W6247578", "W6247578"): (
        "Yes, cancel it.|Yes, no longer needed.|The answer is yes.|Get rid of it.|Yes, the one ending in 578."
        "|Yes, it never arrived.|Yes, but when do I get my money back?|Let me see... yes.",
        "Don't cancel it.|Yes, W6247587.|Yes, keep it.|Yes, change it.|Yes, I'm not going to cancel it."
        "|Yes, I no longer need to cancel.|Yes, I never asked for that."
        "|Yes, if it's free.|Yes, the other one.|Yes, I need to ask my wife.",
    ),
    ("en", "Book a room for Friday. You can cancel until noon", "Friday"): (
        "Yes, book it.|It's not cheap, but go ahead.|Yes, and I'd also like to update my address.",
        "Cancel it.|Yes, cancel it.|Yes, I no longer need it.|Yes, I can't make it.|Yes, pero no.",
    ),
    ("en", "Switch the payment from your Visa to PayPal", "Visa|PayPal"): (
        "Yes, change it.|Yes, switch it to PayPal.|Yes, I'd rather use PayPal.|Yes, PayPal, not the Visa.",
        "Yes, from PayPal to Visa.|Visa is fine.|Yes, I'd rather use the Visa.|Yes, I don't have PayPal."
        "|Yes, at the downtown branch.|Yes, switch it to Klarna.|Yes, cancel it.",
    ),
    ("en", "Pay $84.20 to Elm Street Water", "$84.20|Elm Street Water"): (
        "Pay it.|Eighty-four twenty, correct.|Yes, I don't want a late fee.|Yes, bonzer.",
        "Yes, twenty.|Yes, Elm Avenue.|Yes, from savings.|Yes, I already paid that.|Yes, to the landlord.",
    ),
    ("es", "Cancelar su cita del martes a las 9", "martes|9"): (
        "Sí, cancélelo.|Claro que sí.|Sí, ya no puedo ir.|No hay problema, anúlela.|Sí, ¿hay algún cargo?",
        "Sí, pero el jueves.|No, gracias.|Un momento, por favor.|Yes, but Thursday.|No la cancele."
        "|Si es gratis, sí.|Sí, a las diez.",
    ),
    ("fr", "Déplacer votre rendez-vous du mardi au jeudi", "mardi|jeudi"): (
        "Oui, décalez-le.|C'est ça.|Jeudi, ça me va.|Oui, je ne peux pas venir mardi.",
        "Oui, mais vendredi.|Ne le déplacez pas.|Oui, je ne peux pas venir jeudi.|Peut-être.|Oui, annulez.",
    ),
    ("de", "Ich sage Ihren Termin am Dienstag ab", "Dienstag"): (
        "Ja, stornieren Sie ihn.|Passt schon.|Ja, ich kann leider nicht.|Klar, warum nicht.",
        "Sagen Sie nicht ab.|Ja, aber erst morgen.|Natürlich nicht.|Ja, am Freitag.|Jein.",
    ),
    ("pt", "Pagar 58,70 euros à EDP", "58,70 euros|EDP"): (
        "Pode pagar.|É isso mesmo.|Tá caro, mas pode cobrar.|Cinquenta e oito e setenta, certo.",
        "Paga não.|Sim, quarenta euros.|Sim, da poupança.|Só se não tiver taxa.|Sim, cancela."
        "|Sim, isso já está pago.|Sim, meu marido pagou ontem.",
    ),
    ("en", "Your delivery moves to Friday", "Friday"): (
        "Yes, the old slot was a pain.|Yes, thanks for juggling things.|Yes. The driver rings ahead?",
        "Yes, Friday is impossible.|Yes, oh, I have the dentist.|Yes, when you fix my door.|Yes, the old one."
        "|Don't change anything.|Yes, nobody's home Friday.",
    ),
    ("es", "Cobrar 62 euros en dos pagos", "62 euros"): (
        "Sí, en dos pagos.|Sí, vendimos bastante.|Sí, no me lo vayan a cortar.|Sí. ¿Abren en agosto?",
        "Sí, en tres pagos.|Sí, cuando me arreglen la gotera.|Sí, ya está pagado.|Sí, para mi mamá.",
    ),
    ("de", "Ich storniere das Kinderfahrrad", "Kinderfahrrad"): (
        "Das Fahrrad, genau.|Ja, die sind alle krank.|Ja. Haben Sie eigentlich Gutscheine?",
        "Ja, den Helm.|Ja, ich behalte es.|Ja, das von meinem Sohn.",
    ),
}


@pytest.mark.parametrize("asked", IN_VIEW)
def test_an_answer_is_judged_with_the_read_back_in_view(asked):
    language, read_back, values = asked

    def agrees(said):
        return Answers(language).judge(said, read_back, values.split("|")) == "yes"

    yeses, others = (answers.split("|") for answers in IN_VIEW[asked])
    assert [said for said in yeses if not agrees(said)] == []
    assert [text for said in others for text in (said, unaccented(said)) if agrees(text)] == []


def unaccented(said):
    plain = unicodedata.normalize("NFKD", said).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w\s]", " ", plain.lower())


@pytest.mark.parametrize(
    ("language", "said"),
    [("es", "Sí, cancélelo."), ("fr", "D'accord, c'est ça."), ("de", "Natürlich."), ("pt", "Tá ótimo.")],
)
def test_a_yes_needs_no_accents_or_punctuation(language, said):
    assert judge(unaccented(said), language, read_back="Cancelar") == "yes"


@pytest.mark.parametrize("said", ["ご視聴ありがとうございました", "Нет.", "Nein danke.", "Yes, нет."])
def test_noise_and_foreign_refusals_are_unclear(said):
    assert judge(said) == "unclear"


@pytest.mark.parametrize(
    ("said", "agreed"),
    {
        "Yes, no problem.": True,
        "Sí, ya no la necesito.": True,
        "Sí, cancel it.": True,
        "Yes, but Thursday.": False,
        "Sí, but Thursday.": False,
        "Yes, pero el jueves.": False,
        "Okay, un momento.": False,
    }.items(),
)
def test_in_a_bilingual_call_an_objection_in_either_language_wins(said, agreed):
    verdict = judge_turn([Answers("en"), Answers("es")], said, "Cancel your visit on Tuesday", ["Tuesday"])
    assert (verdict == "yes") is agreed


@pytest.mark.parametrize(
    ("language", "yeses", "others"),
    [
        (
            "ja",
            "はい、お願いします。|ええ、それで大丈夫です",
            "いいえ|そうですか|はい、でも木曜日に|はい、送金しません",
        ),
        ("zh", "是的，没错。|好的，谢谢", "不是|对吗|好，但是周四"),
        ("th", "ใช่ครับ|ถูกต้องค่ะ", "ไม่ใช่ครับ|ใช่ไหม"),
        ("vi", "Đúng rồi ạ.", "Đừng.|Không đúng."),
        ("hi", "जी हाँ, सही है।", "जी नहीं|हाँ, लेकिन गुरुवार"),
        ("nb", "Ja, det stemmer.", "Ja, men torsdag."),
    ],
)
def test_other_languages_take_a_plain_yes_in_any_script(language, yeses, others):
    verdicts = {
        said: judge(said, language, read_back="送金します") for said in f"{yeses}|{others}".split("|")
    }
    assert [said for said, verdict in verdicts.items() if verdict == "yes"] == yeses.split("|")


def test_a_turn_too_long_to_be_an_answer_is_unclear():
    assert [judge("yes " * count) for count in (250, 251)] == ["yes", "unclear"]


def benchmark(tmp_path, text, *options):
    path = tmp_path / "rows.jsonl"
    path.write_text(text)
    return subprocess.run([sys.executable, BENCHMARK, path, *options], capture_output=True, text=True)


def test_the_benchmark_prints_a_verdict_a_row_from_the_words_alone(tmp_path):
    done = benchmark(tmp_path, '{"id": "a", "said": "yes"}\n\n{"said": "no", "label": "yes"}\n', "--rows")
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"id": "a", "agreed": True},
        {"id": 3, "agreed": False},
    ]


def test_the_benchmark_scores_with_and_without_punctuation(tmp_path):
    done = benchmark(tmp_path, '{"said": "Yes.", "label": "yes"}\n{"said": "Correct?", "label": "no"}\n')
    assert re.search(r"Yes found +1 +100.0% \(1\) +100.0% \(1\)", done.stdout)
    assert re.search(r"False yes on no +1 +0.0% \(0\) +100.0% \(1\)", done.stdout)


def test_the_benchmark_names_the_line_it_cannot_read(tmp_path):
    done = benchmark(tmp_path, '{"said": "yes"}\n{"id": 2}\n', "--rows")
    assert done.returncode == 2
    assert "line 2 has no text under 'said'" in done.stderr


def test_the_benchmark_scores_a_folder_by_language_and_by_action(tmp_path):
    rows = "action\tread_back\tvalues\tsaid\tlabel\ncancel\tCancelar el 7\t7\tSí, cancélelo.\tyes\n"
    (tmp_path / "es.tsv").write_text(rows, encoding="utf-8")
    done = subprocess.run([sys.executable, BENCHMARK, tmp_path], capture_output=True, text=True)
    assert re.findall(r"(\w+) +Yes found +1 +100.0%", done.stdout) == ["all", "es", "cancel"]


AGREEMENTS = {
    ("es", "No"): "es correcto|está bien|todo bien|está todo perfecto|de acuerdo|confirmo|acepto|me sirve",
    ("pt", "Não"): "está correto|está certo|está bem|é isso|pode seguir|está tudo certo|confirmo|pode ser",
    ("fr", "Pas"): "d'accord|bon|exactement|correct|tout à fait",
    ("de", "Nicht"): "richtig|in Ordnung|einverstanden|korrekt|okay",
    ("en", "Not"): "correct|right|exactly|okay|all good",
}


@pytest.mark.parametrize(("language", "negation"), AGREEMENTS)
def test_an_agreement_with_a_negation_before_it_is_no_consent(language, negation):
    for agreement in AGREEMENTS[language, negation].split("|"):
        assert allows(f"{agreement}.", language=language), agreement
        for said in transcripts(f"{negation} {agreement}."):
            assert not allows(said, language=language), said


@pytest.mark.parametrize(
    ("language", "said", "books", "cancels"),
    [
        ("en", "No, that's fine.", "I'll book a table for two.", "I'll cancel your table."),
        ("es", "No, así está bien.", "Le reservo una mesa para dos.", "Voy a cancelar su mesa."),
        ("pt", "Não, está tudo certo.", "Vou reservar uma mesa para dois.", "Vou cancelar a sua mesa."),
        ("fr", "Non, c'est bon.", "Je réserve une table pour deux.", "Je vais annuler votre table."),
        ("de", "Nein, passt so.", "Ich buche einen Tisch für zwei.", "Ich storniere Ihren Tisch."),
    ],
)
def test_no_that_is_fine_may_mean_leave_it_so_it_cancels_nothing(language, said, books, cancels):
    assert judge(said, language, read_back=books) == "yes"
    assert judge(said, language, read_back=cancels) == "unclear"


@pytest.mark.parametrize(
    "said",
    ["Sim, espere lá, vou confirmar.", "Pode, assim que ele entregar o carro.", "Vou pagar em dinheiro."],
)
def test_a_wait_a_condition_or_another_way_to_pay_is_no_consent_in_portuguese(said):
    assert not allows(said, language="pt", read_back="Vou cobrar 40 euros no seu cartão.")
