"""The policy. Events and the time come in, and commands and the next deadline go out.

The router has no I/O, no LiveKit, no clock, no provider's terms and no language's words. Code outside it
sends `events`, carries out `commands` and reads `view`. All that it knows is in `state.py`, and the phases of
the call, a response, a question and a tool run change only by the tables in `machines.py`.

One turn
--------

The agent has read back a loan's terms, and the caller says "Yes, and what's my monthly payment?"

An event only records what happened: here, that the caller has finished, so a turn is open and the question
has an answer. After each event, `router.py` applies `RULES` from top to bottom, and again, until a whole pass
does nothing. So a rule never needs to know which event woke it. The rules run in this order:

1. What has run out of time, and what the caller's sound was. The later rules must not act as if a tool were
   still being waited for, or as if an echo were a turn.
2. What the model has produced. Speech is checked, and played or discarded, first, because whether a response
   answered the turn depends on what was played. In our turn, the model was prepared to give its verdict on
   the "yes", and anything that it says along with that is discarded.
3. The caller's answer. It is settled when the verdict and the transcript are both in. This comes before the
   tools, so that the confirmation is queued ahead of any call that the model made for the question.
4. Tools. One leaves the queue, and the pass starts again, since even a refusal changes what is owed. The
   confirmation runs, and then the lookup, which therefore sees a confirmed loan.
5. Who speaks next, and what about. A handoff or the next question can be chosen only when the tools are done,
   since their results decide it, and must be chosen before the reply is requested, so that it is part of it.
6. The reply. It is requested last, when nothing more can be added to it, and that is why there is only one.
   Its speech comes back through rule 2, and its results count as told only when it has played to its end.
7. Rest. With nothing owed, the router can do what would have cut the caller off: put them through, hang up,
   renew the connection, or ask whether they are still there.

Where each guarantee is decided
-------------------------------

Each has a file in `guarantees/`, and a test file of the same name in `tests/router/`.

    G1  one_lane.py            G5  no_repeated_write.py    G9   signals.py
    G2  one_reply.py           G6  nothing_skipped.py      G10  calls_survive.py
    G3  never_silent.py        G7  consent.py              G11  nothing_false.py
    G4  never_loops.py         G8  gates.py

The other files record what happens and ask those what follows: `caller.py`, `sounds.py`, `sound_kinds.py` and
`interrupted_speech.py` for the caller, `responses.py`, `drafts.py`, `connection.py` and `rate_limits.py` for
the model, `tool_calls.py`, `results.py`, `identity.py` and `facts.py` for tools, `local_time.py` for the time
of day, `people.py` for a person on the call, and `lifecycle.py` for handoffs and the end.
"""
