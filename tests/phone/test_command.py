"""`onevoice phone setup` against a real LiveKit server with a real Redis."""

import asyncio
import json

import pytest
from livekit import api

from onevoice.cli import main
from onevoice.local.server import livekit_server
from onevoice.worker import outbound
from onevoice.worker.rooms import server_api
from tests.conftest import server_binary


@pytest.fixture
def phone(livekit, monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ONEVOICE_SIP_PASSWORD", "PLANTED-PASSWORD")

    async def run(words, server=livekit):
        for name, value in {"URL": server.url, "API_KEY": server.key, "API_SECRET": server.secret}.items():
            monkeypatch.setenv(f"LIVEKIT_{name}", value)
        status = await asyncio.to_thread(main, ["phone", *words.split()])
        output = "".join(capsys.readouterr())
        assert "PLANTED" not in output
        return status, output

    return run


async def test_setting_up_twice_changes_nothing_and_a_change_keeps_what_others_set(livekit, phone):
    async def actions(numbers):
        status, output = await phone(f"setup quiz {numbers} --username me --outbound sip.example.com --json")
        assert status == 0
        return [change["action"] for change in json.loads(output)]

    async with server_api(livekit) as server:

        async def trunks():
            found = await server.sip.list_inbound_trunk(api.ListSIPInboundTrunkRequest())
            return [trunk for trunk in found.items if trunk.name == "onevoice:quiz"]

        assert await actions("+1-202-555-0101") == ["created"] * 3
        assert await actions("+12025550101") == ["unchanged"] * 3
        (first,) = await trunks()
        await server.sip.update_inbound_trunk_fields(first.sip_trunk_id, metadata="set by hand")
        assert await actions("+12025550102 +12025550101") == ["updated", "unchanged", "updated"]
        (trunk,) = await trunks()
        rules = await server.sip.list_dispatch_rule(
            api.ListSIPDispatchRuleRequest(trunk_ids=[first.sip_trunk_id])
        )

    assert (trunk.sip_trunk_id, trunk.metadata) == (first.sip_trunk_id, "set by hand")
    assert (trunk.numbers, trunk.auth_password) == (["+12025550101", "+12025550102"], "PLANTED-PASSWORD")
    assert [agent.agent_name for rule in rules.items for agent in rule.room_config.agents] == ["quiz"]


async def test_mistakes_are_named_and_nobody_is_rung_without_an_agent(livekit, phone, monkeypatch):
    monkeypatch.setattr(outbound, "AGENT_WAIT", 0.3)
    assert (await phone("setup weather +12025550103 --allow 192.0.2.7 --outbound sip.example.com"))[0] == 0
    for words, named in {
        "setup clinic +12025550104": "--allow",
        "setup clinic +12025550103 --allow 192.0.2.7": "onflicting",
        "setup wether +12025550104 --allow 192.0.2.7": "wether",
        "call clinic +12025550104": "--outbound",
        "call weather +12025550104": "nobody was rung",
    }.items():
        status, output = await phone(words)
        assert status == 1 and named in output and len(output.splitlines()) == 1
    with livekit_server(server_binary()) as bare:
        status, output = await phone("setup clinic +12025550104 --allow 192.0.2.7", bare)
    assert status == 1 and "redis" in output.lower()
