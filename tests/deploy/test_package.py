"""What pyproject.toml must say for the wheel to be whole."""

import ast
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

TOP = Path(__file__).parents[2]
SETTINGS = tomllib.loads((TOP / "pyproject.toml").read_text())
FOLDERS = SETTINGS["tool"]["setuptools"]["package-dir"]


def imported(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_package_that_is_imported_is_declared():
    project = SETTINGS["project"]
    extras = [each for extra in project["optional-dependencies"].values() for each in extra]
    declared = {canonicalize_name(Requirement(each).name) for each in project["dependencies"] + extras}
    files = (file for folder in FOLDERS.values() for file in (TOP / folder).rglob("*.py"))
    names = {name for file in files for name in imported(file)} - sys.stdlib_module_names - {"onevoice"}
    homes = packages_distributions()
    assert [name for name in names if declared.isdisjoint(map(canonicalize_name, homes.get(name, ())))] == []


def test_the_wheel_has_every_data_file_that_is_committed():
    shipped = set()
    for package, patterns in SETTINGS["tool"]["setuptools"]["package-data"].items():
        root = max((each for each in FOLDERS if f"{package}.".startswith(f"{each}.")), key=len)
        folder = TOP.joinpath(FOLDERS[root], *package.removeprefix(root).split("."))
        shipped |= {file for pattern in patterns for file in folder.glob(pattern)}
    listed = subprocess.check_output(["git", "ls-files", *FOLDERS.values()], cwd=TOP, text=True).splitlines()
    assert [name for name in listed if not name.endswith(".py") and TOP / name not in shipped] == []
