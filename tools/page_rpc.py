"""`rpc:` tools, with which the model asks the call's web page."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from onevoice.tools.parameters import ToolSchema, parse_answer

if TYPE_CHECKING:
    from livekit.agents import llm


@dataclass(frozen=True)
class RpcTool:
    schema: ToolSchema
    method: str

    def build(self) -> "llm.Tool":
        from livekit.agents import RunContext, ToolError, function_tool

        from onevoice.tools.frontend import FrontendError, Outcome

        async def ask(raw_arguments: dict[str, object], context: RunContext[Any]) -> Any:
            try:
                payload = self.schema.arguments(raw_arguments)
            except ValueError as error:
                raise ToolError(str(error)) from None
            session: Any = context.session  # Onevoice's, which this package cannot import
            try:
                return parse_answer(await session.ask_frontend(self.method, payload))
            except FrontendError as error:
                if error.outcome is Outcome.TOO_LARGE:
                    raise ToolError("the request is too large for the web page.") from None
                if error.outcome in (Outcome.UNDELIVERED, Outcome.NO_FRONTEND):
                    raise ToolError("the web page could not be reached.") from None
                raise  # the page's handler may have run

        return function_tool(ask, raw_schema=self.schema.for_model())
