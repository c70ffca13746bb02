"""Getting and running LiveKit's server."""

import hashlib
import io
import platform
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from urllib.parse import urlsplit

import psutil
import pytest

from onevoice.errors import Problem
from onevoice.local.binary import GO_PACKAGE, VERSION, find_binary
from onevoice.local.server import livekit_server

ARCHIVE = f"livekit_{VERSION}_linux_amd64.tar.gz"


def program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def release(tmp_path, monkeypatch):
    """A Linux machine with nothing on its PATH, and a local copy of a release."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    with tarfile.open(tmp_path / ARCHIVE, "w:gz") as archive:
        member = tarfile.TarInfo("livekit-server")
        member.size = len(b"released")
        archive.addfile(member, io.BytesIO(b"released"))
    digest = hashlib.sha256((tmp_path / ARCHIVE).read_bytes()).hexdigest()
    (tmp_path / "checksums.txt").write_text(f"{'0' * 64}  another.zip\n{digest}  {ARCHIVE}\n")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_chosen_server_comes_before_the_one_on_the_path(release, tmp_path):
    installed, chosen = program(tmp_path / "livekit-server", ""), program(tmp_path / "mine", "")
    assert (find_binary(release=release), find_binary(chosen, release=release)) == (installed, chosen)
    with pytest.raises(Problem, match="ONEVOICE_SERVER_BINARY"):
        find_binary(tmp_path / "missing", release=release)


def test_go_builds_the_pinned_version_when_it_is_installed(release, tmp_path):
    program(tmp_path / "go", 'echo "$@" > "$GOBIN/server"')
    assert find_binary(release=release).read_text() == f"install {GO_PACKAGE}\n"


def test_the_release_is_downloaded_once_when_go_cannot_build(release, tmp_path):
    program(tmp_path / "go", "exit 1")
    binary = find_binary(release=release)
    (tmp_path / ARCHIVE).unlink()
    assert find_binary(release=release) == binary
    assert binary.read_bytes() == b"released" and binary.stat().st_mode & 0o100


def test_a_download_that_fails_its_checksum_is_not_kept(release, tmp_path):
    with (tmp_path / ARCHIVE).open("ab") as archive:
        archive.write(b"more")
    with pytest.raises(Problem, match="does not match its checksum"):
        find_binary(release=release)
    assert {file.name for file in (tmp_path / "onevoice").iterdir()} <= {"server.lock"}


def test_a_system_with_no_release_is_told_how_to_get_a_server(release, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    with pytest.raises(Problem, match="brew install livekit"):
        find_binary(release=release)


def test_a_server_that_does_not_start_is_quoted(tmp_path):
    with (
        pytest.raises(Problem, match="did not start: out of order"),
        livekit_server(program(tmp_path / "broken", "echo out of order")),
    ):
        pass


def test_the_server_listens_on_loopback_alone(livekit):
    port = urlsplit(livekit.url).port
    for process in psutil.Process().children(recursive=True):
        try:
            addresses = [each.laddr for each in process.net_connections()]
        except psutil.NoSuchProcess:  # another fixture's PostgreSQL starts and ends processes of its own
            continue
        if any(address.port == port for address in addresses):
            assert {address.ip for address in addresses} == {"127.0.0.1"}
            return
    pytest.fail("no child listens on the server's port")
