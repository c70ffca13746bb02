"""Finds an agent, and takes its files through every check."""

import os
import re
import wave
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import structlog

from onevoice import prompts
from onevoice.definition import gates
from onevoice.definition.audio import BROWSER, PHONE, LineAudio
from onevoice.definition.code import Code, Signature, read_code, record_fields
from onevoice.definition.declared import Declared, read_declared, signatures
from onevoice.definition.languages import by_language, read_languages, refuse_unjudged
from onevoice.definition.model import Definition
from onevoice.definition.problems import DefinitionError, Place, Problems, advice
from onevoice.definition.rules import build_personas, build_rules, function_named
from onevoice.definition.schema import AgentFile, Line
from onevoice.definition.scope import Scope
from onevoice.definition.yaml_file import Text, parse, read_file
from onevoice.tools import builtin
from onevoice.tools.page_rpc import RpcTool
from onevoice.tools.templates import TemplateError

if TYPE_CHECKING:
    from onevoice.tools.knowledge import Document, Source

BUNDLED = Path(prompts.__file__).parent
log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Checked:
    definition: Definition  # for reading only: it has no tools
    tools: Mapping[str, Signature]
    documents: "Sequence[Document]"
    environment: Sequence[str]  # the variables that `load` will require
    remote: frozenset[str]  # the `http:`, `rpc:` and MCP tools


def load(agent: str | Path, *, needs_prompt: bool = True, idle: Collection[str] = ()) -> Definition:
    """`agent` is a folder, a YAML file or a bundled agent's name. Raises `DefinitionError`.

    Without `needs_prompt`, the agent and its tools come from the caller's own LiveKit code.
    The tools in `idle` will never run, so their variables may be unset.
    """
    scope, definition, code, declared, _ = _read(agent, needs_prompt, idle=idle, serving=True)
    env = {name: os.environ.get(name, "") for name in scope.environment}
    for name, place in scope.environment.items():
        if not env[name]:
            scope.problems.add(place, f"the environment variable {name} is not set")
    scope.problems.raise_any()
    tools = list(code.tools)
    for tool in declared.tools:
        try:
            tools.append(tool.schema.tool(_never_runs) if tool.schema.name in idle else tool.build(env))
        except TemplateError as error:
            scope.problems.extend([str(error)])
    scope.problems.raise_any()
    for warning in gates.secret_payloads(definition.rules):
        log.warning(warning)
    timeouts = [rule.timeout for rule in definition.rules.tools.values()]
    return replace(
        definition,
        tools=tuple(tools),
        module=code.module,
        toolsets=lambda: [server.toolset(env, max(timeouts, default=0)) for server in declared.servers],
    )


async def _never_runs(*_: object) -> None:
    raise NotImplementedError("this tool was loaded only for its schema")


def check(agent: str | Path, *, needs_prompt: bool = True) -> Checked:
    """Every check that `load` makes, but for the environment."""
    scope, definition, _, _, documents = _read(agent, needs_prompt)
    scope.problems.raise_any()
    remote = frozenset(name for name, _ in signatures(scope.file))
    return Checked(definition, scope.tools, documents, sorted(scope.environment), remote)


def bundled_agents() -> list[str]:
    return sorted({file.parent.name for file in BUNDLED.glob("*/agent.yaml")} - {"starter"})


def _find(agent: str | Path) -> Path:
    path = Path(agent).expanduser()
    if path.is_file():
        return path
    if path.is_dir():
        found = sorted(file for file in path.iterdir() if file.name.lower() in ("agent.yaml", "agent.yml"))
        if len(found) > 1:
            raise DefinitionError([f"{agent}: it has both {found[0].name} and {found[1].name}. Keep one."])
        if found:
            return found[0]
    if str(agent) in bundled_agents():
        return BUNDLED / agent / "agent.yaml"
    if path.is_dir():
        raise DefinitionError([f"{agent}: this folder has no agent.yaml. `onevoice init` writes one."])
    hint = advice(str(agent), bundled_agents())
    raise DefinitionError([f"{agent}: there is no such folder, file or bundled agent. {hint}"])


def _source(file: Path) -> str:
    if file.parent.parent == BUNDLED:
        return file.parent.name
    return str(file.parent if file.name == "agent.yaml" else file)


