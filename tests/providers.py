"""Marks that say on which providers a test with `harness.call` runs."""

from contextvars import ContextVar

import pytest

from tests.live.shared_cases import ALWAYS, LIVE

default_provider = ContextVar("default_provider", default="openai")
both_families = pytest.mark.providers("openai", "pipeline")
every_provider = pytest.mark.providers("openai", "azure", "pipeline")
realtime_only = pytest.mark.providers("openai")
pipeline_only = pytest.mark.providers("pipeline")


def providers_for(test, marked):
    """A case that two families share runs on the live ones too: a chosen few always, and all by an option."""
    shared = {"openai", "pipeline"} <= set(marked)
    if not (shared and (test.config.getoption("--live-families") or test.path.name in ALWAYS)):
        return marked
    return [*marked, *LIVE]
