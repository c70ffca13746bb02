"""What a response cost, at OpenAI's and Google's list prices as of 1 January 2027."""

from collections.abc import Mapping

from onevoice.router.usage import Usage

# US dollars for a million tokens: fresh input, cached input, output.
_FULL = {"text": (4, 0.40, 24), "audio": (32, 0.40, 64)}
PRICES: Mapping[str, Mapping[str, tuple[float, float, float]]] = {
    "gpt-realtime-2.1": _FULL,
    "gpt-realtime-2": _FULL,
    "gpt-realtime-2.1-mini": {"text": (0.60, 0.06, 2.40), "audio": (10, 0.30, 20)},
    "gpt-realtime-1.5": _FULL | {"text": (4, 0.40, 16)},
    "gemini-3.8-live": {"text": (0.75, 0.75, 4.50), "audio": (3, 3, 12)},
}
SIDE_MODELS: Mapping[str, Mapping[str, tuple[float, float, float]]] = {
    "gpt-5.6-luna": {"text": (0.20, 0.02, 1.20)},
    "gemini-3.8-flash": {"text": (1.50, 0.15, 7.50)},
}
BY_THE_MINUTE = {"gpt-live-1": 0.05, "gpt-live-1.1": 0.05}


def cost(usage: Usage) -> float | None:
    """None for a model with no known price, or for tokens that are not all accounted for as text or audio.

    So a pipeline has no cost. Its language model's tokens are only a part of its bill.
    """
    if usage.seconds:
        return BY_THE_MINUTE[usage.model] * usage.seconds / 60 if usage.model in BY_THE_MINUTE else None
    if not (usage.input_tokens or usage.output_tokens):
        return 0.0
    read = usage.input_token_details
    parts = (read, read.cached_tokens_details, usage.output_token_details)
    stated = [usage.input_tokens, read.cached_tokens, usage.output_tokens]
    prices = (SIDE_MODELS if usage.side_model else PRICES).get(usage.model)
    if not prices or [part.text_tokens + part.audio_tokens for part in parts] != stated:
        return None
    counts = {"text": [part.text_tokens for part in parts], "audio": [part.audio_tokens for part in parts]}
    total = 0.0
    for kind, (fresh_price, cached_price, output_price) in prices.items():
        given, cached, output = counts[kind]
        total += (given - cached) * fresh_price + cached * cached_price + output * output_price
    return total / 1e6
