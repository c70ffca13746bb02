"""The production worker: registers with LiveKit and takes calls."""
