import pytest

from onevoice.local.minds.embedded.verdicts import asks_more
from onevoice.tools.languages import language_of

ENGLISH = language_of("en").speech


@pytest.mark.parametrize(
    "said",
    [
        "",
        "[cough]",
        "(coughs)",
        "...",
        "mm",
        "Okay.",
        "uh-huh, thanks",
        "sure",
        "I see",
        "No problem, take your time",
    ],
)
def test_noise_and_acknowledgement_are_backchannels(said):
    assert ENGLISH.is_backchannel(said)


@pytest.mark.parametrize(
    "said",
    [
        *(
            "wait",
            "no",
            "actually...",
            "uh-uh",
            "uh-oh",
            "okay, stop",
            "no thanks",
            "No, that's fine",
            "okay but",
        ),
        *("sorry", "hey", "Tuesday", "yes, 48", "espera", "待って", "um, no, that's fine"),
    ],
)
def test_words_that_could_change_a_write_are_not(said):
    assert not ENGLISH.is_backchannel(said)


@pytest.mark.parametrize(
    "said",
    [
        *("Let me check that for you.", "One moment please", "Sure, I'll look that up", "I'll book that now"),
        *(
            "Thanks, Maria. Let me see what times are available.",
            "Just a second while I pull up your account.",
        ),
        *(
            "I'm checking that now.",
            "Let me check if Tuesday is free.",
            "Let me check availability for tomorrow.",
        ),
        *("Hold on, I'll find out what your balance is.", "I'll go ahead and book that for you, Mr. Lopez."),
        *(
            "sure let me check that one moment",
            "Let me check for slots after 3 pm.",
            "Give me just a moment.",
        ),
        *("Let me look that up, it won't take long.", "I'll book Tuesday, March 4th for you now."),
    ],
)
def test_a_promise_of_work_is_noticed(said):
    assert ENGLISH.is_promise(said)
    assert ENGLISH.is_holding(said)


@pytest.mark.parametrize(
    "said",
    [
        *(
            "",
            "Okay.",
            "Let me know if you need anything.",
            "I'll be here",
            "I'll send you an email tomorrow",
        ),
        *("Let me check... your balance is $40", "let me check your balance is forty dollars", "Goodbye!"),
        *(
            "Let me check. What is your name?",
            "I'll book that once you confirm.",
            "I'll send you a reminder.",
        ),
        *(
            "I'll let you go now, take care.",
            "Un momento, por favor.",
            "Your payment is $390.",
            "I can't check that.",
        ),
        *("Let me check. Sorry, nothing is free.", "Let me check. Yes.", "Let me check, we open at nine."),
        *("Let me check: $40.", "Let me get your date of birth.", "Checking account."),
    ],
)
def test_answers_questions_and_offers_are_not_promises(said):
    assert not ENGLISH.is_promise(said)


def test_holding_lasts_until_there_is_content():
    words = ["Sure,", "let", "me", "check", "that.", "Your", "balance", "is", "$40."]
    assert [ENGLISH.is_holding(" ".join(words[:n])) for n in range(len(words) + 1)] == [True] * 6 + [
        False
    ] * 4


def test_a_farewell_is_noticed():
    assert all(
        map(
            ENGLISH.is_farewell,
            ["Goodbye!", "You're booked. Have a great day.", "Thanks for calling Acme. Take care."],
        )
    )
    assert not any(
        map(
            ENGLISH.is_farewell,
            [
                "",
                "I'll take care of that.",
                "Thanks for calling, how can I help?",
                "Before we say goodbye, I need your name.",
            ],
        )
    )


def test_an_answer_that_holds_more_than_yes_or_no_asks_more():
    assert not any(
        map(asks_more, ["Yes.", "yep, no problem, thanks", "No.", "No, that isn't right.", "no, that's fine"])
    )
    assert all(
        map(asks_more, ["yes and what's my payment", "No, make it 48.", "Yes. Parking?", "sí", "はい"])
    )


# For each language: a backchannel, a plea to wait, a promise, an answer after a promise, and a farewell.
SPOKEN = {
    "en": (
        "Mm-hmm, I see.",
        "Hold on, let me find my card.",
        "Sure, let me check that for you.",
        "Let me check. Your balance is $40.",
        "Thanks for calling, have a nice day.",
    ),
    "es": (
        "Ajá, entiendo.",
        "Un momento, voy a buscar la tarjeta.",
        "Claro, déjeme comprobar si hay hueco.",
        "Voy a revisarlo. Su saldo es de 40 euros.",
        "Gracias por llamar. ¡Que tenga un buen día!",
    ),
    "fr": (
        "D'accord, je vois.",
        "Attendez, je vais chercher ma carte.",
        "Très bien, je vérifie si mardi est libre.",
        "Je regarde. Votre solde est de 40 euros.",
        "Merci de votre appel, bonne journée.",
    ),
    "de": (
        "Mhm, verstehe.",
        "Moment, ich hole kurz meine Karte.",
        "Gern, ich schaue nach, ob Dienstag frei ist.",
        "Ich prüfe das. Ihr Guthaben beträgt 40 Euro.",
        "Vielen Dank und auf Wiederhören.",
    ),
    "pt": (
        "Uhum, entendi.",
        "Só um minuto, vou pegar o cartão.",
        "Claro, vou verificar se tem horário.",
        "Vou verificar. O seu saldo é de 40 reais.",
        "Obrigada por ligar, tenha um ótimo dia.",
    ),
}


