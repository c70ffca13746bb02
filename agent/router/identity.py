"""Identity checks: tools whose result proves a fact, and which a caller may try only a few times.

Each mismatch costs an attempt. An outage is free, and so is a piece of an answer that the caller goes
straight on from, but only so many times, since a guesser could bring about either.
"""

from dataclasses import dataclass, replace
from typing import Any

from onevoice.prompts import phrase
from onevoice.router import lifecycle
from onevoice.router.guarantees import never_loops, one_lane
from onevoice.router.guarantees.no_repeated_write import fingerprint
from onevoice.router.rules import AnyFact, ToolFact
from onevoice.router.state import CallState, Mismatch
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
        same = all(proved[name] == fingerprint(request.name, request.arguments) for name in proves)
        text = phrase("proved" if same else "bound_to_caller", facts=sorted(proves))
        never_loops.refuse_repeat(call, request, text, request.turn)
    elif not all(_attempts_left(call, name) for name in proves):
        one_lane.refuse(call, request, "attempts_spent", phrase("not_proved", why="", left=0))
    else:
        return False
    return True


def judge(call: CallState, request: ToolRequest, result: Result) -> Check:
    proves, proofs = call.rules.proved_by(request.name), call.proofs
    if result.is_outage and len(proofs.free_tries) < FREE_TRIES:
        proofs.free_tries.append(None)
        unknown = request.writes and result.outcome == "unknown"  # so the next try has the same key
        return Check(Result("unknown" if unknown else "failed", phrase("check_unavailable")))
    passed = [n for n, rule in proves.items() if result.outcome == "done" and _is_proof(rule, result.value)]
    if passed and _charge_guesses(call, request):
        proofs.proved |= dict.fromkeys(passed, fingerprint(request.name, request.arguments))
        details = result.text if any(rule.field for rule in proves.values()) else ""
        text = "\n".join(filter(None, [phrase("proved", facts=passed), details, result.speech]))
        return Check(replace(result, text=text))
    left = max(min(_attempts_left(call, name) for name in proves) - 1, 0)
    why = result.text if result.outcome == "failed" else ""
    return Check(Result("failed", phrase("not_proved", why=why, left=left)), mismatch=True)


def count_mismatch(call: CallState, request: ToolRequest, output_id: str) -> None:
    call.proofs.attempts.update(call.rules.proved_by(request.name).keys())
    call.proofs.mismatch = Mismatch(request, output_id)
    if call.caller_speaking or request.turn != call.turn.number:
        caller_goes_on(call)


def caller_goes_on(call: CallState) -> None:
    """They are speaking again. If they have not heard of the mismatch, what they said was only a piece."""
    proofs, mismatch = call.proofs, call.proofs.mismatch
    if mismatch and mismatch.output_id in call.conversation.unheard and len(proofs.free_tries) < FREE_TRIES:
        proofs.free_tries.append(mismatch.request)
        proofs.attempts.subtract(call.rules.proved_by(mismatch.request.name).keys())
        proofs.mismatch = None
        del call.conversation.unheard[mismatch.output_id]


def turn_away(call: CallState) -> None:
    """After a mismatch that has left the caller no way to prove who they are."""
    if not (mismatch := call.proofs.mismatch):
        return
    proves, turn = call.rules.proved_by(mismatch.request.name), call.turn.opening
    name = next(
        (n for n in sorted(proves) if not _attempts_left(call, n) and not _has_other_way(call, n)), None
    )
    if name is None:
        return
    may_go_on = turn.source == "voice" and len(call.proofs.free_tries) < FREE_TRIES
    if may_go_on and not call.wait_until(turn.at + GO_ON):
        call.reply_not_before = turn.at + GO_ON
        return
    call.proofs.mismatch, otherwise = None, proves[name].otherwise
    if not (otherwise and lifecycle.hand_off(call, otherwise, f"no attempts left for {name}")):
        lifecycle.end(call, "attempts_spent")


def _charge_guesses(call: CallState, right: ToolRequest) -> bool:
    """A piece that was as long as the right answer was a whole guess. False if those used up the attempts."""
    proofs, proves = call.proofs, call.rules.proved_by(right.name)
    for at, piece in enumerate(proofs.free_tries):
        if piece and piece.name == right.name and _length(piece) >= _length(right):
            proofs.free_tries[at] = None
            proofs.attempts.update(proves.keys())
    return all(_attempts_left(call, name) for name in proves)


def _length(request: ToolRequest) -> int:
    given = (str(value) for value in request.arguments.values() if value is not None)
    return sum(character.isalnum() for character in "".join(given))


def _attempts_left(call: CallState, name: str) -> int:
    rule = call.rules.facts[name]
    return max(rule.attempts - call.proofs.attempts[name], 0) if isinstance(rule, ToolFact) else 0


def _has_other_way(call: CallState, name: str) -> bool:
    groups = (rule.of for rule in call.rules.facts.values() if isinstance(rule, AnyFact) and name in rule.of)
    return any(other in call.facts or _attempts_left(call, other) for group in groups for other in group)


def _is_proof(rule: ToolFact, value: Any) -> bool:
    return (value if rule.field is None else field_of(value, rule.field)) is True
