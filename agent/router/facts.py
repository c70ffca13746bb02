"""Facts, and G8: the model is given a document only while the facts that it needs hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from onevoice.errors import origin
from onevoice.prompts import phrase
from onevoice.router import history
from onevoice.router.conversation import Conversation
from onevoice.router.items import Item, Message, ToolOutput, is_lookup
from onevoice.router.rules import CheckFact, FactRule, QuizFact, ReadBackFact, Rules, ToolFact
from onevoice.router.scene import Scene
from onevoice.router.signals import Signals
from onevoice.tools.quiz import Progress
from onevoice.tools.templates import TemplateError

# Given the facts and the active agent: the documents that belong in the model's context, by name.
References = Callable[[frozenset[str], str], Mapping[str, str]]


def how_to_establish(rules: Rules, facts: Iterable[str]) -> list[str]:
    def how(name: str, rule: FactRule) -> str:
        if isinstance(rule, ToolFact):
            return phrase("how_tool", fact=name, tool=rule.tool)
        kinds: dict[type, str] = {ReadBackFact: "how_read_back", QuizFact: "how_quiz", CheckFact: "how_check"}
        return phrase(kinds[type(rule)], fact=name)

    return [how(name, rules.facts[name]) for name in sorted(facts)]


def is_proof(rule: ToolFact, value: Any) -> bool:
    if rule.field is not None:
        value = value.get(rule.field) if isinstance(value, Mapping) else getattr(value, rule.field, None)
    return value is True


class Facts:
    """The evidence for each kind of fact. Whether a fact holds is always worked out from it afresh."""

    def __init__(self, scene: Scene, conversation: Conversation, signals: Signals, references: References):
        self._scene, self._conversation, self._signals = scene, conversation, signals
        self._references = references
        self.proved: set[str] = set()
        self.attempts: Counter[str] = Counter()
        self.confirmed: dict[str, str] = {}  # the read-back that the caller agreed to
        self.declined: dict[str, str] = {}
        self.quizzes: dict[str, Progress] = {}
        self.withheld: list[Item] = []  # of an earlier call
        self._given: dict[str, Message] = {}

    def refresh(self) -> None:
        scene = self._scene
        before = scene.facts
        scene.facts = frozenset(name for name, rule in scene.rules.facts.items() if self._holds(name, rule))
        for name in scene.rules.facts:
            if name in before ^ scene.facts:
                scene.log("fact", name=name, holds=name in scene.facts)
        self.confirmed = {name: text for name, text in self.confirmed.items() if name in scene.facts}
        self._signals.follow_facts()
        self._take_back(before - scene.facts)
        self._release()
        self._give_references()

    def attempts_left(self, name: str, rule: ToolFact) -> int:
        return max(rule.attempts - self.attempts[name], 0)

    def read_back(self, name: str) -> str:
        """What would be read back for this fact now. Empty if a value is missing."""
        rule = self._scene.rules.facts[name]
        try:
            return rule.confirm.render(self._scene.record.fields()) if isinstance(rule, ReadBackFact) else ""
        except TemplateError:
            return ""

    def _holds(self, name: str, rule: FactRule) -> bool:
        match rule:
            case ToolFact():
                return name in self.proved
            case QuizFact():
                progress = self.quizzes.get(name, Progress())
                return progress.index >= len(rule.questions) and progress.score >= rule.correct
            case ReadBackFact():
                return name in self.confirmed and self.confirmed[name] == self.read_back(name)
            case CheckFact():
                try:
                    return bool(rule.check(self._scene.record.value))
                except Exception as error:
                    self._scene.repaired(
                        "check_raised", where=f"{name}: {type(error).__name__}{origin(error)}"
                    )
                    return False

    def _take_back(self, lost: frozenset[str]) -> None:
        lookups = [item for item in self._conversation.items.values() if lost and is_lookup(item)]
        calls = {
            item.call_id for item in lookups if isinstance(item, ToolOutput) and item.required_facts & lost
        }
        for item in lookups:
            if item.required_facts & lost if isinstance(item, Message) else item.call_id in calls:
                self._conversation.remove(item.id)

    def _release(self) -> None:
        if free := [item for item in self.withheld if item.required_facts <= self._scene.facts]:
            self.withheld = [item for item in self.withheld if not item.required_facts <= self._scene.facts]
            for item in history.digest(free, self._scene.new_id()):
                self._conversation.send(item)

    def _give_references(self) -> None:
        scene = self._scene
        wanted = {
            name: phrase("reference", name=name, text=text)
            for name, text in self._references(scene.facts, scene.cast.agent).items()
        }
        for name, item in list(self._given.items()):
            if wanted.get(name) != item.text:
                self._conversation.remove(self._given.pop(name).id)
                scene.turn.news.append(item.text)
        for name, text in wanted.items():
            if name not in self._given:
                self._given[name] = Message(
                    scene.new_id(), "system", text, scene.facts, pinned=True, reference=name
                )
                self._conversation.send(self._given[name])
                scene.turn.news.append(text)
