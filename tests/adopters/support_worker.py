"""An ordinary LiveKit worker with a warm transfer, but for where AgentSession comes from."""

import asyncio
import sys

from livekit.agents import Agent, AgentServer, JobContext, JobExecutorType, function_tool
from livekit.agents.beta.workflows import WarmTransferTask
from livekit.plugins import openai

from onevoice import AgentSession


class Support(Agent):
    def __init__(self):
        super().__init__(instructions="Help with orders.")

    @function_tool
    async def get_supervisor(self):
        """Bring in a supervisor."""
        await self.session.say("Please hold.", allow_interruptions=False)
        await WarmTransferTask("+12025550142", sip_trunk_id="ST_test", chat_ctx=self.chat_ctx)
        await self.session.say("My supervisor is on the line.", allow_interruptions=False)
        self.session.shutdown()


server = AgentServer(job_executor_type=JobExecutorType.THREAD, host="127.0.0.1", port=0, load_fnc=lambda: 0)
server.on("worker_registered", lambda *_: print("registered", file=sys.stderr, flush=True))


@server.rtc_session(agent_name=sys.argv[1])
async def entrypoint(ctx: JobContext):
    session = AgentSession(
        stt=openai.STT(), llm=openai.LLM(), tts=openai.TTS(), turn_handling={"turn_detection": "vad"}
    )
    await session.start(agent=Support(), room=ctx.room)


asyncio.run(server.run())
