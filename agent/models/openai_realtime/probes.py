"""The probes that look at the events of the Realtime protocol."""

import asyncio
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

import aiohttp
from livekit import rtc

from onevoice.livekit_internals.realtime import OpenAIModel, OpenAISession
from onevoice.models import probes
from onevoice.models.openai_realtime import live_transcript, pause_transcript, transcription_socket
from onevoice.models.openai_realtime.backend import RealtimeBackend
from onevoice.models.openai_realtime.features import Feature
from onevoice.models.openai_realtime.retiring import shutdowns
from onevoice.models.openai_realtime.transcription_socket import TRANSCRIBED
from onevoice.models.openai_realtime.wire import Json, spoken_turn
from onevoice.models.probes import Probe
from onevoice.models.rate_limits import limit_in_error
from onevoice.models.trial import NoAnswer, ProbeFailed, Trial, Undecided
from onevoice.router import commands

OPTIONAL_FIELDS = {Feature.LANGUAGE_HINTS, Feature.NOISE_REDUCTION, Feature.SEMANTIC_VAD}


def realtime_probes(
    transcriber_setting: str, look_ahead_model: str | None, set_for_phone: Callable[[Trial], None]
) -> list[Probe]:
    """`set_for_phone` changes a session to the agent's settings for a phone line."""
    return [
        replace(probes.CONFIGURATION, run=partial(_configuration, set_for_phone), blame=_blame),
        probes.FORCED_TOOL,
        replace(probes.OUT_OF_BAND, run=_out_of_band),
        replace(
            probes.SYSTEM_ITEMS,
            advice="The router's notes go in as marked messages of the user, which a model follows "
            "less well. Choose a model that takes system items",
        ),
        Probe(
            Feature.DELETION,
            _deletion,
            "Calls go on, but what the caller never heard cannot be taken out. Choose another model for that",
        ),
        Probe(
            Feature.TRUNCATION,
            _truncation,
            "Calls go on, and speech that was cut short is replaced by its text. Nothing needs to change",
            responses=1,
        ),
        Probe(
            Feature.TRANSCRIPTION,
            _transcription,
            f"Set {transcriber_setting} to a transcriber that this account has",
            at_start=True,
        ),
        Probe(
            "early_reply",
            _early_reply,
            "Calls go on, and each reply starts when the turn has ended. Set `early_replies: false`",
            responses=1,
            needed=lambda setup: setup.definition.rules.early_replies,
        ),
        Probe(
            "look_ahead",
            partial(_look_ahead, look_ahead_model),
            f"Calls go on, and search only when the model asks. Give this account {look_ahead_model}, "
            "or set ONEVOICE_LOOK_AHEAD=off",
            needed=lambda setup: setup.look_ahead,
        ),
        probes.READ_BACK,
    ]


def _blame(trial: Trial) -> str | None:
    """What to change, from the field that the provider refused. Its message can quote the key."""
    errors = (event["error"] for event in reversed(trial.server_events) if event["type"] == "error")
    param = next((str(error["param"]) for error in errors if error.get("param")), "")
    if param.endswith(".voice"):
        voice = trial.setup.definition.voice
        return f"the provider refuses the voice {voice!r}. Change `voice` in the agent file"
    if found := re.match(r"session\.tools\[(\d+)\]", param):
        names = (tools[int(found[1])].id for _, tools in trial.setup.offers if int(found[1]) < len(tools))
        return f"the provider refuses {param}. Change the tool {' or '.join(sorted(set(names)))}"
    if "instructions" in param:
        return "the provider refuses the instructions. Shorten the prompt"
    if "audio.input" in param:
        return f"the provider refuses {param}. Change `audio` in the agent file"
    return f"the provider refuses {param}" if param else None


async def _configuration(set_for_phone: Callable[[Trial], None], trial: Trial) -> str:
    seen = await probes.configuration(trial)
    set_for_phone(trial)
    await trial.add("user", "Hello.")
    await trial.until(lambda: cast(RealtimeBackend, trial.backend).updates_accepted, "session.updated")
    remarks = [
        f"{name} shuts down on {day}" for name, day in shutdowns(cast(OpenAIModel, trial.model)).items()
    ]
    if left_out := sorted(OPTIONAL_FIELDS & trial.refused):
        remarks.append(f"calls go without {' and '.join(left_out).replace('_', ' ')}, which it refuses")
    if remarks:
        raise Undecided(f"{seen}, but {', and '.join(remarks)}")
    return seen


