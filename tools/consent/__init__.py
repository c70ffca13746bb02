"""What a caller's transcript says in answer to a read-back."""

from onevoice.tools.consent.verdict import Verdict, allows, judge

__all__ = ["Verdict", "allows", "judge"]
