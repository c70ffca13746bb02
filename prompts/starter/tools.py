from dataclasses import dataclass, field

from livekit.agents import RunContext, function_tool

from onevoice import Call


@dataclass
class Record:
    """What is known about one call. Tools get it as `context.userdata`."""

    company: str = "Mill Street Cycles"
    messages: list[str] = field(default_factory=list)


def load_record(call: Call) -> Record:
    # Look the caller up here, by call.caller_number or call.metadata.
    return Record()


@function_tool
async def take_message(context: RunContext[Record], name: str, message: str) -> dict[str, str]:
    """Take a message, when the caller wants to leave one or to be called back.

    Args:
        name: The name of the caller.
        message: The message, in the caller's own words.
    """
    context.userdata.messages.append(f"{name}: {message}")
    return {"status": "I have taken your message.", "name": name}
