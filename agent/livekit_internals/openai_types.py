"""Imports each of OpenAI's types when it is first used.

LiveKit always imports OpenAI's SDK, whose packages then import some 1,500 generated modules. That takes
about a second, and most are never used. The SDK has no setting for this. tests/test_cli.py tries it.
"""

import re
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType
from typing import Any

_IMPORT = re.compile(r"^from (\.[\w.]+) import (\([\w\s,]+\)|[\w ,]+$)", re.MULTILINE)
_NO_CODE = re.compile(r"(?:\s|#.*|from __future__ import annotations)*+")


def import_on_use() -> None:
    """It has no effect on packages that are imported already."""
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if f"{name}.".startswith("openai.types.") else None
        if spec and spec.origin and spec.origin.endswith("__init__.py"):
            spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        """A package that does anything but import names from its own modules is run as it is."""
        package, source = module.__name__, self.get_source(module.__name__) or ""
        if not _NO_CODE.fullmatch(_IMPORT.sub("", source)):
            super().exec_module(module)
            return
        homes = {
            words[-1]: (home, words[0])
            for home, names in _IMPORT.findall(source)
            for words in filter(None, map(str.split, names.strip("()").split(",")))
        }

        def get(name: str) -> Any:
            if name in homes:
                home, original = homes[name]
                return vars(module).setdefault(name, getattr(import_module(home, package), original))
            if name.isidentifier() and find_spec(f".{name}", package):  # importing all would have bound it
                return import_module(f".{name}", package)
            raise AttributeError(f"module {package!r} has no attribute {name!r}")

        vars(module).update(__getattr__=get, __all__=list(homes), __dir__=lambda: [*{*vars(module), *homes}])
