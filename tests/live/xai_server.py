"""The local Realtime server, with the differences that xAI's plugin shows its service to have.

The voice and the turn detection are fields of the session itself, and a response takes no options.
"""

from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import RealtimeServer
from onevoice.local.realtime.schema import Refusal


class XAIServer(RealtimeServer):
    """`text_mind` is its text model, at the same address."""

    def __init__(self, mind, text_mind):
        super().__init__(mind)
        self.text = ChatServer(text_mind)
        self._runner.app.router.add_post("/v1/chat/completions", self.text._complete)
        self.on_event = _as_openai

    def _greet(self, connection, request):
        emit = connection.emit
        connection.emit = lambda name, /, **fields: emit(name, **_as_xai(fields))
        super()._greet(connection, request)


def _as_openai(event):
    if options := (event.get("response") or {}).keys() - {"metadata", "instructions"}:
        raise Refusal("unknown_parameter", "A response takes no options.", f"response.{min(options)}")
    session = event.get("session") or {}
    audio = session.get("audio") or {}
    if "turn_detection" in audio.get("input", ()) or "voice" in audio.get("output", ()):
        raise Refusal("unknown_parameter", "That is a field of the session.", "session.audio")
    session.pop("voice", None)  # the local server has none of xAI's
    if "turn_detection" in session:
        heard = audio.get("input", {}) | {"turn_detection": session.pop("turn_detection")}
        session["audio"] = audio | {"input": heard}


def _as_xai(fields):
    if not (session := fields.get("session")):
        return fields
    heard = dict(session["audio"]["input"])
    moved = {"turn_detection": heard.pop("turn_detection"), "audio": session["audio"] | {"input": heard}}
    return {"session": session | moved}
