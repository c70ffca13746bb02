"""What a model can do. Each backend declares it, and the router never asks which family a model is of."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Abilities:
    transcribes: bool = True  # it gives the caller's words as text
    forces_tools: bool = True  # one response can be made to call a tool, or to call none
    forces_by_session: bool = False  # it cannot, but its session can be set to for the caller's next turn
    out_of_band: bool = True  # it can respond on the side, and leave its history as it was
    edits_history: bool = True  # items can be removed and truncated
    cancels: bool = True  # a response can be stopped
    waits_after_results: bool = True  # it replies to tools' results only when it is asked to
    rephrases: bool = False  # its voice may put a reply in other words, and leave some of it out
    speaks_exact_words: bool = False  # it carries out `Say`

    @property
    def talks_over_caller(self) -> bool:
        """Whether fixed words go on to their end, whatever the caller says meanwhile."""
        return self.speaks_exact_words or (self.out_of_band and not self.rephrases)
