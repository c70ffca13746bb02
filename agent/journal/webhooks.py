"""Delivers the outbox, signed as Standard Webhooks (https://www.standardwebhooks.com) describes."""

import asyncio
import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import aiohttp
import sqlalchemy as sql
import standardwebhooks
import structlog

from onevoice.journal import retries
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
    oldest = sql.select(outbox).where(outbox.c.agent.in_(agents)).order_by(outbox.c.due_at).limit(AT_ONCE)
    if not (messages := retries.claim(database, outbox, oldest, TIMEOUT + 5, _first_of_each_call)):
        return False
    outcomes = asyncio.run(_post_all(webhook, messages))
    with database.writing() as connection:
        for message, failure in zip(messages, outcomes, strict=True):
            this, attempts = outbox.c.id == message.id, message.attempts + 1
            due_at = retries.next_attempt_at(webhook.pauses, attempts) if failure else None
            metrics.WEBHOOKS.labels("failed" if due_at else "given_up" if failure else "delivered").inc()
            if failure:
                report = log.warning if due_at else log.error
                report("a webhook failed", call=message.call_id, cause=failure, given_up=not due_at)
            if due_at:
                connection.execute(sql.update(outbox).where(this).values(due_at=due_at, attempts=attempts))
            else:
                connection.execute(sql.delete(outbox).where(this))
    return True


def _first_of_each_call(messages: retries.Rows) -> retries.Rows:
    """By id, so that two processes lock them in the same order."""
    return sorted({each.call_id: each for each in reversed(messages)}.values(), key=lambda each: each.id)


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
