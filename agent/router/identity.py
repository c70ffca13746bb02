"""Identity checks: tools whose result proves a fact, and which a caller may try only a few times.

Each mismatch costs an attempt. An outage is free, and so is a piece of an answer that the caller goes
straight on from, but only so many times, since a guesser could bring about either.
"""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from onevoice.prompts import phrase
from onevoice.router import lifecycle
from onevoice.router.guarantees import never_loops, one_lane
from onevoice.router.guarantees.no_repeated_write import fingerprint
from onevoice.router.rules import AnyFact, ToolFact
from onevoice.router.state import CallState, Try
from onevoice.router.tool_run import ToolRequest
from onevoice.tools.result import Result, field_of

FREE_TRIES = 8  # in a call
GO_ON = 1.5  # seconds for a caller to go on with an answer, before a last mismatch counts


@dataclass(frozen=True)
class Check:
    result: Result  # as the model gets it. What the tool returned could give away the expected answer
    mismatch: bool = False


def stop_needless_check(call: CallState, request: ToolRequest) -> bool:
    """True if it has been answered, because it has passed already or has no attempt left."""
    proves, proved = call.rules.proved_by(request.name), call.proofs.proved
    if proves and proves.keys() <= proved.keys():
        if all(proved[name] == fingerprint(request.name, request.arguments) for name in proves):
            never_loops.refuse_repeat(call, request, phrase("proved", facts=sorted(proves)), same_turn=False)
        else:
            call.proofs.tries.append(Try(request, "other_person"))
            never_loops.refuse_repeat(
                call, request, phrase("bound_to_caller", facts=sorted(proves)), same_turn=True
            )
    elif not all(attempts_left(call, name) for name in proves):
        one_lane.refuse(call, request, "attempts_spent", phrase("not_proved", why="", left=0))
    else:
        return False
    return True


def stop_for_other_person(call: CallState, request: ToolRequest) -> bool:
    """A call that comes with a check of someone else is for them, but would run in the first one's name."""
    others = (each.request for each in call.proofs.tries[-1:] if each.was == "other_person")
    if stop := bool(request.rule.needs) and any(other.origin == request.origin for other in others):
        one_lane.refuse(call, request, "needs", phrase("not_for_other_person"))
    return stop


def judge(call: CallState, request: ToolRequest, result: Result) -> Check:
    proves, proofs = call.rules.proved_by(request.name), call.proofs
    if result.is_outage:
        if free := _has_free_tries(call):
            proofs.tries.append(Try(request, "outage"))
        unknown = request.writes and result.outcome == "unknown"  # so the next try has the same key
        text = phrase("check_unavailable", free=free)
        return Check(Result("unknown" if unknown else "failed", text), mismatch=not free)
    failed = result.as_its_answer_says(request.name, None, write=False).outcome != "done"
    passed = [n for n, rule in proves.items() if not failed and _is_proof(rule, result.value)]
    if passed and _charge_guesses(call, request):
        proofs.proved |= dict.fromkeys(passed, fingerprint(request.name, request.arguments))
        proofs.attempts.update(proves.keys() - proofs.proved.keys())  # a tool may check several things
        details = result.text if any(rule.field for rule in proves.values()) else ""
        text = "\n".join(filter(None, [phrase("proved", facts=passed), details, result.speech]))
        return Check(replace(result, text=text))
    left = max(min(attempts_left(call, name) for name in proves) - 1, 0)
    why = result.text if result.outcome == "failed" else ""
    return Check(Result("failed", phrase("not_proved", why=why, left=left)), mismatch=True)


def count_mismatch(call: CallState, request: ToolRequest, output_id: str) -> None:
    call.proofs.attempts.update(call.rules.proved_by(request.name).keys())
    call.proofs.tries.append(Try(request, "mismatch", output_id))
    if call.caller_speaking or request.turn != call.turn.number:
        caller_goes_on(call)


