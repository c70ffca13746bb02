"""The line benchmark's stock worker: `python line_stock.py start`."""

import math

from line_model import GREETING, PROMPT
from line_tools import book
from livekit.agents import Agent, AgentServer, AgentSession, JobContext, cli
from livekit.plugins.openai.realtime import RealtimeModel


async def answer(job: JobContext) -> None:
    session: AgentSession[None] = AgentSession(llm=RealtimeModel())
    session.on("close", lambda _: job.shutdown())
    await session.start(Agent(instructions=PROMPT, tools=[book]), room=job.room)
    session.generate_reply(instructions=f"Say: {GREETING}")


if __name__ == "__main__":
    server = AgentServer(
        load_fnc=lambda: 0.0,  # or a busy machine would refuse calls
        load_threshold=math.inf,
        host="127.0.0.1",
        port=0,
        initialize_process_timeout=60,
    )
    server.rtc_session(answer, agent_name="stock")
    cli.run_app(server)
