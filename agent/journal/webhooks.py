"""Delivers the outbox, signed as Standard Webhooks (https://www.standardwebhooks.com) describes."""

import asyncio
import json
import random
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import aiohttp
import sqlalchemy as sql
import standardwebhooks
import structlog

from onevoice.journal.database import Database
from onevoice.journal.schema import outbox
from onevoice.observability import metrics

PAUSES = (1, 5, 30, 300, 1800, 7200, 18_000, 36_000, 36_000, 86_400)  # seconds before each further attempt
TIMEOUT = 10.0
AT_ONCE = 16
log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Webhook:
    url: str = field(repr=False)
    secret: str = field(repr=False)
    pauses: Sequence[float] = PAUSES


@dataclass(frozen=True)
class Message:
    id: str
    type: str
    at: float
    data: Mapping[str, Any]


def post(database: Database, connection: sql.Connection, call_id: str, agent: str, message: Message) -> None:
    """Into the outbox, in the transaction that stores what it tells of."""
    timestamp = datetime.fromtimestamp(message.at, UTC).isoformat()
    body = {"type": message.type, "timestamp": timestamp, "data": message.data}
    row = {"id": message.id, "call_id": call_id, "agent": agent, "body": body}
    database.put(connection, outbox, [row | {"due_at": message.at, "attempts": 0}], replace=False)


def deliver(database: Database, webhook: Webhook, agents: Collection[str]) -> bool:
    """One round, of at most one message for each call. False if nothing was due."""
    if not (messages := _claim(database, agents)):
        return False
    outcomes = asyncio.run(_post_all(webhook, messages))
    with database.writing() as connection:
        for message, failure in zip(messages, outcomes, strict=True):
            this, spent = outbox.c.id == message.id, message.attempts >= len(webhook.pauses)
            metrics.WEBHOOKS.labels("delivered" if not failure else "given_up" if spent else "failed").inc()
            if failure:
                report = log.error if spent else log.warning
                report("a webhook failed", call=message.call_id, cause=failure, given_up=spent)
            if failure and not spent:
                due_at = time.time() + webhook.pauses[message.attempts] * random.uniform(1, 1.2)
                again = {"due_at": due_at, "attempts": message.attempts + 1}
                connection.execute(sql.update(outbox).where(this).values(again))
            else:
                connection.execute(sql.delete(outbox).where(this))
    return True


def _claim(database: Database, agents: Collection[str]) -> list[Any]:
    """A message is put off while it is being sent, so it falls due again if this process dies."""
    now = time.time()
    due = sql.select(outbox).where(outbox.c.agent.in_(agents), outbox.c.due_at <= now)
    with database.reading() as connection:
        rows = connection.execute(due.order_by(outbox.c.due_at).limit(AT_ONCE)).all()
    if not rows:
        return []
    firsts = sorted({row.call_id: row for row in reversed(rows)}.values(), key=lambda row: row.id)
    put_off = sql.update(outbox).values(due_at=now + TIMEOUT + 5).where(outbox.c.due_at <= now)
    with database.writing() as connection:
        return [row for row in firsts if connection.execute(put_off.where(outbox.c.id == row.id)).rowcount]


async def _post_all(webhook: Webhook, messages: Sequence[Any]) -> list[str | None]:
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=TIMEOUT)) as http:
        return await asyncio.gather(*(_post(http, webhook, each.id, each.body) for each in messages))


async def post_one(webhook: Webhook, message_id: str, message: object) -> str | None:
    """Once, and not through the outbox. Returns why it failed."""
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=TIMEOUT)) as http:
        return await _post(http, webhook, message_id, message)


async def _post(
    http: aiohttp.ClientSession, webhook: Webhook, message_id: str, message: object
) -> str | None:
    """Returns why it failed."""
    body, now = json.dumps(message), datetime.now(UTC)
    headers = {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(webhook.secret).sign(message_id, now, body),
    }
    try:
        async with http.post(webhook.url, data=body, headers=headers, allow_redirects=False) as response:
            return None if 200 <= response.status < 300 else f"HTTP {response.status}"
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        return type(error).__name__  # its text would hold the URL, which may hold a token
