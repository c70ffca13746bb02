import glob
import os
import secrets
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from onevoice.local.child import child
from tests.console.conftest import browse
from tests.installed import installed
from tests.journal.conftest import journal, postgres, store
from tests.phone.conftest import livekit

__all__ = ["browse", "journal", "livekit", "postgres", "store"]


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    """A client of a real S3 server. The environment names that server, and no other place to find keys."""
    program = installed("minio")
    folder, address, key = tmp_path_factory.mktemp("s3"), free_address(), secrets.token_hex(12)
    own = {"MINIO_ROOT_USER": "onevoice", "MINIO_ROOT_PASSWORD": key, "MINIO_BROWSER": "off"}
    own |= {"MINIO_UPDATE": "off", "HOME": str(folder), "PATH": os.environ["PATH"]}
    command = [program, "server", "--quiet", "--address", address, str(folder / "data")]
    with pytest.MonkeyPatch.context() as patch, child(command, own, subprocess.DEVNULL) as process:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name, value in {
            "AWS_ENDPOINT_URL": f"http://{address}",
            "AWS_ACCESS_KEY_ID": "onevoice",
            "AWS_SECRET_ACCESS_KEY": key,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        }.items():
            patch.setenv(name, value)
        client = boto3.Session().client("s3", config=Config(retries={"total_max_attempts": 1}))
        while True:
            assert process.poll() is None, "MinIO did not start"
            with suppress(BotoCoreError, ClientError):
                client.list_buckets()
                break
            time.sleep(0.05)
        yield client


class InFolder:
    def __init__(self, path):
        self.path, self.url = path, str(path)

    def files(self):
        """`Path.glob` would raise if a folder were deleted while it looks."""
        return sorted(glob.glob("*/*", root_dir=self.path, include_hidden=True))

    @contextmanager
    def outage(self):
        """As when its volume is not mounted."""
        self.path.mkdir(exist_ok=True)
        aside = self.path.rename(self.path.with_name("aside"))
        self.path.touch()
        yield
        self.path.unlink()
        aside.rename(self.path)


class InBucket:
    def __init__(self, client, *, versioned):
        self.client, self.name = client, f"calls-{secrets.token_hex(4)}"
        self.url = f"s3://{self.name}/some/prefix"
        client.create_bucket(Bucket=self.name)
        if versioned:
            client.put_bucket_versioning(Bucket=self.name, VersioningConfiguration={"Status": "Enabled"})

    def files(self):
        found = self.client.list_object_versions(Bucket=self.name)
        kept = [*found.get("Versions", ()), *found.get("DeleteMarkers", ())]
        return sorted({each["Key"].removeprefix("some/prefix/") for each in kept})


@pytest.fixture(params=["folder", "s3", "versioned s3"])
def place(request, tmp_path):
    if request.param == "folder":
        return InFolder(tmp_path / "recordings")
    return InBucket(request.getfixturevalue("s3"), versioned=request.param != "s3")
