"""Checks a reply against what the call has established, before the caller hears it. See docs/truth.md."""

from onevoice.tools.claims.actions import Tool
from onevoice.tools.claims.evidence import Evidence
from onevoice.tools.claims.finding import Falsehood, Finding, RunOutcome
from onevoice.tools.claims.own_rules import OwnRules
from onevoice.tools.claims.reply import ReplyCheck
from onevoice.tools.claims.statements import admits_failure

__all__ = [
    "Evidence",
    "Falsehood",
    "Finding",
    "OwnRules",
    "ReplyCheck",
    "RunOutcome",
    "Tool",
    "admits_failure",
]
