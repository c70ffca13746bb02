import asyncio

import pytest

from onevoice.tools.phone import keypad
from onevoice.tools.phone.numbers import international, transfer_target, unless_withheld
from onevoice.tools.phone.voicemail import is_machine


@pytest.mark.parametrize(
    ("written", "number", "target"),
    [
        (" +1 (202) 555-0142 ", "+12025550142", "tel:+12025550142"),
        ("tel:+44 (0)20 7946.0958", "+442079460958", "tel:+442079460958"),
        ("202 555 0142", None, "tel:2025550142"),
        ("sip:desk@pbx.example.com:5060;transport=tcp", None, "sip:desk@pbx.example.com:5060;transport=tcp"),
        ("sip:desk@pbx.example.com>\r\nRoute: <sip:x>", None, None),
        ("+1202555014212345678", None, None),
        ("+١٢٠٢٥٥٥٠١٤٢", None, None),
        ("None", None, None),
        ("", None, None),
    ],
)
def test_a_number_is_read_as_people_write_it_or_refused(written, number, target):
    assert (international(written), transfer_target(written)) == (number, target)


def test_a_withheld_number_is_none():
    withheld = ("anonymous", "Anonymous", "Restricted", "+266696687", "0000000000", "", None)
    assert [unless_withheld(each) for each in withheld] == [None] * len(withheld)
    assert [unless_withheld(each) for each in ("+12025550142", "204")] == ["+12025550142", "204"]


async def test_b40_keys_are_grouped_by_hash_or_pause_and_bounded():
    began, turns = [], []
    pad = keypad.Keypad(lambda: began.append(len(turns)), turns.append, pause=0.05)
    for key in "4821##*x" + "7" * 33:
        pad.press(key)
    assert turns == ["4821", "#", "*" + "7" * 31]
    await asyncio.sleep(0.2)
    assert (turns[3:], began) == (["77"], [0, 1, 2, 3])
    for key in "1#" * 1000:
        pad.press(key)
    assert len(turns) == len(began) == keypad.MOST_TURNS


@pytest.mark.parametrize(
    ("greeting", "machine"),
    [
        ("Hello?", False),
        ("Good morning, Riverside Dental, this is Maria speaking, how can I help you?", False),
        ("Sorry, I can't hear you.", False),
        ("Hi, you’ve reached Sam.", True),
        ("Hello, you've reached Dr Patel's office, this is Ann", False),
        ("Please leave a short message.", True),
        ("The number you have dialed is busy.", True),
        ("For sales, press 1.", True),
        ("Bitte sprechen Sie nach dem Signalton.", True),
        (
            "Hej, du har kommit till Anna, jag kan inte svara just nu men säg något så ringer jag upp dig.",
            True,
        ),
    ],
)
def test_a_machine_is_known_by_its_phrases_or_its_length(greeting, machine):
    assert is_machine(greeting) == machine
