"""What a response cost, at OpenAI's list prices of December 2026."""

from collections.abc import Mapping

from onevoice.router.usage import Usage

# US dollars for a million tokens: fresh input, cached input, output.
_FULL = {"text": (4, 0.40, 24), "audio": (32, 0.40, 64)}
PRICES: Mapping[str, Mapping[str, tuple[float, float, float]]] = {
    "gpt-realtime-2.1": _FULL,
    "gpt-realtime-2": _FULL,
    "gpt-realtime-2.1-mini": {"text": (0.60, 0.06, 2.40), "audio": (10, 0.30, 20)},
    "gpt-realtime-1.5": _FULL | {"text": (4, 0.40, 16)},
}


def cost(usage: Usage) -> float | None:
    """None for a model with no known price, or for tokens that are not all accounted for as text or audio.

    So a pipeline has no cost. Its language model's tokens are only a part of its bill.
    """
    if not (usage.input_tokens or usage.output_tokens):
        return 0.0
    read = usage.input_token_details
    parts = (read, read.cached_tokens_details, usage.output_token_details)
    stated = [usage.input_tokens, read.cached_tokens, usage.output_tokens]
    if usage.model not in PRICES or [part.text_tokens + part.audio_tokens for part in parts] != stated:
        return None
    counts = {"text": [part.text_tokens for part in parts], "audio": [part.audio_tokens for part in parts]}
    total = 0.0
    for kind, (given, cached, output) in counts.items():
        fresh_price, cached_price, output_price = PRICES[usage.model][kind]
        total += (given - cached) * fresh_price + cached * cached_price + output * output_price
    return total / 1e6
