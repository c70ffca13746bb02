"""MCP servers, through LiveKit's own toolset."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from onevoice.tools.json_text import parse_answer
from onevoice.tools.templates import Template

if TYPE_CHECKING:
    from livekit.agents import llm
    from livekit.agents.llm.mcp import MCPToolResultContext

MAX_ANSWER_CHARACTERS = 256_000
# Beyond a tool's own timeout, so that the router still gets a late result.
GRACE_SECONDS = 60.0


@dataclass(frozen=True)
class McpServer:
    name: str
    tools: frozenset[str]
    command: tuple[Template, ...] = ()
    folder: Path = Path()
    env: Mapping[str, Template] = field(default_factory=dict)
    url: Template | None = None
    headers: Mapping[str, Template] = field(default_factory=dict)

    def toolset(self, env: Mapping[str, str], timeout: float = 0) -> "llm.Toolset":
        """A new one, not yet connected. It belongs to the event loop that sets it up."""
        import structlog
        from livekit.agents.llm import mcp

        def filled(templates: Mapping[str, Template]) -> dict[str, str]:
            return {key: template.render({"env": env}) for key, template in templates.items()}

        shared: dict[str, Any] = {
            "client_session_timeout_seconds": timeout + GRACE_SECONDS,
            "tool_result_resolver": _answer,
        }
        server: mcp.MCPServer
        if self.url:
            url = self.url.render({"env": env})
            legacy = url.partition("?")[0].rstrip("/").endswith("/sse")
            transport: Any = "sse" if legacy else "streamable_http"
            server = mcp.MCPServerHTTP(url, transport, headers=filled(self.headers), **shared)
        else:
            program, *arguments = (word.render({"env": env}) for word in self.command)
            server = mcp.MCPServerStdio(program, arguments, filled(self.env), self.folder, **shared)
        allowed = self.tools

        class Listed(mcp.MCPToolset):
            async def setup(self, *, reload: bool = False) -> Self:
                await super().setup(reload=reload)
                self.filter_tools(lambda tool: tool.id in allowed)
                if missing := allowed - {tool.id for tool in self.tools}:
                    structlog.get_logger(__name__).error(
                        "MCP server lacks tools that the agent lists", server=self.id, tools=sorted(missing)
                    )
                return self

        return Listed(id=self.name, mcp_server=server)


def _answer(context: "MCPToolResultContext") -> Any:
    """The tool's own value, where LiveKit would give its envelope: facts and `save` read fields of it."""
    result = context.result
    text = "\n".join(part.text for part in result.content if part.type == "text")
    value = result.structured_content
    if max(len(text), len(str(value))) > MAX_ANSWER_CHARACTERS:
        raise ValueError(f"the answer of {context.tool_name} is over {MAX_ANSWER_CHARACTERS:,} characters")
    if value is None:
        return parse_answer(text)
    # Servers put a value that is no object under "result". The text shows whether this one did.
    wrapped = isinstance(value, dict) and list(value) == ["result"] and parse_answer(text) != value
    return value["result"] if wrapped else value
