import pytest

from onevoice.local.server import livekit_server
from tests.conftest import server_binary
from tests.phone.exchange import redis_server


@pytest.fixture(scope="package")
def livekit():
    """With a Redis, which the server's SIP API needs."""
    with redis_server() as address, livekit_server(server_binary(), redis={"address": address}) as server:
        yield server
