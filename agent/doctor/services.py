"""The checks of all but the model. Each says what it saw, or raises a `Problem` that says what to change."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping
from contextlib import closing
from datetime import UTC, datetime

import sqlalchemy as sql
from livekit import api

from onevoice.definition.model import Definition
from onevoice.doctor.report import Skipped
from onevoice.errors import Problem
from onevoice.journal import recordings, schema, webhooks
from onevoice.journal.database import Database
from onevoice.journal.file_stores import store_for
from onevoice.models.analysis import analyse
from onevoice.models.trial import Undecided
from onevoice.prompts import phrase
from onevoice.settings import Settings, SettingsError
from onevoice.tools.phone import trunks
from onevoice.worker.rooms import check_server, server_api


async def livekit(settings: Settings, agent: Definition) -> str:
    await check_server(settings.livekit())
    return "it answers, and takes the key"


async def trunk(settings: Settings, agent: Definition) -> str:
    """Nobody is rung, so the carrier's side is not tried."""
    try:
        await check_server(settings.livekit())
    except SettingsError:
        raise Skipped("it needs LiveKit") from None
    try:
        async with server_api(settings.livekit()) as server:
            found = await trunks.find(server, agent.name)
    except api.TwirpError as error:
        if "redis" in error.message.lower():
            raise Skipped("this LiveKit server has no Redis, so it takes no phone calls") from None
        raise Problem(f"LiveKit does not list its trunks ({error.code})") from None
    if not (found.inbound or found.outbound or found.rules):
        raise Skipped("no number points at this agent. `onevoice phone setup` adds one")
    if found.inbound and not any(
        found.inbound.sip_trunk_id in r.trunk_ids or not r.trunk_ids for r in found.rules
    ):
        raise Problem(
            "no dispatch rule sends the inbound trunk's calls here. Run `onevoice phone setup` again"
        )
    if found.inbound and not (found.inbound.allowed_addresses or found.inbound.auth_username):
        raise Undecided("anyone can call in on the inbound trunk. Run `onevoice phone setup` again")
    numbers = ", ".join(found.inbound.numbers) if found.inbound else "a trunk of your own"
    incoming = f"calls to {numbers} reach the agent" if found.rules else "no calls come in"
    return f"{incoming}, and there is {'an' if found.outbound else 'no'} outbound trunk. Nobody was rung"


async def database(settings: Settings, agent: Definition) -> str:
    def write_nothing() -> str:
        with closing(Database(settings.database())) as journal:
            if journal.is_of_another_release():  # whose workers may still be running
                raise Undecided(
                    f"{journal.name} has another release's tables, and was left as it is. "
                    "This release's first worker upgrades them if they are older, so back up first"
                )
            with journal.writing() as connection:
                connection.execute(sql.delete(schema.outbox).where(sql.false()))
            return f"{journal.name} has this release's tables, and can be written"

    return await asyncio.to_thread(write_nothing)


async def recordings_store(settings: Settings, agent: Definition) -> str:
    if not agent.rules.record_audio:
        raise Skipped("the agent does not have record_audio")
    store = store_for(settings.recordings_url)
    await asyncio.to_thread(recordings.check, store)
    return f"a file was written to {store}, read back and deleted"


async def webhook(settings: Settings, agent: Definition) -> str:
    if not settings.webhook_url:
        raise Skipped("ONEVOICE_WEBHOOK_URL is not set")
    hook = webhooks.Webhook(settings.need("webhook_url"), settings.need("webhook_secret"))
    body = {"type": "test", "timestamp": datetime.now(UTC).isoformat(), "data": {"agent": agent.name}}
    if failure := await webhooks.post_one(hook, f"test_{secrets.token_hex(10)}", body):
        raise Problem(
            f"a signed message of type `test` was not taken ({failure}). Check ONEVOICE_WEBHOOK_URL, "
            "and that the receiver has ONEVOICE_WEBHOOK_SECRET and answers any type with a 2xx status"
        )
    return "a signed message of type `test` was taken"


async def analysis(settings: Settings, agent: Definition) -> str:
    if not agent.rules.after_call:
        raise Skipped("the agent does not have after_call")
    found = await analyse(settings, agent.rules.after_call, [phrase("analysis_trial")])
    if found.invalid:
        raise Undecided(f"the text model gave values that do not fit: {', '.join(found.invalid)}")
    return "the text model analysed a made-up call"


CHECKS: Mapping[str, Callable[[Settings, Definition], Awaitable[str]]] = {
    "LiveKit": livekit,
    "trunk": trunk,
    "database": database,
    "recordings": recordings_store,
    "webhook": webhook,
    "analysis": analysis,
}
