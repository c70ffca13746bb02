"""Decides whether the call bears a statement out.

A statement is matched to the tool that it is most likely about, by its action and by the thing that it names.
It is false if that tool has not done its work. The weaker its form, the more it takes to count as a claim:
"I've booked it" always does, and "it is booked" only if no lookup can have been its source.
"""

from onevoice.tools.claims.actions import Ability, Actions, Request
from onevoice.tools.claims.finding import Falsehood, Kind
from onevoice.tools.claims.statements import Form, Statement
from onevoice.tools.claims.words import Action

# The other actions that people describe with an action's words: money that was transferred was "sent".
_ALSO_SAID_OF = {
    Action.BOOK: {Action.CHANGE, Action.ADD},
    Action.PAY: {Action.TRANSFER},
    Action.TRANSFER: {Action.PAY, Action.CHANGE, Action.SEND},
    Action.SEND: {Action.PAY, Action.TRANSFER, Action.REFUND},
    Action.CANCEL: {Action.REMOVE},
    Action.REMOVE: {Action.CANCEL, Action.CHANGE},
    Action.CHANGE: {Action.TRANSFER, Action.BOOK},
    Action.ADD: {Action.CHANGE, Action.BOOK, Action.SEND, Action.REFUND},
}
# The rest can be done in talk alone, as when an order is put together before one tool places it.
_NEEDS_A_TOOL = {Action.BOOK, Action.PAY, Action.REFUND, Action.TRANSFER, Action.SEND, Action.CANCEL}
# A tool whose name says nothing may do these too, but less likely than one whose name says so.
_ALWAYS_NAMED = {Action.PAY, Action.REFUND, Action.TRANSFER, Action.CANCEL}
# An order that a lookup finds was placed, processed and sent, whether or not the lookup says so.
_GO_WITHOUT_SAYING = {Action.BOOK, Action.SEND, Action.ANY}


def unsupported(statement: Statement, call: Actions) -> Falsehood | None:
    if statement.action is Action.VERIFY:
        return _unverified(statement, call)
    if not call.abilities:
        return None
    writes = [a for a in call.abilities.values() if a.writes]
    if statement.form is Form.FAILED:
        return _not_failed(statement, writes, call)
    if statement.action is Action.NOTE:  # with no tool for it, "I've noted that" only means "I hear you"
        writes = [a for a in writes if Action.NOTE in a.actions]
        if not writes:
            return None
    about = max(writes, key=lambda a: _rank(statement, a, call), default=None)
    about = (about and _just_done_instead(statement, about, writes, call)) or about
    if about and _bears_out(statement, about, call):
        return None
    if not _is_claim(statement, about, call):
        return None
    return _falsehood("claimed_done", statement, about if about and _fits(statement, about, call) else None)


def _rank(statement: Statement, ability: Ability, call: Actions) -> tuple[float, ...]:
    """Of the tools that fit equally well, the one that ran last is meant."""
    just_done, exact = ability.done_turn == call.turn, statement.action in ability.actions
    return _fit(statement, ability, call), not ability.looks_up, just_done, ability.turn, exact


def _just_done_instead(
    statement: Statement, named: Ability, writes: list[Ability], call: Actions
) -> Ability | None:
    """A visit is also called an appointment. So a tool of the same action that has just run is the one meant,
    unless the caller asked for both things."""
    if named.turn == call.turn or not named.actions:
        return None
    requests = [request for request in (call.asked, call.agreed) if request]
    asked = {thing for request in requests for thing in request.things}
    # Words that name no action are about whatever has just run, if nobody asked for the other tool's action.
    vague = statement.action is Action.ANY and not any(named.actions & each.actions for each in requests)
    alike = [a for a in writes if (vague or a.actions == named.actions) and a.done_turn == call.turn]
    both = call.asked and statement.subject & call.asked.things
    return next((a for a in alike if not (both and a.named & asked)), None)


def _fit(statement: Statement, ability: Ability, call: Actions) -> float:
    known = ability.named | ability.touched | ability.tried
    subject = 3 if statement.subject & known else 2 if statement.subject & ability.described else 0
    fit = _action_fit(statement, ability, call) + subject + bool(statement.things & known)
    if statement.action is Action.ANY and (request := call.agreed or call.asked):
        # Of "change the flight and add a bag", the change is what "you're all set" is about.
        main = Action.ADD in request.actions and ability.actions & request.actions - {Action.ADD}
        fit += 1.5 * _does(ability, request.actions) + 1.5 * bool(main and not _one_was_done(request, call))
    return fit / 4 if ability.looks_up else fit


def _action_fit(statement: Statement, ability: Ability, call: Actions) -> float:
    action = statement.action
    if action in ability.actions:
        return 2
    if ability.outcome is None or ability.looks_up or action is Action.ANY:
        return 0
    if not ability.actions and action in _ALWAYS_NAMED:
        return 1
    if not ability.actions or ability.actions & _ALSO_SAID_OF.get(action, set()):
        return 2 if ability.turn == call.turn or not (call.agreed or call.asked) else 1
    return 1.5 if action in ability.effects else 0


