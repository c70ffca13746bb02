"""A server of the OpenAI Realtime protocol, for the demo, the tests and the benchmarks."""

from .connection import Connection
from .mind import RATE, Call, Detector, Ears, Json, Mind, Reply, Request, Say, Voice, text_of
from .profile import INSTANT, PATIENT, REFERENCE, SLOW, Profile
from .rate_limit import RateLimit
from .server import RealtimeServer
from .spelling import SpeltEars, SpeltVoice, spelt, words_in
from .tones import ToneEars, ToneVoice, pitch_in, pitch_of, tone_for

__all__ = [
    "INSTANT",
    "PATIENT",
    "RATE",
    "REFERENCE",
    "SLOW",
    "Call",
    "Connection",
    "Detector",
    "Ears",
    "Json",
    "Mind",
    "Profile",
    "RateLimit",
    "RealtimeServer",
    "Reply",
    "Request",
    "Say",
    "SpeltEars",
    "SpeltVoice",
    "ToneEars",
    "ToneVoice",
    "Voice",
    "pitch_in",
    "pitch_of",
    "spelt",
    "text_of",
    "tone_for",
    "words_in",
]