def caller_goes_on(call: CallState) -> None:
    """They are speaking or typing again. If they have not heard of the mismatch, it was only a piece."""
    mismatch = _open_mismatch(call)
    if mismatch and mismatch.output_id in call.conversation.unheard and _has_free_tries(call):
        call.proofs.tries[-1] = replace(mismatch, was="piece")
        call.proofs.attempts.subtract(call.rules.proved_by(mismatch.request.name).keys())
        del call.conversation.unheard[mismatch.output_id]


def turn_away(call: CallState) -> None:
    """After a mismatch that has left the caller no way to prove who they are."""
    if not (mismatch := _open_mismatch(call)):
        return
    proves, turn = call.rules.proved_by(mismatch.request.name), call.turn.opening
    name = next((each for each in sorted(proves) if not _has_a_way(call, each)), None)
    if name is None:
        return
    if turn.source == "voice" and _has_free_tries(call) and not call.wait_until(turn.at + GO_ON):
        call.reply_not_before = turn.at + GO_ON
        return
    call.proofs.tries[-1], otherwise = replace(mismatch, was="turned_away"), proves[name].otherwise
    if not (otherwise and lifecycle.hand_off(call, otherwise, f"no attempts left for {name}")):
        lifecycle.end(call, "attempts_spent")


def _open_mismatch(call: CallState) -> Try | None:
    return next((latest for latest in call.proofs.tries[-1:] if latest.was == "mismatch"), None)


def _has_free_tries(call: CallState) -> bool:
    return sum(each.was in ("outage", "piece", "guess") for each in call.proofs.tries) < FREE_TRIES


def attempts_to_save(call: CallState) -> Counter[str]:
    """A checkpoint holds no answers, so a piece that no later try has borne out is charged in it."""
    attempts = call.proofs.attempts.copy()
    for at, each in enumerate(call.proofs.tries):
        if each.was == "piece" and not _is_continued(call, at):
            attempts.update(call.rules.proved_by(each.request.name).keys())
    return attempts


def _charge_guesses(call: CallState, right: ToolRequest) -> bool:
    """A true piece is shorter than the right answer, and part of a later try. False if no attempt is left."""
    tries, proves = call.proofs.tries, call.rules.proved_by(right.name)
    for at, each in enumerate(tries):
        if each.was == "piece" and each.request.name == right.name:
            if _is_shorter(each.request, right) and _is_continued(call, at, right):
                continue
            tries[at] = replace(each, was="guess")
            call.proofs.attempts.update(proves.keys())
    return all(attempts_left(call, name) for name in proves)


def _is_continued(call: CallState, at: int, *more: ToolRequest) -> bool:
    piece, *later = (each.request for each in call.proofs.tries[at:])
    wholes = ("".join(_parts(whole)) for whole in (*later, *more) if _is_shorter(piece, whole))
    return any(all(part in whole for part in _parts(piece)) for whole in wholes)


def _is_shorter(one: ToolRequest, other: ToolRequest) -> bool:
    return sum(map(len, _parts(one))) < sum(map(len, _parts(other)))


def _parts(request: ToolRequest) -> list[str]:
    given = (str(value).casefold() for value in request.arguments.values() if value is not None)
    return ["".join(filter(str.isalnum, value)) for value in given]


def attempts_left(call: CallState, name: str) -> int:
    rule = call.rules.facts[name]
    return max(rule.attempts - call.proofs.attempts[name], 0) if isinstance(rule, ToolFact) else 0


def _has_a_way(call: CallState, name: str) -> bool:
    """Whether this fact, or one that takes any of several with it among them, holds or still can."""
    groups = (n for n, rule in call.rules.facts.items() if isinstance(rule, AnyFact) and name in rule.of)
    return _can_hold(call, name) or any(_has_a_way(call, group) for group in groups)


def _can_hold(call: CallState, name: str) -> bool:
    rule = call.rules.facts[name]
    if isinstance(rule, AnyFact):
        return any(_can_hold(call, each) for each in rule.of)
    return name in call.facts or attempts_left(call, name) > 0


def _is_proof(rule: ToolFact, value: Any) -> bool:
    return (value if rule.field is None else field_of(value, rule.field)) is True
