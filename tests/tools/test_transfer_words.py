"""How a person's answer to a warm transfer is read."""

import pytest

from onevoice.tools.languages import language_of
from onevoice.tools.languages.transfers import takes_call

ANSWERS = {
    "en": (
        "Yes|Sure, I'll take it.|Put her through.|Connect them.|Go ahead|Yeah, send them over",
        "No thanks|Decline.|I can't right now|Sorry, I'm with a patient.|Don't connect them|Not now",
        "Who is it?|Hold on|Sorry, say that again?|Yes, but give me a minute|Should I connect them?",
    ),
    "es": (
        "Sí, pásemela.|Pásamela|Adelante|La atiendo",
        "Ahora no puedo|No la atiendo|Estoy ocupada",
        "¿Quién es?",
    ),
    "fr": ("Oui, passez-le-moi.|Je prends|J'accepte", "Non|Je refuse|Je n'accepte pas", "C'est qui ?"),
    "de": (
        "Ja, stellen Sie durch.|Stellen Sie ihn durch",
        "Nein|Ablehnen|Bitte nicht durchstellen",
        "Wer ist es?",
    ),
    "pt": ("Sim, pode passar|Pode transferir", "Agora não|Não pode transferir|Estou ocupada", "Quem é?"),
}


@pytest.mark.parametrize("code", ANSWERS)
def test_a_person_accepts_declines_or_is_asked_again(code):
    language = language_of(code)
    question = language.phrases.say("briefing_question")
    meant = zip(("yes", "no", "unclear"), ANSWERS[code], strict=True)
    expected = {said: verdict for verdict, answers in meant for said in answers.split("|")}
    assert {said: takes_call(said, question, [language]) for said in expected} == expected
