"""Gemini Live. This package needs the `gemini` extra, so it is imported only where that model is used."""
