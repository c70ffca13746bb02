"""What the backend for Gemini Live needs of LiveKit's plugin, which is an optional extra."""

import copy
import ssl
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from google.genai import types
from google.genai.live import AsyncSession
from livekit.agents import NOT_GIVEN, llm
from livekit.plugins.google.realtime import RealtimeModel as GeminiModel
from livekit.plugins.google.realtime.realtime_api import RealtimeSession

__all__ = ["GeminiModel"]


@dataclass(frozen=True)
class GeminiOptions:
    voice: str
    base_url: str | None
    key: str | None = field(repr=False)  # there is none on Vertex AI


def options_of(model: GeminiModel) -> GeminiOptions:
    """A model's options can be set, but not read."""
    options = model._opts
    return GeminiOptions(
        options.voice, (options.http_options or types.HttpOptions()).base_url, options.api_key
    )


class RawSession(RealtimeSession):
    """The plugin connects, sets the session up and carries the audio, and the server's messages come here.

    Left to itself it drops system messages, sends each result at once, only logs a cancellation, and
    reconnects with a history that has no tool calls.
    """

    def __init__(
        self,
        model: GeminiModel,
        instructions: str,
        tools: Sequence[llm.Tool],
        tls: ssl.SSLContext,
        received: Callable[[types.LiveServerMessage], None],
    ) -> None:
        own, twin = model._opts, copy.copy(model)
        http = copy.copy(own.http_options or types.HttpOptions(timeout=int(own.conn_options.timeout * 1000)))
        # With none of these, each connection would block the loop to load the certificates three times.
        http.client_args = {"verify": tls, **(http.client_args or {})}
        http.async_client_args = {"verify": tls, "ssl": tls, **(http.async_client_args or {})}
        twin._opts = replace(
            own,
            instructions=instructions,
            http_options=http,
            conn_options=replace(own.conn_options, max_retry=0),
            session_resumption=NOT_GIVEN,
            # The router checks speech by its transcript, and the model must wait for a tool's result.
            output_audio_transcription=own.output_audio_transcription or types.AudioTranscriptionConfig(),
            tool_behavior=types.Behavior.BLOCKING if own.tool_behavior else NOT_GIVEN,
        )
        super().__init__(twin)
        self._tools, self._received = llm.ToolContext(list(tools)), received

    def send(self, message: types.LiveClientContent | types.LiveClientToolResponse) -> None:
        """In order with the audio."""
        self._send_client_event(message)

    async def ping(self) -> None:
        """Returns when the server has answered. The protocol has no message of its own for this."""
        socket: Any = self._active_session and self._active_session._ws
        if not socket:
            raise ConnectionError
        await (await socket.ping())

    async def _recv_task(self, session: AsyncSession) -> None:
        self._received(types.LiveServerMessage(setup_complete=types.LiveServerSetupComplete()))
        try:
            while True:
                async for message in session.receive():
                    self._received(message)
        except Exception as error:
            self._emit_error(error, recoverable=False)
            self._msg_ch.close()
