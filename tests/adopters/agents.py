"""Agents as LiveKit's examples write them. Nothing here knows of Onevoice."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from livekit.agents import Agent, AgentTask, RunContext, ToolError, function_tool
from livekit.agents.beta.workflows import GetEmailTask, TaskGroup
from pydantic import Field

MENU = {"burger": 6, "fries": 3, "lemonade": 2}


@dataclass
class Order:
    lines: dict[str, tuple[str, str | None]] = field(default_factory=dict)
    numbered: int = 0


class DriveThrough(Agent):
    """Its tools are built from the menu, and it uses the pipeline's hooks."""

    def __init__(self):
        super().__init__(instructions="Take the driver's order.", tools=[self._adding(MENU)])

    def _adding(self, menu):
        @function_tool
        async def add_item(
            context: RunContext[Order],
            item: Annotated[str, Field(json_schema_extra={"enum": list(menu)})],
            size: Literal["small", "large"] | None = None,
        ):
            """Add one item to the order."""
            if item == "lemonade" and size is None:
                raise ToolError("Ask which size.")
            order = context.userdata
            order.numbered += 1
            order.lines[f"L{order.numbered}"] = item, size
            return f"Added {item} as L{order.numbered}."

        return add_item

    @function_tool
    async def remove_items(self, context: RunContext[Order], line_ids: list[str]):
        """Take lines off the order."""
        return f"Removed {[context.userdata.lines.pop(line)[0] for line in line_ids]}."

    @function_tool
    async def total(self, context: RunContext[Order]):
        """What the order costs."""
        return f"{sum(MENU[item] for item, _ in context.userdata.lines.values())} dollars"

    async def on_enter(self):
        self.session.say("Welcome to Patty Lane.")

    async def on_user_turn_completed(self, turn_ctx, new_message):
        if "shake" in new_message.text_content:
            turn_ctx.add_message(role="system", content="The shake machine is broken.")

    async def tts_node(self, text, model_settings):
        async def pronounced():
            async for piece in text:
                yield piece.replace("Patty", "Pat-ee")

        async for frame in Agent.default.tts_node(self, pronounced(), model_settings):
            yield frame


class FrontDesk(Agent):
    def __init__(self):
        super().__init__(instructions="Book viewings.")

    @function_tool
    async def book_viewing(self, context: RunContext[dict], day: str):
        """Book a viewing."""
        email = await GetEmailTask(chat_ctx=self.chat_ctx)
        context.disallow_interruptions()
        context.userdata[day] = email.email_address
        return f"Booked for {day}."


class Question(AgentTask[str]):
    def __init__(self, topic):
        super().__init__(instructions=f"Find out the caller's {topic}.")
        self._topic = topic

    async def on_enter(self):
        await self.session.generate_reply(instructions=f"Ask about their {self._topic}.")

    @function_tool
    async def record(self, answer: str):
        """Record the caller's answer."""
        self.complete(answer)


class Survey(Agent):
    def __init__(self):
        super().__init__(instructions="Run the commuting survey.")

    async def on_enter(self):
        group = TaskGroup()
        for topic in ("town", "transport"):
            group.add(lambda topic=topic: Question(topic), id=topic, description=f"Asks their {topic}")
        self.session.userdata.update((await group).task_results)
        await self.session.generate_reply(instructions="Thank them.")
