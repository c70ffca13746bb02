"""The agent's languages, and the texts that are given for each of them."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

import yaml

from onevoice.definition.model import Definition
from onevoice.definition.problems import Problems
from onevoice.definition.schema import AgentFile
from onevoice.definition.yaml_file import Text
from onevoice.tools.spoken.language import base_language

_T = TypeVar("_T")

_TAG = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*")


def read_languages(file: AgentFile, problems: Problems) -> tuple[str, ...]:
    """Their tags, such as pt-BR. A call starts in the first."""
    tags: dict[str, str] = {}
    for written in file.language:
        if not _TAG.fullmatch(written):
            cause = f"'language' should be a code such as en, or a list such as [en, es], not '{written}'"
            problems.add(written.place, cause)
        elif (code := base_language(written)) in tags:
            problems.add(written.place, f"'{tags[code]}' and '{written}' are the same language. Keep one.")
        else:
            spoken, dash, region = written.replace("_", "-").partition("-")
            tags[code] = spoken.lower() + dash + region
    return tuple(tags.values()) or ("en",)


def by_language(
    key: str, written: Mapping[Text, _T], languages: Sequence[str], problems: Problems
) -> dict[str, _T]:
    """One value under each of the agent's own tags, in their order. `es` will do for `es-MX`."""
    tags = {base_language(tag): tag for tag in languages}
    found: dict[str, _T] = {}
    complete = True
    for name, value in written.items():
        tag = tags.get(base_language(name)) if _TAG.fullmatch(name) else None
        if tag is None:
            complete = False
            problems.add(
                name.place,
                f"'{key}' is given in '{name}', which 'language' does not list",
            )
        elif tag in found:
            problems.add(name.place, f"'{key}' is given twice in '{tag}'")
        else:
            found[tag] = value
    if complete and (missing := [tag for tag in languages if tag not in found]):
        problems.add(next(iter(written)).place, f"'{key}' is missing in {', '.join(missing)}")
    return {tag: found[tag] for tag in languages if tag in found}


def refuse_unjudged(file: AgentFile, definition: Definition, problems: Problems) -> None:
    """A yes, and a refusal to be recorded, need a judge beside the model: the language's own words."""
    reads_back = any(fact.confirm for fact in file.facts.values()) or any(
        tool.confirm for tool in file.tools.values()
    )
    for language in definition.languages:
        try:
            if not language.answers.can_judge and reads_back:
                problems.add(
                    file.place("language"),
                    f"a read-back needs the words for yes and no in '{language.code}'. "
                    f"Write them in languages/{language.code}/answers.yaml, in the agent's folder.",
                )
            if file.record_audio and not language.recording.load():
                problems.add(
                    file.place("record_audio"),
                    f"a caller must be able to decline in '{language.code}'. Write the words for that in "
                    f"languages/{language.code}/recording.yaml, in the agent's folder.",
                )
        except (ValueError, yaml.YAMLError) as error:
            problems.add(file.place("language"), " ".join(str(error).split()))
