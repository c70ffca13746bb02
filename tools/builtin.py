"""The tools that the router answers by itself, and their schemas."""

from typing import Any

from onevoice.prompts import phrase

RECORD_ANSWER = "record_answer"
GRADE_ANSWER = "grade_answer"
END_CALL = "end_call"
DO_AGAIN = "do_again"
READ_BACK_AGAIN = "read_back_again"
NO_TOOL_FITS = "no_tool_fits"
SEARCH_KNOWLEDGE = "search_knowledge"
STOP_RECORDING = "stop_recording"
TRANSFER_PREFIX = "transfer_to_"

VERDICT_TOOLS = (RECORD_ANSWER, GRADE_ANSWER)
ONLY_FORCED = (*VERDICT_TOOLS, DO_AGAIN)  # the model is never to choose these

# Each parameter is free text, one of the listed words, or a count.
_PARAMETERS: dict[str, dict[str, list[str]]] = {
    RECORD_ANSWER: {"verdict": ["yes", "no", "unclear"], "also": []},
    GRADE_ANSWER: {"verdict": ["correct", "wrong", "unanswered"], "answer": [], "also": []},
    END_CALL: {},
    DO_AGAIN: {"tool": [], "times": []},
    READ_BACK_AGAIN: {},
    NO_TOOL_FITS: {},
    STOP_RECORDING: {},
    SEARCH_KNOWLEDGE: {"question": []},
}

_OPTIONAL = ("answer", "also")

RESERVED = frozenset(_PARAMETERS)


def ends_turn(name: str) -> bool:
    return name == END_CALL or name.startswith(TRANSFER_PREFIX)


def schema(name: str) -> dict[str, Any]:
    properties = {
        parameter: {
            "type": "integer" if parameter == "times" else "string",
            "description": phrase("tool_also" if parameter == "also" else f"tool_{name}_{parameter}"),
            **({"enum": choices} if choices else {}),
        }
        for parameter, choices in _PARAMETERS[name].items()
    }
    return _function(name, phrase(f"tool_{name}"), properties)


def handoff_schema(target: str, purpose: str) -> dict[str, Any]:
    return _function(TRANSFER_PREFIX + target, phrase("tool_handoff", purpose=purpose), {})


def _function(name: str, description: str, properties: dict[str, Any]) -> dict[str, Any]:
    required = [parameter for parameter in properties if parameter not in _OPTIONAL]
    parameters = {"type": "object", "properties": properties, "required": required}
    return {"name": name, "description": description, "parameters": parameters}
