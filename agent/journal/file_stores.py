"""Where recordings are kept: a folder, or a bucket of S3. All of it blocks."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import quote

from onevoice.errors import Problem
from onevoice.journal.database import TIMEOUT, data_folder

S3 = "s3://"
ID_FILE = ".onevoice-id"


class StoreError(Problem):
    def __init__(self, store: object, cause: object) -> None:
        super().__init__(f"ONEVOICE_RECORDINGS_URL: {store} cannot be used: {cause}")


class FileStore(Protocol):
    def location(self) -> str:
        """What `store_at` needs to find this same store, from any process."""

    def put(self, call_id: str, name: str, data: bytes) -> None:
        """The file appears whole or not at all."""

    def names(self, call_id: str) -> list[str]: ...

    def get(self, call_id: str, name: str) -> bytes: ...

    def delete(self, call_id: str, name: str = "") -> None:
        """With no `name`, all of the call's files."""


def store_for(url: str | None) -> FileStore:
    """From ONEVOICE_RECORDINGS_URL. Nothing is touched until it is used."""
    if url and url.startswith(S3):
        return Bucket(url)
    return Folder(Path(url).expanduser().absolute() if url else data_folder() / "recordings")


def store_at(location: str) -> FileStore:
    return _bucket(location) if location.startswith(S3) else Folder.found(location)


class Folder:
    """It has a random id, as two machines may each have a folder of the same path."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __str__(self) -> str:
        return str(self._path)

    @classmethod
    def found(cls, location: str) -> "Folder":
        path, _, folder_id = location.rpartition("#")
        folder = cls(Path(path))
        with folder._errors(), suppress(FileNotFoundError):
            if (folder._path / ID_FILE).read_text() == folder_id:
                return folder
        raise StoreError(path, "the folder that has the recording is on another machine, or was moved")

    def location(self) -> str:
        id_file = self._path / ID_FILE
        with self._errors():
            if not id_file.exists():
                self._path.mkdir(mode=0o700, parents=True, exist_ok=True)
                with _written(self._path, secrets.token_hex(8).encode()) as new, suppress(FileExistsError):
                    os.link(new, id_file)  # of two workers that start at once, the first wins
            return f"{self._path}#{id_file.read_text()}"

    def put(self, call_id: str, name: str, data: bytes) -> None:
        folder = self._of(call_id)
        with self._errors():
            folder.mkdir(mode=0o700, exist_ok=True)
            with _written(folder, data) as new:
                new.replace(folder / name)

    def names(self, call_id: str) -> list[str]:
        with self._errors(), suppress(FileNotFoundError):
            return [name for name in os.listdir(self._of(call_id)) if not name.startswith(".")]
        return []

    def get(self, call_id: str, name: str) -> bytes:
        with self._errors():
            return (self._of(call_id) / name).read_bytes()

    def delete(self, call_id: str, name: str = "") -> None:
        with self._errors():
            if name:
                (self._of(call_id) / name).unlink(missing_ok=True)
            while not name and self._of(call_id).exists():
                with suppress(FileNotFoundError):  # another process is deleting it too
                    shutil.rmtree(self._of(call_id))

    def _of(self, call_id: str) -> Path:
        return self._path / _path_segment(call_id)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(self, error.strerror) from None


class Bucket:
    """The endpoint, the region and the keys are found as by any of Amazon's tools."""

    def __init__(self, url: str) -> None:
        if not find_spec("boto3"):
            raise StoreError(url, "S3 needs an extra. Install it with `pip install 'onevoice[s3]'`")
        self._url = url.rstrip("/")
        self._name, _, self._prefix = f"{self._url}/".removeprefix(S3).partition("/")

    def __str__(self) -> str:
        return self._url

    def location(self) -> str:
        return self._url

    def put(self, call_id: str, name: str, data: bytes) -> None:
        with self._errors():
            key = self._of(call_id) + name
            self._client.put_object(Bucket=self._name, Key=key, Body=data, ContentType="audio/ogg")

    def names(self, call_id: str) -> list[str]:
        with self._errors():
            found = self._list("list_objects_v2", self._of(call_id), "Contents")
            return [each["Key"].removeprefix(self._of(call_id)) for each in found]

    def get(self, call_id: str, name: str) -> bytes:
        with self._errors():
            answer = self._client.get_object(Bucket=self._name, Key=self._of(call_id) + name)
            return bytes(answer["Body"].read())

    def delete(self, call_id: str, name: str = "") -> None:
        prefix = self._of(call_id) + name
        with self._errors():
            # A bucket with versioning only hides a file, unless each of its versions is deleted by name.
            if self._client.get_bucket_versioning(Bucket=self._name).get("Status"):
                found = self._list("list_object_versions", prefix, "Versions", "DeleteMarkers")
            else:
                found = self._list("list_objects_v2", prefix, "Contents")
            for each in found:
                which = {key: each[key] for key in ("Key", "VersionId") if key in each}
                self._client.delete_object(Bucket=self._name, **which)

    def _list(self, operation: str, prefix: str, *lists: str) -> list[dict[str, Any]]:
        pages = self._client.get_paginator(operation).paginate(Bucket=self._name, Prefix=prefix)
        return [each for page in pages for name in lists for each in page.get(name, ())]

    def _of(self, call_id: str) -> str:
        return f"{self._prefix}{_path_segment(call_id)}/"

    @cached_property
    def _client(self) -> Any:
        import boto3
        from botocore.config import Config

        config = Config(connect_timeout=TIMEOUT, read_timeout=TIMEOUT, retries={"total_max_attempts": 2})
        return boto3.Session().client("s3", config=config)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            yield
        except ClientError as error:
            code = error.response.get("Error", {}).get("Code")
            raise StoreError(self, f"{error.operation_name} was answered with {code}") from None
        except (BotoCoreError, ValueError) as error:
            # A client that found no keys would never look again.
            vars(self).pop("_client", None)
            raise StoreError(self, str(error).partition("\n")[0]) from None


_bucket = cache(Bucket)


def _path_segment(call_id: str) -> str:
    return quote(call_id, safe="").replace(".", "%2E") or "%"


@contextmanager
def _written(folder: Path, data: bytes) -> Iterator[Path]:
    """A hidden file that only its owner can read, until it is given its name."""
    path = folder / f".{secrets.token_hex(8)}"
    try:
        path.touch(mode=0o600)
        path.write_bytes(data)
        yield path
    finally:
        path.unlink(missing_ok=True)
