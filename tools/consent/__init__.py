"""What a caller's transcript says in answer to a read-back. It checks the model's verdict, never replaces it."""

from onevoice.tools.consent.verdict import Verdict, allows, judge

__all__ = ["Verdict", "allows", "judge"]