async def _out_of_band(trial: Trial) -> str:
    answer = await probes.out_of_band(trial)
    if (await _event(trial, "response.done"))["response"].get("conversation_id"):
        raise ProbeFailed("the response went into the conversation")
    return probes.first_output(answer)


async def _deletion(trial: Trial) -> str:
    trial.backend.carry_out(commands.RemoveItem(await trial.add("user", "Never mind.")))
    await _event(trial, "conversation.item.deleted")
    return "an item was deleted"


async def _truncation(trial: Trial) -> str:
    answer = await probes.say(trial, "One, two, three.")
    if not answer.audio_seconds:
        raise Undecided("the model gave no audio to truncate")
    trial.backend.carry_out(commands.TruncateItem(answer.item_id, answer.audio_seconds / 4, "One,"))
    await _event(trial, "conversation.item.truncated")
    return "speech was cut short"


async def _transcription(trial: Trial) -> str:
    """Azure accepts a deployment that it does not have, and fails each transcript."""
    by_hand = {"type": "realtime", "audio": {"input": {"turn_detection": None}}}
    trial.backend.send_event({"type": "session.update", "session": by_hand})
    for event in (*_appends(await probes.sample(trial)), {"type": "input_audio_buffer.commit"}):
        trial.backend.send_event(event)
    event = await _event(trial, f"{TRANSCRIBED}completed", f"{TRANSCRIBED}failed")
    if error := event.get("error"):
        passing = limit_in_error(error) or error.get("code") in ("audio_unintelligible", "server_error")
        raise (Undecided if passing else ProbeFailed)(f"the transcript failed ({error.get('code')})")
    return probes.judge_transcript(event.get("transcript") or "")


async def _early_reply(trial: Trial) -> str:
    if not trial.backend.abilities.out_of_band:
        raise Undecided("there are none, since the model cannot respond out of band")
    pcm = b"".join(frame.data for frame in await probes.sample(trial))
    response = {"conversation": "none", "input": [spoken_turn(b64encode(pcm).decode())]}
    trial.server_events[:] = [each for each in trial.server_events if each["type"] == "session.updated"]
    heard = (trial.server_events[-1]["session"].get("audio") or {}).get("input") or {}
    trial.backend.send_event({"type": "response.create", "response": response})
    event = await _event(trial, "response.done", "error")
    if error := event.get("error"):
        raise ProbeFailed(f"a response with audio of its own was refused ({error.get('code')})")
    if not trial.usage[-1].input_token_details.audio_tokens:
        raise ProbeFailed("a response was given audio of its own, and did not read it")
    if settings := pause_transcript.settings_like(heard):
        await _transcribe_apart(trial, settings)
    return "a turn was answered and transcribed beside the conversation"


async def _look_ahead(model: str | None, trial: Trial) -> str:
    if not model:
        raise Undecided("it is off, since AZURE_OPENAI_LOOK_AHEAD_DEPLOYMENT is not set")
    languages = [language.code for language in trial.setup.definition.languages]
    return probes.judge_transcript(await _transcribe_apart(trial, live_transcript.settings(model, languages)))


async def _transcribe_apart(trial: Trial, settings: Json) -> str:
    """In a transcription session."""
    model = settings["transcription"].get("model")
    audio, plugin = _appends(await probes.sample(trial)), cast(OpenAISession, trial.backend.plugin_session)
    try:
        async with asyncio.timeout(trial.timeout), await transcription_socket.open_socket(plugin) as socket:
            configuration = transcription_socket.configuration(settings)
            for event in (configuration, *audio, {"type": "input_audio_buffer.commit"}):
                await socket.send_json(event)
            async for message in socket:
                event = message.json() if message.type is aiohttp.WSMsgType.TEXT else {}
                if error := event.get("error"):
                    raise ProbeFailed(f"{model} was refused ({error.get('code')})")
                if event.get("type") == f"{TRANSCRIBED}completed":
                    return str(event.get("transcript") or "")
    except aiohttp.WSServerHandshakeError as refusal:
        raise ProbeFailed(f"a transcription session was refused (HTTP {refusal.status})") from None
    except (aiohttp.ClientError, OSError) as fault:
        raise NoAnswer(f"the transcription session failed ({type(fault).__name__})") from None
    raise NoAnswer("the transcription session was closed")


def _appends(frames: Sequence[rtc.AudioFrame]) -> list[Json]:
    return [{"type": "input_audio_buffer.append", "audio": b64encode(f.data).decode()} for f in frames]


async def _event(trial: Trial, *kinds: str) -> Json:
    def found() -> list[Json]:
        return [event for event in trial.server_events if event["type"] in kinds]

    await trial.until(found, kinds[0])
    return found()[-1]