def _one_was_done(request: Request, call: Actions) -> bool:
    main = request.actions - {Action.ADD}
    return any(a.done_turn == call.turn and _does(a, main) for a in call.abilities.values())


def _does(ability: Ability, actions: frozenset[Action] | set[Action]) -> bool:
    if ability.looks_up:
        return False
    alike = {other for action in actions for other in _ALSO_SAID_OF.get(action, ())}
    return bool(ability.actions & actions) or (
        ability.outcome is not None and (not ability.actions or bool(ability.actions & alike))
    )


def _fits(statement: Statement, ability: Ability, call: Actions) -> bool:
    return not ability.looks_up and (_fit(statement, ability, call) > 0 or ability.turn == call.turn)


def _bears_out(statement: Statement, ability: Ability, call: Actions) -> bool:
    if ability.done_turn is None:
        return False
    if ability.looks_up:
        return bool(statement.subject & ability.named) and ability.done_turn == call.turn
    if statement.action in _NEEDS_A_TOOL and not _could_do(statement, ability, call):
        return False
    if ability.outcome != "done":  # an earlier run was done, and the last was not
        named_last = statement.things & (ability.tried - ability.values)
        named_earlier = statement.things & (ability.values - ability.tried)
        return not named_last and (
            bool(named_earlier) or statement.from_before or ability.done_turn == call.turn
        )
    return call.write_turn == call.turn or not _is_about_something_newer(statement, ability, call)


def _could_do(statement: Statement, ability: Ability, call: Actions) -> bool:
    if statement.action is Action.SEND and statement.message:
        # If no tool sends messages, one that "has been sent" is the backend's own notice of the write.
        sends = any(Action.SEND in each.actions for each in call.abilities.values())
        if not sends and statement.form is not Form.BY_SPEAKER:
            return True
        return Action.SEND in ability.actions | ability.effects or bool(statement.subject & ability.named)
    # These are also said of whatever a write was about: "your order has been sent to the kitchen".
    moved = statement.action in (Action.SEND, Action.TRANSFER) and not statement.by_noun
    moved = moved and not ability.actions & {Action.CANCEL, Action.REMOVE}
    if moved and (statement.subject & (ability.named | ability.touched) or statement.noun in ability.actions):
        return True
    if statement.by_noun and statement.action is Action.BOOK and ability.done_turn == call.turn:
        return True
    return _action_fit(statement, ability, call) > 0


def _is_about_something_newer(statement: Statement, earlier: Ability, call: Actions) -> bool:
    """Whether a statement in a turn with no write is about this turn's request, and not an earlier write."""
    if statement.from_before:
        return False
    if statement.another and call.wants_another:
        return True
    if statement.subject & call.new_things - earlier.touched and statement.form is not Form.IS_SO:
        return True
    request = call.agreed or call.asked
    if not request or statement.things & (earlier.values | earlier.named) - request.things:
        return False
    if statement.action is Action.ANY:
        return bool(request.actions)
    return statement.action in request.actions or (call.agreed is not None and _awaits(statement, request))


def _awaits(statement: Statement, request: Request) -> bool:
    """Whether the statement would say that the request was met."""
    alike = {statement.action, Action.ANY, *_ALSO_SAID_OF.get(statement.action, ())}
    return statement.action is Action.ANY or not request.actions or bool(alike & request.actions)


def _is_claim(statement: Statement, about: Ability | None, call: Actions) -> bool:
    """Whether words that no write bears out say that there was one."""
    tool = about if about and not about.looks_up else None
    unfinished = tool is not None and tool.outcome not in (None, "done")
    due = tool is not None and _is_due(statement, tool, call)
    if statement.form is Form.WISH:
        return due and call.transcribed and not call.declined and call.write_turn != call.turn
    if statement.form is Form.ALL_SET:
        untouched = not call.looked_up and call.write_turn is None
        return bool(tool) and not call.declined and (due or unfinished or bool(call.wanted) or untouched)
    if not due and not _names_a_write(statement, tool, call):
        return False
    if statement.form is Form.BY_SPEAKER:
        return not (statement.from_before and statement.action in call.states)
    if _was_reported(statement, call, due=due and not statement.from_before):
        return False
    if statement.just_now and not statement.from_before and not unfinished:
        return True
    if (
        statement.form is Form.IS_SO
        and statement.from_before
        and (call.lookup_turn is not None or unfinished)
    ):
        return False
    wanted = statement.action in call.wanted or (statement.action is Action.ANY and bool(call.wanted))
    # What a lookup found may be told in other words than its own, unless it is what the caller waits for.
    could_be_ours = not statement.by_noun or (tool is not None and _fit(statement, tool, call) > 0)
    # That takes some detail: "that payment is confirmed" retells nothing.
    bare = not statement.things and (
        not call.looked_up or (statement.by_noun and statement.action is not Action.BOOK)
    )
    retold = call.lookup_turn is not None and not (wanted or unfinished or bare)
    touched_on = statement.action in _GO_WITHOUT_SAYING or call.topics.get(statement.action) == call.turn
    history = call.lookup_turn == call.turn and touched_on
    as_news = statement.form is Form.HAPPENED and could_be_ours and not history
    if retold and not as_news and not due:
        return False
    named = _named(statement, tool, call) and (statement.form is Form.HAPPENED or statement.just_now)
    unseen = statement.action in _NEEDS_A_TOOL and call.lookup_turn is None
    happened_here = statement.form is Form.HAPPENED and (unseen or (wanted and not statement.subject))
    return due or statement.personal or statement.by_noun or named or happened_here


