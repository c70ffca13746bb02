"""The embedded mind, on the tools of businesses that it has never seen."""

import json
from datetime import date

import pytest

from onevoice.local.minds.embedded import EmbeddedMind
from onevoice.local.realtime import Call, Reply, Request, Say
from onevoice.tools import builtin


def tool(name, description, /, optional=(), **properties):
    schemas = {
        k: {"type": "string", "description": v} if isinstance(v, str) else v for k, v in properties.items()
    }
    required = [key for key in properties if key not in optional]
    parameters = {"type": "object", "properties": schemas, "required": required}
    return {"type": "function", "name": name, "description": description, "parameters": parameters}


BISTRO = [
    tool(
        "reserve_table",
        "Reserve a table at the restaurant.",
        guests={"type": "integer", "description": "How many people"},
        day="The date, as YYYY-MM-DD",
        time="HH:MM",
        name="Who the table is for",
        seating={"anyOf": [{"enum": ["indoors", "terrace"], "type": "string"}, {"type": "null"}]},
        optional=["seating"],
    ),
    tool("todays_specials", "The dishes that the kitchen recommends today."),
    tool("end_call", "Hang up, when the caller says goodbye or has nothing more to ask."),
]
GARAGE = [
    tool("find_openings", "List free openings for a car service.", day="A weekday", optional=["day"]),
    tool(
        "book_service", "Book a car in for a service.", opening_id="From find_openings", customer="Full name"
    ),
    tool("repair_status", "Say how a repair is going and whether the car is ready.", job_number="Its digits"),
]
INSURER = [
    tool("identify", "Check who the caller is.", date_of_birth="ISO date", pin="The four-digit PIN"),
    tool("set_excess", "Change the policy's excess.", amount={"type": "number", "description": "In dollars"}),
    tool("search_policy", "Search the policy documents.", query="What to look for"),
]
READ_BACK = tool(
    "settle", "Record the answer.", verdict={"enum": ["yes", "no", "unclear"]}, also="Anything else"
)
QUIZ = tool(
    "mark", "Mark it.", answer="As said", verdict={"enum": ["correct", "wrong", "unanswered"]}, also="More"
)
OPENINGS = [
    {"id": "o1", "time": "2031-03-04T09:00"},
    {"id": "o2", "time": "2031-03-04T14:00"},
    {"id": "o3", "time": "2031-03-05T14:00"},
]
COVER = """Reference (cover.md):
# Windscreen
Chips and cracks in glass are repaired free of charge.

# Your policy
- Monthly premium: $42.10
- Renewal: 1 June
"""


class Talk:
    """Plays the client: runs the mind's calls and keeps the conversation."""

    def __init__(self, tools, **outputs):
        self.tools, self.outputs, self.items, self.calls = tools, outputs, [], []

    def add(self, role, text):
        self.items.append({"type": "message", "role": role, "content": [{"text": text}]})
        return self

    async def say(self, words, force=None):
        self.calls = []
        if words is not None:
            self.add("user", words)
        for step in range(5):
            choice = {"type": "function", "name": force} if force and not step else "auto"
            reply = await EmbeddedMind().respond(
                Request(items=self.items, tools=self.tools, tool_choice=choice)
            )
            for part in reply.parts:
                if isinstance(part, Say):
                    self.add("assistant", part.text)
                    return part.text
                self.calls.append((part.name, part.arguments))
                call = {"call_id": str(len(self.items))}
                arguments, output = json.dumps(part.arguments), self.outputs.get(part.name, "")
                self.items.append(call | {"type": "function_call", "name": part.name, "arguments": arguments})
                self.items.append(call | {"type": "function_call_output", "output": output})
        raise AssertionError(f"never spoke: {self.calls}")


TOMORROW = "2031-01-01"


@pytest.fixture(autouse=True)
def new_years_eve(monkeypatch):
    """The real date may change between collecting a test and running it."""

    class Fixed(date):
        @classmethod
        def today(cls):
            return date(2030, 12, 31)

    monkeypatch.setattr("onevoice.local.minds.embedded.dialogue.date", Fixed)


