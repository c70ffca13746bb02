"""Handoffs: one reply, nothing lost, no bouncing, and a record that the model never sees."""

import pytest
from livekit.agents.llm import ChatContext

from onevoice.journal.export import export
from onevoice.local.realtime import Call, Reply, Say
from tests.harness import call, obey, written
from tests.journal.jobs import job

pytestmark = pytest.mark.virtual_time

RULES = """
prompt: prompt.md
code: desk.py
facts: {verified: {tool: check}}
handoffs:
  billing: {for: The caller asks about a bill, prompt: billing.md, tools: [balance]}
  support: {for: Something is broken, prompt: support.md}
"""
CODE = '''
import asyncio
from livekit.agents import function_tool

@function_tool
async def check(pin: str) -> bool:
    """Check the PIN."""
    return pin == "4821"

@function_tool
async def save_note(note: str) -> str:
    """Save a note."""
    await asyncio.sleep(0.1)
    return "Saved as N-5."

@function_tool
async def balance() -> str:
    """The balance."""
    return "Nine pounds."
'''
BILLING, SUPPORT = Call("transfer_to_billing"), Call("transfer_to_support")


@pytest.fixture
def desk(tmp_path):
    prompts = {"billing_md": "You do bills.", "support_md": "You mend things."}
    return written(tmp_path / "desk", agent_yaml=RULES, desk_py=CODE, **prompts)


async def test_each_handoff_is_in_the_export_in_order_and_never_reaches_the_model(journal, desk):
    async with job(journal, desk) as line:
        await line.turn("4821", Call("check", {"pin": "4821"}), Say("Thanks."))
        await line.turn("My bill", BILLING, Call("balance"), Say("Nine pounds."))
        await line.turn("My router", SUPPORT, Say("Turn it off."))
        assert len(line.server.connections) == 1
        assert "handoff" not in line.sent and "old_agent_id" not in line.sent
    exported = export(journal.database, line.id)
    items = ChatContext.from_dict(exported["history"]).items
    assert [item.created_at for item in items] == sorted(item.created_at for item in items)
    story = [
        (item.old_agent_id, item.new_agent_id) if item.type == "agent_handoff" else item.text_content
        for item in items
        if item.type == "agent_handoff" or getattr(item, "role", "system") != "system"
    ]
    assert story == [
        (None, "desk"),
        "[withheld]",
        "Thanks.",
        "My bill",
        ("desk", "billing"),
        "Nine pounds.",
        "My router",
        ("billing", "support"),
        "Turn it off.",
    ]
    assert [h["reason"] for h in exported["handoffs"]][1:] == [
        "The caller asks about a bill",
        "Something is broken",
    ]
    assert [item.output for item in items if item.type == "function_call_output"][2] == "Nine pounds."


async def test_b30_a_tool_beside_a_handoff_finishes_first_and_the_new_agent_gives_the_one_reply(desk):
    async with call(desk) as line:
        both = Reply(BILLING, Call("save_note", {"note": "cross"}))
        assert await line.turn("Note it, and my bill", both, Say("Noted.")) == ["Noted."]
        assert "You do bills." in line.requests[-1].instructions
        assert "Saved as N-5." in line.requests[-1].outputs
        assert [e.kind for e in line.entries if e.kind in ("tool_ended", "handoff")][1:] == [
            "tool_ended",
            "handoff",
        ]


async def test_b32_thanks_over_the_announcement_leaves_state_and_agent_in_step(desk):
    async with call(desk) as line:
        await line.speak("My bill", Reply(Say("Putting you through.", seconds=3), BILLING), Reply(hang=True))
        await line.until(lambda: len(line.requests) == 2)
        await line.turn("Thanks", Say("Billing here."))
        assert line.session.current_agent.id == line.of("handoff")[-1]["new_agent_id"] == "billing"
        assert "You do bills." in line.requests[-1].instructions
        assert line.heard[-1] == "Billing here."


async def test_b33_the_next_agent_has_the_facts_the_triggering_turn_and_results_of_tools_that_it_lacks(desk):
    async with call(desk) as line:
        await line.turn(
            "4821", Reply(Call("check", {"pin": "4821"}), Call("save_note", {"note": "x"})), obey("Hi.")
        )
        await line.turn("About my March bill", BILLING, Say("March, yes."))
        seen = line.requests[-1]
        assert "save_note" not in str(seen.tools)
        assert seen.heard == "About my March bill" and "Saved as N-5." in seen.text
        assert line.session.facts == {"verified"}


async def test_agents_cannot_bounce_a_caller_within_a_turn_or_for_ever(desk):
    def bounce(request):
        if "handoff_loop" in [entry["why"] for entry in line.of("tool_refused")[refused:]]:
            return Say("I will help you myself.")
        return SUPPORT if "You do bills." in request.instructions else BILLING

    async with call(desk, limits={"handoffs": 3}) as line:
        for steps in (4, 3, 2):
            refused = len(line.of("tool_refused"))
            assert await line.turn("Help", *[bounce] * steps) == ["I will help you myself."]
        assert [h["new_agent_id"] for h in line.of("handoff")] == ["desk", "billing", "support", "billing"]
