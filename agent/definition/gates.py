"""Checks on how facts depend on each other: no cycles, and no way round a gate."""

import graphlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from onevoice.definition.model import Definition
from onevoice.definition.scope import Scope
from onevoice.router.rules import AnyFact, Facts, QuizFact, ReadBackFact, Rules, ToolFact
from onevoice.tools.masking.topics import ALWAYS_SECRET, Topic, topic_of_name
from onevoice.tools.spoken.redaction import WITHHELD
from onevoice.tools.templates import CallerText, templates_in

if TYPE_CHECKING:
    from onevoice.tools.knowledge import Document

_SECRET_TOPICS = ALWAYS_SECRET.keys() - {Topic.CARD}


def refuse_cycles(scope: Scope, rules: Rules) -> None:
    possible: set[str] = set()
    while more := {name for name in rules.facts.keys() - possible if _can_hold(rules, name, possible)}:
        possible |= more
    waiting = {name: _before(rules, name) for name in rules.facts if name not in possible}
    while True:
        try:
            return graphlib.TopologicalSorter(waiting).prepare()
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            place = next(name.place for name in scope.file.facts if name == cycle[0])
            scope.problems.add(place, f"a cycle, so none of it can come true: {' waits for '.join(cycle)}")
            waiting = {name: before for name, before in waiting.items() if name not in cycle}


def refuse_leaks(scope: Scope, definition: Definition, documents: Sequence["Document"]) -> None:
    """A field in a gated document may be used elsewhere only behind one of the gates that protect it."""
    protectors: dict[str, list[Document]] = {}
    for document in documents:
        for name in document.fields.difference(scope.file.public) if document.needs else ():
            protectors.setdefault(name, []).append(document)

    ungated = [(d.content.template, Facts()) for d in documents if d.content.template and not d.needs]
    uses = [
        (template, gate)
        for text, gate in [*ungated, *gated_texts(definition)]
        for template in templates_in(text)
    ]
    for template, gate in uses:
        # `prepare` sees the whole record, and what it passes on mostly keeps its name.
        used = dict.fromkeys(template.members_of("prepared"), "prepared") | {
            name: name for name in template.fields
        }
        for name in used.keys() & protectors.keys():
            held = _implied(definition.rules, gate)
            if not any(document.needs <= held for document in protectors[name]):
                first = protectors[name][0]
                scope.problems.add(
                    template.place_of(used[name]),
                    f"'{name}' is kept behind {' and '.join(sorted(first.needs))} in {first.path}, and would "
                    "be given away here. Put this behind the same gate, or list the field under 'public'.",
                )


def secret_payloads(rules: Rules) -> list[str]:
    """A warning for each signal whose payload the page will get as it is, and the webhook masked."""
    warnings, checks = [], any(isinstance(fact, ToolFact) for fact in rules.facts.values())
    topics = _SECRET_TOPICS | ({Topic.BIRTH} if checks else set())
    for name, signal in rules.signals.items():
        tool = signal.after or ""
        for key, value in signal.payload.items():
            templates = list(templates_in(value))
            arguments = {each for template in templates for each in template.members_of("args")}
            takes_all = any(
                "args" in template.fields and not template.members_of("args") for template in templates
            )
            secret = arguments if rules.proved_by(tool) else arguments & rules.tool(tool).secret
            used = {key, *arguments}.union(*(t.fields | t.members_of("result") for t in templates))
            named = {topic_of_name(each) for each in used} & topics if templates else set()
            if secret or named or (takes_all and (rules.proved_by(tool) or rules.tool(tool).secret)):
                warnings.append(
                    f"'{key}' in the signal {name} holds a secret or an identity answer. "
                    f"The page gets it as it is, but the webhook and the journal get {WITHHELD}"
                )
    return warnings


def gated_texts(definition: Definition) -> Iterator[tuple[CallerText, Facts]]:
    """Each text that the model, the caller or the page gets, with the facts that hold by then."""
    rules = definition.rules
    yield from ((text, Facts()) for text in (rules.notice, definition.greeting) if text)
    fallbacks = {fact.otherwise for fact in rules.facts.values() if isinstance(fact, ToolFact)}
    for name, persona in definition.personas.items():
        if name == definition.name or name in fallbacks:
            yield persona.prompt, Facts()
        else:
            handoff = rules.handoffs[name]
            # With `for`, the model can make the handoff before its `when` holds.
            yield persona.prompt, handoff.needs | (Facts() if handoff.purpose else handoff.when)
    yield from ((fact.confirm, fact.when) for fact in rules.facts.values() if isinstance(fact, ReadBackFact))
    yield from ((tool.confirm, tool.needs) for tool in rules.tools.values() if tool.confirm)
    for signal in rules.signals.values():
        gate = rules.tool(signal.after).needs if signal.after else signal.when
        yield from ((template, gate) for template in templates_in(signal.payload))


def _before(rules: Rules, name: str) -> Facts:
    """The facts that must have held for this one to come true. For an `any` fact, one of them is enough."""
    match rules.facts.get(name):
        case AnyFact(of=alternatives):
            return alternatives
        case ToolFact(tool=tool):
            return rules.tool(tool).needs
        case ReadBackFact(when=when, then=then):
            return when | rules.tool(then).needs if then else when
        case QuizFact(when=when):
            return when
    return Facts()


def _can_hold(rules: Rules, name: str, held: set[str]) -> bool:
    before = _before(rules, name)
    return bool(before & held) if isinstance(rules.facts[name], AnyFact) else before <= held


def _implied(rules: Rules, facts: Iterable[str]) -> set[str]:
    """All that must have held on every way to these facts."""
    alternatives = {name: fact.of for name, fact in rules.facts.items() if isinstance(fact, AnyFact)}

    def with_any_facts(held: set[str]) -> set[str]:
        while more := {name for name, of in alternatives.items() if of & held} - held:
            held = held | more
        return held

    # Starts from what is certain and only grows, so facts that wait for each other prove nothing.
    implies = {name: {name} for name in rules.facts}
    while True:
        grown = {}
        for name in implies:
            ways = [implies.get(other, set()) for other in _before(rules, name)] or [set()]
            before = set.intersection(*ways) if name in alternatives else set.union(*ways)
            grown[name] = with_any_facts({name} | before)
        if grown == implies:
            return with_any_facts(set[str]().union(*(implies.get(name, {name}) for name in facts)))
        implies = grown
