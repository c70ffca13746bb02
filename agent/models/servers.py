"""A server with OpenAI's HTTP API, and the client that gives it its own key and no other."""

import ssl
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import httpx2
import openai
from livekit.agents import NOT_GIVEN, NotGivenOr, llm
from livekit.plugins import openai as plugins

from onevoice.models.rate_limits import headers_observer
from onevoice.settings import Settings, variable

OPENAI_MODEL = "gpt-5.6-luna"  # the one to which LiveKit's plugin has GPT-Live delegate
GEMINI_MODEL, GEMINI_PATH = "gemini-3.8-flash", "/v1beta/openai"
KEEPALIVE = 120.0  # seconds; a connection that outlasts a caller's turn saves a handshake
# The SDK and LiveKit add others from the environment, which are for OpenAI and for LiveKit's cloud alone.
PLAIN_HEADERS = {
    "host",
    "accept",
    "accept-encoding",
    "connection",
    "content-length",
    "content-type",
    "user-agent",
}


@dataclass(frozen=True)
class Server:
    """The settings that start with one prefix, such as ONEVOICE_STT_."""

    url: str
    model: str
    key: str | None = field(repr=False)
    key_name: str
    prefix: str

    @classmethod
    def of(cls, settings: Settings, part: str) -> "Server":
        url, key_name = settings.need(f"{part}_url"), f"{part}_key"
        if not getattr(settings, key_name) and settings.openai_api_key and url == settings.openai_base_url:
            settings.check_openai()
            key_name = "openai_api_key"
        key = settings.need(key_name) if getattr(settings, key_name) else None
        return cls(url, settings.need(f"{part}_model"), key, variable(key_name), variable(part))

    def client(self) -> openai.AsyncOpenAI:
        http = httpx2.AsyncClient(
            verify=shared_tls(),
            limits=httpx2.Limits(keepalive_expiry=KEEPALIVE),
            event_hooks={"request": [self._sign], "response": [_show_headers]},
        )
        return openai.AsyncOpenAI(base_url=self.url, api_key="unused", max_retries=0, http_client=http)

    async def _sign(self, request: httpx2.Request) -> None:
        if self.key_name != "OPENAI_API_KEY":
            for name in request.headers.keys() - PLAIN_HEADERS:
                del request.headers[name]
        if self.key:
            request.headers["Authorization"] = f"Bearer {self.key}"


def served_by(
    server: Server, closing: AsyncExitStack, tool_choice: NotGivenOr[llm.ToolChoice] = NOT_GIVEN
) -> llm.LLM[Any]:
    client = server.client()
    closing.push_async_callback(client.close)
    model = plugins.LLM(model=server.model, client=client, tool_choice=tool_choice)
    closing.push_async_callback(model.aclose)
    return model


async def _show_headers(response: httpx2.Response) -> None:
    if observer := headers_observer.get():
        observer(response.headers)


@cache
def shared_tls() -> ssl.SSLContext:
    """Loading the certificates blocks, so the calls share them."""
    return httpx2.create_ssl_context()
