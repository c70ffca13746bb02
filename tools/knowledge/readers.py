"""Turns a file of any supported kind into text and passages."""

from pathlib import Path

from onevoice.tools.files import read_text

PLAIN = (".md", ".markdown", ".txt", ".text")


def read_plain(path: Path) -> str:
    return read_text(path).replace("\r\n", "\n").replace("\r", "\n")
