"""G10: the router's state as JSON, and a call picked up from that and its history."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from onevoice.prompts import phrase
from onevoice.router.commands import AddItem
from onevoice.router.events import Started
from onevoice.router.history import repair
from onevoice.router.items import Item, Message, ToolCall, ToolOutput
from onevoice.router.ledger import Write
from onevoice.router.questions import Statement
from onevoice.tools.quiz import Progress

if TYPE_CHECKING:
    from onevoice.router.router import Router

EARLIER_TURN = -1


def save(router: "Router") -> dict[str, Any]:
    scene, facts, course, untold = router.scene, router.facts, router.course, router.conversation.untold
    secret = scene.rules.proved_by
    # Consent does not outlive the job: a call that was agreed to but never started is read back again.
    unstarted = [job for job in router.lane.jobs.values() if job.agreed is not None and not job.started_at]
    unasked = untold & {router.asking.put and router.asking.put.note_id}  # the next job asks it afresh
    target = course.under_way[0] if course.under_way else None
    dialling = target is not None and scene.rules.handoffs[target].dial is not None
    return {
        "agent": scene.cast.agent if dialling or target is None else target,
        "turn": scene.turn.number,
        "facts": sorted(scene.facts),
        "untold": sorted(untold - unasked),
        "unasked": sorted(unasked),
        "withheld": [item.id for item in facts.withheld],
        "proved": sorted(facts.proved),
        "attempts": dict(facts.attempts),
        "confirmed": {name: _fingerprint(text) for name, text in facts.confirmed.items()},
        "declined": {name: _fingerprint(text) for name, text in facts.declined.items()},
        "quizzes": {name: asdict(progress) for name, progress in facts.quizzes.items()},
        "writes": {same: _kept(w) for same, w in router.ledger.writes.items() if not secret(w.name)},
        "held": [
            {"name": job.name, "arguments": dict(job.arguments), "again": job.again, "doubted": job.doubted}
            for job in [*unstarted, *router.agenda.held]
            if not job.fact and not secret(job.name)
        ],
        "statements": [statement.text for statement in router.agenda.statements],
        "signals": dict(router.signals.standing),
        "fired": sorted(course.fired),
        "handoffs": course.handoffs,
        "dialling": course.under_way if dialling else None,
        "started_at": course.started_at,
        "ending": course.ending,
    }


def carried(items: Iterable[Item]) -> list[Item]:
    """What a later call takes from an earlier one. A tool's call is as gated as its output."""
    whole = repair(
        item
        for item in items
        if not (isinstance(item, Message) and item.role == "system" and (item.reference or not item.pinned))
    )
    gates = {item.call_id: item.required_facts for item in whole if isinstance(item, ToolOutput)}
    gates = {i.call_id: i.required_facts | gates[i.call_id] for i in whole if isinstance(i, ToolCall)}
    return [
        item if isinstance(item, Message) else replace(item, required_facts=gates[item.call_id])
        for item in whole
    ]


def restore(router: "Router", event: Started) -> None:
    state = event.checkpoint.to_json() if event.checkpoint else {}
    for same, stored in state.get("writes", {}).items():
        router.ledger.writes[same] = Write(
            run_id=stored.pop("job_id"), **stored | {"arguments": {}, "under": frozenset(stored["under"])}
        )
    if not event.same_call:
        _later_call(router, event.history)
    elif state:
        _restore_state(router, state)
        _same_call(router, event.history, state)
    else:
        _send(router, event.history)


def _later_call(router: "Router", history: Iterable[Item]) -> None:
    for write in router.ledger.writes.values():
        write.turn, write.repeats = EARLIER_TURN, 0
        write.heard_in = None if write.heard_in is None else EARLIER_TURN
        write.state = "unknown" if write.state == "running" else write.state
    items = _gate_checks(router, carried(history))
    router.facts.withheld = [item for item in items if item.required_facts]
    _send(router, [item for item in items if not item.required_facts])
    if items:
        note = Message(router.scene.new_id(), "system", phrase("earlier_call"), pinned=True)
        router.conversation.send(note)


