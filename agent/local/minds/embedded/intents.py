"""What the caller wants: tools to call, and passages to read."""

import re
from dataclasses import dataclass, replace

from onevoice.local.realtime import Json
from onevoice.tools.builtin import DO_AGAIN, END_CALL, NO_TOOL_FITS, TRANSFER_PREFIX
from onevoice.tools.consent import judge

from .arguments import Parameter, fill, parameters
from .choices import listed, mentions, names_a_moment
from .dialogue import Dialogue, Made, best_passage
from .matching import clauses, is_courtesy, is_leaving, is_question, keywords, label, likeness
from .verdicts import ANOTHER, beyond_yes_or_no, settles

FITS = 0.36  # the score from which a tool or a passage is taken
SURE = 0.55  # and from which it may change the subject
MOST_BARE_WORDS, MOST_NAME_WORDS = 7, 4
CORRECTION = re.compile(
    r"\b(?:instead|actually|rather|make (?:it|that)|(?:what|how) about|i meant|should be)\b", re.I
)
SOMEBODY = re.compile(
    r"\b(?:speak|talk|through|transfer me|connect me) (?:to|with) (?:an? |the )?(?:real |live )?"
    r"(?:some(?:one|body)|person|human|agent|manager|staff)|\b(?:human|operator|representative)\b",
    re.I,
)
ANYTHING_ELSE = "Is there anything else?"
# How much a value in the caller's words speaks for the tool that takes it.
EVIDENCE = {"id": 0.3, "enum": 0.1, "date": 0.08, "time": 0.08, "digits": 0.1, "number": 0.05, "place": 0.05}
ON_TOPIC, NAMED, A_MOMENT = 0.15, 0.08, 0.32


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
        lacking = [p for p in parameters(self.tool) if p.required and p.name not in self.arguments]
        return min(lacking, key=lambda parameter: parameter.kind != "id", default=None)


def is_search(tool: Json) -> bool:
    return [parameter.kind for parameter in parameters(tool) if parameter.required] == ["query"]


def _about(tool: Json) -> list[str]:
    if tool["name"].startswith(TRANSFER_PREFIX):
        purpose = tool.get("description", "").rpartition(": ")[2]
        return [label(tool["name"]), purpose]
    summary = f"{label(tool['name'])}. {tool.get('description', '')}"
    details = " ".join(f"{label(each.name)}. {each.description}" for each in parameters(tool))
    return [label(tool["name"]), summary, f"{summary} {details}"]


