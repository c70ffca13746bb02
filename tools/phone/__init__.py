"""Phone lines, on LiveKit SIP."""
