"""Puts one reply together from results, passages, and the lines that must be said."""

from itertools import takewhile

from onevoice.local.realtime import Json
from onevoice.tools.builtin import TRANSFER_PREFIX
from onevoice.tools.consent import judge

from .arguments import parameters
from .choices import listed
from .dialogue import Dialogue, Made, best_passage
from .intents import ANYTHING_ELSE, is_search
from .matching import ABOUT_ME, HELLO, PARDON, label
from .results import in_words, spoken
from .verdicts import beyond_yes_or_no

WHAT_I_AM = "I am a local stand-in that matches words to tools, not a language model."


def compose(dialogue: Dialogue, tools: list[Json], answers: list[str], questions: list[str]) -> str:
    """A question or a farewell comes last, and other lines first."""
    opening = list(takewhile(lambda line: line not in dialogue.closing, dialogue.lines))
    closing = dialogue.lines[len(opening) :] or questions[:1] or _offer(dialogue, tools)
    named = {tool["name"]: tool for tool in tools}
    results = [
        _result(call, named.get(call.name, {}))
        for call in dialogue.unspoken
        if not _chosen_from(call, dialogue)
    ]
    words = dict.fromkeys(filter(None, [*opening, *results, *answers, *closing]))
    return " ".join(words) or _filler(dialogue, tools)


def _result(call: Made, tool: Json) -> str:
    value = call.result
    if is_search(tool) and value and isinstance(value, str | list):
        documents = [value] if isinstance(value, str) else [in_words(entry) for entry in value]
        return best_passage(" ".join(map(str, call.arguments.values())), documents)[1]
    return spoken(value, list(call.arguments.values()))


def _chosen_from(listing: Made, dialogue: Dialogue) -> bool:
    later = dialogue.unspoken[dialogue.unspoken.index(listing) + 1 :]
    return not isinstance(listing.result, str) and any(
        value in list(listed(name, [listing.result]))
        for call in later
        for name, value in call.arguments.items()
    )


def _offer(dialogue: Dialogue, tools: list[Json]) -> list[str]:
    """After a list that another tool picks from."""
    results = [call.result for call in dialogue.unspoken if not isinstance(call.result, str)][-1:]
    picks = (each.name for tool in tools for each in parameters(tool) if each.kind == "id")
    return ["Which would you like?"] if any(len(listed(name, results)) > 1 for name in picks) else []


def _filler(dialogue: Dialogue, tools: list[Json]) -> str:
    turn = dialogue.turns[-1]
    if any(call.arguments.get("verdict") == "no" for call in dialogue.unspoken):
        return "All right. What would you like instead?"
    if any(call.name.startswith(TRANSFER_PREFIX) and not call.note for call in dialogue.unspoken):
        return "You are through. How can I help?"
    if any(not call.note for call in dialogue.unspoken):
        return "That is done."
    if dialogue.last_said:
        return ANYTHING_ELSE
    if len(dialogue.turns) == 1:
        return f"Hello. {WHAT_I_AM} How can I help?"
    if not turn.said:
        return "Sorry, I did not catch that."
    if PARDON.search(turn.said) and turn.prompt:
        return turn.prompt
    if HELLO.search(turn.said):
        return "Hello. How can I help?"
    if not beyond_yes_or_no(turn.said):
        wants_more = turn.prompt.endswith(ANYTHING_ELSE) and judge(turn.said) == "yes"
        return "What can I do for you?" if wants_more else ANYTHING_ELSE
    offered = [label(tool["name"]) for tool in tools if not is_search(tool)][:4]
    declined = "" if ABOUT_ME.search(turn.said) else "I can't help with that. "
    return declined + WHAT_I_AM + (f" I can {in_words(offered)}." if offered else "")
