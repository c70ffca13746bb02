"""`rpc:` tools, with which the model asks the call's web page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from onevoice.tools.json_text import parse_answer
from onevoice.tools.parameters import Json, ToolSchema

if TYPE_CHECKING:
    from livekit.agents import RunContext, llm


@dataclass(frozen=True)
class RpcTool:
    schema: ToolSchema
    method: str

    def build(self, env: Mapping[str, str]) -> "llm.Tool":
        return self.schema.tool(self._ask)

    async def _ask(self, arguments: Json, context: "RunContext[Any]") -> Any:
        from livekit.agents import ToolError

        from onevoice.tools.frontend import AsksFrontend, FrontendError, Outcome

        try:
            if not isinstance(session := context.session, AsksFrontend):
                raise FrontendError(self.method, Outcome.NO_FRONTEND)
            return parse_answer(await session.ask_frontend(self.method, arguments))
        except FrontendError as error:
            if error.outcome is Outcome.TOO_LARGE:
                raise ToolError("the request is too large for the web page.") from None
            if error.outcome in (Outcome.UNDELIVERED, Outcome.NO_FRONTEND):
                raise ToolError("the web page could not be reached.") from None
            raise  # the page's handler may have run
