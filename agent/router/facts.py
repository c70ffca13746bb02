"""Facts: what only code can establish. Signals and gates follow from them."""

from collections.abc import Mapping

from onevoice.errors import origin
from onevoice.router import entries
from onevoice.router.guarantees import gates, signals
from onevoice.router.rules import AnyFact, CheckFact, FactRule, HoursFact, QuizFact, ReadBackFact, ToolFact
from onevoice.router.state import CallState
from onevoice.tools.clock import with_now
from onevoice.tools.quiz import Progress
from onevoice.tools.templates import CallerText, TemplateError


def refresh(call: CallState) -> None:
    """Works out which facts hold, after anything that could have changed one."""
    before, proofs = call.facts, call.proofs
    call.facts = holding(call)
    for name in call.rules.facts:
        if name in before ^ call.facts:
            call.log(entries.FactChanged(name, holds=name in call.facts))
    proofs.confirmed = {name: text for name, text in proofs.confirmed.items() if name in call.facts}
    signals.follow_facts(call)
    gates.follow_facts(call, lost=before - call.facts)


def holding(call: CallState) -> frozenset[str]:
    return frozenset(name for name, rule in call.rules.facts.items() if _holds(call, name, rule))


def terms(call: CallState, template: CallerText, values: Mapping[str, object]) -> str:
    """What a caller agrees to, whichever of the agent's languages they hear it in, and at whatever time.

    A read-back may say the time. That has no part in its terms, or a yes would be void a moment later.
    """
    values = with_now(values, call.rules.clock.at(call.started_at))
    return "\n".join(template.render(values, tag) for tag in call.rules.language_tags)


def current_terms(call: CallState, name: str) -> str:
    """What would be read back for this fact now. Empty if a value is missing."""
    rule = call.rules.facts[name]
    try:
        return terms(call, rule.confirm, call.record.fields()) if isinstance(rule, ReadBackFact) else ""
    except TemplateError:
        return ""


def _holds(call: CallState, name: str, rule: FactRule) -> bool:
    proofs = call.proofs
    match rule:
        case ToolFact():
            return name in proofs.proved
        case AnyFact():
            return any(_holds(call, each, call.rules.facts[each]) for each in sorted(rule.of))
        case HoursFact():
            return rule.holds_at(call.local_time)
        case QuizFact():
            progress = proofs.quizzes.get(name, Progress())
            return progress.index >= len(rule.questions) and progress.score >= rule.correct
        case ReadBackFact():
            return name in proofs.confirmed and proofs.confirmed[name] == current_terms(call, name)
        case CheckFact():
            try:
                return bool(rule.check(call.record.value))
            except Exception as error:
                call.log_recovery("check_raised", f"{name}: {type(error).__name__}{origin(error)}")
                return False
