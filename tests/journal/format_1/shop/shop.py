import asyncio
from decimal import Decimal
from pathlib import Path

from livekit.agents import RunContext, function_tool

from onevoice import current_call

HERE = Path(__file__).parent


@function_tool
async def check(pin: str) -> bool:
    """Check the PIN."""
    return pin == "4821"


@function_tool
async def book(context: RunContext, people: int) -> str:
    """Book a table."""
    context.userdata["people"] = people
    return "Booked as T-3."


@function_tool
async def pay(context: RunContext, amount: int) -> str:
    """Pay."""
    with (HERE / "paid").open("a") as paid:
        print(amount, current_call().idempotency_key, file=paid)
    while (HERE / "slow").exists():  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    context.userdata["paid"] = Decimal(amount)
    return "Receipt R-77."
