"""A PostgreSQL server of the tests' own, on a socket in a private folder."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from glob import glob
from pathlib import Path

import psycopg

PLACES = ("/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/opt/homebrew/opt/postgresql*/bin")


def programs():
    path = os.pathsep.join([os.environ["PATH"], *(found for place in PLACES for found in glob(place))])
    return (initdb := shutil.which("initdb", path=path)) and Path(initdb).resolve().parent


class Postgres:
    def __init__(self, folder):
        self.folder = folder

    def url(self, name):
        return f"postgresql://onevoice@/{name}?host={self.folder}"

    def run(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)


@contextmanager
def postgres_server():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # a socket's path must be short
        options = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # which PostgreSQL refuses
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        data = ["-D", f"{folder}/data"]
        initdb = [programs() / "initdb", *data, "-U", "onevoice", "-A", "trust", "-E", "UTF8", "--no-locale"]
        subprocess.run([*initdb, "--no-sync"], check=True, **options)
        command = [
            programs() / "postgres",
            *data,
            "-k",
            folder,
            "-h",
            "",
            "-F",
            "-c",
            "log_min_messages=panic",
        ]
        with subprocess.Popen(command, **options) as process:
            try:
                while subprocess.run([programs() / "pg_isready", "-qh", folder, "-U", "onevoice"]).returncode:
                    assert process.poll() is None, "PostgreSQL did not start"
                    time.sleep(0.05)
                yield Postgres(Path(folder))
            finally:
                process.send_signal(signal.SIGINT)
