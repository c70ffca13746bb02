import pytest

from onevoice.tools.spoken import (
    redact,
    same_code,
    same_date,
    same_digits,
    same_email,
    same_name,
    written_code,
    written_email,
)


def cases(table):
    return [(value, said) for value, sayings in table.items() for said in sayings.split("|")]


BIRTHDAYS = [
    *(
        "4 de marzo de 1985",
        "el cuatro de marzo de mil novecientos ochenta y cinco",
        "cuatro del tres del 85",
    ),
    *("le 4 mars 1985", "quatre mars mille neuf cent quatre-vingt-cinq", "je suis née le 04/03/1985"),
    *("am 4. März 1985", "vierter März neunzehnhundertfünfundachtzig", "am vierten dritten fünfundachtzig"),
    *("quatro de março de mil novecentos e oitenta e cinco", "quatro do três de oitenta e cinco"),
    *("the fourth of the third, eighty five", "born in March, on the 4th, in '85", "nací el 4/3/1985"),
]


@pytest.mark.parametrize("said", BIRTHDAYS)
def test_a_date_is_read_in_five_languages_and_in_one_order(said):
    assert same_date(said, "1985-03-04")
    assert not same_date(said, "1985-04-03")
    assert not same_date(said, "1986-03-04")


def test_a_given_language_sets_the_order_and_adds_its_months():
    assert same_date("4/3/1985", "1985-03-04", language="en-GB")
    assert not same_date("3/4/1985", "1985-03-04", language="es")
    assert same_date("1985年3月4日", "1985-03-04", language="ja")
    assert not same_date("el tres o el cuatro de marzo de 1985", "1985-03-04")


@pytest.mark.parametrize(
    "said",
    [
        *("cuatro seis uno siete", "un momento, los últimos cuatro son cuarenta y seis diecisiete"),
        *("quarante-six dix-sept", "quatre, six, un, sept", "vier sechs eins sieben", "quatro meia um sete"),
    ],
)
def test_digits_are_read_in_five_languages(said):
    assert same_digits(said, "4617")
    assert not same_digits(said, "4618")


@pytest.mark.parametrize(
    ("code", "said"),
    cases(
        {
            "W23": "double-u two three|W23|it's w 23|whiskey two three|W as in water, twenty-three"
            "|W-2-3, yes W23"
            "|uve doble dos tres|double vé vingt-trois|W wie Wilhelm zwo drei|dáblio dois três"
            "|my order is #W23",
            "BD77": "B as in boy, D as in dog, double seven|bee dee seven seven|D as in boy, D for David, 77"
            "|B de Barcelona, D de Dinamarca, siete siete|Berta Dora sieben sieben|BD 77|bravo delta dash 77",
            "A1LL": "A one double L|alpha one lima lima|it is A1LL",
            "SW1A1AA": "S W one A, one A A|SW1A 1AA",
            "I810KI": "I eight one zero K I",
        }
    ),
)
def test_a_code_is_matched_and_written_as_it_was_spelled(code, said):
    assert same_code(said, code)
    assert written_code(said) == code


@pytest.mark.parametrize(
    ("code", "said"),
    cases(
        {
            "W23": "|W2|W234|W two three four|V23|two three|W23 or W24|W24, W23|AW23|A W23|W23 B|XW W23"
            "|W 2.3",
            "23": "W23|bee two three|B as in boy 23|Lima 23|A 23",
            "B7": "B as in dog, seven|B double seven",
            "": "|hello",
        }
    ),
)
def test_another_code_or_a_second_guess_does_not_match(code, said):
    assert not same_code(said, code)


def test_nothing_is_written_for_two_codes_or_none():
    assert written_code("W23 or W24") == written_code("I don't have it") == written_email("no idea") == ""
    assert written_email("ann at gmail dot com or bob at gmail dot com") == ""


