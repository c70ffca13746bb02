"""Arguments for the tool that settles a read-back or a quiz question."""

import re
from collections.abc import Collection

from onevoice.local.realtime import Json
from onevoice.tools.consent import judge
from onevoice.tools.speech_acts import asks_more

from .arguments import parameters
from .dialogue import Dialogue
from .matching import clauses, is_question, keywords, likeness

RIGHT = 0.45  # the likeness to the marking guide from which an answer counts


def settles(names: Collection[str]) -> bool:
    """Whether a tool with these parameters is one."""
    return "verdict" in names or {"answer", "also"} <= set(names)


def beyond_yes_or_no(said: str) -> str:
    rest = [clause for clause in clauses(said) if asks_more(clause)]
    opening = (
        r"^(?:(?:yes|yeah|yep|no|nope|okay|correct|that(?:'s| is) (?:right|correct)|but|and)\b[,.]?\s*)*"
    )
    return re.sub(opening, "", " ".join(rest), flags=re.I)


def settle(tool: Json, dialogue: Dialogue) -> Json:
    turn, wanted = dialogue.turns[-1], {parameter.name: parameter for parameter in parameters(tool)}
    verdicts = wanted["verdict"].schema.get("enum", []) if "verdict" in wanted else []
    if "yes" in verdicts:
        verdict = judge(turn.said)
        found = {
            "verdict": verdict if verdict in verdicts else "unclear",
            "also": beyond_yes_or_no(turn.said),
        }
        return {name: found.get(name, turn.said) for name in wanted}
    # "Is it Mercury?" is an answer, and "What was that?" is none.
    asked = [
        c
        for c in clauses(turn.said)
        if is_question(c) and len(c.split()) > 2 and not re.match("is it", c, re.I)
    ]
    answer = " ".join(clause for clause in clauses(turn.said) if clause not in asked)
    guide = [dialogue.guidance, tool.get("description", ""), *(each.description for each in wanted.values())]
    found = {"answer": answer, "also": " ".join(asked), "verdict": _mark(answer, turn.prompt, guide)}
    return {name: found.get(name, "") for name in wanted}


def _mark(answer: str, question: str, guide: list[str]) -> str:
    """Right if it is like a line of the guide, in words that the question did not give away."""
    if not answer:
        return "unanswered"
    own = keywords(answer) - keywords(question)
    lines = [clause for text in guide for line in text.splitlines() for clause in clauses(line)]
    return (
        "correct"
        if any(own & keywords(line) and likeness(answer, line) >= RIGHT for line in lines)
        else "wrong"
    )
