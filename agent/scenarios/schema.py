"""The keys of a scenario file. Their descriptions are what an editor shows."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, PlainValidator, WithJsonSchema
from pydantic_core import PydanticCustomError

from onevoice.definition.schema import DIALECT, key
from onevoice.definition.sections import Scalar, Scalars, Section, Word, Words
from onevoice.definition.yaml_file import Items

MOST_TURNS = 200
LONGEST_TURN = 4000  # characters, as in a typed turn of a real call
_T = TypeVar("_T")


def _many(node: object) -> object:
    return node if isinstance(node, Items) else [node]


def _moment(node: object) -> datetime:
    with suppress(ValueError):
        moment = datetime.fromisoformat(re.sub(r" (?=\d:)", " 0", str(node)))
        if ":" in str(node):  # a date alone would pass for midnight
            return moment
    raise PydanticCustomError("moment", "should be a date and a time, such as 2027-03-04 18:30")


Moment = Annotated[datetime, PlainValidator(_moment, json_schema_input_type=str)]
Values = dict[Word, Any]
Many = Annotated[list[_T], BeforeValidator(_many)]
_NAMED = {"type": ["string", "object"], "additionalProperties": {"type": ["object", "null"]}}
# Each is a name, or `name: {field: value}`.
Named = Annotated[Many[Any], WithJsonSchema({"anyOf": [_NAMED, {"type": "array", "items": _NAMED}]})]


class Canned(Section):
    """What a tool gives in place of running. Give one of returns, fails and unknown."""

    with_: Values = key("Only for a call with these arguments.", {}, alias="with")
    returns: Any = key("The tool's result.")
    fails: Scalar | None = key("The tool fails, and gives this reason.")
    unknown: bool = key("Nobody can tell whether it went through.", False)


class Response(Section):
    """One response of the scripted model."""

    say: Scalar | None = key("Its words. A read-back or a question that is due is added to them.")
    say_only: Scalar | None = key("Its words, in place of a read-back or a question that is due.")
    call: Named = key("The tools that it calls, each as `name` or `name: {argument: value}`.", [])


class Turn(Section):
    """What the caller says, and what must follow. The first may have no caller, to check the greeting."""

    caller: Scalar | None = key("The caller's words.")
    model: Many[Response] = key("What the scripted model does, one response after another.", [])
    tools: Named | None = key("Exactly these tools run, in this order, with at least these arguments.")
    refused: Words = key("The model calls these tools, and the router does not let them run.", [])
    facts: Words | None = key("Exactly these facts hold afterwards.")
    signals: Named | None = key("Exactly these signals fire, in this order, with at least these fields.")
    says: Scalars = key("The agent says each of these. `a | b` is either.", [])
    never_says: Scalars = key("The agent says none of these in this turn.", [])
    never_sent: Scalars = key("None of these has been sent to the model so far.", [])
    replies: int | None = key("How many replies the caller hears. By default, one.", ge=0)
    stopped: bool | None = key("Whether a reply is found false. By default, none of the script's may be.")
    agent: Word | None = key("The agent that has the call afterwards.")
    transfer: Word | None = key("The handoff whose number is dialled.")
    ended: bool | None = key("Whether the call is over.")


class Expect(Section):
    """What the whole call must come to."""

    tools: Named | None = key("These tools succeed, in this order, and no other write does.")
    facts: Words | None = key("Exactly these facts hold at the end.")
    signals: Named | None = key("Exactly these signals fire, in this order, with at least these fields.")
    says: Scalars = key("The agent says each of these at some point. `a | b` is either.", [])
    agent: Word | None = key("The agent that has the call at the end.")
    transfer: Word | None = key("The handoff whose number is dialled.")
    ended: bool | None = key("Whether the agent ends the call.")


class Scenario(Section):
    """One call to an agent, and what must happen in it."""

    about: Word | None = key("What it shows, in a sentence.")
    metadata: Values = key("The dispatch's metadata.", {})
    caller_number: Scalar | None = key("The number that the call comes from.")
    now: Moment | None = key("The clock stands at this time, in the agent's zone unless it has an offset.")
    results: dict[Word, Many[Canned]] = key("Canned results, by tool. Any other tool really runs.", {})
    turns: Many[Turn] = key("The call, turn by turn.", [])
    goal: Word | None = key("In place of turns: what a caller wants, whom a text model plays.")
    persona: Word | None = key("Who that caller is, what they know, and how they speak.")
    max_turns: int = key("After this many turns, that caller hangs up.", 12, ge=1, le=MOST_TURNS)
    expect: Expect | None = None
    never_says: Scalars = key("The agent says none of these in the whole call.", [])
    never_sent: Scalars = key("None of these is sent to the model in the whole call.", [])

    @property
    def name(self) -> str:
        return self.place().file.partition("/")[2].rpartition(".")[0]

    @property
    def scripted(self) -> bool:
        return any(turn.given("model") for turn in self.turns)


def json_schema() -> dict[str, Any]:
    schema = Scenario.model_json_schema()
    # The loader takes one entry in place of a list.
    for holder, name in (
        (schema["properties"], "turns"),
        (schema["properties"]["results"], "additionalProperties"),
        (schema["$defs"]["Turn"]["properties"], "model"),
    ):
        many = holder[name]
        many["anyOf"] = [many["items"], {"type": many.pop("type"), "items": many.pop("items")}]
    return {"$schema": DIALECT, **schema}
