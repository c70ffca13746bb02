"""The workers that Onevoice is compared with: `python load_peers.py start`, with the side in SIDE."""

import asyncio
import base64
import json
import math
import os
from typing import Any

from livekit import rtc
from livekit.agents import Agent, AgentServer, AgentSession, JobContext, JobExecutorType, cli, function_tool
from livekit.agents.utils import http_context
from livekit.agents.voice.room_io import AudioInputOptions, AudioOutputOptions, RoomOptions, TextOutputOptions
from livekit.plugins.openai.realtime import RealtimeModel
from load_model import GREETING, PROMPT, RATE, RESULT

SIDE = os.environ["SIDE"]
MICROPHONE = rtc.TrackPublishOptions(source=rtc.TrackSource.SOURCE_MICROPHONE)
MICROPHONE.audio_encoding.max_bitrate = 72_000  # as Onevoice publishes


@function_tool
async def find_order(number: str) -> str:
    """Where an order is."""
    await asyncio.sleep(0.01)
    return RESULT


async def stock(job: JobContext) -> None:
    session: AgentSession[None] = AgentSession(llm=RealtimeModel())
    session.on("close", lambda _: job.shutdown())  # or the job would linger, and be counted
    await session.start(Agent(instructions=PROMPT, tools=[find_order]), room=job.room)
    session.generate_reply(instructions=f"Say: {GREETING}")


async def tuned(job: JobContext) -> None:
    session: AgentSession[None] = AgentSession(llm=RealtimeModel(), vad=None)
    session.on("close", lambda _: job.shutdown())
    options = RoomOptions(
        audio_input=AudioInputOptions(frame_size_ms=100, auto_gain_control=False),
        audio_output=AudioOutputOptions(track_publish_options=MICROPHONE),
        text_output=TextOutputOptions(sync_transcription=False),
    )
    agent = Agent(instructions=PROMPT, tools=[find_order])
    await session.start(agent, room=job.room, room_options=options, record=False, session_host=False)
    session.generate_reply(instructions=f"Say: {GREETING}")


async def relay(job: JobContext) -> None:
    """Audio in and out, and a canned result for the tool. No session, transcript or interruption."""
    url = f"{os.environ['OPENAI_BASE_URL']}/realtime?model=gpt-realtime"
    socket = await http_context.http_session().ws_connect(url, headers={"Authorization": "Bearer key"})
    await job.connect()
    caller = await job.wait_for_participant()
    job.room.on("participant_disconnected", lambda _: job.shutdown())
    source = rtc.AudioSource(RATE, 1, queue_size_ms=10_000)
    track = rtc.LocalAudioTrack.create_audio_track("voice", source)
    await (await job.room.local_participant.publish_track(track, MICROPHONE)).wait_for_subscription()
    heard = rtc.AudioStream.from_participant(
        participant=caller, track_source=MICROPHONE.source, sample_rate=RATE, frame_size_ms=100
    )

    async def send(kind: str, **fields: Any) -> None:
        await socket.send_json({"type": kind, **fields})

    async def listen() -> None:
        async for event in heard:
            await send("input_audio_buffer.append", audio=base64.b64encode(event.frame.data).decode())

    async def speak() -> None:
        await send("response.create")
        async for message in socket:
            match json.loads(message.data):
                case {"type": "response.output_audio.delta", "delta": delta}:
                    pcm = base64.b64decode(delta)
                    await source.capture_frame(rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2))
                case {"type": "response.done", "response": {"output": [{"call_id": call_id}]}}:
                    output = {"type": "function_call_output", "call_id": call_id, "output": RESULT}
                    await send("conversation.item.create", item=output)
                    await send("response.create")

    work = asyncio.gather(listen(), speak(), return_exceptions=True)

    async def close() -> None:
        work.cancel()
        await asyncio.gather(heard.aclose(), source.aclose(), socket.close())

    job.add_shutdown_callback(close)


if __name__ == "__main__":
    if SIDE != "stock":
        os.environ["LIVEKIT_AGENTS_PRELOAD_LOCAL_INFERENCE"] = "0"
        os.environ["RUST_LOG"] = "off"
        os.environ["LIVEKIT_AGENTS_LOOP_BLOCK_WARN_MS"] = "0"
        rtc.AudioResampler(48_000, RATE)  # two first calls would race to make the native client
    if SIDE == "relay":
        from onevoice.worker import ffi_events

        ffi_events.route()  # no public option does this, but the relay is there to show the floor
    server = AgentServer(
        job_executor_type=JobExecutorType.PROCESS if SIDE == "stock" else JobExecutorType.THREAD,
        # By default a busy machine refuses calls, and here every side must take them all.
        load_fnc=lambda: 0.0,
        load_threshold=math.inf,
        host="127.0.0.1",
        port=0,
        initialize_process_timeout=60,
    )
    server.rtc_session({"stock": stock, "tuned": tuned, "relay": relay}[SIDE], agent_name=SIDE)
    cli.run_app(server)
