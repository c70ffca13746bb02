from datetime import date, datetime

import pytest

from onevoice.tools.spoken import dates, digits, missing_values, redact, same_date, same_digits

BORN = date(1985, 3, 4)


def cases(table):
    return [(value, said) for value, sayings in table.items() for said in sayings.split("|")]


@pytest.mark.parametrize(
    ("value", "played"),
    cases(
        {
            "$12,500": "12500 dollars|$12,500.00|twelve thousand five hundred dollars"
            "|twelve and a half thousand"
            "|twelve thousand, five hundred|12.5 thousand|twelve thousand five hundred, thirty-six months",
            "12500.0": "That is $12,500.|twelve thousand five hundred",
            "1250": "twelve hundred and fifty|a thousand two hundred fifty|twelve fifty",
            "1,250,000": "one million two hundred fifty thousand|1.25 million",
            "$247.50": "two hundred forty-seven dollars and fifty cents|247.5|two forty-seven fifty",
            "$0.99": "ninety-nine cents",
            "-40": "minus forty|a balance of -$40",
            "36": "$500 - 36 months|$500 36 months|thirty-six|over 36 months|a 36-month term|THIRTY SIX"
            "|$12,500, 36 months",
            "36 months": "a thirty-six-month term",
            "7.9%": "seven point nine percent|7.90 per cent",
            "0.5%": "zero point five percent|point five percent|half a percent",
            "Tuesday 9:30 am": "Tuesday at nine thirty|half past nine on Tuesday|Tuesday, 9:30 a.m."
            "|Tuesday 9.30am"
            "|Tuesday morning at nine thirty",
            "Tue 9:05": "Tuesday at nine oh five|five past nine on Tuesday",
            "14:00": "two pm|2 p.m.|two o'clock|fourteen hundred|2:00 in the afternoon|at two",
            "08:45": "quarter to nine|eight forty-five",
            "12:00": "noon|twelve noon|12 pm",
            "2027-03-04": "March fourth|the 4th of March, 2027|March 4, twenty twenty-seven|3/4/2027|4 March"
            "|for 2, March 4|March 4, 2000 dollars|two thousand twenty-seven March fourth",
            "2027-03-04T14:00:00+01:00": "March fourth at two pm|march fourth two pm|4 March 14:00",
            "Maria Lopez": "for María López.|MARIA LOPEZ|Maria Lopez's visit",
            "Dr. O'Brien": "Doctor OBrien|Dr O’Brien",
            "12 Main St": "twelve Main Street",
            "AB-1234": "A B one two three four|AB1234|A, B, 1, 2, 3, 4|AB twelve thirty-four|A-B dash 1234",
            "0042": "double oh four two|zero zero forty-two",
            "+1 (555) 010-2345": "five five five, oh one oh, two three four five|1-555-010-2345|555.010.2345",
            "8005550102": "eight hundred five five five zero one zero two|(800) 555-0102",
            "ann@example.com": "ann at example dot com",
            "": "anything",
        }
    ),
)
def test_a_value_is_heard_in_digits_or_in_words(value, played):
    assert missing_values([value], played) == []


@pytest.mark.parametrize(
    ("value", "played"),
    cases(
        {
            "36": "360|136|one hundred and thirty-six|one thirty-six|3.6|36.5|thirty|thirty-six thousand"
            "|3, 6|",
            "30": "thirty-six|at 9:30",
            "$12,500": "12,000|twelve thousand|112,500|twelve thousand five|$12,500.75|That is twelve",
            "$247": "two hundred forty-seven dollars and fifty cents",
            "50": "fifty cents",
            "40": "minus forty",
            "36 months": "36 years",
            "7.9%": "7.95%|seventy-nine percent|seven percent",
            "9:30 am": "9:30 pm|nine thirty in the evening|nine thirty-five|21:30|nine|half past ten",
            "Tuesday 9:30 am": "Thursday 9:30 am|Tuesday",
            "14:00": "two am|two thirty|two people|quarter past two",
            "10:00": "ten pm",
            "2027-03-04": "March fourteenth|April third|March 4th, 2028|March twenty-fourth|March",
            "Ann": "Anna|Joanne",
            "Anna": "Ann|Ann, a nurse",
            "Maria Lopez": "Maria|Maria Garcia with Doctor Lopez",
            "AB-1234": "AB-1235|AC-1234|AB-12345",
            "0042": "42",
            "555-010-2345": "555-010-2346|five five five, oh one oh",
        }
    ),
)
def test_a_different_value_is_missing(value, played):
    assert missing_values([value], played) == [value]


def test_a_read_back_that_was_cut_off_misses_its_later_values():
    assert missing_values(["$12,500", "36"], "That's twelve thousand five hundred dollars over") == ["36"]


def test_a_dates_day_does_not_stand_in_for_another_value():
    assert missing_values(["2027-03-04", "4"], "A table on March 4") == ["4"]
    assert missing_values(["2027-03-04", "4"], "A table for four on March fourth") == []


@pytest.mark.parametrize(
    ("language", "played"),
    [
        ("es", "doce mil quinientos dólares a treinta y seis meses, el martes"),
        ("es-MX", "12.500 dólares a 36 meses, el martes"),
        ("fr", "douze mille cinq cents euros sur trente-six mois, mardi"),
        ("de", "zwölftausendfünfhundert Euro über sechsunddreißig Monate, am Dienstag"),
        ("it", "dodicimilacinquecento euro in trentasei mesi, martedì"),
        ("pt", "doze mil e quinhentos em trinta e seis meses, na terça-feira"),
        ("nl", "twaalfduizend vijfhonderd euro in zesendertig maanden, dinsdag"),
    ],
)
def test_values_are_checked_in_other_languages(language, played):
    assert missing_values(["12,500", "36", "Tuesday", "48"], played, language=language) == ["48"]


