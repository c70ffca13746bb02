"""Finds out who has answered an outbound call, with LiveKit's detector.

It listens in a session of its own, which has no voice, prompt, record or tool. So a machine can be told
nothing, and nothing that it says can run a tool.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from livekit import rtc
from livekit.agents import (
    AMD,
    DEFAULT_API_CONNECT_OPTIONS,
    NOT_GIVEN,
    Agent,
    AgentSession,
    inference,
    llm,
    stt,
)
from livekit.agents.voice.amd import AMDCategory, AMDPredictionEvent
from livekit.agents.voice.room_io import AudioInputOptions, RoomOptions

Detect = Callable[[str], Coroutine[None, None, AMDPredictionEvent]]  # given the line that has answered
LONGEST_HELLO = 16  # words. A person stops for an answer sooner, in any language
LONGEST_SILENCE = 5.0  # seconds, after which whoever picked up is taken to be waiting
_MACHINE = re.compile(
    r"voice ?mail|mail ?box|answer(ing)? ?(machine|phone)|(leave|record) (\w+ ){0,3}(message|name|number)"
    r"|(after|at) the (beep|tone)|you('ve| have) reached(?!.*(this is|speaking|help you))"
    r"|(not |un)(available|able) to (take|answer)"
    r"|can(no|')t (\w+ ){0,3}(your call|the phone)|(number|person) you (\w+ ){0,2}(dial|call|tr)"
    r"|not in service|\bpress (\d|one|two|three|nine|zero|star|pound|hash)|(state|say) your name"
    r"|buzón|deje (su|un) mensaje|después de(l| la) (tono|señal)"
    r"|messagerie|répondeur|laisse[rz] (\w+ )?un message|après le bip"
    r"|anrufbeantworter|nach dem (signal|piep)?ton|hinterlassen sie",
    re.IGNORECASE,
)


def is_machine(greeting: str) -> bool:
    return len(greeting.split()) > LONGEST_HELLO or bool(_MACHINE.search(greeting.replace("’", "'")))


@asynccontextmanager
async def listener(
    room: rtc.Room,
    transcriber: llm.RealtimeModel | stt.STT[Any] | None,
    line: str | None = None,
    said: Callable[[str], object] | None = None,
) -> AsyncIterator[Detect]:
    """Enter it before dialling, since a mailbox can answer at once. A realtime model must never respond.

    In a room that has other lines, give the identity of this `line`. `said` gets each of its transcripts.
    """
    # Each of these is named, since LiveKit's defaults may be services of its cloud.
    session = AgentSession[None](
        llm=transcriber if isinstance(transcriber, llm.RealtimeModel) else NOT_GIVEN,
        stt=transcriber if isinstance(transcriber, stt.STT) else NOT_GIVEN,
        vad=await asyncio.to_thread(inference.VAD, model="silero"),
        turn_handling={"turn_detection": "manual", "interruption": {"mode": "vad"}},
        aec_warmup_duration=None,
    )
    options = RoomOptions(
        participant_kinds=[rtc.ParticipantKind.PARTICIPANT_KIND_SIP],
        participant_identity=line or NOT_GIVEN,
        audio_input=AudioInputOptions(pre_connect_audio=False),
        audio_output=False,
        text_input=False,
        text_output=False,
        close_on_disconnect=False,
    )

    if said:
        session.on("user_input_transcribed", lambda event: event.is_final and said(event.transcript))

    async def detect(identity: str) -> AMDPredictionEvent:
        session.room_io.set_participant(identity)
        session.input.set_audio_enabled(True)
        async with AMD(
            session,
            llm=_Rule(),
            stt=None,
            participant_identity=identity,
            ivr_detection=False,
            interrupt_on_machine=False,
            suppress_compatibility_warning=True,
            detection_options={"no_speech_threshold": LONGEST_SILENCE, "max_endpointing_delay": 1.5},
        ) as detector:
            return await detector.execute()

    try:
        await session.start(
            Agent(instructions=""), room=room, room_options=options, session_host=False, record=False
        )
        session.input.set_audio_enabled(False)  # while it rings
        yield detect
    finally:
        await session.aclose()


class _Rule(llm.LLM[Any]):
    """Stands where the detector expects a language model, so the greeting goes to no further service."""

    def chat(
        self, *, chat_ctx: llm.ChatContext, tools: list[llm.Tool] | None = None, **_: Any
    ) -> llm.LLMStream:
        return _Verdict(self, chat_ctx=chat_ctx, tools=tools or [], conn_options=DEFAULT_API_CONNECT_OPTIONS)


class _Verdict(llm.LLMStream):
    async def _run(self) -> None:
        greeting = self.chat_ctx.messages()[-1].text_content or ""
        label = AMDCategory.MACHINE_VM if is_machine(greeting) else AMDCategory.HUMAN
        call = llm.FunctionToolCall(
            name="save_prediction", arguments=json.dumps({"label": label}), call_id="1"
        )
        self._event_ch.send_nowait(llm.ChatChunk(id="1", delta=llm.ChoiceDelta(tool_calls=[call])))
