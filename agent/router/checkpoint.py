"""G10: the router's state as JSON, and a call picked up from that and its history."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from onevoice.prompts import phrase
from onevoice.router.commands import Send
from onevoice.router.events import Started
from onevoice.router.history import Message, ToolCall, ToolOutput, repair
from onevoice.router.ledger import Write
from onevoice.router.questions import Statement
from onevoice.tools.quiz import Progress

if TYPE_CHECKING:
    from onevoice.router.router import Router


def save(router: "Router") -> dict[str, Any]:
    scene, facts, course = router.scene, router.facts, router.course
    secret = scene.rules.proved_by
    # Consent does not outlive the job: a call that was agreed to but never started is read back again.
    unstarted = [job for job in router.lane.jobs.values() if job.agreed is not None and not job.started_at]
    return {
        "agent": scene.cast.agent,
        "turn": scene.turn.number,
        "facts": sorted(scene.facts),
        "untold": sorted(router.conversation.untold - {router.asking.put and router.asking.put.note_id}),
        "proved": sorted(facts.proved),
        "attempts": dict(facts.attempts),
        "confirmed": dict(facts.confirmed),
        "declined": dict(facts.declined),
        "quizzes": {name: asdict(progress) for name, progress in facts.quizzes.items()},
        "writes": {
            same: asdict(write) | {"under": sorted(write.under)}
            for same, write in router.ledger.writes.items()
            if not secret(write.name)
        },
        "held": [
            {"name": job.name, "arguments": dict(job.arguments), "again": job.again, "doubted": job.doubted}
            for job in [*unstarted, *router.agenda.held]
            if not job.fact and not secret(job.name)
        ],
        "statements": [statement.text for statement in router.agenda.statements],
        "signals": dict(router.signals.standing),
        "fired": sorted(course.fired),
        "handoffs": course.handoffs,
        "started_at": course.started_at,
        "ending": course.ending,
    }


def restore(router: "Router", event: Started) -> None:
    scene, conversation, state = router.scene, router.conversation, event.checkpoint or {}
    for same, stored in state.get("writes", {}).items():
        router.ledger.writes[same] = write = Write(**stored | {"under": frozenset(stored["under"])})
        if not event.same_call:
            write.turn, write.told_in = -1, None
            write.heard_in = None if write.heard_in is None else -1
    if event.same_call and state:
        _same_call(router, state)
    # References are given afresh, from the record as it is now.
    items = [item for item in event.history if not (isinstance(item, Message) and item.reference)]
    if not event.same_call:
        items = repair(
            i for i in items if not (isinstance(i, Message) and i.role == "system" and not i.lasting)
        )
        router.facts.withheld = [item for item in items if item.under]
        gated = {item.call_id for item in router.facts.withheld if isinstance(item, ToolOutput)}
        items = [item for item in items if not item.under and getattr(item, "call_id", None) not in gated]
    elif state:
        answered = {item.call_id for item in items if isinstance(item, ToolOutput)}
        conversation.open_calls = {
            i.call_id: i for i in items if isinstance(i, ToolCall) and i.call_id not in answered
        }
    for item in conversation.restart(items):
        scene.do(Send(item))
    for write in router.ledger.writes.values():
        if write.state == "running":
            write.state = "unknown"
            if event.same_call:
                conversation.answer(
                    write.job_id, write.name, "{}", phrase("unknown_outcome"), news=True, failed=True
                )
    for call in list(conversation.open_calls.values()):
        conversation.answer(
            call.call_id, call.name, call.arguments, phrase("not_run"), news=False, failed=True
        )
    if event.same_call and state:
        scene.open_turn()
        conversation.note(phrase("resumed"), fleeting=True)
        if state["ending"]:
            router.course.end(state["ending"])


def _same_call(router: "Router", state: Mapping[str, Any]) -> None:
    scene, facts, course = router.scene, router.facts, router.course
    known = scene.rules.facts.keys()  # the agent file may have changed since
    scene.turn.number, scene.facts = state["turn"], frozenset(state["facts"] & known)
    router.conversation.untold = set(state["untold"])
    facts.proved = set(state["proved"])
    facts.attempts.update(state["attempts"])
    facts.confirmed, facts.declined = dict(state["confirmed"]), dict(state["declined"])
    facts.quizzes = {name: Progress(**progress) for name, progress in state["quizzes"].items()}
    router.agenda.held = [
        router.lane.job(
            scene.new_id(), job["name"], job["arguments"], again=job["again"], doubted=job["doubted"]
        )
        for job in state["held"]
    ]
    router.agenda.statements = [Statement(text) for text in state["statements"]]
    router.signals.standing = dict(state["signals"])
    course.fired, course.handoffs, course.started_at = (
        set(state["fired"]),
        state["handoffs"],
        state["started_at"],
    )
