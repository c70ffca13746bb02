"""What the caller wants: tools to call, and passages to read."""

import re
from dataclasses import dataclass, replace

from onevoice.local.realtime import Json

from .arguments import Parameter, fill, parameters
from .choices import listed
from .dialogue import Dialogue, Made, best_passage
from .matching import clauses, is_question, keywords, label, likeness
from .verdicts import beyond_yes_or_no, settles

FITS = 0.36  # the score from which a tool or a passage is taken
SURE = 0.55  # and from which it may change the subject
CORRECTION = re.compile(
    r"\b(?:instead|actually|rather|make (?:it|that)|(?:what|how) about|i meant|should be)\b", re.I
)
# How much a value in the caller's words speaks for the tool that takes it.
EVIDENCE = {"id": 0.3, "enum": 0.1, "date": 0.08, "time": 0.08, "digits": 0.1, "number": 0.05, "place": 0.05}


@dataclass(frozen=True)
class Intent:
    score: float
    tool: Json
    arguments: Json

    @property
    def name(self) -> str:
        return str(self.tool["name"])

    @property
    def missing(self) -> Parameter | None:
        return next((p for p in parameters(self.tool) if p.required and p.name not in self.arguments), None)


def is_search(tool: Json) -> bool:
    return [parameter.kind for parameter in parameters(tool) if parameter.required] == ["query"]


def _about(tool: Json) -> list[str]:
    summary = f"{label(tool['name'])}. {tool.get('description', '')}"
    details = " ".join(f"{label(each.name)}. {each.description}" for each in parameters(tool))
    return [label(tool["name"]), summary, f"{summary} {details}"]


class Reader:
    def __init__(self, dialogue: Dialogue, tools: list[Json]) -> None:
        self._dialogue = dialogue
        self._tools = [tool for tool in tools if not settles([each.name for each in parameters(tool)])]

    def said(self, index: int) -> str:
        """A turn's words, less those that answered an open question."""
        turn = self._dialogue.turns[index]
        settled = [call for call in turn.calls if settles(call.arguments)]
        return str(settled[-1].arguments.get("also") or "") if settled else turn.said

    def wants(self, index: int) -> list[Intent | str]:
        said = self.said(index)
        if not said:
            return []
        wanted: dict[str, Intent | str] = {}
        for clause in clauses(beyond_yes_or_no(said)):
            best = max((self._intent(tool, clause, said) for tool in self._tools), key=_score, default=None)
            score, passage = best_passage(clause, list(self._dialogue.references.values()))
            score += 0.05 if is_question(clause) else -0.2
            if best and best.score >= max(score, FITS) and not (is_search(best.tool) and score >= SURE):
                wanted.setdefault(best.name, best)
            elif score >= FITS:
                wanted[passage] = passage
            elif is_question(clause) and (search := next(filter(is_search, self._tools), None)):
                wanted.setdefault(search["name"], self._intent(search, clause, said))
        if carried := self._answering(index, list(wanted.values())) or self._correcting(
            index, list(wanted.values())
        ):
            rest = [each for each in wanted.values() if isinstance(each, str) and is_question(said)]
            return [carried, *rest]
        return list(wanted.values()) or self._prompted(index)

    def lister(self, intent: Intent, said: str) -> Intent | None:
        """The tool to call first, when `intent` needs an id that no result has listed."""
        missing = intent.missing
        if not missing or missing.kind != "id" or listed(missing.name, self._dialogue.results):
            return None
        noun = keywords(label(missing.name)) - {"id"}
        others = [
            self._intent(tool, said, said)
            for tool in self._tools
            if noun & keywords(_about(tool)[1])
            and all(each.name != missing.name for each in parameters(tool))
        ]
        return max(others, key=_score, default=None)

    def _intent(self, tool: Json, clause: str, said: str) -> Intent:
        wanted, results = parameters(tool), self._dialogue.results
        here = fill(wanted, clause, results)
        score = max(likeness(clause, text) for text in _about(tool))
        score += sum(self._evidence(each) for each in wanted if each.name in here)
        intent = Intent(score, tool, here if is_search(tool) else here | fill(wanted, said, results))
        return replace(intent, score=score - 0.05) if intent.missing else intent

    def _evidence(self, parameter: Parameter) -> float:
        literal = parameter.kind == "id" and not listed(parameter.name, self._dialogue.results)
        return EVIDENCE.get("digits" if literal else parameter.kind, 0)

    def _answering(self, index: int, rivals: list[Intent | str]) -> Intent | None:
        """The last turn's unfinished call, if the caller has now given what was asked for."""
        prompt, said = self._dialogue.turns[index].prompt, self.said(index)
        asked = {
            each.name for tool in self._tools for each in parameters(tool) if prompt.endswith(each.question)
        }
        if not asked or not index:
            return None
        before = [each for each in self.wants(index - 1) if isinstance(each, Intent)]
        before += filter(None, [self.lister(each, self.said(index - 1)) for each in before])
        for intent in before:
            for parameter in parameters(intent.tool):
                # Any words pass for a name, so a question or a clear request is not taken for one.
                loose = parameter.kind not in EVIDENCE or parameter.kind == "place"
                if parameter.name not in asked or (
                    loose and (is_question(said) or _sure(rivals, intent.name))
                ):
                    continue
                open_ = [
                    p
                    for p in parameters(intent.tool)
                    if p.name == parameter.name or p.name not in intent.arguments
                ]
                given = fill(open_, said, self._dialogue.results, parameter.name)
                if parameter.name in given or not rivals:
                    return replace(intent, arguments=intent.arguments | given)
        return None

    def _correcting(self, index: int, rivals: list[Intent | str]) -> Intent | None:
        """The last call again, with the values that the caller has changed."""
        turns, said = self._dialogue.turns, self.said(index)
        refused = any(call.arguments.get("verdict") == "no" for call in turns[index].calls)
        calls: list[Made] = [call for turn in turns[:index][-2:] for call in turn.calls]
        tools = {tool["name"]: tool for tool in self._tools if not is_search(tool)}
        last = next((call for call in reversed(calls) if call.name in tools), None)
        if not last or not (refused or CORRECTION.search(said)) or _sure(rivals, last.name):
            return None
        wanted = [each for each in parameters(tools[last.name]) if each.kind != "text"]
        changed = last.arguments | fill(wanted, said, self._dialogue.results, known=last.arguments)
        return Intent(SURE, tools[last.name], changed) if changed != last.arguments else None

    def _prompted(self, index: int) -> list[Intent | str]:
        """Bare values, for the tool that fits what the agent had just asked."""
        prompt, said = " ".join(clauses(self._dialogue.turns[index].prompt)[-2:]), self.said(index)
        intents = [
            Intent(max(likeness(prompt, text) for text in _about(tool)), tool, given)
            for tool in self._tools
            if (
                given := fill(
                    [p for p in parameters(tool) if p.kind not in ("text", "query")],
                    said,
                    self._dialogue.results,
                )
            )
        ]
        return [best] if (best := max(intents, key=_score, default=None)) and best.score >= FITS else []


def _score(intent: Intent) -> float:
    return intent.score


def _sure(rivals: list[Intent | str], name: str) -> bool:
    return any(isinstance(each, Intent) and each.name != name and each.score >= SURE for each in rivals)
