"""`http:` tools. The request's structure is fixed when it is loaded, and a value fills only its own slot."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from onevoice.tools.call import current_call
from onevoice.tools.clock import with_now
from onevoice.tools.json_text import parse_answer
from onevoice.tools.parameters import Json, ToolSchema
from onevoice.tools.record import fields
from onevoice.tools.templates import PLACEHOLDER, Template, TemplateError, Values, fill_json

if TYPE_CHECKING:
    from livekit.agents import RunContext, llm

MAX_ANSWER_BYTES = 256_000
CONNECT_SECONDS = 5.0
TOTAL_SECONDS = 660.0  # beyond any tool's timeout, so that the router still gets a late result
RESERVED_HEADERS = frozenset({"host", "content-length", "transfer-encoding", "idempotency-key"})

_SLOT = "\0"
_SHORTEST_SECRET = 4

Pieces = tuple[str | Template, ...]


class OutcomeUnknown(Exception):
    """The request may have been carried out."""


class _NotDone(Exception):
    """The request surely was not carried out."""


@dataclass(frozen=True)
class Url:
    base: Pieces
    path: tuple[Pieces, ...]
    query: Pieces

    @classmethod
    def parse(cls, text: str, template: Callable[[str], Template] = Template) -> "Url":
        """Raises `ValueError` if a caller's value could choose the host or a query's names."""
        slots = map(template, PLACEHOLDER.findall(text))
        outline = PLACEHOLDER.sub(_SLOT, text)
        shape = re.fullmatch(r"((?:https?://|\0)[^/?#]*)([^?#]*)(\?[^#]*)?", outline, re.IGNORECASE)
        if shape is None or shape[1].endswith("//") or re.search(r"[{}]", outline):
            raise ValueError(
                "'url' should start with https://, http:// or {{ env.NAME }}, "
                "and have no # and no braces but {{ placeholders }}"
            )

        def pieces(part: str) -> Pieces:
            return tuple(next(slots) if piece == _SLOT else piece for piece in re.split(f"({_SLOT})", part))

        base = pieces(shape[1])
        if any(isinstance(piece, Template) and piece.fields - {"env"} for piece in base):
            raise ValueError("the host in 'url' can use only env.NAME, so that no caller can choose it")
        query = shape[3] or ""
        if any(_SLOT in pair.partition("=")[0] for pair in query.split("&")):
            raise ValueError(
                "a placeholder in the query can be a value, as in ?day={{ args.day }}, not a name"
            )
        return cls(base, tuple(map(pieces, shape[2].split("/")[1:])), pieces(query))

    def check_scheme(self, env: Mapping[str, str]) -> None:
        """Raises `TemplateError` if a placeholder should give the scheme, and does not."""
        first = next(filter(None, self.base))
        if isinstance(first, Template) and not re.match(r"(?i)https?://[^/]", self._origin({"env": env})):
            raise TemplateError(
                f"{first.place_of('env')}: {first.text} should start with https:// or http://"
            )

    def _origin(self, values: Values) -> str:
        return "".join(piece if isinstance(piece, str) else piece.render(values) for piece in self.base)

    def fill(self, values: Values) -> str:
        base = self._origin(values)
        path = "".join(f"/{_segment(segment, values)}" for segment in self.path)
        return (base.rstrip("/") if path else base) + path + "".join(_encoded(p, values) for p in self.query)


def _encoded(piece: str | Template, values: Values) -> str:
    if isinstance(piece, str):
        return quote(piece, safe="%!$&'()*+,;=:@/?[]")
    return quote(piece.render(values), safe="")


def _segment(pieces: Pieces, values: Values) -> str:
    segment = "".join(_encoded(piece, values) for piece in pieces)
    for piece in pieces:
        # Proxies decode a path and then resolve it, so encoding these is not enough.
        if isinstance(piece, Template) and (
            not segment.strip(".") or re.search(r"[/\\]", piece.render(values))
        ):
            raise ValueError(f"{piece.text}: empty, only dots, or with a slash")
    return segment


@dataclass(frozen=True)
class HttpTool:
    schema: ToolSchema
    method: str
    url: Url
    headers: Mapping[str, Template] = field(default_factory=dict)
    body: Any = None  # JSON, with a Template for each text

    def build(self, env: Mapping[str, str]) -> "llm.Tool":
        from livekit.agents import ToolError

        self.url.check_scheme(env)
        hide = _hider(env)
        # A good answer is data, where a branch's name or the service's own address must come through.
        hide_keys = _hider({name: value for name, value in env.items() if _is_key(name, value)})

        async def request(arguments: Json, context: "RunContext[Any]") -> Any:
            try:
                record = context.userdata
            except ValueError:  # how LiveKit says that the session has no userdata
                record = {}
            call = current_call()
            values = {**with_now(fields(record, call.saved), call.now), "args": arguments, "env": env}
            try:
                url, headers, body = self.url.fill(values), self._headers(values), self._body(values)
            except (ValueError, TemplateError) as error:
                raise ToolError(hide(str(error))) from None
            try:
                status, text = await _send(self.method, url, headers, body)
            except _NotDone as error:
                raise ToolError(str(error)) from None
            if 200 <= status < 300:
                return hide_keys(parse_answer(text)) if text else {"status": status}
            if 400 <= status < 500:
                raise ToolError(f"HTTP {status}: {str(hide(parse_answer(text)))[:500]}")
            raise OutcomeUnknown(f"HTTP {status}")

        return self.schema.tool(request)

    def _headers(self, values: Values) -> dict[str, str]:
        headers = {name.title(): template.render(values).strip() for name, template in self.headers.items()}
        for name, value in headers.items():
            if not value.isprintable():
                raise ValueError(f"header {name}: a line break or control character")
        if self.body is not None:
            headers.setdefault("Content-Type", "application/json")
        if key := current_call().idempotency_key:
            headers["Idempotency-Key"] = key
        return headers

    def _body(self, values: Values) -> bytes | None:
        return None if self.body is None else json.dumps(fill_json(self.body, values)).encode()


async def _send(method: str, url: str, headers: Mapping[str, str], body: bytes | None) -> tuple[int, str]:
    import aiohttp
    from yarl import URL

    connected = False

    async def on_connected(*_: object) -> None:
        nonlocal connected
        connected = True

    async def on_connecting(*_: object) -> None:
        if connected:  # aiohttp would repeat a PUT or DELETE, which is the caller's choice to make
            raise OutcomeUnknown("the connection was lost")

    trace = aiohttp.TraceConfig()
    trace.on_connection_create_start.append(on_connecting)
    trace.on_connection_create_end.append(on_connected)
    timeout = aiohttp.ClientTimeout(total=TOTAL_SECONDS, connect=CONNECT_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, trace_configs=[trace]) as session,
            session.request(
                method, URL(url, encoded=True), headers=headers, data=body, allow_redirects=False
            ) as response,
        ):
            data = b""
            while len(data) <= MAX_ANSWER_BYTES and (chunk := await response.content.read(65_536)):
                data += chunk
            if len(data) > MAX_ANSWER_BYTES and response.status < 300:
                raise OutcomeUnknown(f"HTTP {response.status}, with over {MAX_ANSWER_BYTES:,} bytes")
            return response.status, data.decode(response.charset or "utf-8-sig", errors="replace")
    except (aiohttp.ClientError, OSError, ValueError, LookupError) as error:
        # Only the kind: aiohttp's messages quote the URL, which may hold a secret.
        kind = type(error).__name__
    raise OutcomeUnknown(kind) if connected else _NotDone(f"not sent: {kind}")


def _is_key(name: str, value: str) -> bool:
    named = re.search("key|token|secret|pass|pwd|auth|cred|sig", name, re.IGNORECASE)
    return bool(named) or (len(value) >= 16 and "://" not in value)


def _hider(env: Mapping[str, str]) -> Callable[[Any], Any]:
    """Servers echo what they were sent, above all in their errors."""
    secrets = [value.strip() for value in env.values() if len(value.strip()) >= _SHORTEST_SECRET]
    forms = sorted({*secrets, *(quote(secret, safe="") for secret in secrets)}, key=len, reverse=True)

    def hide(value: Any) -> Any:
        if isinstance(value, dict):
            return {hide(key): hide(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [hide(inner) for inner in value]
        for form in forms:
            if (form in value) if isinstance(value, str) else form == str(value):
                value = str(value).replace(form, "[secret]")
        return value

    return hide
