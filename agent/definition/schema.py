"""The keys of agent.yaml. Their descriptions are what an editor shows."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, WithJsonSchema

from onevoice.definition.audio import NoiseReduction
from onevoice.definition.sections import AnyCase, Scalar, Scalars, Section, Translated, Word, Words
from onevoice.definition.yaml_file import Entries, Items, Text
from onevoice.router.rules import Limits, ToolFact, ToolRule

DIALECT = "https://json-schema.org/draft/2020-12/schema"


def key(description: str, default: Any = None, **constraints: Any) -> Any:
    return Field(default, description=description, **constraints)


def _all_is_none(node: object) -> object:
    return None if isinstance(node, Text) and node.lower() == "all" else node


def _off_is_none(node: object) -> object:
    return None if isinstance(node, Text) and node.lower() in ("off", "no", "false", "never") else node


def _false_is_off(node: object) -> object:
    return "off" if _off_is_none(node) is None else node


def _list_is_array(node: object) -> object:
    return node.lower().replace("list", "array") if isinstance(node, Text) else node


def _as_entries(node: object) -> object:
    """`knowledge: faq.md` and a list of names are entries with no settings."""
    names = [node] if isinstance(node, Text) else node if isinstance(node, Items) else None
    if names is None or not all(isinstance(name, Text) for name in names):
        return node
    return {name: Text("", name.place, bare=True) for name in names}


def _or(kind: str, *words: str | bool) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [{"type": kind, "exclusiveMinimum": 0}, {"enum": list(words)}]})


def _as_one_text(node: object) -> object:
    """Hours may be a list, or have each range of days as a key."""
    if not isinstance(node, Items | Entries):
        return node
    parts = [part for pair in node.items() for part in pair] if isinstance(node, Entries) else node
    return Text(", ".join(str(_as_one_text(part)) for part in parts), node.place)


Hours = Annotated[
    Word, BeforeValidator(_as_one_text, json_schema_input_type=str | list[Any] | dict[str, Any])
]


class Fact(Section):
    """Something that only code can establish. Give one kind: tool, check, confirm, quiz, any or hours."""

    guards = ("when", "then", "any")

    tool: Word | None = key("The fact holds once this tool returns True.")
    field: Word | None = key("For a tool that answers with an object: the field that must be true.")
    attempts: int = key("Tries at the tool, or at each quiz question.", ToolFact.attempts, ge=1, le=100)
    otherwise: Word | None = key("The handoff to make when the attempts are spent.")
    check: Word | None = key("A function of the record, evaluated at the start and after every tool.")
    confirm: Translated | None = key("What is read back to the caller, as a template.")
    then: Word | None = key("A tool that the router runs on a yes. The model is never offered it.")
    quiz: Word | None = key("A question bank: YAML, CSV or Excel.")
    correct: Annotated[
        Annotated[int, Field(ge=1)] | None, BeforeValidator(_all_is_none), _or("integer", "all")
    ] = key("How many answers must be right: a number, or all.")
    any: Words = key("The fact holds while at least one of these facts does.", [])
    hours: Hours | None = key('The fact holds in these hours, such as "Mon-Fri 09:00-17:00".')
    outside_hours: Hours | None = key("The fact holds outside these hours.")
    when: Words = key("The facts that start the read-back or the quiz.", [])


class Parameter(Section):
    """An argument that the model supplies. Text alone is its description."""

    description: Word | None = key("What the model should put here.")
    type: Annotated[
        Literal["string", "integer", "number", "boolean", "array"], BeforeValidator(_list_is_array)
    ] = key("Its JSON type. An array is a list of items.", "string")
    items: AnyCase[Literal["string", "integer", "number", "boolean"]] = key(
        "The type of each item of an array.", "string"
    )
    enum: Scalars = key("The only values that it, or each of its items, may have.", [])
    default: Scalar | list[Scalar] | None = key("Makes the argument optional.")

    @classmethod
    def short_form(cls) -> str:
        return "description"


class Described(Section):
    description: Word | None = key("Tells the model what the tool does.")
    parameters: dict[Word, Parameter] = key("The arguments that the model supplies.", {})


class Http(Described):
    """A tool that makes one HTTP request. Its templates see args, env and the record."""

    method: AnyCase[Literal["get", "post", "put", "patch", "delete"]] | None = key(
        "By default POST with a body, and GET without."
    )
    url: Word | None = key("Placeholders may fill path segments and query values.")
    headers: dict[Word, Scalar] = key("Header values are templates.", {})
    body: Any = key("Sent as JSON. Each text in it is a template.")

    @property
    def method_or_default(self) -> str:
        return (self.method or ("get" if self.body is None else "post")).upper()


class Rpc(Described):
    """A tool that asks the call's web page."""

    method: Word | None = key("The RPC method that the page registered. By default the tool's name.")


