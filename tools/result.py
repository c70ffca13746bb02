"""How a tool's run ended."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass, replace
from functools import reduce
from typing import Any, Literal

from pydantic import BaseModel

from onevoice.tools.record import fields
from onevoice.tools.spoken.language import words

# "failed" is sure: nothing was changed. A write that cannot promise that is "unknown".
Outcome = Literal["done", "failed", "unknown"]

_ACKNOWLEDGEMENTS = frozenset(
    words(
        "ok okay done true success successful successfully saved recorded noted confirmed completed "
        "updated sent status result the a an is was has have been it"
    )
)
# How developers, and Onevoice's own kinds of tool, say that a backend could not be asked.
_OUTAGE = re.compile(
    r"\bHTTP (?:5\d\d|408|429)\b|\bnot sent\b|unavailable|unreachable|outage|offline|\b(?:is|are) down\b|"
    r"time(?:d )?out|(?:could not|couldn't|cannot|can't|unable to|failed to) (?:be )?(?:reach|connect)|"
    r"not responding|connection (?:refused|error|failed|reset)|server error",
    re.IGNORECASE,
)
_SUCCESS_FIELD = re.compile(r"(?:is|was)?(?:ok|success|successful|succeeded)")
_ERROR_FIELD = re.compile(r"(?:is|has)?(?:err|errors?|failed)|error(?:message|code|msg)")
_NO_ERROR = ("", "none", "null", "false", "ok", "0")
_FAILED_STATUS = re.compile(
    r"(error|fail|declin|reject|den|refus|unsuccess)(?:ed|ied|ure|ful)?", re.IGNORECASE
)
_LOOKUP_NAME = re.compile(  # by its first word, so that `checkout` and `check_in` are none
    r"(?:get|check(?!_?(?i:in|out)(?![a-z]))|look(?:up)?|find|list|search|fetch|show|read|track|query|view)"
    r"(?![a-z])|.*[sS]tatus"
)
_GRANTED_FIELD = re.compile(r"(?:is|was)?(?:accepted|approved|authori[sz]ed)")
_DECIDING_NAME = re.compile(
    r"reject|declin|deny|refus|respond|answer|review|decide|revoke|^set", re.IGNORECASE
)
_IRREGULAR_PAST = {"pay": "paid", "send": "sent", "buy": "bought", "freeze": "frozen", "apply": "applied"}
EXPLAINING_FIELDS = frozenset({"message", "msg", "reason", "detail", "details", "status", "result"})
_ABOUT_A_REQUEST = EXPLAINING_FIELDS | {"code", "statuscode", "requestid", "timestamp", "data"}
_ERROR_TEXT = re.compile(r"\s*(?:error|failed|failure)\s*(?:[:!-]|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Result:
    outcome: Outcome = "done"
    text: str = ""  # what the tool returned, or the reason that it gave for failing
    value: Any = None
    speech: str = ""  # what the tool asked to have said
    wants_reply: bool = True
    hands_off: bool = False  # it returned an Agent
    words: str = ""  # those that `speech` asks to have said as they are

    @property
    def is_outage(self) -> bool:
        """Whether the tool gave no answer at all, as against turning the request down."""
        error = field_of(self.value, "error")
        reason = self.text if self.outcome == "failed" else str(error or "")
        return self.outcome == "unknown" or bool(_OUTAGE.search(reason))

    def as_its_answer_says(self, tool: str, succeeded: str | None, *, write: bool) -> "Result":
        """`succeeded` names the field that must be true, where the answer is not plain about it."""
        if succeeded is not None:
            flag = reduce(field_of, succeeded.split("."), self.value)
            if flag is True:
                return self
            # With no such field and no error, nothing shows that the write did not happen.
            unknown = flag is None and not _says_failed(self.value, tool, write=write)
            return replace(self, outcome="unknown" if unknown else "failed", hands_off=False)
        failed = _says_failed(self.value, tool, write=write)
        return replace(self, outcome="failed", hands_off=False) if failed else self

    def is_news(self, spoken: str) -> bool:
        """Whether a caller who has heard `spoken` still needs to hear this."""
        if self.outcome != "done" or self.speech:
            return True
        told = set(words(self.text))
        known = told <= _ACKNOWLEDGEMENTS | set(words(spoken)) if told else not self.text  # "[]" is news
        return self.wants_reply and not known


def field_of(answer: Any, name: str) -> Any:
    """Of a mapping, a dataclass or a model. None if there is no such field."""
    value = answer.get(name) if isinstance(answer, Mapping) else getattr(answer, name, None)
    return None if callable(value) else value


def _says_failed(answer: Any, tool: str, *, write: bool) -> bool:
    if isinstance(answer, str):
        return bool(_ERROR_TEXT.match(answer))
    is_record = is_dataclass(answer) or isinstance(answer, BaseModel)
    given = answer if isinstance(answer, Mapping) else fields(answer) if is_record else {}
    named = {re.sub(r"[\W_]", "", str(name)).lower(): value for name, value in given.items()}
    flags = [flag for name, flag in named.items() if _SUCCESS_FIELD.fullmatch(name) and flag is not None]
    if flags:  # an answer may succeed, and list errors that did not stop it
        return any(flag == 0 or str(flag).lower() == "false" for flag in flags)
    errors = {name: value for name, value in named.items() if _ERROR_FIELD.fullmatch(name)}
    status = _FAILED_STATUS.fullmatch(str(named.get("status") or named.get("result")))
    acts = write and not _LOOKUP_NAME.match(tool)
    if (
        not acts
        and status
        and status[1].lower() != "error"
        and named.keys() - errors.keys() - _ABOUT_A_REQUEST
    ):
        return False  # a lookup has found a payment that failed, and the error is that payment's
    if any(error and str(error).strip().lower() not in _NO_ERROR for error in errors.values()):
        return True
    if acts and _says_not_done(named, tool):
        return True
    # `reject_offer` is meant to reject.
    if status is None or re.search(rf"(?:^|[\W_]|(?=[A-Z]))(?i:{status[1]})", tool):
        return False
    return status[1].lower() == "error" or acts


def _says_not_done(named: Mapping[str, Any], tool: str) -> bool:
    """`book` answers `booked: false`. Another false flag, such as a new order's `paid`, is only a state."""
    denied = [name for name, value in named.items() if value is False]
    verb = re.split(r"[\W_]|(?<=[a-z])(?=[A-Z])", tool)[0].lower()
    past = _IRREGULAR_PAST.get(verb) or rf"{re.escape(verb.removesuffix('e'))}\w?ed"
    if any(re.fullmatch(rf"(?:is|was)?{past}", name) for name in denied):
        return True
    # Beside an id or other data, `approved: false` may describe a request that was made and now waits.
    only_explained = named.keys() - EXPLAINING_FIELDS == set(denied)
    return only_explained and any(map(_GRANTED_FIELD.fullmatch, denied)) and not _DECIDING_NAME.search(tool)
