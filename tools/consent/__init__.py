"""What a caller's transcript says in answer to a read-back."""

from onevoice.tools.consent.verdict import Verdict, judge

__all__ = ["Verdict", "judge"]
