"""Template filters that make values speakable in the call's language."""

import datetime as dt
import re
from collections.abc import Callable, Iterable
from decimal import Decimal, InvalidOperation
from functools import cache

from babel import dates, lists, numbers

from onevoice.tools.spoken.language import fold, language_data
from onevoice.tools.spoken.vocabulary import locale_of


@cache
def filters_for(language: str, first_language: str | None = None) -> dict[str, Callable[..., str]]:
    """The call's `language` chooses the formats, and the agent's `first_language` the default currency.

    A caller who switches language must not change dollars into euros.
    """
    filters = _Filters(language, _currency_of(first_language) if first_language else None)
    return {
        "money": filters.money,
        "number": filters.number,
        "date": filters.date,
        "time": filters.time,
        "listed": filters.listed,
        "spell": filters.spell,
    }


class _Filters:
    def __init__(self, language: str, currency: str | None) -> None:
        self._locale, self._currency = locale_of(language), currency

    def money(self, value: object, currency: str | None = None) -> str:
        amount, locale = _decimal(value), self._locale
        code = (currency or self._currency or "").upper()
        if code and not numbers.is_currency(code):
            raise ValueError("The currency must be an ISO 4217 code, such as USD")
        whole = amount == amount.to_integral_value()
        figures = "#,##0" if whole else "#,##0.00"
        if not code:
            return numbers.format_decimal(amount, figures, locale)
        if len(numbers.get_currency_symbol(code, locale)) > 2:  # "US$" and "CHF" are not words
            return numbers.format_currency(amount, code, figures, locale, not whole, "name")
        pattern = locale.currency_formats["standard"].pattern.replace("#,##0.00", figures)
        return numbers.format_currency(amount, code, pattern, locale, currency_digits=not whole)

    def number(self, value: object) -> str:
        # Twelve digits hide the error in a float's last places.
        figures = (
            Decimal(f"{value:.12g}") if isinstance(value, float) and abs(value) < 1e9 else _decimal(value)
        )
        return numbers.format_decimal(figures, locale=self._locale, decimal_quantization=False)

    def date(self, value: object, weekday: bool = True) -> str:
        try:
            day = dt.datetime.fromisoformat(_text(value))
        except ValueError:  # which would quote the value
            raise ValueError("The value is not a date such as 2027-03-04") from None
        return dates.format_date(day.date(), "full" if weekday else "long", self._locale)

    def time(self, value: object) -> str:
        """The time as it stands in the value, in that value's own time zone."""
        clock = re.sub(r"^(?=\d:)", "0", re.sub(r"^\d{4}-\d\d-\d\d[T ]?", "", _text(value)))
        try:
            moment = dt.time.fromisoformat(clock)
        except ValueError:
            raise ValueError("The value is not a time such as 14:30") from None
        return dates.format_time(moment.replace(tzinfo=None), "short", locale=self._locale)

    def listed(self, values: Iterable[object]) -> str:
        items = [values] if isinstance(values, str) else [_text(value) for value in values]
        return lists.format_list(items, locale=self._locale)

    def spell(self, value: object, alphabet: bool = False) -> str:
        """Each letter and digit apart. With `alphabet`, each letter has its example: "B as in Bravo"."""
        text, data = _text(value), language_data(self._locale.language, "values")
        signs = {sign: names[0] for sign, names in data.get("signs", {}).items()}
        link = data.get("spelling_link") if alphabet else None
        words = [*data.get("alphabet", ()), *language_data("en", "values")["alphabet"]]
        examples = {fold(word)[0]: word.title() for word in reversed(words)}
        parts = []
        for character in text:
            if link and character.lower() in examples:
                parts.append(f"{character.upper()} {link} {examples[character.lower()]}")
            elif character.isalnum():
                parts.append(character.upper())
            elif "@" in text:  # a code's hyphens and spaces are no part of it, and an address's signs are
                parts.append(signs.get(character, character))
        return ", ".join(parts)


def _currency_of(language: str) -> str | None:
    """That of its region. Plain "en" is American, as its formats are; no other region is guessed."""
    locale = locale_of(language)
    region = locale.territory or ("US" if str(locale) == "en" else None)
    return next(iter(numbers.get_territory_currencies(region)), None) if region else None


def _text(value: object) -> str:
    if value is None:
        raise ValueError("A value is missing (None)")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _decimal(value: object) -> Decimal:
    try:
        number = Decimal(_text(value))
    except InvalidOperation:
        raise ValueError("The value is not a number") from None
    if not number.is_finite() or abs(number) >= 10**18:
        raise ValueError("The value is not a number that can be said")
    return number
