"""What an agent needs of its model, and which guarantees are weaker for what a model lacks."""

from functools import cache

import structlog

from onevoice.models.backend import UnsupportedModel
from onevoice.router.abilities import Abilities
from onevoice.router.rules import QuizFact, ReadBackFact, Rules

log = structlog.get_logger(__name__)


def check_abilities(name: str, abilities: Abilities, rules: Rules) -> None:
    questions = [
        *(f"the read-back of `{tool}`" for tool, rule in rules.tools.items() if rule.confirm),
        *(
            f"the read-back of `{fact}`"
            for fact, rule in rules.facts.items()
            if isinstance(rule, ReadBackFact)
        ),
        *(f"the quiz `{fact}`" for fact, rule in rules.facts.items() if isinstance(rule, QuizFact)),
    ]
    forces = abilities.forces_tools or abilities.forces_by_session
    for able, ability, needed_by in (
        (abilities.transcribes, "transcribe the caller's speech", questions),
        (
            forces or abilities.out_of_band,
            "be asked for a verdict with no side model",
            questions,
        ),
        (forces, "be made to call a tool", ["`grounded`"] if rules.grounded else []),
    ):
        if needed_by and not able:
            raise UnsupportedModel(f"{name} cannot {ability}, which {needed_by[0]} needs")


def weaknesses(abilities: Abilities) -> list[str]:
    """docs/models.md has these as a table."""
    found = {
        "One reply is weaker: the model remembers words that the caller did not hear, and is only told so": (
            not abilities.edits_history
        ),
        "Never silent is weaker: the voice may leave a part of a reply out": abilities.rephrases,
        "Never loops is weaker: a tool can be refused, but the model cannot be kept from calling it": (
            not (abilities.forces_tools and abilities.out_of_band)
        ),
        "A notice stops for the caller, and is then said again": not abilities.talks_over_caller,
        "Consent is weaker: the model may give no verdict, and then the transcript decides": (
            not abilities.forces_tools
        ),
        "Nothing false is weaker: speech is stopped by its transcript, and the model goes on unheard": (
            not abilities.cancels
        ),
    }
    return [weakness for weakness, holds in found.items() if holds]


@cache
def note_weaknesses(name: str, abilities: Abilities) -> None:
    """Once for each model in a process."""
    if found := weaknesses(abilities):
        log.warning("some guarantees are weaker on this model", model=name, cause=". ".join(found))
