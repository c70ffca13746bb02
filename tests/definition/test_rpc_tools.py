import pytest
from livekit.agents import ToolError

from onevoice.definition import load
from onevoice.tools.frontend import FrontendError, Outcome
from tests.definition.folders import problems, run, write

pytestmark = pytest.mark.virtual_time

AGENT = """\
tools:
  pick:
    rpc:
      description: Show the seats
      method: pickSeat
      parameters:
        row: {description: The row, type: integer}
        side: {enum: [left, right], default: left}
"""


class Page:
    def __init__(self, answer):
        self.answer, self.asked = answer, []

    async def ask_frontend(self, method, payload):
        self.asked.append((method, payload))
        return self.answer


@pytest.fixture
def tool(tmp_path):
    return load(write(tmp_path, AGENT, head="prompt: prompt.md\n")).tools[0]


@pytest.mark.parametrize(("answer", "result"), [('{"seat": "4A"}', {"seat": "4A"}), ("Seat 4A", "Seat 4A")])
async def test_the_page_gets_the_arguments_with_their_defaults_and_its_answer_is_parsed(tool, answer, result):
    page = Page(answer)
    assert await run(tool, {"row": 4.0, "side": None}, session=page) == result
    assert page.asked == [("pickSeat", {"row": 4, "side": "left"})]
    assert type(page.asked[0][1]["row"]) is int
    assert tool.info.raw_schema["parameters"]["required"] == ["row"]


@pytest.mark.parametrize(
    "arguments", [{}, {"row": "four"}, {"row": 4, "side": "roof"}, {"row": 4, "admin": True}]
)
async def test_bad_arguments_never_reach_the_page(tool, arguments):
    page = Page("")
    with pytest.raises(ToolError):
        await run(tool, arguments, session=page)
    assert page.asked == []


class Unreachable:
    def __init__(self, outcome):
        self.outcome = outcome

    async def ask_frontend(self, method, payload):
        raise FrontendError(method, self.outcome)


@pytest.mark.parametrize(
    ("outcome", "raised"),
    [
        (Outcome.UNDELIVERED, ToolError),
        (Outcome.NO_FRONTEND, ToolError),
        (Outcome.TOO_LARGE, ToolError),
        (Outcome.NOT_CONFIRMED, FrontendError),
        (Outcome.REJECTED, FrontendError),
    ],
)
async def test_only_a_request_that_surely_did_not_run_is_a_plain_failure(tool, outcome, raised):
    with pytest.raises(raised):
        await run(tool, {"row": 4}, session=Unreachable(outcome))


LISTS = """\
tools:
  pick:
    rpc:
      description: Show the seats
      parameters:
        rows: {type: array, items: integer}
        sides: {type: List, enum: [left, right], default: [left]}
        notes: {type: array, default: []}
"""


async def test_a_list_reaches_the_page_as_a_list(tmp_path):
    (tool,) = load(write(tmp_path, LISTS, head="prompt: prompt.md\n")).tools
    await run(tool, {"rows": [4, 5]}, session=(page := Page("")))
    for bad in ({"rows": 4}, {"rows": ["a"]}, {"rows": [1] * 101}, {"rows": [], "sides": ["roof"]}):
        with pytest.raises(ToolError, match=f"^{list(bad)[-1]}"):
            await run(tool, bad, session=page)
    assert page.asked == [("pick", {"rows": [4, 5], "sides": ["left"], "notes": []})]


@pytest.mark.parametrize(
    "settings",
    [
        "type: string, items: integer",
        "default: [a]",
        "type: array, items: integer, default: [a]",
        "type: array, enum: [a], default: [b]",
        "type: array, items: array",
    ],
)
def test_a_list_that_is_declared_wrongly_is_refused_at_load(tmp_path, settings):
    text = f"tools: {{t: {{rpc: {{description: x, parameters: {{a: {{{settings}}}}}}}}}}}"
    (problem,) = problems(write(tmp_path, text, head="prompt: prompt.md\n"))
    assert "'items'" in problem or "'default'" in problem


@pytest.mark.parametrize(
    "tool", ["shown: {rpc: {description: x}}", "t: {rpc: {description: x, method: shown}}"]
)
def test_a_method_cannot_have_the_name_of_a_signal(tmp_path, tool):
    text = f"tools:\n  {tool}\n  u: {{rpc: {{description: x}}}}\nsignals:\n  shown: {{after: u}}\n"
    (problem,) = problems(write(tmp_path, text, head="prompt: prompt.md\n"))
    assert problem.startswith("agent.yaml:3: the RPC method 'shown' is also a signal's name")
