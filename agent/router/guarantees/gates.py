"""G8, gates hold: what stands behind a fact neither runs nor reaches the model until that fact holds."""

from collections.abc import Iterable
from dataclasses import replace

from onevoice.prompts import phrase
from onevoice.router import conversation, history
from onevoice.router.guarantees import one_lane
from onevoice.router.items import Item, Message, ToolOutput, is_lookup
from onevoice.router.notes import Output
from onevoice.router.rules import ToolFact, how_to_establish
from onevoice.router.state import CallState
from onevoice.router.tool_run import ToolRequest
from onevoice.tools.result import Result
from onevoice.tools.spoken.redaction import WITHHELD


def stop_without_facts(call: CallState, request: ToolRequest, needs: frozenset[str]) -> bool:
    if missing := needs - call.facts:
        how = how_to_establish(call.rules, missing)
        one_lane.refuse(call, request, "needs", phrase("needs", facts=sorted(missing), how=how))
    return bool(missing)


def without_protected(call: CallState, request: ToolRequest, result: Result, facts: frozenset[str]) -> Result:
    """The very same result, unless it holds a value of the record that these facts do not open."""
    checks = {name for name, rule in call.rules.facts.items() if isinstance(rule, ToolFact)}
    saving = {request.rule.save: result.value} if request.rule.save and result.outcome == "done" else None
    stranger = bool(checks) and checks.isdisjoint(facts)
    protected = call.record.protected(facts, request.arguments, secrets=stranger, saving=saving)
    told = [result.text, result.speech, result.words]
    text, speech, words = masked = [protected.mask(each) for each in told]
    if masked == told:
        return result
    text = f"{text}\n{phrase('values_withheld', mask=WITHHELD)}"
    return replace(result, text=text, value=protected.mask(result.value), speech=speech, words=words)


def follow_facts(call: CallState, lost: frozenset[str]) -> None:
    _take_back_lookups(call, lost)
    _release_withheld(call)
    give_references(call)


def withhold(call: CallState, items: Iterable[Item]) -> None:
    """Keeps an earlier call's items from the model until their facts hold in this one."""
    call.withheld = [replace(item, required_facts=facts_required(call, item)) for item in items]


def facts_required(call: CallState, item: Item) -> frozenset[str]:
    """An identity check is gated by what it proves, or the model would think that this caller had passed.

    The hour at which something was said keeps nothing secret.
    """
    proves = () if isinstance(item, Message) else call.rules.proved_by(item.name)
    return item.required_facts.union(proves).difference(call.rules.hours_facts)


def _take_back_lookups(call: CallState, lost: frozenset[str]) -> None:
    lookups = [item for item in call.conversation.items.values() if is_lookup(item)] if lost else []
    searches = {i.call_id for i in lookups if isinstance(i, ToolOutput) and i.required_facts & lost}
    for item in lookups:
        if item.required_facts & lost if isinstance(item, Message) else item.call_id in searches:
            conversation.remove(call, item.id)


def _release_withheld(call: CallState) -> None:
    if free := [item for item in call.withheld if item.required_facts <= call.facts]:
        call.withheld = [item for item in call.withheld if not item.required_facts <= call.facts]
        for item in history.digest(free, call.new_id()):
            conversation.add(call, item)


def give_references(call: CallState) -> None:
    """The documents whose gates are open, filled in from the record as it is now."""
    documents = call.references(call.facts, call.agent.agent)
    wanted = {name: phrase("reference", name=name, text=text) for name, text in documents.items()}
    given = {
        i.reference: i for i in call.conversation.items.values() if isinstance(i, Message) and i.reference
    }
    for name, item in given.items():
        if wanted.get(name) != item.text:
            conversation.remove(call, item.id)
            call.turn.news.append(Output())
    for name, text in wanted.items():
        if name not in given or given[name].text != text:
            conversation.add(
                call, Message(call.new_id(), "system", text, call.facts, pinned=True, reference=name)
            )
            call.turn.news.append(Output())
