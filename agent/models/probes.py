"""Probes: each tries one thing that calls rely on. A provider lists its own, and may take any of these.

Those here use only the router's commands, so they suit any backend.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from livekit import rtc
from livekit.agents import function_tool
from livekit.agents.utils.audio import audio_frames_from_file

from onevoice.models.backend import UnsupportedModel
from onevoice.models.requirements import check_abilities, note_weaknesses, weaknesses
from onevoice.models.trial import AgentSetup, Answer, FeatureRefused, ProbeFailed, Trial, Undecided, new_id
from onevoice.prompts import phrase
from onevoice.router import commands
from onevoice.router.questions import ReadBack
from onevoice.tools import builtin
from onevoice.tools.languages import language_of
from onevoice.tools.spoken.language import words

SAMPLE = "please_wait"  # the phrase whose recording stands in for a caller
SAMPLE_RATE = 24_000
FIGURE = "472"  # all that the trial read-back has to get right


@dataclass(frozen=True)
class Probe:
    name: str  # for a feature that a backend can do without, the name in its `FeatureRefused`
    run: Callable[[Trial], Awaitable[str]]  # says what it saw, or raises `ProbeFailed` or `Undecided`
    advice: str = ""  # if it fails: what to change, and what calls do meanwhile
    responses: int = 0  # that it pays for
    at_start: bool = False  # a worker does not start if it fails
    needed: Callable[[AgentSetup], bool] = lambda _: True
    blame: Callable[[Trial], str | None] = lambda _: None  # what to change, from what the provider has sent


async def run(probe: Probe, trial: Trial) -> str:
    """As in a call, a feature that is refused on the way is left out, and the rest is tried again."""
    while probe.name not in trial.refused:
        known = set(trial.refused)
        try:
            if not trial.connected:
                await trial.connect()
            return await probe.run(trial)
        except FeatureRefused as refusal:
            trial.disconnect()
            if trial.refused == known:
                raise ProbeFailed(probe.blame(trial) or f"the provider refuses {refusal}") from None
        except ProbeFailed as failure:
            blamed = probe.blame(trial)
            raise ProbeFailed(f"{failure}, as {blamed}") if blamed else failure from None
    raise ProbeFailed("the provider refuses it")


async def configuration(trial: Trial) -> str:
    """The first persona's has been sent with the connection."""
    for offer in trial.setup.offers[1:]:
        trial.backend.configure(*offer)
        await trial.add("user", "Hello.")
    return judge_configuration(trial)


def judge_configuration(trial: Trial) -> str:
    """For a provider that has taken every offer."""
    try:
        check_abilities(trial.backend.name, trial.declared, trial.setup.definition.rules)
    except UnsupportedModel as error:
        raise ProbeFailed(str(error)) from None
    note_weaknesses(trial.backend.name, trial.declared)
    tools = {tool.id for _, offered in trial.setup.offers for tool in offered}
    taken = f"{trial.backend.name} takes the instructions and {len(tools)} tools"
    return ". ".join([taken, *weaknesses(trial.declared)])


async def _forced_tool(trial: Trial) -> str:
    async def never_run(raw_arguments: dict[str, object]) -> None:
        raise NotImplementedError

    name, (instructions, tools) = builtin.RECORD_ANSWER, trial.setup.offers[0]
    verdict = function_tool(never_run, raw_schema=builtin.schema(name))
    trial.backend.configure(instructions, [*(tool for tool in tools if tool.id != name), verdict])
    await trial.add("assistant", read_back_of(trial).note.words)
    await trial.add("user", "Yes.")
    if name not in (await trial.respond(commands.RequestReply(new_id(), name))).calls:
        raise ProbeFailed("the model did not call the tool that it had to")
    if trial.setup.definition.rules.grounded:
        if not trial.backend.abilities.forces_tools:
            raise ProbeFailed("the provider will not require a tool, which `grounded` needs")
        await trial.respond(commands.RequestReply(new_id(), "required"), only_begin=True)
    return "the model called it"


async def out_of_band(trial: Trial) -> Answer:
    holding = phrase("say_only", words=language_of("en").phrases.say("holding"), translate=False)
    answer = await trial.respond(commands.RequestOutOfBand(new_id(), holding, (), may_call_tools=False))
    if not answer.text.strip():
        raise ProbeFailed("the response was empty")
    return answer


async def _out_of_band(trial: Trial) -> str:
    return first_output(await out_of_band(trial))


async def say(trial: Trial, text: str) -> Answer:
    await trial.add("system", phrase("say", words=text))
    return await trial.respond(commands.RequestReply(new_id(), "none"))


async def _system_items(trial: Trial) -> str:
    if "marigold" not in words((await say(trial, "The word is marigold.")).text):
        raise ProbeFailed("the model did not follow a system message in the middle of the conversation")
    return "the model followed one"


def read_back_of(trial: Trial) -> ReadBack:
    return ReadBack(FIGURE, trial.setup.definition.languages[0], FIGURE, (FIGURE,))


async def _read_back(trial: Trial) -> str:
    read_back = read_back_of(trial)
    await trial.add("system", read_back.note.text)
    answer = await trial.respond(commands.RequestReply(new_id(), "none"))
    if not answer.audio_seconds:
        raise ProbeFailed("the model wrote, and did not speak")
    if not read_back.was_heard(answer.text, cut=False):
        raise ProbeFailed(f"the model was to say {read_back.note.words!r}, and said {answer.text[:120]!r}")
    return f"read as written, {first_output(answer)}"


def first_output(answer: Answer) -> str:
    return f"first output after {1000 * (answer.first_output or 0):.0f} ms"


async def sample(trial: Trial) -> list[rtc.AudioFrame]:
    """A few seconds of speech, in the agent's first language if there is a recording in it."""
    path = trial.setup.definition.languages[0].phrases.recording(SAMPLE)
    return [frame async for frame in audio_frames_from_file(str(path), sample_rate=SAMPLE_RATE)]


def judge_transcript(transcript: str) -> str:
    if not (count := len(words(transcript))):
        raise Undecided("the recording was accepted, but no words were found in it")
    return f"{count} words came back for a short recording"


CONFIGURATION = Probe("configuration", configuration, at_start=True)
FORCED_TOOL = Probe(
    "forced_tool",
    _forced_tool,
    "Verdicts are asked for in words instead, which is slower, and `grounded` cannot be used. "
    "Choose a model and a server that take `tool_choice`",
    responses=1,
)
OUT_OF_BAND = Probe(
    "out_of_band",
    _out_of_band,
    "Calls go on without drafts and holding phrases. Choose another model to have them",
    responses=1,
)
SYSTEM_ITEMS = Probe(
    "system_items",
    _system_items,
    "The router steers the model with these. Choose a model, or a chat template, that takes them",
    responses=1,
)
READ_BACK = Probe(
    "read_back",
    _read_back,
    "A caller cannot agree to what was not read to them. Try a stronger model, or a pipeline",
    responses=1,
)
