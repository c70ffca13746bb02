"""Whole calls on the embedded mind, through the router. The bundled agents' scenarios hold more."""

import re
from textwrap import dedent

import pytest

from onevoice.definition.problems import Problems
from onevoice.definition.yaml_file import parse
from onevoice.scenarios.runner import run_all
from onevoice.scenarios.schema import Scenario
from onevoice.settings import Settings
from tests.harness import written

pytestmark = pytest.mark.virtual_time

HOTEL = """\
prompt: prompt.md
code: desk.py
facts: {identified: {tool: identify_guest}}
tools:
  wake_up_call: {needs: identified, confirm: "A wake-up call at {{ args.time }}"}
  get_bill: {needs: identified, reads_only: true}
"""
DESK = '''\
from livekit.agents import function_tool

@function_tool
async def identify_guest(room_number: str, last_name: str):
    """Identify the guest by room number and last name."""
    return (room_number, last_name) == ("412", "Okafor")

@function_tool
async def wake_up_call(time: str):
    """Set a wake-up call."""

@function_tool
async def get_bill():
    """Get the guest's current bill."""
    return {"bill_id": "x9f", "balance": "$90", "ok": True}

@function_tool
async def send_towels(count: int):
    """Send fresh towels to the room."""
    return "Towels are on their way."
'''


async def held(agent, turns):
    problems = Problems()
    scenario = Scenario.read(parse(f"turns:\n{dedent(turns)}", "scenarios/call.yaml", problems), problems)
    problems.raise_any()
    (outcome,) = [each async for each in run_all(agent, [scenario], Settings())]
    (run,) = outcome.runs
    assert run.failures == [], "\n".join(run.transcript)
    assert not [line for line in run.transcript if re.search(r"^ *agent .*(?:Note:|Say:|[{}_#*])", line)]


@pytest.mark.parametrize(
    ("agent", "turns"),
    [
        (
            "loan",
            """
            - caller: What's my monthly payment?
            - caller: Hello?
            - {caller: 4 March 85, says: [375.48, 36 months]}
            - {caller: No., says: instead, tools: []}
            - {caller: Four years., tools: [change_term: {months: 48}]}
            - {caller: "Yep, and what's the interest rate", says: [confirmed, 7.9]}
            - caller: Thanks.
            - {caller: No., ended: true}
            """,
        ),
        (
            "clinic",
            """
            - {caller: "Hi, can I book an appointment?", says: Which would you like}
            - {caller: Tuesday., says: Which slot}
            - {caller: The 2 p.m. one., says: name}
            - {caller: Maria Lopez., says: Maria Lopez on Tuesday at 2 pm}
            - caller: That's right. And one for my daughter Mia on Wednesday.
              tools: [book: {patient: Maria Lopez}]
              says: Mia on Wednesday
            - {caller: "Yes, book it.", tools: [book: {patient: Mia}], never_says: which | name}
            - {caller: My son can't breathe properly., agent: nurse}
            """,
        ),
        ("loan", """- {caller: "March 4th 1985 and what's my APR?", says: [7.9, 36 months]}"""),
        (
            "clinic",
            """
            - {caller: "Are you open on Wednesday?", tools: [], says: Monday to Friday}
            - {caller: "Do you have anything on Wednesday?", tools: find_slots}
            - {caller: The Wednesday one for Tom Reed., says: Tom Reed on Wednesday}
            """,
        ),
        (
            "quiz",
            """
            - {caller: "Can you repeat the question?", says: closest, never_says: not it}
            - {caller: "Is it Mercury?", says: That's right}
            - {caller: "I have to go, goodbye.", ended: true, never_says: not it}
            """,
        ),
        (
            "weather",
            """
            - {caller: what's the weather like, says: city}
            - {caller: paris, says: sunny}
            - {caller: Tokyo., says: humid}
            - {caller: Tell me a joke., tools: [], says: not a language model}
            """,
        ),
    ],
    ids=["loan", "clinic", "an answer with a question", "a day first", "quiz", "weather"],
)
async def test_a_caller_who_wanders_is_still_served(agent, turns):
    await held(agent, turns)


async def test_another_business_works_with_its_gate_its_read_back_and_a_repeat(tmp_path):
    turns = """
        - {caller: I need a wake up call at 6:30 a.m., tools: [], says: room number}
        - {caller: 412, says: last name}
        - {caller: Okafor, facts: identified, says: "06:30"}
        - {caller: "Yes, and what's my bill?", tools: [wake_up_call, get_bill], says: $90, never_says: x9f}
        - {caller: Send up two towels, tools: [send_towels: {count: 2}]}
        - {caller: Send up two towels, tools: [], says: already}
        - {caller: "Yes, another two.", tools: [send_towels: {count: 2}]}
        """
    await held(written(tmp_path, agent_yaml=HOTEL, desk_py=DESK), turns)


async def test_it_returns_to_the_request_after_the_second_way_of_proving_identity(tmp_path):
    either = "{room: {tool: identify_guest}, born: {tool: verify_birth}, identified: {any: [room, born]}}"
    hotel = HOTEL.replace("{identified: {tool: identify_guest}}", either)
    check = dedent('''
        @function_tool
        async def verify_birth(date_of_birth: str):
            """Verify the guest by their date of birth."""
            return date_of_birth == "1979-06-12"
        ''')
    turns = """
        - {caller: "What's my bill?", tools: [], says: room number}
        - {caller: "I was born on June 12th 1979.", facts: [born, identified], says: $90}
        """
    await held(written(tmp_path, agent_yaml=hotel, desk_py=DESK + check), turns)
