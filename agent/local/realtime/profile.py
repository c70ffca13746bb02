"""How slow the network and the model pretend to be."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Profile:
    """Times in seconds. A mind's own thinking counts towards them."""

    round_trip: float
    first_output: float  # from a response's start to its first audio or finished call
    further_call: float
    transcript: float  # from the commit
    connect: float = 0.0
    end_of_turn: float = 0.5  # of silence that the detector waits for, unless the client sets its length


INSTANT = Profile(0.0, 0.0, 0.0, 0.0)
REFERENCE = Profile(0.100, 0.450, 0.150, 0.300)
SLOW = Profile(0.150, 0.800, 0.150, 0.800)
PATIENT = replace(REFERENCE, end_of_turn=0.824)  # OpenAI's mean wait on real calls, in LiveKit's eot-bench
