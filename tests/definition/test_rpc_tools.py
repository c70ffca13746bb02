import pytest
from livekit.agents import ToolError

from onevoice.definition import load
from onevoice.tools.frontend import FrontendError, Outcome
from tests.definition.folders import run, write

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
async def test_the_page_gets_only_the_declared_arguments_and_its_answer_is_parsed(tool, answer, result):
    page = Page(answer)
    assert await run(tool, {"row": "4", "admin": True}, session=page) == result
    assert page.asked == [("pickSeat", {"row": 4, "side": "left"})]
    assert tool.info.raw_schema["parameters"]["required"] == ["row"]


@pytest.mark.parametrize("arguments", [{}, {"row": "four"}, {"row": 4, "side": "roof"}])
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