class Reader:
    def __init__(self, dialogue: Dialogue, tools: list[Json]) -> None:
        self._dialogue = dialogue
        self._named = {tool["name"]: tool for tool in tools}
        self.tools = [
            tool
            for tool in tools
            if tool["name"] not in (END_CALL, DO_AGAIN, NO_TOOL_FITS)
            and not settles([each.name for each in parameters(tool)])
        ]

    def said(self, index: int) -> str:
        """A turn's words, less those that answered an open question."""
        turn = self._dialogue.turns[index]
        settled = [call for call in turn.calls if settles(call.arguments)]
        return str(settled[-1].arguments.get("also") or "") if settled else turn.said

    def wants(self, index: int) -> list[Intent | str]:
        said, turn = self.said(index), self._dialogue.turns[index]
        if not said:
            return []
        if again := self._again(index):
            return [again]
        wanted = self._asks_for(index) + self._unblocked(index)
        finished = turn.prompt.endswith(ANYTHING_ELSE) and judge(said) == "no" and not beyond_yes_or_no(said)
        if END_CALL in self._named and (finished or is_leaving(clauses(said)[-1])):
            wanted.append(Intent(SURE, self._named[END_CALL], {}))
        return wanted

    def asked_for(self, call: Made) -> Intent | None:
        """The tool that the note on a refused call says must come first."""
        words = re.findall(r"[\w-]+", call.note)
        first = (tool for tool in self.tools if tool["name"] in words and tool["name"] != call.name)
        return next((Intent(SURE, tool, {}) for tool in first if "ask" in words), None)

    def _again(self, index: int) -> Intent | None:
        """The call that was taken for a slip in the turn before, if the caller now asks for another."""
        calls = self._dialogue.turns[index - 1].calls if index else []
        names = [call.arguments.get("tool") for call in calls if call.name == DO_AGAIN]
        done = next((call for call in calls if call.name in names and call.name in self._named), None)
        if done and ANOTHER.search(self.said(index)):
            return Intent(SURE, self._named[done.name], done.arguments)
        return None

    def _unblocked(self, index: int) -> list[Intent | str]:
        """An earlier request, once the tool that it was waiting for has succeeded in this turn."""
        turns = self._dialogue.turns
        passed = {call.name for call in turns[index].calls if call.result and not call.note}
        for earlier in reversed(range(index)):
            refused = (call for call in turns[earlier].calls if self.asked_for(call))
            if any(passed & set(re.findall(r"[\w-]+", call.note)) for call in refused):
                return self._asks_for(earlier)
            if any(call.name in passed and not call.note for call in turns[earlier].calls):
                break
        return []

    def _asks_for(self, index: int) -> list[Intent | str]:
        said = self.said(index)
        wanted: dict[str, Intent | str] = {}
        requests = [c for c in clauses(beyond_yes_or_no(said)) if not is_courtesy(c)]
        for clause in requests:
            best = max((self._intent(tool, clause, said) for tool in self.tools), key=_score, default=None)
            score, passage = best_passage(clause, list(self._dialogue.references.values()))
            score += 0.05 if is_question(clause) else -0.2
            if best and best.score >= max(score, FITS) and not (is_search(best.tool) and score >= SURE):
                wanted.setdefault(best.name, best)
            elif score >= FITS:
                wanted[passage] = passage
            elif is_question(clause) and (search := next(filter(is_search, self.tools), None)):
                wanted.setdefault(search["name"], self._intent(search, clause, said))
        if carried := self._answering(index, list(wanted.values())) or self._correcting(
            index, list(wanted.values())
        ):
            rest = [each for each in wanted.values() if isinstance(each, str) and is_question(said)]
            return [carried, *rest]
        statements = " ".join(clause for clause in requests if not is_question(clause))
        asks_too = bool(statements) and any(map(is_question, requests))
        prompted = self._prompted(index, statements if asks_too else said) if requests else None
        if asks_too and prompted and not prompted.missing:
            return list(({prompted.name: prompted} | wanted).values())
        weak = all(isinstance(each, Intent) and each.score < SURE for each in wanted.values())
        if prompted and (not wanted or (weak and not prompted.missing and not is_question(said))):
            return [wanted.get(prompted.name, prompted)]
        return list(wanted.values())

    def lister(self, intent: Intent, said: str) -> Intent | None:
        """The tool to call first, when `intent` needs an id that no result has listed."""
        missing = intent.missing
        if not missing or missing.kind != "id" or listed(missing.name, self._dialogue.results):
            return None
        noun = keywords(label(missing.name)) - {"id"}
        others = [
            self._intent(tool, said, said)
            for tool in self.tools
            if noun & keywords(_about(tool)[1])
            and all(each.name != missing.name for each in parameters(tool))
        ]
        return max(others, key=_score, default=None)

    def _intent(self, tool: Json, clause: str, said: str) -> Intent:
        wanted = parameters(tool)
        here = fill(wanted, clause, self._dialogue)
        if tool["name"].startswith(TRANSFER_PREFIX) and SOMEBODY.search(clause):
            clause += " Asks for a person."
        score = max(likeness(clause, text) for text in _about(tool))
        score += sum(self._evidence(each, here, clause, tool) for each in wanted)
        intent = Intent(score, tool, here if is_search(tool) else here | fill(wanted, said, self._dialogue))
        return replace(intent, score=score - 0.05) if intent.missing else intent

    def _evidence(self, parameter: Parameter, found: Json, clause: str, tool: Json) -> float:
        if parameter.kind == "id":
            if options := listed(parameter.name, self._dialogue.results):
                return EVIDENCE["id"] if parameter.name in found or mentions(options, clause) else 0
            if parameter.name in found:
                return EVIDENCE["digits"]
            return A_MOMENT if names_a_moment(clause) else 0  # which may pick from a list yet to be fetched
        if parameter.kind == "text":  # free text has only its subject to go by
            return ON_TOPIC if keywords(clause) & keywords(tool.get("description", "")) else 0
        if parameter.name not in found:
            return 0
        return NAMED if parameter.kind == "person" else EVIDENCE.get(parameter.kind, 0)

    def _answering(self, index: int, rivals: list[Intent | str]) -> Intent | None:
        """The last turn's unfinished call, if the caller has now given what was asked for."""
        prompt, said = self._dialogue.turns[index].prompt, self.said(index)
        asked = {
            each.name for tool in self.tools for each in parameters(tool) if prompt.endswith(each.question)
        }
        if not asked or not index:
            return None
        before = [each for each in self.wants(index - 1) if isinstance(each, Intent)]
        before += filter(None, [self.lister(each, self.said(index - 1)) for each in before])
        before[:0] = filter(None, map(self.asked_for, self._dialogue.turns[index - 1].calls))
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
                    if p.name == parameter.name or (p.name not in intent.arguments and p.kind != "text")
                ]
                given = fill(open_, said, self._dialogue, parameter.name)
                if parameter.name in given or not rivals:
                    return replace(intent, arguments=intent.arguments | given)
        return None

    def _correcting(self, index: int, rivals: list[Intent | str]) -> Intent | None:
        """The last call again, with the values that the caller has changed."""
        turns, said = self._dialogue.turns, self.said(index)
        recent = turns[index].calls or turns[index - 1].calls[-1:]
        refused = any(call.arguments.get("verdict") == "no" for call in recent)
        calls: list[Made] = [call for turn in turns[:index][-3:] for call in turn.calls]
        tools = {tool["name"]: tool for tool in self.tools if not is_search(tool)}
        last = next((call for call in reversed(calls) if call.name in tools), None)
        if not last or not (refused or CORRECTION.search(said)) or _sure(rivals, last.name):
            return None
        wanted = [each for each in parameters(tools[last.name]) if each.kind != "text"]
        changed = last.arguments | fill(wanted, said, self._dialogue, known=last.arguments)
        return Intent(SURE, tools[last.name], changed) if changed != last.arguments else None

    def _prompted(self, index: int, said: str) -> Intent | None:
        """Bare values, for the tool that fits what the agent last asked, or else asked or did before."""
        turns = self._dialogue.turns
        earlier = reversed(turns[: index + 1]) if len(keywords(said)) <= MOST_BARE_WORDS else [turns[index]]
        for turn in earlier:
            prompt = " ".join(clauses(turn.prompt)[-2:])
            question = prompt if turn is turns[index] and not is_question(said) else ""
            intents = [self._given(tool, prompt, question, said) for tool in self.tools]
            best = max((each for each in intents if each.arguments), key=_score, default=None)
            if best and best.score >= FITS and (turn is turns[index] or not best.missing):
                return best
        return None

    def _given(self, tool: Json, prompt: str, question: str, said: str) -> Intent:
        wanted = [each for each in parameters(tool) if each.kind not in ("text", "query")]
        words = keywords(question.rpartition(". ")[2]) if question.endswith("?") else set()
        short = len(said.split()) <= MOST_NAME_WORDS
        asked = next((p.name for p in wanted if short and keywords(label(p.name)) & words), "")
        given = fill(wanted, said, self._dialogue, asked)
        return Intent(max(likeness(prompt, text) for text in _about(tool)), tool, given)


def _score(intent: Intent) -> float:
    return intent.score


def _sure(rivals: list[Intent | str], name: str) -> bool:
    return any(isinstance(each, Intent) and each.name != name and each.score >= SURE for each in rivals)
