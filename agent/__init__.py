"""Onevoice: a voice agent worker that runs every tool through one router."""
