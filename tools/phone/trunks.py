"""An agent's trunks and dispatch rule. They are found again by name, so setting them up twice is safe."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from livekit import api


@dataclass(frozen=True)
class Carrier:
    numbers: Sequence[str]
    allowed: Sequence[str] = ()  # the addresses that its calls come from
    username: str = ""
    password: str = field(default="", repr=False)
    outbound: str = ""  # the host that takes calls from us


@dataclass(frozen=True)
class Change:
    what: str
    id: str
    action: str  # created, updated or unchanged


@dataclass(frozen=True)
class Found:
    inbound: api.SIPInboundTrunkInfo | None
    outbound: str | None  # its id
    rules: Sequence[api.SIPDispatchRuleInfo]  # all that dispatch the agent, whoever made them


async def find(server: api.LiveKitAPI, agent: str) -> Found:
    inbound = (await server.sip.list_inbound_trunk(api.ListSIPInboundTrunkRequest())).items
    rules = (await server.sip.list_dispatch_rule(api.ListSIPDispatchRuleRequest())).items
    return Found(
        next((trunk for trunk in inbound if trunk.name == _name(agent)), None),
        await outbound_trunk(server, agent),
        [rule for rule in rules if any(each.agent_name == agent for each in rule.room_config.agents)],
    )


async def set_up(server: api.LiveKitAPI, agent: str, carrier: Carrier) -> list[Change]:
    sip, name = server.sip, _name(agent)
    login: dict[str, Any] = {"auth_username": carrier.username, "auth_password": carrier.password}
    numbers = list(carrier.numbers)
    # A carrier that is known by its addresses may have no way to log in to us.
    inbound = await _ensure(
        "inbound trunk",
        (await sip.list_inbound_trunk(api.ListSIPInboundTrunkRequest())).items,
        api.SIPInboundTrunkInfo(name=name, numbers=numbers, allowed_addresses=carrier.allowed)
        if carrier.allowed
        else api.SIPInboundTrunkInfo(name=name, numbers=numbers, **login),
        ("numbers", "allowed_addresses", *login),
        lambda trunk: sip.create_inbound_trunk(api.CreateSIPInboundTrunkRequest(trunk=trunk)),
        sip.update_inbound_trunk,
    )
    rule = await _ensure(
        "dispatch rule",
        (await sip.list_dispatch_rule(api.ListSIPDispatchRuleRequest())).items,
        api.SIPDispatchRuleInfo(
            name=name,
            trunk_ids=[inbound.id],
            rule=api.SIPDispatchRule(
                dispatch_rule_individual=api.SIPDispatchRuleIndividual(room_prefix="call")
            ),
            room_config=api.RoomConfiguration(
                agents=[api.RoomAgentDispatch(agent_name=agent, restart_policy=api.JRP_NEVER)]
            ),
        ),
        ("trunk_ids",),
        lambda rule: sip.create_dispatch_rule(api.CreateSIPDispatchRuleRequest(dispatch_rule=rule)),
        sip.update_dispatch_rule,
    )
    if not carrier.outbound:
        return [inbound, rule]
    outbound = await _ensure(
        "outbound trunk",
        (await sip.list_outbound_trunk(api.ListSIPOutboundTrunkRequest())).items,
        api.SIPOutboundTrunkInfo(name=name, numbers=numbers, address=carrier.outbound, **login),
        ("numbers", "address", *login),
        lambda trunk: sip.create_outbound_trunk(api.CreateSIPOutboundTrunkRequest(trunk=trunk)),
        sip.update_outbound_trunk,
    )
    return [inbound, rule, outbound]


async def outbound_trunk(server: api.LiveKitAPI, agent: str) -> str | None:
    trunks = await server.sip.list_outbound_trunk(api.ListSIPOutboundTrunkRequest())
    return next((trunk.sip_trunk_id for trunk in trunks.items if trunk.name == _name(agent)), None)


async def _ensure(
    what: str,
    existing: Sequence[Any],
    wanted: Any,
    ours: Sequence[str],
    create: Callable[[Any], Awaitable[Any]],
    update: Callable[[str, Any], Awaitable[Any]],
) -> Change:
    """An update touches only the fields that are `ours`, and keeps what was set by other means."""
    found = next((each for each in existing if each.name == wanted.name), None)
    if found is None:
        return Change(what, _id(await create(wanted)), "created")
    if all(getattr(found, name) == getattr(wanted, name) for name in ours):
        return Change(what, _id(found), "unchanged")
    for name in ours:
        found.ClearField(name)
    found.MergeFrom(type(wanted)(**{name: getattr(wanted, name) for name in ours}))
    return Change(what, _id(await update(_id(found), found)), "updated")


def _id(info: Any) -> str:
    return str(info.sip_dispatch_rule_id if isinstance(info, api.SIPDispatchRuleInfo) else info.sip_trunk_id)


def _name(agent: str) -> str:
    return f"onevoice:{agent}"