@pytest.mark.parametrize(
    ("email", "said"),
    cases(
        {
            "ann.lee85@gmail.com": "ann dot lee eighty-five at gmail dot com"
            "|It's Ann.Lee85@gmail.com, thanks."
            "|my email is A-N-N dot L-E-E 8 5 at gmail.com"
            "|A as in apple, double N, dot lee 85 at gmail dot com"
            "|es ann punto lee ochenta y cinco arroba gmail punto com"
            "|ann point lee 85 arobase gmail point com"
            "|ann Punkt lee 85 at gmail Punkt com|ann ponto lee oito cinco arroba gmail ponto com",
            "mike_o-b@a.co.uk": "mike underscore o dash b at a dot co dot uk|mike_o-b@a.co.uk",
            "one@example.com": "one@example.com",
        }
    ),
)
def test_an_email_address_is_matched_and_written_as_it_was_spelled(email, said):
    assert same_email(said, email)
    assert written_email(said) == email


@pytest.mark.parametrize(
    "said",
    [
        *(
            "",
            "ann at gmail dot com",
            "ann lee at gmail dot com",
            "ann_lee@gmail.com",
            "jo.ann.lee@gmail.com",
        ),
        *("ann dot lee at gmail dot com dot au", "jo ann dot lee at gmail dot com", "ann.lee@gmail.co"),
        *("ann.lee@gmail.com or ann@gmail.com", "ann dot lee two at gmail dot com", "ann-lee@gmail.com"),
    ],
)
def test_another_email_address_does_not_match(said):
    assert not same_email(said, "ann.lee@gmail.com")


@pytest.mark.parametrize(
    ("name", "said"),
    cases(
        {
            "Liu": "Liu|L-I-U|Lima India Uniform|it's Lu, L as in Lima, I, U|me llamo Liu, ele i u"
            "|Ludwig Ida Ulrich",
            "Kowalczyk": "Kowalchyk, that's K-O-W-A-L-C-Z-Y-K|my last name is Kowalczyk",
            "María López": "Maria Lopez|soy María López|Maria, M A R I A, Lopez, L O P E Z"
            "|Maria Lopes, L-O-P-E-Z|Maria Lopez, M-A-R-I-A",
            "Anna O'Brien": "Anna OBrien|A, double N, A, O apostrophe B R I E N|it's Anna O'Brien",
            "Mike": "Mike|Mike India Kilo Echo|this is Mike",
            "Juan de la Cruz": "mi nombre es Juan de la Cruz",
        }
    ),
)
def test_a_name_is_matched_as_it_was_said_or_spelled(name, said):
    assert same_name(said, name)


@pytest.mark.parametrize(
    ("name", "said"),
    cases(
        {
            "Smith": "|Smyth|Smith, S-M-Y-T-H|Smith or Jones|Jones, S-M-I-T-H|not Smith|Smithson|Jones Smith",
            "Ann Lopez": "Anna Lopez|Ann|Lopez Ann|Ann Lopez Garcia",
            "": "|hello",
        }
    ),
)
def test_another_name_does_not_match(name, said):
    assert not same_name(said, name)


@pytest.mark.parametrize("said", [*BIRTHDAYS, "March, I said, and the day is the 4th, back in 85"])
def test_a_date_is_withheld_in_any_language_and_in_pieces(said):
    kept = redact(f"{said}. Call me on 555 0199.", ["1985-03-04"])
    assert kept.endswith("[withheld]. Call me on 555 0199.")
    assert not any(part in kept.lower() for part in ("mar", "mär", "4", "85", "atr", "vier", "four"))


@pytest.mark.parametrize(
    ("text", "secret", "kept"),
    [
        ("Lima India Uniform, yes", "Liu", "[withheld], yes"),
        ("Mrs Kowalchyk is here", "Kowalczyk", "Mrs [withheld] is here"),
        ("es ele, i, u", "Liu", "es [withheld]"),
        ("es cuarenta y cuatro diecisiete", "4417", "es [withheld]"),
        ("It's 4417", "vier vier eins sieben", "It's [withheld]"),
        ("double-u two three nine", "W239", "[withheld]"),
        ("Book March 12th for 4 people", "1985-03-04", "Book March 12th for 4 people"),
    ],
)
def test_an_answer_is_withheld_however_it_is_said_again(text, secret, kept):
    assert redact(text, [secret]) == kept
