"""How the worker listens to each kind of line."""

from dataclasses import dataclass
from typing import Literal

NoiseReduction = Literal["near_field", "far_field", "off"]

# For a detector that goes by silence. A shorter pause would cut a sentence at its commas.
PAUSE, THRESHOLD = 0.55, 0.5


@dataclass(frozen=True)
class LineAudio:
    noise_reduction: NoiseReduction
    echo_suppression: bool
    background_suppression: bool
    pause: float | None = None  # seconds of silence that end a turn. None: as the model's family does it
    threshold: float | None = None  # how sure the voice detector must be


PHONE = LineAudio("near_field", echo_suppression=True, background_suppression=True)
# A browser cancels its own echo, and its gain control makes every voice as loud as the caller's.
BROWSER = LineAudio("far_field", echo_suppression=False, background_suppression=False)
