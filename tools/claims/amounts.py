"""Whether an amount or a percentage conflicts with a given one."""

from collections.abc import Collection

from onevoice.tools.claims.arithmetic import Terms, follows_from, is_computed, is_rounded, slips
from onevoice.tools.claims.givens import MAX_COUNT, cents
from onevoice.tools.claims.said import Conflict, Context, Said, amounts_in
from onevoice.tools.claims.sources import LONGEST_NAME, row_name
from onevoice.tools.claims.words import Action
from onevoice.tools.spoken import Kind

_FEW_IN_A_RESULT = 4  # among more, a true sum is too often one digit away from one of them


def amount_conflict(said: Said, context: Context) -> Conflict:
    index = context.givens.amounts
    readings = [cents(number) for number in said.value.numbers]
    amount = readings[0]
    if not amount or amount in amounts_in(context.earlier) or _is_suggested(amount, said, context):
        return None
    if context.words.ending("worked_out", said.before):  # from a term that no source need hold
        return None
    if _stands_in_for_a_lookup(amount, said, context):
        return ()
    named = index.labelled(said.label.stems)
    slipped = [] if said.roughly else [other for other in slips(amount) if other in index.given]
    if not index.allowed.isdisjoint(readings):
        if in_row := _in_named_row(amount, slipped, said, context):
            return index.written(in_row)
        if not (
            _is_of_something_else(amount, named, said, context) or _is_stale(amount, slipped, said, context)
        ):
            return None
    elif not (named or slipped) or is_rounded(amount, context.givens, roughly=said.roughly):
        return None
    hinted = context.words.has("computed", said.sentence)
    cues = " ".join(context.words["computed"].findall(said.label.text))
    terms = _terms(amount, said, context, hinted=hinted)
    if misquoted := _misquoted(slipped, cues, said, context):
        # With "plus" or "minus", the given amount may be a term. With its own name, it is the result.
        a_term = context.words.has("computed", said.before) and not any(
            index.given[other].stems & _stems(cues, context) for other in misquoted
        )
        # So may it be if the words name other amounts, and not that one.
        a_term |= bool(named) and not any(index.given[o].stems & said.label.stems for o in misquoted)
        return None if follows_from(amount, misquoted, terms, a_term=a_term) else index.written(misquoted)
    if cues and not slipped and not any(index.given[other].stems & _stems(cues, context) for other in named):
        return None  # no source gives this total or difference, so nothing conflicts with it
    computed = is_computed(amount, terms, hinted=hinted, announced=bool(cues))
    return None if computed else index.written(named or slipped)


