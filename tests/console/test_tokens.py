"""The token endpoint, against a real LiveKit server."""

import json

import aiohttp
import pytest
from livekit import api

from onevoice.console.server import console
from onevoice.console.talk import MOST_TOKENS, Talk
from onevoice.console.tokens import Refused, Tokens
from onevoice.definition.model import Definition
from onevoice.local.caller import Caller, Ticket
from onevoice.local.server import token
from onevoice.settings import LiveKit
from onevoice.worker.rooms import server_api


def claims_of(livekit, details):
    return api.TokenVerifier(livekit.key, livekit.secret).verify(details["participant_token"])


def again(earlier):
    return json.dumps({"participant_attributes": {"onevoice.token": earlier}}).encode()


async def dispatches(livekit, room):
    async with server_api(livekit) as server:
        found = await server.agent_dispatch.list_dispatch(room)
    return [(each.agent_name, json.loads(each.metadata)) for each in found if each.agent_name]


async def test_livekits_own_token_source_gets_a_room_of_its_own_with_the_agent(livekit, database, browse):
    async with console(database, Talk(livekit, "shop", Definition)) as url:
        page = await browse(url)
        await page.get_by_role("button", name="Call by typing").wait_for()
        room, identity = await page.evaluate("""async () => {
            const source = LivekitClient.TokenSource.endpoint("/api/token");
            const details = await source.fetch({ agentName: "shop", participantName: "Ada" });
            const room = new LivekitClient.Room();
            await room.connect(details.serverUrl, details.participantToken);
            return [room.name, room.localParticipant.identity];
        }""")
        assert await dispatches(livekit, room) == [("shop", {"callerIdentity": identity})]


async def test_the_servers_metadata_reaches_the_agent_and_not_the_browser(livekit):
    details = await Tokens(livekit, "shop").issue(b"", {"pin": "4711"})
    claims = claims_of(livekit, details)
    assert claims.room_config is None and not claims.metadata and not claims.attributes
    expected = {"pin": "4711", "callerIdentity": claims.identity}
    assert await dispatches(livekit, claims.video.room) == [("shop", expected)]


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        ({"room_name": "call-1"}, 403, "room_name"),
        ({"participant_identity": "caller-1"}, 403, "participant_identity"),
        ({"participant_metadata": "{}"}, 403, "participant_metadata"),
        ({"participant_attributes": {"sip.phoneNumber": "+15550100"}}, 403, "participant_attributes"),
        ({"room_config": {"agents": [{"agent_name": "other"}]}}, 403, "agent_name"),
        ({"room_config": {"agents": [{"metadata": '{"resume": "1"}'}]}}, 403, "metadata"),
        ({"room_config": {"agents": 1}}, 400, "room_config.agents"),
        ([], 400, "the body"),
        ({"padding": " " * 20_000}, 413, "bytes"),
    ],
)
async def test_a_browser_chooses_nothing_that_the_agent_trusts(livekit, body, status, named):
    with pytest.raises(Refused, match=named) as refusal:
        await Tokens(livekit, "shop").issue(json.dumps(body).encode())
    assert refusal.value.status == status


async def test_only_its_own_token_leads_back_into_a_call_and_only_while_the_call_lasts(livekit):
    tokens = Tokens(livekit, "shop")
    first = await tokens.issue(b"{}")
    before, earlier = claims_of(livekit, first), first["participant_token"]
    room = before.video.room
    async with Caller(Ticket(livekit.url, earlier), microphone=False) as caller:
        after = claims_of(livekit, await tokens.issue(again(earlier), {"pin": "4711"}))
        assert (after.identity, after.video.room, after.room_config) == (before.identity, room, None)
        assert len(await dispatches(livekit, room)) == 1

        stranger = LiveKit(livekit.url, livekit.key, "another secret of thirty-two bytes")
        for other in ("nonsense", token(livekit, room, "observer"), token(stranger, room, before.identity)):
            for attempt in (tokens.issue, tokens.hang_up):
                with pytest.raises(Refused, match="does not hold the token"):
                    await attempt(again(other))
        await tokens.hang_up(again(earlier))
        await caller.until(lambda: caller.hung_up)

    async with server_api(livekit) as server:
        await server.room.delete_room(api.DeleteRoomRequest(room=room))
    with pytest.raises(Refused, match="has ended"):
        await tokens.issue(again(earlier))


async def test_a_page_that_asks_without_end_is_refused(livekit, database):
    async with (
        console(database, Talk(livekit, "shop", Definition)) as url,
        aiohttp.ClientSession(url) as http,
    ):
        statuses = [(await http.post("/api/token", json={})).status for _ in range(MOST_TOKENS + 1)]
    assert statuses == [201] * MOST_TOKENS + [429]
