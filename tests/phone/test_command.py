"""`onevoice phone setup` against a real LiveKit server with a real Redis."""

import asyncio
import json

import pytest
from livekit import api

from onevoice.cli import main
from onevoice.commands import phone as command
from onevoice.definition import Definition
from onevoice.doctor import services
from onevoice.doctor.report import Skipped
from onevoice.errors import Problem
from onevoice.local.server import livekit_server
from onevoice.settings import Settings
from onevoice.tools.phone import dialling
from onevoice.tools.phone import trunks as sip_trunks
from onevoice.worker import outbound
from onevoice.worker.rooms import server_api
from tests.conftest import server_binary
from tests.phone.exchange import BRIDGE_ERRORS, Handset, bridge_error, exchange, sip_refusal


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


async def test_each_of_the_bridges_errors_has_its_name_its_status_and_its_own_advice(
    livekit, phone, monkeypatch
):
    monkeypatch.setattr(outbound, "_agent_joins", lambda *_: asyncio.sleep(0, True))
    await phone("setup retail +12025550105 --username me --outbound sip.example.com")
    answers = {name: bridge_error(*error) for name, error in BRIDGE_ERRORS.items()}
    answers |= {status: sip_refusal(status, "No") for status in (403, 404, 407, 480, 486, 488, 503, 603)}
    found, advice = {}, {}
    async with exchange(livekit) as (bridge, through):
        for cause, answer in answers.items():
            bridge.lines["+12025550177"] = lambda _, answer=answer: asyncio.sleep(0, answer)
            status, output = await phone("call retail +12025550177 --json", through)
            (placed,) = [json.loads(line) for line in output.splitlines() if line.startswith('{"outcome')]
            assert (status, placed["sip_status"]) == (1, cause if isinstance(cause, int) else None)
            found.setdefault(placed["outcome"], []).append(cause)
            advice[placed["outcome"]] = output
    assert found == {
        "no_answer": ["rang out", "stalled while ringing", 480],
        "carrier_unreachable": ["silent carrier", "network error", "network error after the invite"],
        "auth_failed": ["wrong password", "no password", 407],
        "bad_host": ["no such host"],
        "media_refused": ["no codec", 488],
        "unavailable": ["bridge stopping", "no bridge"],
        "forbidden": [403],
        "bad_number": [404],
        "busy": [486],
        "carrier_error": [503],
        "declined": [603],
    }
    assert [outcome for outcome, output in advice.items() if "Redis" in output] == ["unavailable"]


async def test_a_phone_may_ring_for_longer_than_the_server_holds_a_request(livekit):
    async def line(request):
        if request.wait_until_answered:  # as the server does after 80 s
            return bridge_error("deadline_exceeded", "request timed out")
        await handset.__aenter__()
        ringing.set()
        return api.SIPParticipantInfo()

    handset, ringing = Handset(livekit, room="long-ring", identity="phone", status="ringing"), asyncio.Event()
    async with exchange(livekit) as (bridge, through), server_api(through) as server:
        bridge.lines["+12025550178"] = line
        placing = asyncio.create_task(
            dialling.ring_up(server, "ST_1", "+12025550178", "long-ring", "phone", 120)
        )
        await asyncio.wait_for(ringing.wait(), 30)
        assert not (await asyncio.wait([placing], timeout=2 * dialling.POLL))[0]
        await handset.pick_up()
        assert (await placing).outcome == "answered"
        await handset.__aexit__(None, None, None)


async def test_on_livekit_cloud_an_allow_list_comes_with_the_way_that_works_there(phone, monkeypatch):
    monkeypatch.setattr(command, "CLOUD_HOSTS", ("127.0.0.1",))
    assert "support" in (await phone("setup loan +12025550106 --allow 192.0.2.7"))[1]
    status, output = await phone("setup loan +12025550106 --username harbor")
    assert (status, "support" in output, "updated" in output) == (0, False, True)


async def test_doctor_finds_the_trunk_and_misses_a_dispatch_rule_that_is_gone(livekit, phone):
    assert (await phone("setup clinic +12025550107 --allow 192.0.2.7"))[0] == 0
    settings, agent = Settings.of(), Definition(name="clinic")
    assert "+12025550107 reach the agent" in await services.trunk(settings, agent)
    with pytest.raises(Skipped):
        await services.trunk(settings, Definition(name="another"))
    async with server_api(livekit) as server:
        (rule,) = (await sip_trunks.find(server, "clinic")).rules
        await server.sip.delete_dispatch_rule(
            api.DeleteSIPDispatchRuleRequest(sip_dispatch_rule_id=rule.sip_dispatch_rule_id)
        )
    with pytest.raises(Problem, match="no dispatch rule"):
        await services.trunk(settings, agent)
