"""From the entries under `knowledge:` to files, each with every gate that applies to it."""

import glob
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

MAX_FILES = 5_000

# What sits beside documents in a folder without being one: a saved page's assets, the system's own files.
_ASSETS = frozenset(
    {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico", ".css", ".js", ".woff", ".woff2", ".ttf"}
    | {".db", ".ini", ".lnk", ".bak", ".tmp", ".pyc"}
)


class KnowledgeError(Exception):
    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = list(problems)


@dataclass(frozen=True)
class Source:
    name: str
    pattern: str
    needs: frozenset[str] = frozenset()


@dataclass(frozen=True)
class File:
    location: Path
    path: str
    sources: tuple[str, ...]
    needs: frozenset[str]
    version: tuple[int, int, int]


def find_files(folder: Path, sources: Sequence[Source]) -> tuple[list[File], list[str]]:
    """Returns the files and the problems. It opens no file."""
    files: dict[tuple[int, int] | Path, File] = {}
    problems: list[str] = []
    # The strictest source comes first, so that it is the one a shared file is named after.
    for source in sorted(sources, key=lambda source: -len(source.needs)):
        try:
            for path in _matches(folder, source.pattern):
                location = folder / path
                stat = location.stat()
                # By inode, so that a link or another spelling of a gated file is gated too.
                identity = (stat.st_dev, stat.st_ino) if stat.st_ino else location.resolve()
                version = (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
                seen = files.get(identity) or File(location, path, (), frozenset(), version)
                files[identity] = replace(
                    seen, sources=(*seen.sources, source.name), needs=seen.needs | source.needs
                )
        except KnowledgeError as error:
            problems += error.problems
        except OSError as error:
            problems.append(f"{source.pattern}: cannot read {error.filename}: {error.strerror}")
    # A folder's gate also covers what a walk of it passes over, and another source names.
    gates = [((folder / s.pattern.replace("\\", "/")).resolve(), s.needs) for s in sources if s.needs]
    if gates := [(place, needs) for place, needs in gates if place.is_dir()]:
        for identity, file in files.items():
            above = file.location.resolve().parents
            inherited = (needs for place, needs in gates if place in above)
            files[identity] = replace(file, needs=file.needs.union(*inherited))
    return sorted(files.values(), key=lambda file: file.path), problems


def _matches(folder: Path, pattern: str) -> list[str]:
    spelt = pattern.replace("\\", "/")
    if (folder / spelt).is_file():
        return [Path(spelt).as_posix()]
    if (folder / spelt).is_dir():
        roots = [spelt]
    elif glob.escape(spelt) == spelt:
        raise KnowledgeError([f"{pattern}: missing: there is no such file or folder in {folder}"])
    else:
        roots = glob.glob(_in_any_case(spelt), root_dir=folder, recursive=True)

    found: set[str] = set()
    for root in roots:
        for path in _walk(folder, root) if (folder / root).is_dir() else [Path(root)]:
            if not path.name.startswith((".", "~$")) and path.suffix.lower() not in _ASSETS:
                found.add(path.as_posix())
            if len(found) > MAX_FILES:
                raise KnowledgeError([f"{pattern}: too large: it matches over {MAX_FILES:,} files"])
    if not found:
        raise KnowledgeError([f"{pattern}: matches no document"])
    return sorted(found)


def _in_any_case(pattern: str) -> str:
    """`private/*.pdf` must also gate `TERMS.PDF`, as it does on the Windows machine that saved it."""
    stem, suffix = os.path.splitext(pattern)
    if not suffix[1:].isalnum():
        return pattern
    return stem + "." + "".join(f"[{letter.lower()}{letter.upper()}]" for letter in suffix[1:])


def _walk(folder: Path, root: str) -> list[Path]:
    def fail(error: OSError) -> None:
        raise error

    paths: list[Path] = []
    visited: set[str] = set()
    for place, folders, names in os.walk(folder / root, onerror=fail, followlinks=True):
        real = os.path.realpath(place)
        if real in visited or len(paths) > 2 * MAX_FILES:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        paths += [Path(root, os.path.relpath(place, folder / root), name) for name in names]
    return paths
