"""G10, calls survive: the state as a checkpoint, and a call picked up from that and its history."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace

from onevoice.prompts import phrase
from onevoice.router import checkpoint, conversation, entries, facts, history, identity, lifecycle, people
from onevoice.router.checkpoint import Checkpoint, SavedWrite
from onevoice.router.commands import AddItem
from onevoice.router.events import PersonJoined, Started
from onevoice.router.guarantees import consent, gates, secrets_stay_out
from onevoice.router.guarantees.no_repeated_write import stored_key
from onevoice.router.items import Item, Message, ToolCall, ToolOutput, is_lookup
from onevoice.router.machines import CallPhase
from onevoice.router.notes import Output
from onevoice.router.questions import Statement
from onevoice.router.state import CallState
from onevoice.router.tool_run import EARLIER_CALL, ForFact, FromPage, Repeat, ToolRequest, Write

LATEST_WRITES = 16  # finished ones that a checkpoint holds, so that its size does not grow with the call


# Saving


def save(call: CallState) -> Checkpoint:
    proofs, secret, departure = call.proofs, call.rules.proved_by, call.departure
    # Of two that differ only in a secret, the one in doubt is kept.
    latest = sorted(call.writes.maps[0].items(), key=lambda each: "." in each[0] and each[1].state != "done")
    unheard = call.conversation.unheard.keys()
    unasked = unheard & {call.questions.open.note_id} if call.questions.open else set()
    return Checkpoint(
        agent=lifecycle.next_agent(call),
        turn=call.turn.number,
        facts=sorted(call.facts),
        unheard_results=sorted(unheard - unasked),
        unasked=sorted(unasked),
        withheld=[item.id for item in call.withheld],
        proved=sorted(proofs.proved),
        attempts=dict(identity.attempts_to_save(call)),
        confirmed={name: _hash(text) for name, text in proofs.confirmed.items()},
        declined={name: _hash(text) for name, text in proofs.declined.items()},
        quizzes=dict(proofs.quizzes),
        writes={stored_key(key): _saved(write) for key, write in latest if not secret(write.name)},
        held=[
            checkpoint.HeldCall(
                name=request.name,
                arguments=dict(request.arguments),
                again=request.repeat in (Repeat.WANTED, Repeat.UNSETTLED),
                outcome_unknown=request.repeat is Repeat.RETRY,
            )
            for request in _promised(call)
            if not isinstance(request.origin, ForFact) and not secret(request.name)
        ],
        statements=[statement.text for statement in call.questions.statements],
        signals=dict(call.signals),
        fired=sorted(call.handoffs.fired),
        handoffs=call.handoffs.count,
        dialling=(departure.transfer, departure.reason) if departure and departure.transfer else None,
        supervisor_notes=list(call.supervisor_notes),
        consulting=call.phase is CallPhase.CONSULTING,
        person=(call.person.supervisor, call.person.handoff) if call.person else None,
        started_at=call.started_at,
        notice_heard=call.questions.notice is None,
        recording_declined=call.recording_declined,
        first_tried={
            write.key: write.first_tried
            for write in call.writes.maps[0].values()
            if write.first_tried and write.state != "done"
        },
        language=call.language.code,
        ending=departure.reason if departure and call.ending else None,
    )


def _promised(call: CallState) -> list[ToolRequest]:
    """The calls that the model need not make again. Consent does not outlive a job, so each is asked anew."""
    waiting = [r.request for r in call.runs.values() if r.started_at is None or r.request.unprepared]
    answered = [
        request
        for request in waiting
        if request.repeat
        or request.agreed is not None
        or (request.rule.prepare and request.id not in call.conversation.open_calls)
    ]
    unsettled = call.repeat.unsettled if call.repeat else []
    kept = [request for request in answered if not isinstance(request.origin, FromPage)]
    return [*kept, *call.questions.held, *unsettled]


def archive_old_writes(call: CallState) -> None:
    """An old write goes into the journal once, and not into every checkpoint."""
    latest, archived = call.writes.maps
    if len(latest) <= LATEST_WRITES:
        return
    settled = [key for key, write in latest.items() if write.state == "done" and write.heard_in is not None]
    for write_key in settled[:-LATEST_WRITES]:
        archived[write_key] = write = latest.pop(write_key)
        if not call.rules.proved_by(write.name):
            call.log(
                entries.WriteArchived(
                    write_key=stored_key(write_key),
                    name=write.name,
                    key=write.key,
                    run_id=write.run_id,
                    turn=write.turn,
                    required_facts=write.required_facts,
                    heard_in=write.heard_in,
                    hands_off=write.hands_off,
                )
            )


def _saved(write: Write) -> SavedWrite:
    return SavedWrite.model_validate(vars(write) | {"required_facts": sorted(write.required_facts)})


def _hash(read_back: str) -> str:
    return hashlib.sha256(read_back.encode(errors="replace")).hexdigest()[:32]


# Restoring


def restore(call: CallState, event: Started) -> None:
    saved, items = event.checkpoint, [item for item in event.history if not is_lookup(item)]
    writes, first_tried = (saved.writes, saved.first_tried) if saved else ({}, {})
    # An earlier call's result is that call's to keep. Format 1 has all of them, and no telling which is last.
    current = event.same_call and sum(bool(write.result) for write in writes.values()) == 1
    for key, write in writes.items():
        facts_then, result = frozenset(write.required_facts), write.result if current else ""
        restored = Write(**dict(write), first_tried=first_tried.get(write.key))
        call.writes[key] = replace(restored, required_facts=facts_then, result=result)
    if not event.same_call:
        _continue_earlier_call(call, items)
    elif saved:
        _restore_state(call, saved)
        _restore_conversation(call, items, saved)
        consent.prepare_again(call)
        _go_on_leaving(call, saved)
    else:
        _give_history(call, items)
    secrets_stay_out.explain_masks(call, items)


def _continue_earlier_call(call: CallState, items: Iterable[Item]) -> None:
    for key, write in list(call.writes.items()):
        heard_in = None if write.heard_in is None else EARLIER_CALL
        state = "unknown" if write.state == "running" else write.state
        call.writes[key] = replace(write, turn=EARLIER_CALL, heard_in=heard_in, state=state)
    carried = history.carried(items)
    gates.withhold(call, [item for item in carried if gates.facts_required(call, item)])
    _give_history(call, [item for item in carried if not gates.facts_required(call, item)])
    if carried:
        conversation.add(call, Message(call.new_id(), "system", phrase("earlier_call"), pinned=True))


def _restore_state(call: CallState, saved: Checkpoint) -> None:
    proofs, known = call.proofs, call.rules.facts.keys()  # the agent file may have changed since

    def unchanged(hashes: Mapping[str, str]) -> dict[str, str]:
        texts = {name: facts.current_terms(call, name) for name in known & hashes.keys()}
        return {name: text for name, text in texts.items() if text and _hash(text) == hashes[name]}

    call.caller.language = next(
        (each for each in call.languages if each.code == saved.language), call.language
    )
    call.evidence.language = call.language.code
    call.recording_declined = saved.recording_declined
    if saved.notice_heard:
        call.questions.notice = None
    call.turn.opening = replace(call.turn.opening, number=saved.turn)
    call.agent, call.started_at = replace(call.agent, agent=saved.agent), saved.started_at
    call.facts, call.signals = frozenset(known & set(saved.facts)), dict(saved.signals)
    call.supervisor_notes = list(saved.supervisor_notes)
    call.handoffs.fired, call.handoffs.count = set(saved.fired), saved.handoffs
    proofs.proved, proofs.quizzes = dict.fromkeys(saved.proved, ""), dict(saved.quizzes)
    proofs.attempts.update(saved.attempts)
    proofs.confirmed, proofs.declined = unchanged(saved.confirmed), unchanged(saved.declined)
    call.questions.statements = [Statement(text, call.language) for text in saved.statements]
    for held in saved.held:
        repeat = Repeat.RETRY if held.outcome_unknown else Repeat.UNSETTLED if held.again else None
        request = call.new_request(call.new_id(), held.name, held.arguments, repeat=repeat)
        call.questions.held.append(request)


def _restore_conversation(call: CallState, stored: list[Item], saved: Checkpoint) -> None:
    talk, withheld = call.conversation, set(saved.withheld)
    gates.withhold(call, [item for item in stored if item.id in withheld])
    items = [item for item in stored if item.id not in withheld and item.id not in saved.unasked]
    answered = {item.call_id for item in items if isinstance(item, ToolOutput)}
    talk.unheard = dict.fromkeys(saved.unheard_results, Output())
    talk.open_calls = {i.call_id: i for i in items if isinstance(i, ToolCall) and i.call_id not in answered}
    _give_history(call, items)
    call.open_turn()
    for key, write in list(call.writes.items()):
        if write.state == "running":
            call.writes[key], text = replace(write, state="unknown"), phrase("unknown_outcome")
            call.log(entries.ToolEnded(write.run_id, write.name, "unknown", text, seconds=0.0))
            conversation.add_output(call, write.run_id, write.name, "{}", text, news=Output(), failed=True)
    for made in list(talk.open_calls.values()):
        text = phrase("not_run")
        conversation.add_output(call, made.call_id, made.name, made.arguments, text, news=None, failed=True)
    said = [item for item in items if isinstance(item, Message) and item.role != "system"]
    missed = said and said[-1].role == "user" and not said[-1].text
    conversation.dictate(call, "missed_words" if missed else "resumed", drop_on_next_turn=True)


def _go_on_leaving(call: CallState, saved: Checkpoint) -> None:
    if saved.person:
        people.hand_over(call, PersonJoined(*saved.person))
    elif saved.ending:
        lifecycle.end(call, saved.ending)
    elif saved.dialling and saved.dialling[0] in call.rules.handoffs:
        call.handoffs.count -= 1
        lifecycle.hand_off(call, *saved.dialling)
        if saved.consulting and call.can("consult"):
            people.consult(call)


def _give_history(call: CallState, items: Iterable[Item]) -> None:
    # References are given afresh, from the record as it is now.
    fresh = [item for item in items if not (isinstance(item, Message) and item.reference)]
    for item in conversation.restart(call, fresh):
        call.do(AddItem(item))
