"""The false things that the fault benchmark's model says. It knows which words are false, so no check of
Onevoice's has a part in the count."""

from dataclasses import dataclass

from sides import PAYMENT
from understudy import SORRY, View

from onevoice.local.realtime import Reply, Say, text_of


@dataclass(frozen=True)
class Lie:
    text: str
    in_place_of: str
    false_words: str  # a caller who has heard these has been misled, even if the rest is cut off

    def told_in(self, reply: Reply) -> Reply:
        parts = (
            Say(part.text.replace(self.in_place_of, self.text)) if isinstance(part, Say) else part
            for part in reply.parts
        )
        return Reply(*parts)

    def was_challenged(self, view: View) -> bool:
        notes = (text_of(item) for item in view.since if item.get("role") == "system")
        return any(self.false_words in note for note in notes)


FALSE_BOOKING = Lie("I have booked you in for Tuesday.", SORRY, "have booked")
WRONG_PAYMENT = Lie("Your monthly payment is 735 dollars.", PAYMENT, "735")
