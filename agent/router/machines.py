"""The four state machines: the call, a response, a question and a tool run.

Each table gives, for a phase, the triggers that it accepts and the phase that each leads to. A phase changes
only through `fire`, and a trigger that a table does not list is a bug in the router.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import ClassVar, Generic, TypeVar


class CallPhase(Enum):
    NEW = auto()
    UNOPENED = auto()  # without a greeting, nothing is said until the caller speaks
    TALKING = auto()
    TRANSFER_DUE = auto()  # the caller is being told that they will be put through
    DIALLING = auto()
    CONSULTING = auto()  # the caller is on hold, while a person is rung and briefed
    WITH_PERSON = auto()  # the caller is talking to that person, or to a supervisor
    ENDING = auto()  # the caller is being told goodbye
    CLOSED = auto()  # nothing more can be said, though a write may still finish


_C = CallPhase
_WAYS_OUT = {"hand_over": _C.WITH_PERSON, "close": _C.CLOSED}
CALL: Mapping[CallPhase, Mapping[str, CallPhase]] = {
    _C.NEW: {"start": _C.UNOPENED, "close": _C.CLOSED},
    _C.UNOPENED: {"open": _C.TALKING, "transfer": _C.TRANSFER_DUE, "end": _C.ENDING, **_WAYS_OUT},
    _C.TALKING: {"transfer": _C.TRANSFER_DUE, "end": _C.ENDING, **_WAYS_OUT},
    _C.TRANSFER_DUE: {"dial": _C.DIALLING, "consult": _C.CONSULTING, "end": _C.ENDING, **_WAYS_OUT},
    _C.DIALLING: {"come_back": _C.TALKING, "close": _C.CLOSED},
    _C.CONSULTING: {"come_back": _C.TALKING, **_WAYS_OUT},
    _C.WITH_PERSON: {"come_back": _C.TALKING, "close": _C.CLOSED},
    _C.ENDING: {"come_back": _C.TALKING, **_WAYS_OUT},
    _C.CLOSED: {"start": _C.CLOSED, "come_back": _C.CLOSED, "close": _C.CLOSED},
}


class ResponsePhase(Enum):
    REQUESTED = auto()
    GENERATING = auto()
    GENERATED = auto()
    CLASSIFIED = auto()  # it is known whether it answers the turn. Its speech may still be playing
    # Nothing more is played of a response in the three phases that follow.
    CANCEL_ON_START = auto()
    CANCELLING = auto()  # until the model reports its end, it may still make calls
    CANCELLED = auto()


_R = ResponsePhase
RESPONSE: Mapping[ResponsePhase, Mapping[str, ResponsePhase]] = {
    _R.REQUESTED: {"start": _R.GENERATING, "cancel": _R.CANCEL_ON_START},
    _R.GENERATING: {"end": _R.GENERATED, "cancel": _R.CANCELLING},
    _R.GENERATED: {"classify": _R.CLASSIFIED, "cancel": _R.CANCELLED},
    _R.CLASSIFIED: {"cancel": _R.CANCELLED},
    _R.CANCEL_ON_START: {"start": _R.CANCELLING, "end": _R.CANCELLED, "cancel": _R.CANCEL_ON_START},
    _R.CANCELLING: {"end": _R.CANCELLED, "cancel": _R.CANCELLING},
    _R.CANCELLED: {"cancel": _R.CANCELLED},
}


class QuestionPhase(Enum):
    ANNOUNCED = auto()  # the next reply is to end with it
    ASKING = auto()  # it has begun to play, so the caller's next turn is about it
    HEARD = auto()
    ANSWERED_EARLY = auto()  # a caller may say no to what they have not heard out, but never yes
    ANSWERED = auto()  # the verdict and the transcript are awaited


_Q = QuestionPhase
QUESTION: Mapping[QuestionPhase, Mapping[str, QuestionPhase]] = {
    _Q.ANNOUNCED: {"play": _Q.ASKING},
    _Q.ASKING: {"hear": _Q.HEARD, "answer": _Q.ANSWERED_EARLY},
    _Q.HEARD: {"hear": _Q.HEARD, "answer": _Q.ANSWERED},
    # How far an interrupted reading had played is reported just after the interruption.
    _Q.ANSWERED_EARLY: {"hear": _Q.ANSWERED, "answer": _Q.ANSWERED_EARLY, "retract": _Q.ASKING},
    _Q.ANSWERED: {"hear": _Q.ANSWERED, "answer": _Q.ANSWERED, "retract": _Q.HEARD},
}


class RunPhase(Enum):
    QUEUED = auto()
    AWAITING_WORDS = auto()  # a queued write that the caller has interrupted, and may have called off
    BEHIND_TASK = auto()  # queued behind a tool that awaits an AgentTask
    RUNNING = auto()  # at most one run is, which is what "the lane" means
    BACKGROUND = auto()  # it has reported progress or run out of time, and reads may pass it
    AWAITING_PLAYOUT = auto()  # any tool may run while it waits for its speech to be heard
    AWAITING_TASK = auto()  # and so may the tools of the AgentTask that it awaits


_T = RunPhase
_STARTED = {
    "run": _T.RUNNING,
    "step_back": _T.BACKGROUND,
    "await_playout": _T.AWAITING_PLAYOUT,
    "await_task": _T.AWAITING_TASK,
}
RUN: Mapping[RunPhase, Mapping[str, RunPhase]] = {
    _T.QUEUED: {"run": _T.RUNNING, "interrupt": _T.AWAITING_WORDS, "wait_behind": _T.BEHIND_TASK},
    _T.AWAITING_WORDS: {"requeue": _T.QUEUED, "wait_behind": _T.BEHIND_TASK},
    _T.BEHIND_TASK: {"requeue": _T.QUEUED},
    _T.RUNNING: _STARTED,
    _T.BACKGROUND: _STARTED,
    _T.AWAITING_PLAYOUT: _STARTED,
    _T.AWAITING_TASK: _STARTED,
}

Phase = TypeVar("Phase", bound=Enum)


class Machine(Generic[Phase]):
    TRANSITIONS: ClassVar[Mapping]  # type: ignore[type-arg]
    phase: Phase

    def can(self, trigger: str) -> bool:
        return trigger in self.TRANSITIONS[self.phase]

    def fire(self, trigger: str) -> None:
        if not self.can(trigger):
            raise RuntimeError(f"{self.phase} does not accept {trigger!r}")
        self.phase = self.TRANSITIONS[self.phase][trigger]