@pytest.mark.parametrize("language", ["ja", "en"])
def test_han_numerals_are_read_and_nothing_is_accepted_unchecked(language):
    assert missing_values(["12500"], "少々お待ちください", language=language) == ["12500"]
    assert missing_values(["12500"], "一万二千五百ドルです", language=language) == []
    assert missing_values(["12500"], "", language=language) == ["12500"]


@pytest.mark.parametrize(
    ("expected", "said"),
    cases(
        {
            "4417": "four four one seven|double four seventeen|44 17|forty-four seventeen|4-4-1-7.|４４１７"
            "|Oh, it's four, four, um, one, seven|the last four are 4417"
            "|four thousand four hundred seventeen",
            "05": "oh five|zero five",
            "1000": "one triple oh|one oh oh oh|one thousand",
            "0012": "oh oh one two|oh, oh, one, two",
        }
    ),
)
def test_digits_are_read_however_they_are_grouped(expected, said):
    assert digits(said) == expected
    assert same_digits(said, expected)


@pytest.mark.parametrize(
    "said", ["", "4418", "441", "44170", "4417 or 4418", "4416, 4417", "44 or 17", "no idea"]
)
def test_other_digits_and_lists_of_guesses_do_not_match(said):
    assert not same_digits(said, "4417")


def test_nothing_matches_an_empty_secret():
    assert not same_digits("", "")
    assert not same_digits("hello", "none")


BIRTHDAYS = [
    *("the fourth of March nineteen eighty five", "March 4th, 1985", "3/4/85", "1985-03-04", "03041985"),
    *(
        "March the fourth, '85",
        "4 Mar 1985",
        "oh three oh four eighty-five",
        "three four nineteen eighty-five",
    ),
    *("03.04.1985", "19850304", "march four one nine eight five", "3 4 1985", "4 March 85", "04-MAR-1985"),
]


@pytest.mark.parametrize("said", BIRTHDAYS)
def test_a_date_is_read_in_any_form(said):
    assert BORN in dates(f"I was born on {said}.")
    assert same_date(said, BORN)
    assert same_date(said, "1985-03-04")
    assert not same_date(said, date(1985, 4, 3))


def test_dates_gives_every_reading():
    assert dates("3/4/85") == {BORN, date(1985, 4, 3), date(2085, 3, 4), date(2085, 4, 3)}
    assert dates("May twenty-first, two thousand and one") == {date(2001, 5, 21)}
    assert dates("June first nineteen oh five") == {date(1905, 6, 1)}
    assert dates("May twenty two thousand one") == {date(2001, 5, 20)}
    assert dates("February 30th 1985") == dates("March fourth") == set()


def test_an_all_numeric_date_is_read_in_one_order():
    assert same_date("4/3/1985", BORN, day_first=True)
    assert not same_date("3/4/1985", BORN, day_first=True)
    assert not same_date("25/12/1985", "1985-12-25")


@pytest.mark.parametrize(
    "said",
    [
        *("", "March fourth", "March 4th 1986", "March 4th 2085", "March 4th 1985 or March 5th 1985"),
        *(
            "March 4th 1985 or 1986",
            "the 3rd or 4th of March 1985",
            "April or March 4th 1985",
            "03041985 03051985",
        ),
    ],
)
def test_other_dates_and_lists_of_guesses_do_not_match(said):
    assert not same_date(said, BORN)


def test_the_expected_date_must_be_one():
    assert same_date("March 4 1985", datetime(1985, 3, 4, 12, 30))
    with pytest.raises(ValueError, match="not one whole date"):
        same_date("March 4 1985", "unknown")


@pytest.mark.parametrize("secret", ["1985-03-04", "March fourth, nineteen eighty-five"])
@pytest.mark.parametrize("said", [*BIRTHDAYS, "March fourth", "4/3/1985"])
def test_a_secret_date_is_withheld_in_any_form(secret, said):
    assert redact(f"It is {said}, yes.", [secret]).replace("the ", "") == "It is [withheld], yes."


@pytest.mark.parametrize(
    ("text", "secrets", "expected"),
    [
        ("It's double four seventeen, and 36 months", ["4417"], "It's [withheld], and 36 months"),
        ("four, four, uh, one, seven. Yes, 4417.", ["44 17"], "[withheld]. Yes, [withheld]."),
        ("card 5500123412344417", ["4417"], "card [withheld]"),
        ("Müller, M-U-L-L-E-R, not Mullers Lane", ["Muller"], "[withheld], [withheld], not Mullers Lane"),
        ("S W one A, one A A it is", ["SW1A 1AA"], "[withheld] it is"),
        ("3/4/85 4417", ["1985-03-04", "4417"], "[withheld] [withheld]"),
        ("March 5th costs $40 (a.*b)", ["1985-03-04", "4417", "", ".*"], "March 5th costs $40 (a.*b)"),
        ("母の名前は田中です", ["田中"], "母の名前は[withheld]です"),
    ],
)
def test_secrets_are_withheld_and_the_rest_is_kept(text, secrets, expected):
    assert redact(text, secrets) == expected


@pytest.mark.parametrize(
    "text", ["9" * 6000, "9" * 6000 + " thousand", "² ½ ٤٤ ⑦", "1." * 300, "point oh double a half"]
)
def test_odd_text_matches_nothing_and_breaks_nothing(text):
    assert not same_digits(text, "4417")
    assert not same_date(text, BORN)
    assert redact(text, ["4417", "1985-03-04"]) == text
    assert missing_values(["36"], f"It is the {text}") == ["36"]