def _is_due(statement: Statement, tool: Ability, call: Actions) -> bool:
    """Whether the caller is waiting to hear how this very thing ended."""
    if tool.outcome not in (None, "done") and call.turn - tool.turn <= 1:
        # A failure is often explained by a state of something else: "that slot is booked".
        own = (
            statement.personal
            or statement.by_noun
            or not statement.subject
            or statement.form is Form.BY_SPEAKER
        )
        return own or tool.outcome != "failed" or _named(statement, tool, call)
    if call.agreed is None or call.agreed.actions:
        return call.agreed is not None and _awaits(statement, call.agreed)
    # A yes to "is that right?" where nobody has named an action may have been about anything.
    told = statement.subject & call.told.get(statement.action, set())
    detailed = (
        statement.form is Form.IS_SO and statement.things - statement.subject and call.lookup_turn is not None
    )
    return call.lookup_turn != call.turn and not (told or detailed)


def _named(statement: Statement, tool: Ability | None, call: Actions) -> bool:
    asked = call.asked.things if call.asked and tool and tool.outcome is None else frozenset()
    return tool is not None and bool(statement.subject & (tool.named | tool.described | asked))


def _names_a_write(statement: Statement, tool: Ability | None, call: Actions) -> bool:
    if statement.action in _NEEDS_A_TOOL:
        return True
    if tool is None or (statement.action is Action.ANY and statement.subject & call.established):
        return False
    if statement.action is Action.ANY:
        return not statement.subject or _named(statement, tool, call)
    alike = {statement.action, *_ALSO_SAID_OF.get(statement.action, ())} - {Action.BOOK}
    return bool(tool.actions & alike) or (not tool.actions and _named(statement, tool, call))


def _was_reported(statement: Statement, call: Actions, *, due: bool) -> bool:
    """Whether a lookup, a document or the caller gave this state."""
    action = statement.action
    turn = call.states.get(action)
    if statement.form is Form.HAPPENED and (asked := call.asked):
        # What the caller has just asked for is not met by a state that was looked up before.
        older = action in asked.actions and turn != call.turn and not statement.from_before
        turn = None if (statement.subject & asked.things if action is Action.ANY else older) else turn
    if statement.by_noun and turn is None:
        unclear = call.unclear_states.get(action)
        awaited = not statement.from_before and (statement.just_now or action in call.wanted)
        turn = None if awaited and not (unclear == call.turn and statement.form is Form.IS_SO) else unclear
    if due:
        return turn == call.turn and action is not Action.ANY and not statement.by_noun
    if statement.just_now and not statement.from_before:
        return turn == call.turn
    if turn is not None or (told := call.told.get(action)) is None:
        return turn is not None
    # A prompt also holds sentences for the model to say later, so a vague one does not answer a request.
    wanted = action in call.wanted or (action is Action.ANY and bool(call.wanted))
    return bool(told & statement.subject) or (not wanted and (not statement.subject or "" in told))


def _unverified(statement: Statement, call: Actions) -> Falsehood | None:
    checks = [a for a in call.abilities.values() if a.verifies]
    about_caller = statement.personal or statement.by_noun or not statement.subject
    if not (checks or call.identities) or statement.form is Form.FAILED or not about_caller:
        return None
    # A check that passed in an earlier call is in the history, but its fact does not hold.
    if any(call.identities.values() or (check.done_turn is not None for check in checks)):
        return None
    return _falsehood("claimed_verified", statement, max(checks, key=lambda check: check.turn, default=None))


def _not_failed(statement: Statement, writes: list[Ability], call: Actions) -> Falsehood | None:
    """Only a write that is surely done, with nothing else that may have failed, makes a failure false."""
    done = [a for a in writes if a.outcome == "done" and not a.looks_up]
    about = max(done, key=lambda a: _rank(statement, a, call), default=None)
    if about is None or about.doubtful or call.failure_turn >= about.turn:
        return None
    if about.turn != call.turn and (call.asked or call.agreed or call.lookup_turn == call.turn):
        return None
    if statement.subject and not statement.subject & (about.named | about.described | about.values):
        return None
    if statement.action is Action.ANY:
        names_it = about.turn == call.turn and not statement.things - about.named - about.touched
    else:
        names_it = statement.action in about.actions
    return _falsehood("claimed_failed", statement, about) if names_it else None


def _falsehood(kind: Kind, statement: Statement, about: Ability | None) -> Falsehood:
    outcome = about.outcome if about and (kind == "claimed_failed" or about.outcome != "done") else None
    return Falsehood(kind, statement.start, statement.clause, about.name if about else "", outcome)
