import pytest

from onevoice.tools.languages.speech_acts import (
    asks_more,
    is_backchannel,
    is_farewell,
    is_holding,
    is_promise,
)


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
    assert is_backchannel(said)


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
    assert not is_backchannel(said)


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
    assert is_promise(said)
    assert is_holding(said)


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
    assert not is_promise(said)


def test_holding_lasts_until_there_is_content():
    words = ["Sure,", "let", "me", "check", "that.", "Your", "balance", "is", "$40."]
    assert [is_holding(" ".join(words[:n])) for n in range(len(words) + 1)] == [True] * 6 + [False] * 4


def test_a_farewell_is_noticed():
    assert all(
        map(
            is_farewell,
            ["Goodbye!", "You're booked. Have a great day.", "Thanks for calling Acme. Take care."],
        )
    )
    assert not any(
        map(
            is_farewell,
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
