"""Minds that do as they are told, for tests and benchmarks."""

import inspect
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from onevoice.local.realtime import Call, Ears, Reply, Request, Say, text_of
from onevoice.prompts import phrase

Answer = Reply | Say | Call
Answerer = Callable[[Request], Answer | Awaitable[Answer]]


@dataclass(frozen=True)
class Step:
    reply: Answer | Answerer
    expect: Callable[[Request], object] | None = None


def with_out_of_band(request: Request) -> Request:
    """Chat completions have no word for a draft, so this tells one by the router's note at its end."""
    drafted = any(text_of(item).startswith(phrase("draft", notes=[])) for item in request.items[-1:])
    return replace(request, out_of_band=request.out_of_band or drafted)


async def _resolve(source: Answer | Answerer, request: Request) -> Reply:
    answer = source(request) if callable(source) else source
    if inspect.isawaitable(answer):
        answer = await answer
    return answer if isinstance(answer, Reply) else Reply(answer)


class Rule:
    """Answers every request with one function, plain or async."""

    def __init__(self, answer: Answerer, *, ears: Ears | None = None) -> None:
        self._answer, self.ears = answer, ears

    async def respond(self, request: Request) -> Reply:
        return await _resolve(self._answer, request)


class Script:
    """Answers each request with its next step. `out_of_band`, if given, answers those requests instead."""

    def __init__(
        self, *steps: Step | Answer | Answerer, out_of_band: Answerer | None = None, ears: Ears | None = None
    ) -> None:
        self._steps: deque[Step] = deque()
        self._out_of_band, self.ears = out_of_band, ears
        self._problems: list[str] = []
        self.requests: list[Request] = []
        self.add(*steps)

    @property
    def remaining(self) -> int:
        return len(self._steps)

    def add(self, *steps: Step | Answer | Answerer) -> None:
        self._steps.extend(step if isinstance(step, Step) else Step(step) for step in steps)

    async def respond(self, request: Request) -> Reply:
        self.requests.append(request)
        if request.out_of_band and self._out_of_band:
            return await _resolve(self._out_of_band, request)
        if not self._steps:
            self._note("was unexpected", request)
            return Reply(status="failed")
        step = self._steps.popleft()
        if step.expect and not step.expect(request):
            self._note(f"failed the expectation of {step.reply}", request)
        return await _resolve(step.reply, request)

    def finish(self) -> None:
        """Fails if the conversation did not go as written."""
        if problems := self._problems + [f"unused step: {step.reply}" for step in self._steps]:
            raise AssertionError("\n".join(problems))

    def _note(self, problem: str, request: Request) -> None:
        self._problems.append(
            f"request {len(self.requests)} {problem}: heard={request.heard!r} outputs={request.outputs} "
            f"notes={request.notes} tool_choice={request.tool_choice} out_of_band={request.out_of_band}"
        )
