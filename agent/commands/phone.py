"""`onevoice phone`: points numbers at an agent, and places calls."""

import argparse
import ipaddress
import json
import re
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from onevoice.commands import AGENT_HELP, Subparsers, add_metadata
from onevoice.errors import Problem
from onevoice.tools.phone.numbers import international

if TYPE_CHECKING:
    from livekit.api import LiveKitAPI

    from onevoice.settings import Settings

# What to change, for the outcomes that are not the callee's doing.
ADVICE = {
    "unavailable": "LiveKit's SIP service did not answer. Is it running, on the same Redis as the server?",
    "auth_failed": "the carrier refused the trunk's login. Run `onevoice phone setup` with its --username "
    "and ONEVOICE_SIP_PASSWORD",
    "forbidden": "the carrier does not allow this call. Check the trunk's login, that the agent's number is "
    "on that account, and that the account has credit and may call this country",
    "bad_host": "the trunk's host has no address. Check --outbound",
    "carrier_unreachable": "the bridge could not reach the carrier. Check --outbound, and any firewall",
    "carrier_error": "the carrier failed, or the account is at its limit of calls. Its own log says which",
    "media_refused": "the carrier and the bridge have no codec or encryption in common. Check the trunk's",
}
CLOUD_HOSTS = (".livekit.cloud",)
ON_CLOUD = (
    "on LiveKit Cloud, --allow works only once LiveKit's support has enabled allowed addresses for your "
    "project. Until then, use --username alone. docs/phones.md shows how Twilio can send that login"
)


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("phone", help="point a phone number at an agent, or place a call")
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    setup = actions.add_parser("setup", help="create or update the agent's SIP trunks and dispatch rule")
    call = actions.add_parser("call", help="have the agent ring a number")
    for each in (setup, call):
        each.add_argument("agent", metavar="AGENT", help=AGENT_HELP)
        each.add_argument("--json", action="store_true", help="print the result as JSON")
    setup.add_argument(
        "numbers", metavar="NUMBER", nargs="+", type=_number, help="all of the agent's numbers"
    )
    setup.add_argument(
        "--allow",
        action="append",
        default=[],
        type=_network,
        metavar="ADDRESS",
        help="an IP address or range that the carrier's calls come from (repeatable)",
    )
    setup.add_argument("--username", default="", help="the trunk's login, with ONEVOICE_SIP_PASSWORD")
    setup.add_argument("--outbound", type=_host, metavar="HOST", help="the carrier's host, for placing calls")
    setup.set_defaults(action=_set_up)
    call.add_argument("number", metavar="NUMBER", type=_number, help="with its country, as in +12025550142")
    add_metadata(call)
    call.set_defaults(action=_call)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    import asyncio

    from livekit import api

    from onevoice.settings import Settings
    from onevoice.worker.agents import name_of
    from onevoice.worker.rooms import check_server, server_api

    settings, agent = Settings.load(), name_of(args.agent)

    async def act() -> int:
        await check_server(settings.livekit())
        async with server_api(settings.livekit()) as server:
            return int(await args.action(server, agent, args, settings))

    try:
        return asyncio.run(act())
    except api.TwirpError as error:
        raise Problem(f"LiveKit refused: {error.message}") from None


async def _set_up(server: "LiveKitAPI", agent: str, args: argparse.Namespace, settings: "Settings") -> int:
    from onevoice.tools.phone.trunks import Carrier, set_up

    if not (args.allow or args.username):
        raise Problem(
            "give --allow with the carrier's addresses, or --username. "
            "Otherwise anyone could call in under any number, at your cost"
        )
    password = settings.need("sip_password") if args.username else ""
    numbers, allowed = sorted(set(args.numbers)), sorted(set(args.allow))
    changes = await set_up(
        server, agent, Carrier(numbers, allowed, args.username, password, args.outbound or "")
    )
    lines = (f"{change.what} {change.id}: {change.action}" for change in changes)
    print(json.dumps([asdict(change) for change in changes]) if args.json else "\n".join(lines))
    if allowed and (urlsplit(settings.livekit().url).hostname or "").endswith(CLOUD_HOSTS):
        print(f"onevoice: {ON_CLOUD}", file=sys.stderr)
    return 0


async def _call(server: "LiveKitAPI", agent: str, args: argparse.Namespace, settings: "Settings") -> int:
    from onevoice.tools.phone.outcomes import Outcome
    from onevoice.worker.outbound import place_call

    placed = await place_call(server, agent, args.number, args.metadata, ring=settings.ring_seconds)
    status = f"SIP {placed.sip_status}, " if placed.sip_status else ""
    print(json.dumps(asdict(placed)) if args.json else f"{placed.outcome} ({status}room {placed.room})")
    if placed.outcome in ADVICE:
        raise Problem(ADVICE[placed.outcome])
    return 0 if placed.outcome is Outcome.ANSWERED else 1


def _number(text: str) -> str:
    if number := international(text):
        return number
    raise argparse.ArgumentTypeError(f"'{text}' should start with + and the country, as in +12025550142")


def _network(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text.strip(), strict=False))
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"'{text}' is no IP address or range, such as 192.0.2.0/24"
        ) from None


def _host(text: str) -> str:
    if re.fullmatch(r"[A-Za-z0-9.-]+(:[0-9]{1,5})?", host := text.strip().removeprefix("sip:")):
        return host
    raise argparse.ArgumentTypeError(f"'{text}' should be a host's name, such as sip.example.com")