class Tool(Section):
    """A tool's settings."""

    guards = ("needs", "confirm", "prepare", "succeeded", "secret")

    needs: Words = key("The facts that must hold before it runs.", [])
    reads_only: bool = key(
        "It changes nothing, so it may run again and runs after writes. "
        "By default only an HTTP GET and an MCP tool with a read-only hint do.",
        False,
    )
    repeatable: bool = key("A write that may run again with the same arguments.", False)
    timeout: float = key("Seconds before the call goes on without it.", ToolRule.timeout, gt=0, le=600)
    confirm: Translated | None = key("Read back before each run, as a template that also sees args.")
    prepare: Word | None = key(
        "A function of the record and the arguments. The read-back sees its result as prepared."
    )
    save: Word | None = key("The record field that receives the result.")
    succeeded: Word | None = key("The field of its answer that must be true, such as payment.approved.")
    secret: Words = key("The arguments that are masked in all that is stored or sent on.", [])
    page: bool = key("The call's web page may run it too.", False)
    http: Http | None = None
    rpc: Rpc | None = None


class Mcp(Section):
    """An MCP server. Give a command or a url."""

    command: Words = key("The program and its arguments, run in the agent's folder for each call.", [])
    env: dict[Word, Scalar] = key("The program's environment.", {})
    url: Word | None = key("A streamable HTTP endpoint, or one that ends in /sse.")
    headers: dict[Word, Scalar] = key("Sent to the url.", {})
    tools: Words = key("The server's tools that the agent may use.", [])


class Knowledge(Section):
    """A file, a folder or a glob."""

    guards = ("needs",)

    needs: Words = key("The facts that must hold before any of it is used.", [])


class Signal(Section):
    """An RPC to the call's web page. Give when or after."""

    guards = ("when",)

    when: Words = key("It fires when these facts come true.", [])
    after: Word | None = key("It fires each time this tool succeeds.")
    payload: dict[Word, Any] = key("JSON. Each text in it is a template.", {})


class Handoff(Section):
    """Another prompt, or a phone number. One with the agent's own name leads back to the first prompt."""

    guards = ("needs", "when", "tools", "knowledge")

    when: Words = key("It happens when these facts come true.", [])
    for_: Word | None = key("Offers it to the model, and says when to use it.", alias="for")
    needs: Words = key("The facts that must hold first.", [])
    prompt: Word | None = key("The next prompt's file.")
    tools: Words | None = key("The only tools that the next prompt has.")
    knowledge: Words | None = key("The only knowledge entries that the next prompt has.")
    dial: Scalar | None = key("A phone number, a SIP address or `console`, as a template.")
    warm: bool = key("The person is briefed first, and may decline.", False)


class CallLimits(Section):
    """Times are in seconds."""

    call_length: float = key("The longest call.", Limits.call_length, gt=0)
    silence: Annotated[
        Annotated[float, Field(gt=0)] | None, BeforeValidator(_off_is_none), _or("number", "off", False)
    ] = key("Before a quiet caller is prompted, or off.", Limits.silence)
    silence_prompts: int = key("Prompts before a silent call is ended.", Limits.silence_prompts, ge=0)
    hold: float = key(
        "The longest wait for a caller who asks for time, or puts the call on hold.", Limits.hold, gt=0
    )
    holding_after: float = key("Before a holding phrase, while a tool runs.", Limits.holding_after, gt=0)
    reply_characters: int = key("The longest reply.", Limits.reply_characters, ge=100)
    steps: int = key("Model responses with tool calls in one turn.", Limits.steps, ge=1, le=50)
    handoffs: int = key("Handoffs in one call.", Limits.handoffs, ge=1)


