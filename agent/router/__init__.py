"""The policy. No I/O, no LiveKit and no clock: events and the time come in, commands and a deadline go out.

An event only records what happened. Then every part looks at the state and acts, until none has anything
left to do (`router.py`). That is why the order in which things happen matters so little.

| Guarantee                | Stands in                    |
|--------------------------|------------------------------|
| G1 one lane              | `lane.py`, `calls.py`        |
| G2 one reply             | `floor.py`                   |
| G3 never silent          | `reply.py`, `recovery.py`    |
| G4 never loops           | `reply.py`                   |
| G5 no repeated write     | `ledger.py`                  |
| G6 nothing skipped       | `asking.py`                  |
| G7 consent is real       | `asking.py`, `questions.py`  |
| G8 gates hold            | `facts.py`                   |
| G9 signals follow state  | `signals.py`                 |
| G10 calls survive        | `history.py`, `checkpoint.py` |
"""
