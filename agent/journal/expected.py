"""The secrets that an agent's own tools take, and which of them a call has yet to show or has lost."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from onevoice.router.rules import AnyFact, Rules, ToolFact
from onevoice.tools.masking.found import Reason
from onevoice.tools.masking.parameters import Parameter, parameter

Schemas = Mapping[str, Mapping[str, Any]]  # the JSON Schema `properties` of each tool


@dataclass(frozen=True)
class Expected:
    rules: Rules
    by_tool: Mapping[str, tuple[Parameter, ...]]

    @classmethod
    def of(cls, rules: Rules, schemas: Schemas) -> "Expected":
        """A check whose schema is not known may take anything."""
        by_tool = {}
        for tool in tools_with_secrets(rules):
            given = schemas.get(tool, {"": {}})
            if rules.proved_by(tool):
                names, reason = (
                    [name for name in given if given[name].get("type") != "boolean"],
                    Reason.IDENTITY,
                )
            else:
                names, reason = sorted(rules.tool(tool).secret), Reason.SECRET
            by_tool[tool] = tuple(parameter(name, reason, given.get(name)) for name in names)
        return cls(rules, by_tool)

    def taken_by(self, tools: Iterable[str]) -> tuple[Parameter, ...]:
        return tuple(each for tool in sorted(tools) for each in self.by_tool.get(tool, ()))

    @property
    def declared(self) -> tuple[Parameter, ...]:
        """Those under `secret`, which a tool may be given at any time."""
        return self.taken_by(tool for tool in self.by_tool if not self.rules.proved_by(tool))

    def unproved(self, facts: Iterable[str]) -> tuple[Parameter, ...]:
        """Those of the checks that have not passed, and that no other check has made needless."""
        done = set(facts)
        groups = [
            rule.of for name, rule in self.rules.facts.items() if isinstance(rule, AnyFact) and name in done
        ]
        done = done.union(*groups)
        return self.taken_by(
            {r.tool for n, r in self.rules.facts.items() if isinstance(r, ToolFact) and n not in done}
        )


def tools_with_secrets(rules: Rules) -> set[str]:
    checks = {rule.tool for rule in rules.facts.values() if isinstance(rule, ToolFact)}
    return checks | {name for name, rule in rules.tools.items() if rule.secret}
