"""Gets LiveKit's server, which no Python package carries."""

import hashlib
import io
import os
import platform
import shutil
import sys
import tarfile
import tempfile
import urllib.request
import zipfile
from http.client import HTTPException
from pathlib import Path

from filelock import FileLock
from tqdm import tqdm

from onevoice.errors import Problem
from onevoice.local.child import child

VERSION = "1.13.5"  # later tags have `replace` lines, which `go install` refuses
GO_PACKAGE = f"github.com/livekit/livekit-server/cmd/server@v{VERSION}"
RELEASE = f"https://github.com/livekit/livekit/releases/download/v{VERSION}"
PROCESSORS = {"x86_64": "amd64", "amd64": "amd64", "aarch64": "arm64", "arm64": "arm64"}
LARGEST_ARCHIVE = 500 * 2**20
EXE = ".exe" if sys.platform == "win32" else ""
STDERR = 2  # where Go reports what it is fetching


def find_binary(chosen: Path | None = None, *, release: str = RELEASE) -> Path:
    """The chosen one, the one on the PATH, or one that is built or downloaded once for the user."""
    if chosen:
        if not (found := shutil.which(chosen.expanduser().absolute())):
            raise Problem(f"ONEVOICE_SERVER_BINARY: {chosen} is not a program")
        return Path(found)
    if found := shutil.which("livekit-server"):
        return Path(found)
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "onevoice")
    binary = cache / f"livekit-server-{VERSION}{EXE}"
    if binary.exists():
        return binary
    try:
        cache.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(cache / "server.lock"), tempfile.TemporaryDirectory(dir=cache) as scratch:
            if not binary.exists():  # another process may have got it meanwhile
                (_build(Path(scratch)) or _download(release, Path(scratch))).replace(binary)
    except (OSError, HTTPException, ValueError) as error:
        raise Problem(
            f"could not get LiveKit's server: {error}. Put livekit-server on the PATH "
            "(on macOS: brew install livekit), or install Go 1.26, which can build it"
        ) from None
    return binary


def _build(folder: Path) -> Path | None:
    if not (go := shutil.which("go")):
        return None
    print(
        f"Building LiveKit's server {VERSION} with Go. This happens once, and takes a few minutes.",
        file=sys.stderr,
    )
    with child([go, "install", GO_PACKAGE], {**os.environ, "GOBIN": str(folder)}, STDERR) as build:
        if build.wait() == 0:
            return folder / f"server{EXE}"
    print("Go could not build it.", file=sys.stderr)
    return None


def _download(release: str, folder: Path) -> Path:
    system, processor = platform.system().lower(), PROCESSORS.get(platform.machine().lower())
    name = f"livekit_{VERSION}_{system}_{processor}.{'zip' if EXE else 'tar.gz'}"
    with urllib.request.urlopen(f"{release}/checksums.txt", timeout=30) as response:
        listed = [line.split() for line in response.read(2**16).decode().splitlines()]
    if not (expected := next((line[0] for line in listed if line[1:] == [name]), None)):
        raise ValueError(f"there is no release for {system} on {platform.machine()}")

    archive, digest = folder / name, hashlib.sha256()
    with (
        urllib.request.urlopen(f"{release}/{name}", timeout=30) as response,
        archive.open("wb") as file,
        tqdm(desc=name, total=response.length, unit="B", unit_scale=True) as progress,
    ):
        while (chunk := response.read(2**16)) and file.tell() < LARGEST_ARCHIVE:
            digest.update(chunk)
            progress.update(file.write(chunk))
    if digest.hexdigest() != expected:
        raise ValueError(f"{name} does not match its checksum")

    binary = folder / f"livekit-server{EXE}"
    if EXE:
        with zipfile.ZipFile(archive) as files:
            files.extract(binary.name, folder)
    else:
        with tarfile.open(archive) as tar:
            binary.write_bytes((tar.extractfile(binary.name) or io.BytesIO()).read())
    binary.chmod(0o755)
    return binary
