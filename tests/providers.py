"""Marks that say on which providers a test with `harness.call` runs."""

from contextvars import ContextVar

import pytest

default_provider = ContextVar("default_provider", default="openai")
both_families = pytest.mark.providers("openai", "pipeline")
every_provider = pytest.mark.providers("openai", "azure", "pipeline")
realtime_only = pytest.mark.providers("openai")
pipeline_only = pytest.mark.providers("pipeline")
