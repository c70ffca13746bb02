"""The files in deploy/, each read by its own tool. Run by .ci/deploy, in a closed network namespace."""

import json
import os
import secrets
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from dotenv import dotenv_values

from onevoice.local.child import child
from onevoice.settings import Settings
from tests.conftest import server_binary

DEPLOY = Path(__file__).parents[2] / "deploy"
PATH = {"PATH": os.pathsep.join([os.environ.get("DEPLOY_BIN", ""), os.environ["PATH"]])}


def run(*command, **environment):
    return subprocess.run(command, env=PATH | environment, capture_output=True, text=True, timeout=60)


def output(*command, **environment):
    done = run(*command, **environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_compose_reads_the_stack_and_refuses_it_while_any_secret_is_unset(tmp_path):
    def config(values, how=run):
        (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in values.items()))
        return how("docker-compose", "--file", tmp_path / "compose.yaml", "config", "--format", "json")

    shutil.copy(DEPLOY / "compose.yaml", tmp_path)
    example = dotenv_values(DEPLOY / "env.example")
    values = {name: secrets.token_hex(24) for name in example}
    values |= {"AGENT_FOLDER": "/srv/garage", "PUBLIC_IP": "127.0.0.1"}
    assert not any(example.values())
    for name in example.keys() - {"OPENAI_API_KEY"}:
        refused = config(values | {name: ""})
        assert refused.returncode and name in refused.stderr

    services = json.loads(config(values, output))["services"]
    assert set(services) == {"livekit", "sip", "redis", "postgres", "worker", "console"}
    assert {port["host_ip"] for each in services.values() for port in each.get("ports", ())} == {"127.0.0.1"}
    worker = Settings.of(services["worker"]["environment"])
    assert worker.livekit() and worker.providers() and worker.database().startswith("postgresql:")
    assert services["worker"]["command"] == ["start", "/srv/garage"]
    assert Settings.of(services["console"]["environment"]).console_token
    # The server refuses keys that it does not know.
    assert "7882" in output(server_binary(), "ports", **services["livekit"]["environment"])


@pytest.fixture
def kubectl(tmp_path):
    """For a real API server with no nodes."""
    token, key = secrets.token_hex(16), tmp_path / "accounts.key"
    (tmp_path / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    output("openssl", "genrsa", "-out", key, "2048")
    store = f"etcd --data-dir {tmp_path}/etcd"
    server = f"""kube-apiserver --etcd-servers http://127.0.0.1:2379 --cert-dir {tmp_path}
        --bind-address 127.0.0.1
        --advertise-address 127.0.0.1 --endpoint-reconciler-type none --service-cluster-ip-range 192.0.2.0/24
        --token-auth-file {tmp_path}/tokens.csv --service-account-issuer test
        --service-account-key-file {key} --service-account-signing-key-file {key}"""
    client = f"""kubectl --kubeconfig {os.devnull} --server https://127.0.0.1:6443 --token {token}
        --certificate-authority {tmp_path}/apiserver.crt --cache-dir {tmp_path}/cache""".split()
    with (
        (tmp_path / "log").open("wb") as log,
        child(store.split(), PATH, log),
        child(server.split(), PATH, log) as api,
    ):
        while run(*client, "get", "namespace", "default").returncode:
            assert api.poll() is None, (tmp_path / "log").read_text()
            time.sleep(0.5)
        yield client


def test_kubernetes_takes_the_manifests_under_its_restricted_policy(kubectl, tmp_path):
    output(*kubectl, "label", "namespace", "default", "pod-security.kubernetes.io/warn=restricted")
    apply = (*kubectl, "apply", "--validate=strict", "--warnings-as-errors", "--kustomize")
    assert output(*apply, DEPLOY / "kubernetes").count(" created") == 3

    # That the check can fail.
    worker = shutil.copytree(DEPLOY / "kubernetes", tmp_path / "unsafe") / "worker.yaml"
    worker.write_text(worker.read_text().replace("runAsNonRoot: true", "runAsNonRoot: false"))
    assert run(*apply, worker.parent).returncode


def test_prometheus_reads_the_alerts_and_fires_them_when_it_should():
    output("promtool", "check", "rules", DEPLOY / "alerts.yaml")
    output("promtool", "test", "rules", Path(__file__).with_name("alerts.test.yaml"))
