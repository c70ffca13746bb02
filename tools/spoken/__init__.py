"""Values as people say them: found in a text, compared for identity, withheld from a transcript."""

from onevoice.tools.spoken.finding import Kind, Value, find_values
from onevoice.tools.spoken.identity import dates, digits, same_date, same_digits
from onevoice.tools.spoken.redaction import redact
from onevoice.tools.spoken.spelled_answers import (
    same_code,
    same_email,
    same_name,
    written_code,
    written_email,
)
from onevoice.tools.spoken.values import missing_values

__all__ = [
    "Kind",
    "Value",
    "dates",
    "digits",
    "find_values",
    "missing_values",
    "redact",
    "same_code",
    "same_date",
    "same_digits",
    "same_email",
    "same_name",
    "written_code",
    "written_email",
]
