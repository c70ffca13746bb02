"""The tools that the model is offered, its instructions, and the checking of arguments."""

import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_type_hints

import pydantic
from livekit.agents import function_tool, llm
from pydantic_core import to_jsonable_python

from onevoice.definition.model import Definition
from onevoice.prompts import phrase
from onevoice.router.events import AgentChanged
from onevoice.router.rules import QuizFact, ReadBackFact
from onevoice.tools import builtin
from onevoice.tools.parameters import valid_arguments

Function = llm.FunctionTool[..., Any] | llm.RawFunctionTool[..., Any]
BuiltIn = Callable[[dict[str, Any]], Awaitable[str]]  # given its arguments

LONGEST_ARGUMENTS = 32_000  # characters


@dataclass(frozen=True)
class Offer:
    instructions: str
    tools: tuple[llm.Tool, ...]
    agent: AgentChanged


class Toolbox:
    def __init__(
        self, definition: Definition, built_in: Mapping[str, BuiltIn], gated: Callable[[str], str] = str
    ) -> None:
        """`built_in`: those of our own tools that run like any other. The router answers the rest itself.

        `gated` takes protected values out of instructions that no template of the agent file has made.
        """
        self._gated = gated
        self._definition, self._rules, self._built_in = definition, definition.rules, built_in
        self._prompt = ""
        self._given: list[llm.Tool] = []  # by the active agent
        self._may_hang_up = False
        self.offer: Offer | None = None
        self.functions: dict[str, Function] = {}
        self._built: dict[str, Function] = {}

    def allow_hanging_up(self) -> None:
        """Only an agent of the agent file gets a tool for that. An adopter's has its own ways."""
        self._may_hang_up = True

    def update(self, *, prompt: str | None, tools: list[llm.Tool] | None) -> None:
        self._prompt = self._prompt if prompt is None else prompt
        self._given = self._given if tools is None else tools

    def compose(self, agent: str) -> Offer:
        """Gated tools are offered too: a list that never changes keeps the provider's cache."""
        rules, persona = self._rules, self._definition.personas.get(agent)
        own = {t.info.name: t for t in self._given if isinstance(t, llm.FunctionTool | llm.RawFunctionTool)}
        narrowed = persona.tools if persona and persona.tools is not None else own.keys()
        offered = {
            name: tool for name, tool in own.items() if name in narrowed and name not in rules.router_only
        }
        writes = any(not rules.tool(name).reads_only for name in offered)
        built_in = {schema["name"]: self._build(schema) for schema in self._schemas(agent, writes=writes)}
        built_in = {name: tool for name, tool in built_in.items() if name not in own}
        self.functions = own | built_in
        offered |= built_in
        # A small model that sees all its tools listed in prose speaks their names in place of calling them.
        gated = [
            (name, " ".join(_description(tool).split()), sorted(rules.tool(name).needs))
            for name, tool in offered.items()
            if rules.tool(name).needs
        ]
        prompt = self._prompt if persona else self._gated(self._prompt)
        instructions = phrase(
            "instructions",
            prompt=prompt,
            tools=gated,
            grounded=rules.grounded,
            languages=rules.language_tags,
        )
        silent = frozenset(name for name, tool in own.items() if _returns_nothing(tool))
        others = [tool for tool in self._given if isinstance(tool, llm.ProviderTool)]
        descriptions = {name: _description(tool) for name, tool in own.items()}
        changed = AgentChanged(
            agent,
            frozenset(offered),
            frozenset(built_in),
            silent,
            prompt=prompt,
            descriptions=descriptions,
        )
        self.offer = Offer(instructions, (*offered.values(), *others), changed)
        return self.offer

    def preparer(self, name: str) -> Callable[..., Any]:
        prepare = self._rules.tool(name).prepare
        assert prepare
        return prepare

    def arguments(self, name: str, raw: str) -> tuple[dict[str, Any], str | None]:
        """The arguments with their defaults, or what is wrong with them. Broken JSON is never mended."""
        if len(raw) > LONGEST_ARGUMENTS:
            return {}, f"the arguments are longer than {LONGEST_ARGUMENTS} characters"
        try:
            given = json.loads(raw.strip() or "{}")
        except (ValueError, RecursionError):
            return {}, "the arguments are not valid JSON"
        tool = self.functions.get(name)
        if not isinstance(given, dict):
            return {}, "the arguments are not a JSON object"
        try:
            if isinstance(tool, llm.FunctionTool):
                valid = llm.utils.validated_arguments(tool, given)
                return to_jsonable_python(valid, by_alias=True, fallback=str), None
            if tool:
                return valid_arguments(tool.info.raw_schema.get("parameters", {}), given), None
        except pydantic.ValidationError as error:
            return given, "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        except (llm.ToolError, ValueError, TypeError, RecursionError) as error:
            return given, str(error)
        return given, None

    def _schemas(self, agent: str, *, writes: bool) -> list[dict[str, Any]]:
        rules = self._rules
        kinds = {type(fact) for fact in rules.facts.values()}
        wanted = {
            builtin.SEARCH_KNOWLEDGE: bool(self._definition.knowledge),
            builtin.END_CALL: self._may_hang_up,
            builtin.STOP_RECORDING: rules.record_audio,
            builtin.NO_TOOL_FITS: rules.grounded,
            builtin.DO_AGAIN: writes,
            builtin.RECORD_ANSWER: writes
            or ReadBackFact in kinds
            or any(t.confirm for t in rules.tools.values()),
            builtin.READ_BACK_AGAIN: ReadBackFact in kinds,
            builtin.GRADE_ANSWER: QuizFact in kinds,
        }
        handoffs = (
            builtin.handoff_schema(name, rule.purpose)
            for name, rule in rules.handoffs.items()
            if rule.purpose and name != agent
        )
        return [*handoffs, *(builtin.schema(name) for name, on in wanted.items() if on)]

    def _build(self, schema: dict[str, Any]) -> Function:
        async def run(raw_arguments: dict[str, object]) -> str:
            return await self._built_in[schema["name"]](raw_arguments)

        if schema["name"] not in self._built:
            self._built[schema["name"]] = function_tool(run, raw_schema=schema)
        return self._built[schema["name"]]


def _description(tool: Function) -> str:
    described = (
        tool.info.raw_schema.get("description")
        if isinstance(tool, llm.RawFunctionTool)
        else tool.info.description
    )
    return described or ""


def _returns_nothing(tool: Function) -> bool:
    """Or may: without an annotation, a draft of the reply is still worth its tokens."""
    return isinstance(tool, llm.FunctionTool) and get_type_hints(tool).get("return", bool) in (
        type(None),
        bool,
    )
