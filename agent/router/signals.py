"""G9: signals fire from facts and from tools' results, never from the model."""

from collections.abc import Mapping
from typing import Any

from onevoice.router.commands import SendSignal, WithdrawSignal
from onevoice.router.scene import Scene
from onevoice.tools.templates import Template, TemplateError


class Signals:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.standing: dict[str, str] = {}  # the id of each signal whose facts hold

    def follow_facts(self) -> None:
        for name, rule in self._scene.rules.signals.items():
            holds = rule.after is None and rule.when <= self._scene.facts
            if holds and name not in self.standing:
                self.standing[name] = self._fire(name, {})
            elif not holds and name in self.standing:
                self._scene.do(WithdrawSignal(self.standing.pop(name)))

    def follow_tool(self, tool: str, arguments: Mapping[str, Any], result: Any) -> None:
        for name, rule in self._scene.rules.signals.items():
            if rule.after == tool and rule.when <= self._scene.facts:
                self._fire(name, {"args": arguments, "result": result})

    def _fire(self, name: str, values: Mapping[str, Any]) -> str:
        scene = self._scene
        payload = self._fill(scene.rules.signals[name].payload, {**scene.record.fields(), **values})
        signal_id = scene.new_id()
        scene.log("signal", id=signal_id, name=name, payload=payload)
        scene.do(SendSignal(signal_id, name, payload))
        return signal_id

    def _fill(self, part: Any, values: Mapping[str, Any]) -> Any:
        if isinstance(part, Mapping):
            return {key: self._fill(value, values) for key, value in part.items()}
        if isinstance(part, list | tuple):
            return [self._fill(value, values) for value in part]
        try:
            return part.render(values) if isinstance(part, Template) else part
        except TemplateError as error:
            # The page is better served by a signal with a gap than by none.
            self._scene.repaired("signal_value_missing", where=str(error))
            return None
