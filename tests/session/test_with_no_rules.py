"""With no rules file, a LiveKit agent's call leaves the same state behind as on LiveKit's own session."""

import asyncio
from contextlib import AsyncExitStack

import aiohttp
import pytest
from livekit import agents
from livekit.agents import Agent, function_tool

import onevoice
from onevoice.local.audio_output import NullAudioOutput
from onevoice.local.minds.scripted import Rule
from onevoice.local.pipeline import ChatServer, LocalTTS
from onevoice.local.realtime import Call, RealtimeServer, Reply, Say
from onevoice.local.realtime.tones import ToneVoice
from tests.harness import model_for
from tests.providers import both_families

pytestmark = [pytest.mark.virtual_time, both_families]


class Shop(Agent):
    def __init__(self):
        super().__init__(instructions="You run a shop.")
        self.cart, self.log, self.time = [], [], None

    @function_tool
    async def add_item(self, name: str) -> str:
        """Add one item to the cart."""
        self.cart.append(name)
        return "Added."

    @function_tool
    async def swap_item(self, old: str, new: str) -> str:
        """Swap an item."""
        self.cart[self.cart.index(old)] = new
        return "Swapped."

    @function_tool
    async def list_cart(self) -> str:
        """List the cart."""
        return ", ".join(self.cart)

    @function_tool
    async def set_time(self, time: str) -> str:
        """Set the pickup time."""
        self.time = time
        return f"Pickup is at {time}."

    @function_tool
    async def checkout(self) -> str:
        """Pay for the cart."""
        if not self.time:
            return "I need a pickup time first."
        self.log.append(self.cart[:])
        self.cart.clear()
        return f"That is order {len(self.log)}."

    @function_tool
    async def press_key(self, key: int) -> str:
        """Press a key in the supplier's phone menu."""
        self.log.append(key)
        return f"Menu {len(self.log)}."

    @function_tool
    async def find_stock(self, seconds: int) -> str:
        """Ask the warehouse."""
        await asyncio.sleep(seconds)
        self.log.append("asked")
        return "In stock."


class Model:
    """Makes the responses that are planned for the caller's words, and then says the last result."""

    def __init__(self):
        self.planned, self.told, self._last = [], [], ()

    def __call__(self, request):
        forced = request.forced or (request.tool_choice == "required" and request.tools[0]["name"])
        if forced == "do_again":
            unrun = sum("not run yet" in output for output in request.outputs[-len(self._last) :])
            return Call("do_again", {"tool": self._last[0].name, "times": unrun})
        if "Say this word for word" in request.text:
            return Say("One moment, please.")
        if self.planned and request.tool_choice != "none":
            self._last = self.planned.pop(0)
            return Reply(*self._last)
        self.told += request.outputs[-1:]
        return Say("Very well.")


async def hold(session_class, provider, turns, quiet=0, **options):
    """The shop's state, the last result of each turn as the model had it, and how the session stands."""
    shop, model, nudges = Shop(), Model(), []
    async with AsyncExitStack() as stack:
        server = (ChatServer if provider == "pipeline" else RealtimeServer)(Rule(model))
        await stack.enter_async_context(server)
        llm = model_for(server, await stack.enter_async_context(aiohttp.ClientSession()))
        stack.push_async_callback(llm.aclose)
        voice = {"tts": LocalTTS(ToneVoice())} if provider == "pipeline" else {}
        session = session_class(llm=llm, vad=None, turn_handling={"turn_detection": None}, **voice, **options)
        session.output.audio, closed = NullAudioOutput(), []
        session.on("close", closed.append)
        session.on(
            "user_state_changed",
            lambda event: (
                event.new_state == "away"
                and nudges.append(session.generate_reply(instructions="Ask if they are there."))
            ),
        )
        await session.start(shop)
        stack.push_async_callback(session.aclose)
        for number, responses in enumerate(turns):
            model.planned = [each if isinstance(each, list) else [each] for each in responses]
            await session.generate_reply(user_input=f"This is my wish number {number}.")
        told = model.told[:]
        await asyncio.sleep(quiet)
        said = [item.text_content for item in session.history.messages() if item.role == "assistant"]
        return {
            "state": (shop.cart, shop.log, shop.time),
            "told": told,
            "replies": said.count("Very well."),
            "holding phrases": len(said) - said.count("Very well."),
            "nudges": len(nudges),
            "closed": bool(closed),
        }


async def on_both(provider, turns, **options):
    stock = await hold(agents.AgentSession, provider, turns, **options)
    assert await hold(onevoice.AgentSession, provider, turns, **options) == stock
    return stock


BURGER, LIST, CHECKOUT = Call("add_item", {"name": "burger"}), Call("list_cart"), Call("checkout")
SWAP, KEY = Call("swap_item", {"old": "burger", "new": "wrap"}), Call("press_key", {"key": 1})
SEVEN, EIGHT = (Call("set_time", {"time": time}) for time in ("7 pm", "8 pm"))
# The model's responses in each turn, the state that they leave, and the last result.
CALLS = {
    "two at once": ([[[BURGER, BURGER]]], (["burger"] * 2, [], None), "Added."),
    "two more": ([[BURGER], [[BURGER, BURGER]]], (["burger"] * 3, [], None), "Added."),
    "list again": ([[BURGER], [LIST], [SWAP], [LIST]], (["wrap"], [], None), "wrap"),
    "list again in one turn": ([[BURGER, LIST, SWAP, LIST]], (["wrap"], [], None), "wrap"),
    "change back": ([[SEVEN], [EIGHT], [SEVEN]], ([], [], "7 pm"), "Pickup is at 7 pm."),
    "second order": (
        [[SEVEN, BURGER, CHECKOUT], [BURGER, CHECKOUT]],
        ([], [["burger"]] * 2, "7 pm"),
        "That is order 2.",
    ),
    "same key": ([[KEY, KEY]], ([], [1, 1], None), "Menu 2."),
    "declined in words": ([[CHECKOUT], [SEVEN, CHECKOUT]], ([], [[]], "7 pm"), "That is order 1."),
}


@pytest.mark.parametrize("name", CALLS)
async def test_the_state_and_the_results_are_the_same(provider, name):
    turns, state, last = CALLS[name]
    ended = await on_both(provider, turns)
    assert (ended["state"], ended["told"][-1]) == (state, last)


@pytest.mark.parametrize("steps", [2, 10])
@pytest.mark.parametrize("same", [False, True])
async def test_its_own_max_tool_steps_stands(provider, steps, same):
    turn = [BURGER if same else Call("add_item", {"name": name}) for name in "abcdefg"]
    ended = await on_both(provider, [turn], max_tool_steps=steps)
    assert len(ended["state"][0]) == min(steps + 1, 7)


async def test_its_own_away_handling_stands(provider):
    ended = await on_both(provider, [[BURGER]], user_away_timeout=10, quiet=90)
    assert (ended["nudges"], ended["replies"], ended["closed"]) == (1, 2, False)


@pytest.mark.parametrize(("seconds", "phrases"), [(12, 1), (40, 4)])
async def test_a_slow_lookup_ends_alike_and_the_caller_hears_holding_phrases(provider, seconds, phrases):
    turns = [[Call("find_stock", {"seconds": seconds})]]
    stock = await hold(agents.AgentSession, provider, turns)
    assert stock["told"] == ["In stock."]
    assert await hold(onevoice.AgentSession, provider, turns) == stock | {"holding phrases": phrases}
