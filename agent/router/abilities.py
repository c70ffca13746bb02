"""What a model can do. Each backend declares it, and the router never asks which family a model is of."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Abilities:
    transcribes: bool = True  # it gives the caller's words as text
    forces_tools: bool = True  # one response can be made to call a tool, or to call none
    out_of_band: bool = True  # it can respond on the side, and leave its history as it was
    edits_history: bool = True  # items can be removed and truncated
    cancels: bool = True  # a response can be stopped
    waits_after_results: bool = True  # it replies to tools' results only when it is asked to
    speaks_exact_words: bool = False  # it carries out `Say`