@pytest.mark.parametrize(
    ("tools", "said", "name", "arguments"),
    [
        (
            BISTRO,
            "A table for four on the terrace tomorrow at seven thirty, my name is Ana Silva.",
            "reserve_table",
            {"guests": 4, "day": TOMORROW, "time": "19:30", "name": "Ana Silva", "seating": "terrace"},
        ),
        (BISTRO, "What does the chef recommend?", "todays_specials", {}),
        (BISTRO, "That's all, goodbye.", "end_call", {}),
        (GARAGE, "Is my car ready? The job is seven three oh nine.", "repair_status", {"job_number": "7309"}),
        (GARAGE, "Do you have anything free on Tuesday?", "find_openings", {"day": "Tuesday"}),
        (
            INSURER,
            "I was born on the second of April nineteen ninety and my PIN is 0 4 8 2.",
            "identify",
            {"date_of_birth": "1990-04-02", "pin": "0482"},
        ),
        (INSURER, "Raise my excess to two hundred and fifty dollars.", "set_excess", {"amount": 250}),
        (INSURER, "Raise my excess to 500.", "set_excess", {"amount": 500}),
        (INSURER, "Am I covered in Mexico?", "search_policy", {"query": "Am I covered in Mexico?"}),
    ],
)
async def test_a_request_becomes_one_call_with_its_arguments(tools, said, name, arguments):
    talk = Talk(tools)
    await talk.say(said)
    assert talk.calls == [(name, arguments)]


@pytest.mark.parametrize("said", ["Who won the World Cup?", "Write me a poem about the sea."])
async def test_it_declines_what_no_tool_fits_and_says_what_it_is(said):
    talk = Talk(BISTRO + GARAGE)
    assert "not a language model" in await talk.say(said)
    assert talk.calls == []


async def test_it_asks_for_each_missing_argument_and_remembers_the_rest():
    talk = Talk(BISTRO, reserve_table='{"booking_id": "x9", "table": 12, "deposit_due": false}')
    assert await talk.say("I'd like to reserve a table for two.") == "What is the day?"
    assert await talk.say("Tomorrow.") == "What is the time?"
    assert await talk.say("Eight.") == "What is the name?"
    assert await talk.say("It's ana silva.") == "The table is 12. Deposit due: no."
    assert talk.calls == [
        ("reserve_table", {"guests": 2, "day": TOMORROW, "time": "20:00", "name": "ana silva"})
    ]


async def test_a_new_question_is_not_taken_for_the_missing_name():
    talk = Talk(BISTRO, todays_specials="['soup', 'trout']")
    await talk.say("Reserve a table for two tomorrow at 8 pm.")
    assert await talk.say("What are today's specials?") == "I found soup and trout."


async def test_bare_values_go_to_the_tool_that_the_agent_asked_about():
    talk = Talk(INSURER).add("assistant", "Hello. Please give your date of birth and PIN.")
    await talk.say("July third, 1972. 4821.")
    assert talk.calls == [("identify", {"date_of_birth": "1972-07-03", "pin": "4821"})]


@pytest.mark.parametrize(
    "listing",
    [
        json.dumps(OPENINGS),
        str({entry["id"]: {"time": entry["time"]} for entry in OPENINGS}),
        "o1: Tuesday 9:00 AM\no2: Tuesday 2:00 PM\no3: Wednesday 2:00 PM",
    ],
)
async def test_an_id_comes_from_the_listing_which_is_fetched_first(listing):
    talk = Talk(GARAGE, find_openings=listing)
    await talk.say("Book a service on Tuesday at two pm for Sam Reed.")
    assert talk.calls == [
        ("find_openings", {"day": "Tuesday"}),
        ("book_service", {"opening_id": "o2", "customer": "Sam Reed"}),
    ]


