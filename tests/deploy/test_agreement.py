"""What the files in deploy/ must agree on with the code. Their own tools check them in .ci/deploy."""

import re
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from prometheus_client import REGISTRY

from onevoice.observability import metrics
from onevoice.settings import Settings

TOP = Path(__file__).parents[2]


def read(name):
    return yaml.safe_load((TOP / "deploy" / name).read_text())


def test_b45_each_grace_period_outlasts_its_drain_and_scaling_begins_below_the_cap():
    pod = read("kubernetes/worker.yaml")["spec"]["template"]["spec"]
    settings = Settings.of({each["name"]: each.get("value", "") for each in pod["containers"][0]["env"]})
    assert pod["terminationGracePeriodSeconds"] >= settings.drain_seconds + 30
    target = read("kubernetes/scaling.yaml")["spec"]["metrics"][0]["pods"]["target"]
    assert int(target["averageValue"]) < settings.max_calls

    worker = read("compose.yaml")["services"]["worker"]
    assert int(worker["stop_grace_period"][:-1]) >= Settings.of(worker["environment"]).drain_seconds + 30


def test_alerts_scaling_and_the_docs_name_only_metrics_that_exist():
    assert metrics.READY
    known = {family.name for family in REGISTRY.collect()}
    for name in ("deploy/alerts.yaml", "deploy/kubernetes/scaling.yaml", "docs/observability.md"):
        used = re.findall(r"\b(onevoice_\w+?)(?:_total|_bucket)?\b", (TOP / name).read_text())
        assert used and set(used) <= known


def test_the_image_pins_every_dependency_and_no_speech_engine():
    pins = dict(re.findall(r"^([\w.-]+)==(\S+)", (TOP / "deploy/requirements.txt").read_text(), re.MULTILINE))
    for text in tomllib.loads((TOP / "pyproject.toml").read_text())["project"]["dependencies"]:
        wanted = Requirement(text)
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier
    assert "piper-tts" not in pins
