"""The account of a call, which the journal, the logs, the metrics and the console all read.

| kind           | data                                                                                   |
|----------------|----------------------------------------------------------------------------------------|
| `turn`         | source: voice, text, keypad or page; spoke_at                                          |
| `item`         | a history item (`history.to_json`). The same id again replaces it                      |
| `item_removed` | id                                                                                     |
| `response`     | id, purpose, status, reason, asked_at, first_output_at, calls, usage                   |
| `speech`       | id, purpose: it began to play                                                          |
| `draft`        | used: whether a reply that was made ahead of its verdict could be played               |
| `answered`     | latency, responses: the turn's answer has played                                       |
| `tool_started` | id, name, arguments, key, write, secret (its arguments are identity answers), queued_at |
| `tool_ended`   | id, name, outcome: done, failed or unknown; output, seconds                            |
| `tool_refused` | id, name, why, arguments, secret                                                       |
| `fact`         | name, holds                                                                            |
| `consent`      | subject, decision, read, played, read_at, said, verdict                                |
| `quiz`         | fact, question, said, grade, judged_by: code or model                                  |
| `handoff`      | id, old_agent_id, new_agent_id, reason                                                 |
| `transfer`     | name, outcome                                                                          |
| `signal`       | id, name, payload                                                                      |
| `signal_ended` | id, outcome: delivered, withdrawn, or why it could not be                              |
| `lookup`       | question, found (sources), locked (facts), ahead                                       |
| `repair`       | what: a fault that the router absorbed; where, if it lies in the agent's own files     |
| `ended`        | reason                                                                                 |
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Entry:
    kind: str
    at: float  # Unix time
    turn: int
    agent: str
    data: Mapping[str, Any]
