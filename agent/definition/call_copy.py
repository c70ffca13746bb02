"""Gives a call its own copy of the agent's code, as a job's process does on LiveKit.

A client or an asyncio lock belongs to the event loop that first uses it, and each call has its own loop.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from onevoice.definition.code import tools_of
from onevoice.definition.importer import import_again
from onevoice.definition.model import Definition
from onevoice.router.rules import CheckFact


def with_own_code(definition: Definition) -> Definition:
    """Runs the code's modules again, and raises what they raise. `importer.forget` frees the copy."""
    if (first := definition.module) is None:
        return definition
    module, rules = import_again(first), definition.rules
    names = {id(member): name for name, member in vars(first).items()}

    def own(function: Callable[..., Any] | None) -> Any:
        return function and getattr(module, names[id(function)])

    in_code = set(map(id, tools_of(first)))
    return replace(
        definition,
        module=module,
        tools=(*tools_of(module), *(tool for tool in definition.tools if id(tool) not in in_code)),
        record=own(definition.record),
        rules=replace(
            rules,
            tools={name: replace(rule, prepare=own(rule.prepare)) for name, rule in rules.tools.items()},
            facts={
                name: replace(fact, check=own(fact.check)) if isinstance(fact, CheckFact) else fact
                for name, fact in rules.facts.items()
            },
            own_rules=replace(rules.own_rules, function=own(rules.own_rules.function)),
        ),
    )
