"""The policy. No I/O, no LiveKit and no clock."""
