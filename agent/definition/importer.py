"""Imports an agent's Python under a private package name.

Nothing is added to `sys.path`, so `tools.py` in one folder never meets `tools.py` in another. Each load has
a package of its own: it sees edits, and calls under way keep the code that they started with.

Python would look for a plain `import helpers` in `sys.modules` under that name, which all agents share. So
the folder's own modules, and no others, get an `__import__` that puts their package's name in front.
"""

import builtins
import copy
import importlib
import itertools
import logging
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from onevoice.errors import AGENT_PACKAGE

_numbers = itertools.count(1)


def import_code(path: Path) -> ModuleType:
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)
    return _import(_Package(path.parent), path.stem)


def import_again(module: ModuleType) -> ModuleType:
    """The same code in a new package, though its files may have been edited since."""
    first, _, name = module.__name__.partition(".")
    return _import(copy.copy(_finder.packages[first]), name)


def forget(module: ModuleType) -> None:
    """Frees its package. Other libraries' caches would keep a class, and so every global of its module."""
    _forget(module.__name__.partition(".")[0])


def _import(package: "_Package", name: str) -> ModuleType:
    package.name = f"{AGENT_PACKAGE}{next(_numbers)}"
    spec = ModuleSpec(package.name, None, is_package=True)
    spec.submodule_search_locations = [str(package.folder)]
    sys.modules[package.name] = module_from_spec(spec)
    _finder.packages[package.name] = package
    try:
        return importlib.import_module(f"{package.name}.{name}")
    except BaseException:
        _forget(package.name)
        raise


def _forget(package: str) -> None:
    del _finder.packages[package]
    for known in (sys.modules, logging.root.manager.loggerDict):
        for name in [name for name in known.copy() if name.partition(".")[0] == package]:
            if isinstance(module := known.pop(name), ModuleType):
                vars(module).clear()


class _Package:
    name: str

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.compiled: dict[str, CodeType] = {}  # by path
        # As for a script, a folder with no __init__.py does not hide an installed package.
        self._siblings = {file.stem for file in folder.glob("*.py")}
        self._siblings |= {file.parent.name for file in folder.glob("*/__init__.py")}
        loose = {file.parent.name for file in folder.glob("*/*.py")} - self._siblings
        self._siblings |= {name for name in loose if name.isidentifier() and not _installed(name)}

    def import_(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        top = f"{self.name}.{name.partition('.')[0]}"
        # `import calendar` in calendar.py can only mean the other one.
        itself = globals and globals.get("__name__") == top and "__path__" not in globals
        if level == 0 and name.partition(".")[0] in self._siblings and not itself:
            module = builtins.__import__(f"{self.name}.{name}", fromlist=fromlist)
            return module if fromlist else sys.modules[top]
        return builtins.__import__(name, globals, locals, fromlist, level)


def _installed(name: str) -> bool:
    spec = importlib.util.find_spec(name)
    return spec is not None and spec.origin is not None


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        # Cached bytecode is dated to the second, and would hide a quick edit.
        compiled = _finder.packages[fullname.partition(".")[0]].compiled
        if self.path not in compiled:
            compiled[self.path] = compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)
        return compiled[self.path]

    def exec_module(self, module: ModuleType) -> None:
        package = _finder.packages[module.__name__.partition(".")[0]]
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": package.import_}
        super().exec_module(module)


class _Finder:
    def __init__(self) -> None:
        self.packages: dict[str, _Package] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not path or name.partition(".")[0] not in self.packages:
            return None
        return FileFinder(next(iter(path)), (_Loader, [".py"])).find_spec(name)


_finder = _Finder()