async def test_it_reads_out_a_listing_and_asks_rather_than_guess_between_two():
    talk = Talk(GARAGE, find_openings=json.dumps(OPENINGS))
    reply = await talk.say("Book a service at 2 pm for Sam Reed.")
    assert "Wednesday, March 5 at 2:00 PM" in reply
    assert reply.endswith("Which opening do you mean?")
    await talk.say("Wednesday.")
    assert talk.calls == [("book_service", {"opening_id": "o3", "customer": "Sam Reed"})]


async def test_a_correction_to_a_read_back_repeats_the_call_with_one_value_changed():
    talk = Talk(
        [*GARAGE, READ_BACK], find_openings=json.dumps(OPENINGS), book_service='Say: "Is that right?"'
    )
    await talk.say("What openings do you have for a service?")
    assert await talk.say("The first one, for Sam Reed.") == "Is that right?"
    await talk.say("No, make it two pm instead.", force="settle")
    assert talk.calls == [
        ("settle", {"verdict": "no", "also": "make it two pm instead."}),
        ("book_service", {"opening_id": "o2", "customer": "Sam Reed"}),
    ]


async def test_a_yes_with_a_question_gets_the_verdict_and_then_one_reply_with_both():
    talk = Talk([*INSURER, READ_BACK], settle='Say: "That is confirmed."').add("system", COVER)
    reply = await talk.say("Yes, that's correct. What's my monthly premium?", force="settle")
    assert talk.calls == [("settle", {"verdict": "yes", "also": "What's my monthly premium?"})]
    assert reply == "That is confirmed. Monthly premium: $42.10."


async def test_a_later_reference_replaces_the_one_of_the_same_name():
    talk = Talk([]).add("system", COVER).add("system", COVER.replace("42.10", "39.00"))
    assert await talk.say("How much is the monthly premium?") == "Monthly premium: $39.00."


async def test_only_the_best_passage_of_a_search_is_spoken():
    talk = Talk(INSURER, search_policy=COVER.partition("\n")[2])
    assert (
        await talk.say("What if my windscreen cracks?")
        == "Chips and cracks in glass are repaired free of charge."
    )


async def test_lines_are_said_once_in_order_and_instructions_are_not():
    talk = Talk(BISTRO).add("system", 'Be warm.\nSay: "Good evening."\nSay: "This is "Luigi\'s"."')
    assert await talk.say(None) == 'Good evening. This is "Luigi\'s".'
    assert "evening" not in await talk.say("Okay.")


@pytest.mark.parametrize(
    ("said", "verdict", "also"),
    [
        ("Because the moon's gravity pulls on the sea.", "correct", ""),
        ("Tides come from the wind.", "wrong", ""),
        ("Can you repeat the question?", "unanswered", "Can you repeat the question?"),
    ],
)
async def test_a_quiz_answer_is_marked_against_the_guide_that_came_with_the_question(said, verdict, also):
    talk = Talk([QUIZ]).add(
        "system", 'Right if it mentions the gravity of the Moon.\nSay: "Why are there tides?"'
    )
    await talk.say(None)
    await talk.say(said, force="mark")
    assert talk.calls == [("mark", {"answer": "" if also else said, "verdict": verdict, "also": also})]


@pytest.mark.parametrize(
    ("said", "code"),
    [("K B 7 4 2 W", "KB742W"), ("It is 742 W X.", "742WX"), ("It is 742 I think.", "742")],
)
async def test_a_code_keeps_the_letters_after_its_digits(said, code):
    talk = Talk([tool("verify", "Verify the caller.", code="The account code")])
    await talk.add("assistant", "What is the code?").say(said)
    assert talk.calls == [("verify", {"code": code})]


async def test_an_early_reply_is_answered_as_the_turn_itself():
    grading = {"type": "function", **builtin.schema(builtin.GRADE_ANSWER)}
    talk = Talk([*INSURER, grading]).add("user", "Raise my excess to 500.")
    reply = await EmbeddedMind().respond(Request(items=talk.items, tools=talk.tools, out_of_band=True))
    assert reply == Reply(Call("set_excess", {"amount": 500}))
