"""What a response cost, at OpenAI's list prices of December 2026."""

from collections.abc import Mapping
from typing import Any

# US dollars for a million tokens: fresh input, cached input, output.
_FULL = {"text": (4, 0.40, 24), "audio": (32, 0.40, 64)}
PRICES: Mapping[str, Mapping[str, tuple[float, float, float]]] = {
    "gpt-realtime-2.1": _FULL,
    "gpt-realtime-2": _FULL,
    "gpt-realtime-2.1-mini": {"text": (0.60, 0.06, 2.40), "audio": (10, 0.30, 20)},
    "gpt-realtime-1.5": _FULL | {"text": (4, 0.40, 16)},
}


def cost(usage: Mapping[str, Any]) -> float | None:
    """None for a model with no known price, or for tokens that are not all accounted for as text or audio."""
    if not (usage.get("input_tokens") or usage.get("output_tokens")):
        return 0.0
    if (prices := PRICES.get(usage.get("model", ""))) is None:
        return None
    read, made = usage.get("input_token_details") or {}, usage.get("output_token_details") or {}
    parts = (read, read.get("cached_tokens_details") or {}, made)
    counts = {kind: [part.get(f"{kind}_tokens") or 0 for part in parts] for kind in prices}
    stated = (usage.get("input_tokens"), read.get("cached_tokens"), usage.get("output_tokens"))
    if [sum(column) for column in zip(*counts.values(), strict=True)] != [count or 0 for count in stated]:
        return None
    total = 0.0
    for kind, (given, cached, output) in counts.items():
        total += (given - cached) * prices[kind][0] + cached * prices[kind][1] + output * prices[kind][2]
    return total / 1e6
