"""The local model as a pipeline: an OpenAI-compatible HTTP server, and LiveKit plugins for speech."""

from .scripted import Microphone, ScriptedSpeech
from .server import ChatServer
from .speech import LocalSTT, LocalTTS, LocalVAD

__all__ = ["ChatServer", "LocalSTT", "LocalTTS", "LocalVAD", "Microphone", "ScriptedSpeech"]