def percent_conflict(said: Said, context: Context) -> Conflict:
    index, percent = context.givens.percents, cents(said.value.numbers[0])
    named = index.labelled(said.label.stems)
    step = next(step for step in (100, 10, 1) if percent % step == 0)
    rounded = any(percent + off in index.given for off in range(-step // 2, step // 2 + 1))
    if said.roughly or rounded or percent in index.allowed or context.words.has("computed", said.sentence):
        return None
    return index.written(named) or None


def _stands_in_for_a_lookup(amount: int, said: Said, context: Context) -> bool:
    """Whether it is the answer of a lookup that gave none: "the payoff is", after its quote failed."""
    index, sought = context.givens.amounts, said.label.stems & context.unanswered
    if not sought or index.labelled(sought) or amount in context.givens.ever_spoken:
        return False
    own = index.given.get(amount)
    return not (own and own.stems & said.label.stems)


def _is_suggested(amount: int, said: Said, context: Context) -> bool:
    """An amount of the agent's own choosing, as in "could you pay $300?"."""
    words, last = context.words, " ".join(said.before.split()[-1:])
    moves = words.actions(last, "verb", "participle") & {Action.PAY, Action.TRANSFER, Action.ADD, Action.ANY}
    return (
        bool(moves)
        and amount % 500 == 0
        and words.has("offers", said.before)
        and not words.has("proposes", said.before)
    )


def _misquoted(slipped: list[int], cues: str, said: Said, context: Context) -> list[int]:
    """The given amounts that this is most likely a slip of. `cues` are words such as "total" beside it."""
    index, words = context.givens.amounts, context.words
    news = index.of_turn(context.turn)
    if len(news) <= _FEW_IN_A_RESULT and (just_given := [other for other in slipped if other in news]):
        return just_given
    if not cues and words.has("computed", said.before):
        return []
    if not words.has("computed", said.sentence):
        return [other for other in slipped if index.given[other].stems & said.label.stems] or slipped
    # A tool that gave the total itself leaves nothing to add up.
    stems = _stems(cues, context) if cues else said.label.stems
    return [other for other in slipped if index.given[other].stems & stems]


def _stems(text: str, context: Context) -> frozenset[str]:
    return context.words.things(text) | context.words.amount_names(text)


def _is_stale(amount: int, slipped: list[int], said: Said, context: Context) -> bool:
    """Whether it is from an older result, and a slip of the one amount that a tool has just given."""
    index = context.givens.amounts
    news, own = index.of_turn(context.turn), index.given.get(amount)
    if amount in context.givens.ever_spoken or own is None or own.turn < 0:
        return False
    if len(news) != 1 or amount in news or (new := next(iter(news))) not in slipped:
        return False
    stems = index.given[new].stems
    return bool(own.stems & stems) and not (own.stems - stems) & said.label.stems


def _terms(amount: int, said: Said, context: Context, *, hinted: bool) -> Terms:
    values = [v for v in said.values if v is not said.value]
    # A later amount of the sentence has not been judged yet, so it counts only if it was given.
    before = amounts_in([*context.earlier, *(v for v in values if v.start < said.value.start)])
    given = [other for other in amounts_in(values) if other in context.givens.amounts.allowed]
    counts = {int(v.numbers[0]) for v in values if v.kind is Kind.NUMBER and 2 <= v.numbers[0] <= MAX_COUNT}
    shares = {float(v.numbers[0]) / 100 for v in values if v.kind is Kind.PERCENT}
    return Terms(
        reply=[other for other in dict.fromkeys([*given, *before]) if other != amount],
        spoken=list(context.givens.spoken_amounts),
        given=list(context.givens.source_amounts),
        counts={*counts, *context.givens.counts},
        shares={*shares, *(context.givens.shares if hinted else ())},
    )


def _in_named_row(amount: int, slipped: Collection[int], said: Said, context: Context) -> list[int]:
    """The amounts that this is a slip of, in the row that the reply names by its time, code or name."""
    rows = context.givens.rows
    if context.words.has("computed", said.before):
        return []
    if not slipped:
        return []
    spoken = row_name(said.sentence).split()
    names: list[int | str] = [
        " ".join(spoken[i : i + n]) for i in range(len(spoken)) for n in range(2, LONGEST_NAME + 1)
    ]
    for value in said.values if len(said.values) > 1 else reversed(context.earlier):
        if value.kind is Kind.MONEY and len(said.values) == 1:
            break  # in a list, that was the entry before
        names += [*value.minutes, value.code]
    named = [rows[name] for name in names if name in rows]
    if amount in context.givens.ever_spoken or any(amount in row.amounts for row in named):
        return []
    return [
        other for other in slipped if any(other in row.amounts and amount in row.in_result for row in named)
    ]


def _is_of_something_else(amount: int, named: Collection[int], said: Said, context: Context) -> bool:
    """Whether a given amount is passed off as another: "your payment is", and then the late fee."""
    index, words = context.givens.amounts, context.words
    if not named or amount in named or amount not in index.given or amount in context.givens.ever_spoken:
        return False
    own = index.given[amount]
    if (
        context.claim_at is not None
        and own.turn < 0
        and not index.of_turn(context.turn).keys().isdisjoint(named)
    ):
        return True  # a write's own result outranks what a document says in general
    if len(named) > 1 or not words.ending("is_so", said.before):
        return False
    rival = index.given[next(iter(named))]
    mentioned = _stems(said.sentence, context)
    return bool(words.things(said.label.text) & rival.stems) and not own.stems & (mentioned - rival.stems)
