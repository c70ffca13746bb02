"""Finds an agent's scenario files, and checks them against the agent before any call is made."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from onevoice.definition import Checked, DefinitionError
from onevoice.definition.problems import Place, Problems, advice
from onevoice.definition.yaml_file import Entries, Items, Node, Text, is_empty, parse, read_file, walk
from onevoice.scenarios.schema import LONGEST_TURN, MOST_TURNS, Expect, Scenario, Turn
from onevoice.tools import builtin

FOLDER = "scenarios"
GAP = "<FILL IN>"


def read_scenarios(agent: Checked, names: Sequence[str] = ()) -> list[Scenario]:
    """All of them, or those in `names`. Raises `DefinitionError` with every problem at once."""
    folder, problems = agent.definition.folder, Problems()
    paths = _find(folder)
    if names:
        wanted = [_name(Path(name), paths) for name in names]
        paths = [path for path in paths if path in wanted]
    scenarios = []
    for path in paths:
        file = path.relative_to(folder).as_posix()
        try:
            node = parse(read_file(path, Place(file)), file, problems)
        except DefinitionError as error:
            problems.extend(error.problems)
            continue
        for text in walk(node):
            if isinstance(text, Text) and GAP.lower() in text.lower():
                problems.add(text.place, f"this has a gap. Replace {GAP} with what the journal withheld")
        scenarios.append(Scenario.read(node, problems))
        _Checker(agent, problems).scenario(scenarios[-1])
    problems.raise_any()
    return scenarios


def named(nodes: Iterable[Node]) -> list[tuple[Text, Node]]:
    """Entries that read `name` or `name: {field: value}`, as pairs."""
    pairs = (node.items() if isinstance(node, Entries) else [(node, Entries())] for node in nodes)
    return [
        (name, Entries() if is_empty(fields) else fields)
        for pair in pairs
        for name, fields in pair
        if isinstance(name, Text)
    ]


def _find(folder: Path) -> list[Path]:
    paths = sorted(
        path
        for inner in folder.iterdir()
        if inner.name.lower() == FOLDER
        for path in inner.rglob("*")
        if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")
    )
    if not paths:
        raise DefinitionError([f"{folder / FOLDER}: there are no scenarios. Each is a .yaml file in here."])
    return paths


def _name(given: Path, paths: list[Path]) -> Path:
    for path in paths:
        if given.parts in (path.parts[-len(given.parts) :], path.with_suffix("").parts[-len(given.parts) :]):
            return path
    hint = advice(given.stem, [path.stem for path in paths])
    raise DefinitionError([f"{given}: there is no such scenario. {hint}".strip()])


class _Checker:
    def __init__(self, agent: Checked, problems: Problems) -> None:
        self._agent, self._rules, self._problems = agent, agent.definition.rules, problems
        transfers = (builtin.TRANSFER_PREFIX + name for name in self._rules.handoffs)
        self._callable = {*agent.tools, *builtin.RESERVED, *transfers}

    def scenario(self, scenario: Scenario) -> None:
        if scenario.given("goal"):
            self._simulated(scenario)
        elif extra := scenario.given("persona", "max_turns"):
            self._problems.add(scenario.place(extra[0]), f"'{extra[0]}' has no meaning without a 'goal'")
        elif not 1 <= len(scenario.turns) <= MOST_TURNS:
            self._problems.add(scenario.place("turns"), f"'turns' should list from 1 to {MOST_TURNS} turns")
        if scenario.expect:
            self._expected(scenario.expect)
        self._phrases([*scenario.never_says, *scenario.never_sent])
        for tool, results in scenario.results.items():
            self._known("tool", [tool], self._agent.tools)
            for canned in results:
                self._arguments(tool, canned.with_)
                if len(canned.given("returns", "fails")) + canned.unknown > 1:
                    self._problems.add(canned.place(), "give only one of: returns, fails, unknown")
        for number, turn in enumerate(scenario.turns):
            if number and not turn.given("caller"):
                self._problems.add(turn.place(), "'caller' is missing: only the first turn may have none")
            self._turn(turn)

    def _simulated(self, scenario: Scenario) -> None:
        if scenario.given("turns"):
            self._problems.add(scenario.place("turns"), "a scenario has 'turns' or a 'goal', and not both")
        expects = scenario.expect and scenario.expect.given(*Expect.model_fields)
        if not (expects or scenario.never_says or scenario.never_sent):
            self._problems.add(
                scenario.place("goal"), "any call would pass. Say under 'expect' what must come of it"
            )

    def _turn(self, turn: Turn) -> None:
        rules = self._rules
        if turn.caller is not None and not 0 < len(turn.caller.strip()) <= LONGEST_TURN:
            self._problems.add(turn.place("caller"), f"'caller' should be 1 to {LONGEST_TURN:,} characters")
        if turn.stopped is not None and rules.truth == "off":
            self._problems.add(turn.place("stopped"), "'stopped' would check nothing, since 'truth' is off")
        for response in turn.model:
            if not response.given("say", "say_only", "call"):
                self._problems.add(response.place(), "a response needs 'say' or 'call'")
            elif response.say_only and response.given("say", "call"):
                self._problems.add(response.place(), "'say_only' cannot go with 'say' or 'call'")
            self._named("tool", response.call, self._callable)
        self._known("tool", turn.refused, self._callable)
        self._phrases([*turn.never_says, *turn.never_sent])
        self._expected(turn)

    def _expected(self, written: Turn | Expect) -> None:
        rules = self._rules
        self._named("tool", written.tools or [], {*self._agent.tools, builtin.SEARCH_KNOWLEDGE})
        self._named("signal", written.signals or [], rules.signals)
        self._known("fact", written.facts or [], rules.facts)
        self._known("agent", filter(None, [written.agent]), self._agent.definition.personas)
        dialled = [name for name, rule in rules.handoffs.items() if rule.dial]
        self._known("handoff with a number", filter(None, [written.transfer]), dialled)
        self._phrases(written.says)

    def _named(self, kind: str, nodes: list[Node], known: Collection[str]) -> None:
        shape = f"a {kind} should read `name` or `name: {{field: value}}`"
        for node in nodes:
            if isinstance(node, Items):
                self._problems.add(node.place, shape)
        for name, fields in named(nodes):
            self._known(kind, [name], known)
            if not isinstance(fields, Entries):
                self._problems.add(name.place, shape)
            elif kind == "tool":
                self._arguments(name, fields)

    def _arguments(self, tool: str, names: Iterable[Text]) -> None:
        if (signature := self._agent.tools.get(tool)) and signature.parameters is not None:
            self._known("parameter", names, signature.parameters)

    def _known(self, kind: str, names: Iterable[Text], known: Collection[str]) -> None:
        for name in names:
            if name not in known:
                self._problems.unknown(name.place, kind, name, known)

    def _phrases(self, phrases: Iterable[Text]) -> None:
        for phrase in phrases:
            if not all(option.strip() for option in phrase.split("|")):
                self._problems.add(phrase.place, "empty words would match anything")
