"""Finds a program that a test needs. Without it the test is skipped, except in CI, where it fails."""

import os
import shutil

import pytest


def lacking(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is not installed")


def installed(*names):
    """The path of the first of these that is there."""
    path = f"{os.environ['PATH']}{os.pathsep}/usr/sbin"
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None) or lacking(names[0])
