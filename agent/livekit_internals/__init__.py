"""Every patch of LiveKit, and every use of something that it has not made public, each with its reason.

tests/session/test_livekit.py checks that no code outside has any, and tries each of them.
"""
