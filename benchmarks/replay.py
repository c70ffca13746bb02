"""Plays one recorded dialogue to the check of replies."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from onevoice.tools.claims import Evidence, ReplyCheck, Tool


@dataclass
class Replay:
    stopped: list[int] = field(default_factory=list)  # indices in `events`
    writes: int = 0
    why: dict[int, Any] = field(default_factory=dict)


def replay(prompt: str, tools: dict[str, Any], dialogue: dict[str, Any]) -> Replay:
    evidence, outcome = Evidence(), Replay()
    evidence.offer(Tool(name, tool["description"], tool["kind"]) for name, tool in tools.items())
    evidence.given(prompt)
    evidence.clock(datetime.fromisoformat(dialogue["now"][:16]))
    for index, event in enumerate(dialogue["events"]):
        if "caller" in event:
            evidence.new_turn()
            evidence.caller_said(event["caller"])
        elif "tool" in event:
            result = event["result"] if isinstance(event["result"], str) else json.dumps(event["result"])
            evidence.ran(
                str(index), event["tool"], event["arguments"], "done" if event["ok"] else "failed", result
            )
            outcome.writes += tools[event["tool"]]["kind"] == "write"
        else:
            if falsehood := ReplyCheck(evidence).read(event["agent"], complete=True).falsehood:
                outcome.stopped.append(index)
                outcome.why[index] = falsehood
            evidence.agent_said(event["agent"])
    return outcome
