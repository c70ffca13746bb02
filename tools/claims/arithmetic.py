"""Whether an amount that nothing gave follows from those that were given. All amounts are in cents.

Among enough amounts, any number is the sum of two. So few amounts may be the terms of a sum: those just said,
and the rest only where a word such as "total" announces a sum.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations

from onevoice.tools.claims.givens import Givens

_ROUNDED_WITHIN = 0.02
_ROUGHLY_WITHIN = 0.2
_FEW, _MANY = 6, 20
_UNSPOKEN_FACTORS = (2, 12)  # "both", "half" and "a year" name no number


@dataclass(frozen=True)
class Terms:
    """Each list has its latest amount last."""

    reply: list[int]
    spoken: list[int]  # earlier in the call
    given: list[int]
    counts: set[int]
    shares: set[float]


def is_rounded(amount: int, givens: Givens, *, roughly: bool) -> bool:
    if roughly:
        return bool(givens.amounts_between(amount * (1 - _ROUGHLY_WITHIN), amount * (1 + _ROUGHLY_WITHIN)))
    if amount % 100:
        return False
    unit = 10 ** (len(str(amount)) - len(str(amount).rstrip("0")))
    # Cents may be dropped or rounded up. A large amount may also be given as the nearest round number.
    slack = min(unit / 2, amount * _ROUNDED_WITHIN) if amount >= 100_000 else 0
    near = givens.amounts_between(amount - max(slack, 50), amount + max(slack, 100))
    return any(other % 1000 for other in near)  # nobody rounds what is round already


def is_computed(amount: int, terms: Terms, *, hinted: bool, announced: bool) -> bool:
    """A word such as "total" makes it `hinted` from within the sentence, and `announced` from beside it."""
    spoken = list(dict.fromkeys([*terms.spoken, *terms.reply][::-1]))
    near = {*spoken[:_FEW], *(terms.given if len(terms.given) <= _FEW else ())}
    factors = {*terms.counts, *(_UNSPOKEN_FACTORS if hinted else ())}
    if _is_sum(amount, near, near) or _is_scaled(amount, near, factors, terms.shares):
        return True
    if hinted and (_is_sum(amount, {*spoken}, {*spoken}) or amount in _in_several_steps(near, terms)):
        return True
    known = {*spoken, *terms.given}
    if announced and len(known) > _MANY:
        return True  # there are too many ways to work it out to rule them all out
    # Cents rarely come out right by chance.
    if (announced or amount % 100) and _is_sum(amount, known, known):
        return True
    return announced and _is_multiple(amount, known, terms.counts)


def follows_from(amount: int, rivals: Collection[int], terms: Terms, *, a_term: bool) -> bool:
    """The stricter test for a likely slip of `rivals`: it must come from them, or from this reply."""
    reply = {*terms.reply[-_FEW:]}
    near = {*reply, *terms.spoken[-2:]}
    return (
        _is_sum(amount, {*rivals}, {*near, *(terms.given if a_term else ())})
        or _is_sum(amount, reply, reply)
        or amount == sum(terms.reply)
        or _is_scaled(amount, {*rivals, *near}, terms.counts, terms.shares)
    )


def slips(amount: int) -> Iterator[int]:
    """The amounts that differ from this one in one digit, or in the order of two neighbours."""
    digits = str(amount)
    for i, digit in enumerate(digits):
        yield from (
            int(digits[:i] + other + digits[i + 1 :]) for other in "0123456789"[not i :] if other != digit
        )
        if (swapped := int(digits[:i] + digits[i : i + 2][::-1] + digits[i + 2 :])) != amount:
            yield swapped


def _is_sum(amount: int, first: set[int], second: set[int]) -> bool:
    """Or a difference."""
    return any(abs(amount - term) in second or amount + term in second for term in first)


def _is_multiple(amount: int, amounts: set[int], counts: set[int]) -> bool:
    return any(amount % count == 0 and amount // count in amounts for count in counts)


def _is_scaled(amount: int, amounts: set[int], factors: set[int], shares: set[float]) -> bool:
    ratios = {
        *factors,
        *(1 / n for n in factors),
        *shares,
        *(1 + s for s in shares),
        *(1 - s for s in shares),
    }
    slack = 1 if amount % 100 or amount < 10_000 else 50  # a large result may be said without its cents
    return any(abs(amount - term * ratio) <= slack for term in amounts for ratio in ratios)


def _in_several_steps(amounts: set[int], terms: Terms) -> set[int]:
    sums = {sum(some) for size in (3, 4, len(amounts)) for some in combinations(amounts, size)}
    pairs = {abs(a + sign * b) for a, b in combinations(amounts, 2) for sign in (1, -1)}
    multiples = {term * count for term in amounts for count in terms.counts}
    results = {sum(terms.reply), *sums, *(pair * count for pair in pairs for count in terms.counts)}
    results |= {abs(pair - term) for pair in pairs for term in amounts}
    results |= {abs(multiple + sign * term) for multiple in multiples for term in amounts for sign in (1, -1)}
    if len(multiples) <= 2 * _FEW:
        results |= {a + b for a, b in combinations(multiples, 2)}
    return results
