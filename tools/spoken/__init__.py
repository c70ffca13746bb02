"""Values as people say them: found in a read-back, compared for identity, withheld from a transcript."""

from onevoice.tools.spoken.identity import dates, digits, redact, same_date, same_digits
from onevoice.tools.spoken.values import differs, missing_values

__all__ = ["dates", "differs", "digits", "missing_values", "redact", "same_date", "same_digits"]
