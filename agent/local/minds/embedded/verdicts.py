"""Arguments for the tool that settles a read-back, a quiz question or a repeated write."""

import re
from collections.abc import Collection, Sequence

from onevoice.local.realtime import Json, Request
from onevoice.tools.languages import Language, language_of
from onevoice.tools.languages.answers import judge_turn

from .arguments import parameters
from .dialogue import Dialogue
from .matching import clauses, is_leaving, is_question, keywords

# The quoted part of a note, or what follows a word such as "mentions".
MARKING_GUIDE = re.compile(r'(?:.*\b(?:mention|say|name|explain|state|describe)s\b|[^"]*")(.*)', re.I)
ANOTHER = re.compile(r"\b(?:another|again|second|one more)\b", re.I)
REFUSAL = re.compile(
    r"\b(?:no|nope|nah|not really|uh-uh)\b(?! (?:problem|worries|changes))"
    r"|\b(?:that|it|this)(?:(?: isn't| is not|'s not) (?:quite )?(?:right|correct|it)"
    r"|(?: is|'s) (?:wrong|incorrect))",
    re.I,
)


def settles(names: Collection[str]) -> bool:
    """Whether a tool with these parameters is one."""
    return "verdict" in names or {"answer", "also"} <= set(names)


def asks_more(said: str) -> bool:
    """Whether an answer to a read-back holds anything beyond the yes or no. True when unsure."""
    return not language_of("en").speech.is_backchannel(REFUSAL.sub(" ", said))


def beyond_yes_or_no(said: str) -> str:
    rest = [clause for clause in clauses(said) if asks_more(clause)]
    opening = (
        r"^(?:(?:yes|yeah|yep|no|nope|okay|correct|that(?:'s| is) (?:right|correct)|but|and)\b[,.]?\s*)*"
    )
    joined = " ".join(c if c.endswith((".", "!", "?")) else f"{c} and" for c in rest).removesuffix(" and")
    return re.sub(opening, "", joined, flags=re.I)


def repeats_wanted(request: Request) -> Json:
    """For `do_again`: once more if the caller asked for another, and otherwise not at all."""
    return {"tool": repeated_tool(request), "times": int(bool(ANOTHER.search(request.heard)))}


def repeated_tool(request: Request) -> str:
    """The one that the router's latest note asks about."""
    names = {item["name"] for item in request.items if item["type"] == "function_call"}
    return next(word for word in request.notes[-1].split() if word in names)


def settle(tool: Json, dialogue: Dialogue, languages: Sequence[Language] = ()) -> Json:
    turn, wanted = dialogue.turns[-1], {parameter.name: parameter for parameter in parameters(tool)}
    verdicts = wanted["verdict"].schema.get("enum", []) if "verdict" in wanted else []
    if "yes" in verdicts:
        answers = [language.answers for language in languages or [language_of("en")]]
        verdict = judge_turn(answers, turn.said, turn.prompt, ())
        found = {
            "verdict": verdict if verdict in verdicts else "unclear",
            "also": beyond_yes_or_no(turn.said),
        }
        return {name: found.get(name, turn.said) for name in wanted}
    # "Is it Mercury?" is an answer, and "What was that?" is none.
    asked = [
        c
        for c in clauses(turn.said)
        if is_leaving(c) or (is_question(c) and len(c.split()) > 2 and not re.match("is it", c, re.I))
    ]
    answer = " ".join(clause for clause in clauses(turn.said) if clause not in asked)
    found = {
        "answer": answer,
        "also": " ".join(asked),
        "verdict": _mark(answer, turn.prompt, dialogue.guidance),
    }
    return {name: found.get(name, "") for name in wanted}


def _mark(answer: str, question: str, note: str) -> str:
    """Right if it has the guide's first word, or most of them, besides those that the question gave away."""
    if not answer:
        return "unanswered"
    guide = MARKING_GUIDE.search(note)
    words = [
        stem for word in (guide[1] if guide else "").split() for stem in keywords(word) - keywords(question)
    ]
    given = keywords(re.sub(r"(?:\bnot|n't|\bnothing)\b[^,.]*", "", answer))
    return "correct" if words and (words[0] in given or len(given & {*words}) > len(words) / 2) else "wrong"
