"""The tool that both sides of the line benchmark have. It notes each write in the file that WRITES names."""

import asyncio
import os
import time

from livekit.agents import function_tool, get_job_context


@function_tool
async def book(day: str) -> str:
    """Book a check-up."""
    with open(os.environ["WRITES"], "a") as writes:  # noqa: ASYNC230
        print(get_job_context().job.room.name, time.monotonic(), day, file=writes)
    await asyncio.sleep(0.1)
    return f"You are booked for {day}."
