"""Writes a simulated caller's failed run as a fixed scenario."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import yaml

from onevoice.definition.problems import Problems
from onevoice.definition.yaml_file import Entries, Items, Node, Text, parse, read_file
from onevoice.scenarios.schema import Scenario

HEADING = (
    "# A simulated caller's failed run, with the caller's words fixed. It expects what that scenario did.\n"
)
OF_THE_CALLER = ("goal", "persona", "max_turns")


def fixed_scenario(folder: Path, scenario: Scenario, said: Sequence[str]) -> tuple[str, str]:
    """Its file, beside the scenario's own, and its text. The same words always give the same name."""
    place = scenario.place()
    written = parse(read_file(folder / place.file, place), place.file, Problems())
    assert isinstance(written, Entries)
    kept = {
        key: node
        for key, node in written.items()
        if key.lower().replace("-", "_").replace(" ", "_") not in OF_THE_CALLER
    }
    turns = Items(Entries({Text("caller", place, bare=True): Text(words, place)}) for words in said)
    document = _yaml(Entries(kept | {Text("turns", place, bare=True): turns}))
    mark = hashlib.sha256("\n".join(said).encode(errors="replace")).hexdigest()[:6]
    text = HEADING + yaml.serialize(document, allow_unicode=True, width=9999)
    return f"{place.file.rpartition('.')[0]}-failed-{mark}.yaml", text


def _yaml(node: Node) -> yaml.Node:
    """A value keeps its quotes, or its lack of them, since they decide whether `1` is a number."""
    if isinstance(node, Entries):
        return yaml.MappingNode(
            "tag:yaml.org,2002:map", [(_yaml(key), _yaml(each)) for key, each in node.items()]
        )
    if isinstance(node, Items):
        return yaml.SequenceNode("tag:yaml.org,2002:seq", list(map(_yaml, node)))
    if node.bare:
        return yaml.ScalarNode(
            yaml.resolver.Resolver().resolve(yaml.ScalarNode, node, (True, False)), str(node)
        )
    return yaml.ScalarNode("tag:yaml.org,2002:str", str(node), style='"')
