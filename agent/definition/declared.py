"""The tools that need no Python: `http:`, `rpc:` and `mcp:`."""

import importlib.util
import re
import shlex
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from onevoice.definition import schema
from onevoice.definition.code import Signature
from onevoice.definition.scope import Extras, Scope
from onevoice.definition.yaml_file import Text
from onevoice.tools.http import RESERVED_HEADERS, HttpTool, Url
from onevoice.tools.mcp import McpServer
from onevoice.tools.page_rpc import RpcTool
from onevoice.tools.parameters import DeclaredTool, Parameter, ToolSchema
from onevoice.tools.templates import Template


@dataclass(frozen=True)
class Declared:
    tools: list[DeclaredTool] = field(default_factory=list)
    servers: list[McpServer] = field(default_factory=list)


def signatures(file: schema.AgentFile) -> list[tuple[str, Signature]]:
    found = [(str(name), Signature(name.place)) for server in file.mcp.values() for name in server.tools]
    for name, tool in file.tools.items():
        if kinds := tool.given(*_READERS):
            section: schema.Described | None = getattr(tool, kinds[0])
            parameters = section.parameters if section else {}
            required = frozenset(str(key) for key, each in parameters.items() if each.default is None)
            found.append((str(name), Signature(name.place, frozenset(map(str, parameters)), required)))
    return found


def read_declared(scope: Scope, idle: Collection[str] = ()) -> Declared:
    declared = Declared(servers=[_server(scope, name, server) for name, server in scope.file.mcp.items()])
    for name, tool in scope.file.tools.items():
        kinds = [kind for kind in _READERS if getattr(tool, kind)]
        if len(kinds) > 1:
            scope.problems.add(name.place, f"the tool '{name}' can have only one of: {', '.join(_READERS)}")
        elif kinds:
            # A copy of the scope keeps the variables of a tool that will not run from being required.
            read = _READERS[kinds[0]](
                replace(scope) if name in idle else scope, name, getattr(tool, kinds[0])
            )
            declared.tools.extend(filter(None, [read]))
    return declared


def _schema(scope: Scope, name: Text, tool: schema.Described) -> ToolSchema:
    if not tool.given("description"):
        scope.problems.add(name.place, f"the tool '{name}' needs a 'description' for the model")
    return ToolSchema(str(name), (tool.description or "").strip(), read_parameters(scope, tool.parameters))


def read_parameters(scope: Scope, entries: Mapping[Text, schema.Parameter]) -> tuple[Parameter, ...]:
    parameters = []
    for key, written in entries.items():
        if not (key.isidentifier() and key.isascii()):
            scope.problems.add(key.place, f"'{key}' cannot be the name of a parameter: use a-z, 0-9 and _")
        many = written.type == "array" or bool(written.given("items"))
        if many and written.type != "array" and written.given("type"):
            scope.problems.add(written.place("items"), "'items' has no meaning without 'type: array'")
        kind = written.items if written.type == "array" or many else written.type
        default = [written.default] if many and isinstance(written.default, str) else written.default
        try:
            description = str(written.description or "")
            parameters.append(Parameter.of(str(key), description, kind, written.enum, default, many=many))
        except ValueError as error:
            scope.problems.add(key.place, f"'enum' or 'default' does not fit: {error}")
    return tuple(parameters)


def _rpc(scope: Scope, name: Text, rpc: schema.Rpc) -> RpcTool:
    method = rpc.method or name
    if method in scope.file.signals:
        cause = (
            "is also a signal's name, and a page has one handler for each. Give the tool another 'method'."
        )
        scope.problems.add(method.place, f"the RPC method '{method}' {cause}")
    return RpcTool(_schema(scope, name, rpc), scope.rpc_method(method))


def _http(scope: Scope, name: Text, http: schema.Http) -> HttpTool | None:
    extras: Extras = {"args": scope.parameters(name), "env": None}
    described = _schema(scope, name, http)
    url = _url(scope, name, http, extras)
    headers = {
        str(key): scope.template(value, extras) for key, value in _headers(scope, http.headers).items()
    }
    body = None if http.body is None else scope.json(http.body, extras)
    if isinstance(body, Template):
        scope.problems.add(http.place("body"), "'body' should be a set of keys or a list, and not text")
    for key, value in http.headers.items():
        if body is not None and key.lower() == "content-type" and "json" not in value.lower():
            scope.problems.add(
                key.place, "a 'body' is always sent as JSON, so it cannot have this Content-Type"
            )
    method = http.method_or_default
    if method == "GET" and body is not None:
        scope.problems.add(http.place("body"), "a GET request cannot have a 'body'")
    return HttpTool(described, method, url, headers, body) if url else None


# Each kind's key in a tool's settings, and what reads its section.
_READERS: dict[str, Callable[[Scope, Text, Any], DeclaredTool | None]] = {"http": _http, "rpc": _rpc}


def _url(scope: Scope, name: Text, http: schema.Http, extras: Extras) -> Url | None:
    if http.url is None:
        if not http.given("url"):
            scope.problems.add(name.place, f"the tool '{name}' needs a 'url'")
        return None
    place = http.url.place
    try:
        return Url.parse(http.url.strip(), lambda piece: scope.template(Text(piece, place), extras))
    except ValueError as error:
        scope.problems.add(place, str(error))
        return None


def _headers(scope: Scope, headers: Mapping[Text, Text]) -> Mapping[Text, Text]:
    for key in headers:
        if not re.fullmatch(r"[A-Za-z0-9_.-]+", key):
            scope.problems.add(key.place, f"'{key}' cannot be the name of a header")
        elif key.lower() in RESERVED_HEADERS:
            scope.problems.add(key.place, f"the header '{key}' is reserved: Onevoice sets it")
    return headers


def _server(scope: Scope, name: Text, server: schema.Mcp) -> McpServer:
    def refuse(cause: str) -> None:
        scope.problems.add(name.place, f"the MCP server '{name}' {cause}")

    def setting(text: Text) -> Template:
        template = scope.template(text, {"env": None})
        if template.fields - {"env"}:
            refuse("can use only env.NAME in its templates")
        return template

    if importlib.util.find_spec("mcp") is None:
        refuse("needs a package that is not installed: pip install 'onevoice[mcp]'")
    if len(server.given("command", "url")) != 1 or not (server.command or server.url):
        refuse("needs exactly one of: command, url")
    elif extra := server.given("headers" if server.command else "env"):
        refuse(f"has '{extra[0]}', which has no meaning with '{'command' if server.command else 'url'}'")
    if server.url and not server.url.startswith(("http://", "https://", "{{")):
        refuse("needs a 'url' that starts with http:// or https://")
    # Otherwise a misspelt name under `tools:`, or a tool that the server adds later, would run ungated.
    if not server.tools:
        refuse("needs 'tools': the names of those of its tools that the agent may use")

    command = server.command
    if len(command) == 1:
        try:
            line = re.sub(r"\{\{\s*(\S+)\s*\}\}", r"{{\1}}", command[0])
            command = [Text(word, command[0].place) for word in shlex.split(line)]
        except ValueError as error:
            refuse(f"has a 'command' that cannot be split into words: {error}")
    return McpServer(
        name=str(name),
        tools=frozenset(map(str, server.tools)),
        command=tuple(map(setting, command)),
        folder=scope.folder,
        env={str(key): setting(value) for key, value in server.env.items()},
        url=setting(server.url) if server.url else None,
        headers={str(key): setting(value) for key, value in _headers(scope, server.headers).items()},
    )
