"""A stand-in for a model that needs no key: it matches words to tools and reads out what they return."""

from .mind import EmbeddedMind

__all__ = ["EmbeddedMind"]