def _read(
    agent: str | Path, needs_prompt: bool, *, idle: Collection[str] = (), serving: bool = False
) -> "tuple[Scope, Definition, Code, Declared, Sequence[Document]]":
    path = _find(agent)
    folder, top, problems = Path(os.path.abspath(path.parent)), Place(path.name), Problems()
    file = AgentFile.read(parse(read_file(path, top), path.name, problems), problems)
    if needs_prompt and not file.given("prompt"):
        problems.add(top, "'prompt' is missing: name the file that holds the agent's instructions")

    code = read_code(folder, file.code, problems) if file.code else Code()
    scope = Scope(
        folder, file, problems, read_languages(file, problems), all_tools_known=needs_prompt and code.complete
    )
    _name_tools(scope, [*code.signatures, *signatures(file)])
    record = None
    if file.record and file.record.lower() in ("true", "false", "yes", "no", "on", "off"):
        problems.add(file.record.place, "'record' names a function. To record calls, use 'record_audio'")
    elif file.record:
        record = function_named(scope, code, file.record, "the call")
    if record and (fields := record_fields(record)) is not None:
        scope.fields = fields | {str(tool.save) for tool in file.tools.values() if tool.save}
        for name in file.public:
            scope.named("record field", name, scope.fields)

    sources, documents = _knowledge(scope, serving=serving)
    definition = Definition(
        name=folder.name,
        folder=folder,
        source=_source(folder / path.name),
        rules=build_rules(scope, code, folder.name),
        personas=build_personas(scope, folder.name),
        greeting=scope.caller_text("greeting", file.greeting) if file.greeting else None,
        voice=str(file.voice) if file.voice else None,
        phone_audio=_line_audio(file.audio.phone if file.audio else None, PHONE),
        browser_audio=_line_audio(file.audio.browser if file.audio else None, BROWSER),
        apologies=_apologies(scope),
        record=record,
        record_fields=scope.fields,
        knowledge=sources,
    )
    refuse_unjudged(file, definition, problems)
    gates.refuse_cycles(scope, definition.rules)
    gates.refuse_leaks(scope, definition, documents)
    declared = read_declared(scope, idle)
    page_methods = tuple(tool.method for tool in declared.tools if isinstance(tool, RpcTool))
    page_tools = {
        str(name): sorted(scope.parameters(name) or ()) for name, tool in file.tools.items() if tool.page
    }
    return (
        scope,
        replace(definition, page_methods=page_methods, page_tools=page_tools),
        code,
        declared,
        documents,
    )


def _name_tools(scope: Scope, found: Sequence[tuple[str, Signature]]) -> None:
    for name, signature in found:
        scope.identifier("tool", name, signature.place)
        free = name == builtin.STOP_RECORDING and not scope.file.record_audio
        if (name in builtin.RESERVED and not free) or name.startswith(builtin.TRANSFER_PREFIX):
            scope.problems.add(signature.place, f"'{name}' is reserved for a built-in tool. Rename it.")
        if name in scope.tools:
            scope.problems.add(
                signature.place, f"there is already a tool '{name}', at {scope.tools[name].place}"
            )
        scope.tools.setdefault(name, signature)


def _knowledge(scope: Scope, *, serving: bool) -> "tuple[tuple[Source, ...], Sequence[Document]]":
    entries = scope.file.knowledge
    if not entries:
        return (), ()
    from onevoice.tools.knowledge import REBUILD_WAIT, KnowledgeError, Library, Source

    sources = tuple(Source(str(name), str(name), scope.facts(each.needs)) for name, each in entries.items())
    try:
        rebuild_wait = REBUILD_WAIT if serving else None
        library = Library.load(
            scope.folder, sources, fields=scope.fields, index=False, rebuild_wait=rebuild_wait
        )
        return sources, library.documents
    except KnowledgeError as error:
        for problem in error.problems:
            if re.match(r"[^:]+:\d+: ", problem):
                scope.problems.extend([problem])
            else:
                places = (name.place for name in entries if problem.startswith(name))
                scope.problems.add(next(places, scope.file.place("knowledge")), problem)
        return sources, ()


def _line_audio(written: Line | None, default: LineAudio) -> LineAudio:
    return replace(default, **written.model_dump(exclude_none=True)) if written else default


def _apologies(scope: Scope) -> dict[str, Path]:
    written = scope.file.apology
    if isinstance(written, dict):
        names = by_language("apology", written, scope.languages, scope.problems)
    else:
        names = dict.fromkeys(scope.languages, written) if written else {}
    return {language: path for language, name in names.items() if (path := _recording(scope, name))}


def _recording(scope: Scope, name: Text) -> Path | None:
    if not (path := scope.path(name)):
        return None
    try:
        with wave.open(str(path)) as sound:
            playable = sound.getsampwidth() == 2 and sound.getnframes() > 0
    except (wave.Error, EOFError, OSError):
        playable = False
    if not playable:
        scope.problems.add(name.place, f"{name} cannot be played. Save it as a 16-bit PCM WAV file.")
    return path
