"""Reading a file that a user wrote."""

from pathlib import Path


class FileError(Exception):
    """A file cannot be used. The message names the file and the cause."""


def read_text(path: Path) -> str:
    """Windows puts a byte order mark before UTF-8, and it is not part of the text."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise FileError(f"{path.name}: this is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise FileError(f"{path.name}: {error.strerror}") from None
