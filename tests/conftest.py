"""What tests in any folder may use: a clean environment, a virtual clock, and one real LiveKit server."""

import asyncio
import gc
import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from onevoice.errors import Problem
from tests import virtual_time
from tests.live.shared_cases import is_gap, runs_always
from tests.providers import default_provider, providers_for

SETTINGS = ("LIVEKIT_", "OPENAI_", "AZURE_OPENAI_", "GOOGLE_", "GEMINI_", "ONEVOICE_", "SENTRY_")
# These take longest. They start first, so that none is left to run alone at the end.
SLOWEST = (
    "tests/router/test_conversations.py",
    "tests/session/test_rate_limits.py",
    "tests/recording/test_story.py",
    "tests/phone/test_warm_transfer.py",
    "tests/stack/test_unruly_tools.py",
    "tests/stack/test_worker.py",
    "tests/journal/test_workers.py",
    "tests/stack/test_demo.py",
    "tests/live/test_room.py",
    "tests/phone/test_calls.py",
    "tests/adopters/test_warm_transfer.py",
    "tests/recording/test_takeover.py",
    "tests/stack/test_pipeline_worker.py",
    "tests/test_cli.py",
    "tests/stack/test_audio.py",
    "tests/observability/test_worker.py",
    "tests/console/test_talk.py",
    "tests/console/test_live.py",
    "tests/console/test_talk_faults.py",
    "tests/deploy/test_soak.py",
    "tests/examples/test_tutorial.py",
    "tests/journal/test_queue.py",
    "tests/console/test_review_pages.py",
    "tests/phone/test_loan.py",
)

# Dozens of tests start a Python, and without cached bytecode each would compile LiveKit afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
virtual_time.install()


def pytest_addoption(parser):
    parser.addoption(
        "--live-families",
        action="store_true",
        help="run all the shared session cases, and all the calls in a room, on GPT-Live and Gemini Live",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "virtual_time(on=True): run on the clock of tests/virtual_time.py")
    config.addinivalue_line("markers", "providers(*names): run once on each of these, with tests/harness.py")
    # A developer's own keys must never be used, nor billed.
    for name in [name for name in os.environ if name.upper().startswith(SETTINGS)]:
        if name != "ONEVOICE_SERVER_BINARY" and not name.startswith("ONEVOICE_TEST_"):
            del os.environ[name]


def pytest_asyncio_loop_factories(item):
    marker = item.get_closest_marker("virtual_time")
    if marker and marker.kwargs.get("on", True):
        return {"virtual": virtual_time.VirtualLoop}
    return {"real": asyncio.new_event_loop}


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    virtual_time.ignore_running_threads()


@pytest.fixture(autouse=True)
def own_journal(tmp_path_factory, monkeypatch):
    """No test's calls go into a developer's journal."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))


def pytest_generate_tests(metafunc):
    if marker := metafunc.definition.get_closest_marker("providers"):
        providers = providers_for(metafunc.definition, marker.args)
        metafunc.parametrize("provider", providers, indirect=True)


@pytest.fixture(autouse=True)
def provider(request):
    """The one that `harness.call` uses. A test's own `providers` mark beats its file's."""
    token = default_provider.set(getattr(request, "param", "openai"))
    yield default_provider.get()
    default_provider.reset(token)


def server_binary():
    from onevoice.local.binary import find_binary

    chosen = os.environ.get("ONEVOICE_SERVER_BINARY")
    return find_binary(Path(chosen) if chosen else None)


def pytest_collection_modifyitems(config, items):
    items[:] = [item for item in items if config.getoption("--live-families") or runs_always(item.name)]
    for item in (item for item in items if is_gap(item.name)):
        item.add_marker(pytest.mark.xfail(reason="see tests/live/shared_cases.py", strict=True))
    places = {file: place for place, file in enumerate(SLOWEST)}
    items.sort(key=lambda item: places.get(item.nodeid.partition("::")[0], len(places)))


def pytest_collection_finish(session):
    # A first build takes longer than a test may. If it fails, the fixture says why.
    if not session.config.option.collectonly and any(
        "livekit" in item.fixturenames for item in session.items
    ):
        with suppress(Problem):
            server_binary()
    # A full collection would walk every library in the middle of a call, and outlast its shorter deadlines.
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def livekit():
    from onevoice.local.server import livekit_server

    with livekit_server(server_binary()) as server:
        yield server
