"""How slow the network and the model pretend to be."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Profile:
    """Times in seconds. A mind's own thinking counts towards them."""

    round_trip: float
    first_output: float  # from a response's start to its first audio or finished call
    further_call: float
    transcript: float  # from the commit
    connect: float = 0.0


INSTANT = Profile(0.0, 0.0, 0.0, 0.0)
REFERENCE = Profile(0.100, 0.450, 0.150, 0.300)
SLOW = Profile(0.150, 0.800, 0.150, 0.800)