def _same_call(router: "Router", history: Iterable[Item], state: Mapping[str, Any]) -> None:
    scene, talk, history = router.scene, router.conversation, list(history)
    withheld = set(state["withheld"])
    router.facts.withheld = _gate_checks(router, [item for item in history if item.id in withheld])
    items = [item for item in history if item.id not in withheld and item.id not in state["unasked"]]
    answered = {item.call_id for item in items if isinstance(item, ToolOutput)}
    talk.open_calls = {i.call_id: i for i in items if isinstance(i, ToolCall) and i.call_id not in answered}
    _send(router, items)
    scene.open_turn()
    for write in router.ledger.writes.values():
        if write.state == "running":
            write.state, text = "unknown", phrase("unknown_outcome")
            scene.log(
                "tool_ended", id=write.run_id, name=write.name, outcome="unknown", output=text, seconds=0.0
            )
            talk.answer(write.run_id, write.name, "{}", text, news=True, failed=True)
    for call in list(talk.open_calls.values()):
        talk.answer(call.call_id, call.name, call.arguments, phrase("not_run"), news=False, failed=True)
    said = [item for item in items if isinstance(item, Message) and item.role != "system"]
    if said and said[-1].role == "user" and not said[-1].text:
        talk.note(phrase("missed_words"), fleeting=True)
    else:
        talk.note(phrase("resumed"), fleeting=True)
    if state["ending"]:
        router.course.end(state["ending"])
    elif (dialling := state["dialling"]) and dialling[0] in scene.rules.handoffs:
        router.course.handoffs -= 1
        router.course.hand_off(*dialling)


def _restore_state(router: "Router", state: Mapping[str, Any]) -> None:
    scene, facts, course = router.scene, router.facts, router.course
    known = scene.rules.facts.keys()  # the agent file may have changed since

    def unchanged(fingerprints: Mapping[str, str]) -> dict[str, str]:
        texts = {name: facts.read_back(name) for name in known & fingerprints.keys()}
        return {
            name: text for name, text in texts.items() if text and _fingerprint(text) == fingerprints[name]
        }

    scene.turn.number, scene.facts = state["turn"], frozenset(known & set(state["facts"]))
    scene.cast = replace(scene.cast, agent=state["agent"])
    router.conversation.untold = set(state["untold"])
    facts.proved = set(state["proved"])
    facts.attempts.update(state["attempts"])
    facts.confirmed, facts.declined = unchanged(state["confirmed"]), unchanged(state["declined"])
    facts.quizzes = {name: Progress(**progress) for name, progress in state["quizzes"].items()}
    router.agenda.held = [
        router.lane.job(
            scene.new_id(), job["name"], job["arguments"], again=job["again"], doubted=job["doubted"]
        )
        for job in state["held"]
    ]
    router.agenda.statements = [Statement(text) for text in state["statements"]]
    router.signals.standing = dict(state["signals"])
    course.fired, course.handoffs = set(state["fired"]), state["handoffs"]
    course.started_at = state["started_at"]


def _send(router: "Router", items: Iterable[Item]) -> None:
    # References are given afresh, from the record as it is now.
    fresh = [item for item in items if not (isinstance(item, Message) and item.reference)]
    for item in router.conversation.restart(fresh):
        router.scene.do(AddItem(item))


def _gate_checks(router: "Router", items: Iterable[Item]) -> list[Item]:
    """A check that an earlier caller passed would tell the model that this one has."""
    proved_by = router.scene.rules.proved_by
    return [
        i if isinstance(i, Message) else replace(i, required_facts=i.required_facts.union(proved_by(i.name)))
        for i in items
    ]


def _kept(write: Write) -> dict[str, Any]:
    """Arguments may hold an identity answer, and an earlier call's results are that call's to keep."""
    kept = {name: value for name, value in vars(write).items() if name not in ("arguments", "told_in")}
    result = phrase("done") if write.turn == EARLIER_TURN else write.result
    kept["job_id"] = kept.pop("run_id")
    return kept | {"under": sorted(write.under), "result": result}


def _fingerprint(read_back: str) -> str:
    """A read-back can hold any field of the record."""
    return hashlib.sha256(read_back.encode(errors="replace")).hexdigest()[:32]