@pytest.mark.parametrize("code", SPOKEN)
def test_each_act_is_told_from_the_others_in_each_language(code):
    speech = language_of(code).speech
    listening, waiting, promise, answer, farewell = SPOKEN[code]
    assert [speech.is_backchannel(said) for said in (listening, waiting)] == [True, False]
    assert [speech.asks_to_wait(said) for said in (listening, waiting)] == [False, True]
    assert [speech.is_promise(said) for said in (promise, answer, farewell)] == [True, False, False]
    assert speech.ends_in_promise(promise, lookup=True)
    assert [speech.may_end_call(said) for said in (promise, answer, farewell)] == [False, False, True]


@pytest.mark.parametrize("code", SPOKEN)
def test_the_routers_own_phrases_are_taken_for_what_they_are(code):
    speech, phrases = language_of(code).speech, language_of(code).phrases
    assert speech.only_holds(phrases.say("holding")) and speech.only_holds(phrases.say("still_working"))
    assert not speech.is_holding(phrases.say("confirmed"))
    for reason in ("", "_silence", "_too_long", "_attempts_spent"):
        assert speech.is_farewell(phrases.say(f"farewell{reason}"))


@pytest.mark.parametrize("said", ["Wait, that's wrong.", "Hold on, it's 4417.", "No, wait.", "Sorry", ""])
def test_words_that_need_an_answer_do_not_only_ask_to_wait(said):
    assert not ENGLISH.asks_to_wait(said)


def test_a_language_with_no_lists_holds_only_briefly_and_promises_nothing():
    speech = language_of("ja").speech
    assert speech.is_backchannel("はい") and not speech.is_backchannel("いいえ")
    assert speech.asks_to_wait("ちょっと待ってください")
    assert speech.only_holds("少々お待ちください。") and not speech.only_holds("残高は" * 30)
    assert not speech.is_promise("少々お待ちください。")
    assert speech.may_end_call("失礼いたします。") and not speech.may_end_call("他にございますか？")


# For each language: interruptions, pleas to wait, talk to someone else, requests, and a caller's goodbyes.
ON_THE_LINE = {
    "en": (
        "no|wait|stop|Hello?|Sorry?|What?|1|100|Okay?",
        "Give me two minutes.|let me find my card|Please hold.|Sorry, can you hold on a second?"
        "|Your call is important to us. Someone will be with you shortly.",
        "Honey, put that down|Not you, sorry.|Kids, be quiet|Honey, can you get the door?",
        "I'd like to book a table.|what's my balance|Can you check my order?|Not you, kids. I need a refund.",
        "Bye.|Thanks, you too.",
    ),
    "es": (
        "no|espere|pare|¿Hola?|¿Perdón?|¿Qué?|100",
        "Deme dos minutos.|Espera, que llaman a la puerta.|Su llamada es muy importante para nosotros.",
        "Cariño, deja eso.|No era con usted.|¡Niños, callaos!",
        "Quiero pedir una cita.|¿Cuál es mi saldo?",
        "Adiós.|Gracias, igualmente.",
    ),
    "fr": (
        "non|attendez|stop|Allô ?|Pardon ?|Quoi ?|100",
        "Donnez-moi deux minutes.|Ne quittez pas.|Tous nos conseillers sont occupés.",
        "Chéri, pose ça.|Pas vous, pardon.|Les enfants, taisez-vous !",
        "Je voudrais un rendez-vous.|Quel est mon solde ?",
        "Au revoir.|Merci, vous aussi.",
    ),
    "de": (
        "nein|Moment|stopp|Hallo?|Wie bitte?|Was?|100",
        "Geben Sie mir zwei Minuten.|Bitte warten Sie.|Ihr Anruf ist uns wichtig.",
        "Schatz, leg das hin.|Nicht Sie, Entschuldigung.|Kinder, seid leise!",
        "Ich möchte einen Termin.|Wie hoch ist mein Kontostand?",
        "Tschüss.|Danke, gleichfalls.",
    ),
    "pt": (
        "não|espera|para|Alô?|Desculpe?|O quê?|100",
        "Me dá dois minutos.|Aguarde, por favor.|A sua ligação é muito importante.",
        "Filho, larga isso.|Não era com você.|Meninos, fiquem quietos!",
        "Quero marcar uma consulta.|Qual é o meu saldo?",
        "Tchau.|Obrigada, igualmente.",
    ),
}


@pytest.mark.parametrize("code", ON_THE_LINE)
def test_each_sound_on_a_line_is_taken_for_one_thing(code):
    speech = language_of(code).speech
    interruptions, *others = (kind.split("|") for kind in ON_THE_LINE[code])
    checks = (speech.asks_to_wait, speech.is_aside, speech.addresses_agent, speech.is_farewell)
    everything = [said for kind in (interruptions, *others) for said in kind]
    assert [said for said in everything if speech.is_backchannel(said) or speech.has_no_words(said)] == []
    for check, kind in zip(checks, others, strict=True):
        assert [said for said in kind if not check(said)] == []
    for check, kind in zip(checks[1::2], others[1::2], strict=True):
        assert [said for said in everything if check(said)] == kind


@pytest.mark.parametrize("said", ["Thanks, honey.", "It's for my kids.", "Wait, don't hang up!"])
def test_words_for_the_agent_are_no_aside_and_no_goodbye(said):
    assert not ENGLISH.is_aside(said) and not ENGLISH.is_farewell(said)


@pytest.mark.parametrize(
    "said",
    [
        *("", "...", "[music]", "♪ ♪", "Thanks for watching!", "Subtitles by the Amara.org community"),
        *("ご視聴ありがとうございました", "Untertitel im Auftrag des ZDF, 2020", "Продолжение следует..."),
    ],
)
def test_noise_and_what_transcribers_invent_for_it_have_no_words(said):
    assert ENGLISH.has_no_words(said)
    assert not ENGLISH.has_no_words(f"Thank you. {said}")
