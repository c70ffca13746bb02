"""The few LiveKit names that a tools file usually imports, so that checking need not wait for LiveKit.

The file still runs, so its errors and its classes are the real ones. Any other use of LiveKit raises
`NeedsLiveKit`, and the file is then imported in the ordinary way.
"""

import functools
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

_T = TypeVar("_T")


class NeedsLiveKit(BaseException):
    """Not an Exception, so that the file's own `except` cannot swallow it."""


class RunContext(Generic[_T]):
    pass


class ToolError(Exception):
    pass


class StopResponse(Exception):
    pass


class FunctionTool:
    def __init__(self, function: Callable[..., Any], name: str | None) -> None:
        functools.update_wrapper(self, function)
        self.info = SimpleNamespace(name=name or function.__name__)

    def __call__(self, *args: object, **kwargs: object) -> None:
        raise NeedsLiveKit


def function_tool(
    f: Callable[..., Any] | None = None, *, name: str | None = None, description: str = "", **other: object
) -> Any:
    if other:
        raise NeedsLiveKit
    return FunctionTool(f, name) if f else lambda function: FunctionTool(function, name)


class _Module(SimpleNamespace):
    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name) if name.startswith("__") and name != "__all__" else NeedsLiveKit


_llm = _Module(function_tool=function_tool, ToolError=ToolError, StopResponse=StopResponse)
_voice = _Module(RunContext=RunContext)
_agents = _Module(**vars(_llm), **vars(_voice), llm=_llm, voice=_voice)
_livekit = _Module(agents=_agents)


def substitute(name: str, fromlist: Sequence[str]) -> Any:
    top, *inner = name.split(".")
    if top != "livekit":
        return None
    module = functools.reduce(getattr, inner, _livekit)
    return module if fromlist else _livekit


def tools_in(members: Sequence[object]) -> list[FunctionTool]:
    tools = [member for member in members if isinstance(member, FunctionTool)]
    if any(isinstance(getattr(member, "__wrapped__", None), FunctionTool) for member in members):
        raise NeedsLiveKit  # LiveKit has its own rules for a tool under another decorator
    return tools