class Line(Section):
    """How the worker listens to one kind of line."""

    noise_reduction: AnyCase[NoiseReduction] | None = key(
        "near_field for a handset or headset, far_field for a laptop or a room, or off."
    )
    echo_suppression: bool | None = key("Silence the agent's own voice where it comes back.")
    background_suppression: bool | None = key("Keep voices far quieter than the caller's from interrupting.")
    pause: float | None = key("The seconds of silence that end a caller's turn.", ge=0.2, le=5)
    threshold: float | None = key("How sure the voice detector must be that a sound is speech.", ge=0.2, lt=1)


class Audio(Section):
    """Noise reduction and turn-taking."""

    phone: Line | None = None
    browser: Line | None = None


class AfterCall(Section):
    """What a text model writes about each call, once it has ended."""

    summary: bool = key("A few sentences on what the caller wanted, and what came of it.", True)
    fields: dict[Word, Parameter] = key("Typed values, each written like a tool's parameter.", {})


class AgentFile(Section):
    """A Onevoice agent."""

    guards = ("notice", "check_speech")

    prompt: Word | None = key("The file with the agent's persona and business, as a template.")
    greeting: Translated | None = key("The first thing said. Without it, the agent waits for the caller.")
    notice: Translated | None = key("Heard in full before anything else is said or done.")
    record_audio: bool = key("Keep the audio of each call. It needs a notice.", False)
    code: Word | None = key("A Python file. Every LiveKit function tool or toolset in it is a tool.")
    record: Word | None = key("The function in code that returns the caller's record.")
    voice: Word | None = key("The model's voice.")
    language: Words = key("A language such as en or pt-BR, or a list. A call starts in the first.", [])
    timezone: Word | None = key("An IANA name such as America/Chicago. Without it, the time is UTC.")
    apology: Translated | None = key("A WAV file that is played when no model can speak.")
    grounded: bool = key("Answer only from tools and knowledge.", False)
    drafts: bool = key("Draft the reply to a read-back or quiz answer while it is judged.", True)
    early_replies: bool = key(
        "Start the reply when the caller pauses, and hold it until the turn ends.", True
    )
    audio_history: bool = key("A realtime model keeps the audio of earlier turns, which costs more.", False)
    truth: Annotated[
        AnyCase[Literal["stop", "report", "off"]],
        BeforeValidator(_false_is_off),
        WithJsonSchema({"enum": ["stop", "report", "off", False]}),
    ] = key("What is done about a false reply: stop it, only report it, or off.", "stop")
    never_say: Scalars = key("Phrases that the caller must never hear.", [])
    check_speech: Word | None = key("A function of a sentence. It returns a reason to stop it, or nothing.")
    facts: dict[Word, Fact] = key("What code establishes about the call.", {})
    tools: dict[Word, Tool] = key("Settings for tools, and tools that need no Python.", {})
    mcp: dict[Word, Mcp] = key("MCP servers.", {})
    knowledge: Annotated[
        dict[Word, Knowledge],
        BeforeValidator(_as_entries, json_schema_input_type=str | list[str] | dict[str, Knowledge]),
    ] = key("Documents to answer from.", {})
    public: Words = key("Record fields that may appear on both sides of a gate.", [])
    signals: dict[Word, Signal] = key("What the web page is told.", {})
    handoffs: dict[Word, Handoff] = key("Where a caller can be sent.", {})
    after_call: AfterCall | None = None
    limits: CallLimits | None = None
    audio: Audio | None = None


def json_schema() -> dict[str, Any]:
    schema = AgentFile.model_json_schema()
    sections = schema["$defs"]
    # What the loader takes beyond the models' own types: empty sections, short forms and capitals.
    for section in sections.values():
        section["type"] = ["object", "null"]
    for top in schema["properties"].values():
        if top.get("type") == "object":
            top["type"] = ["object", "null"]
    sections["Parameter"]["type"].append("string")
    sections["Parameter"]["properties"]["type"]["enum"].append("list")
    methods = sections["Http"]["properties"]["method"]["anyOf"][0]["enum"]
    methods[:0] = [method.upper() for method in methods]
    return {"$schema": DIALECT, **schema}
