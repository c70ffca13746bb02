"""Times every command and console page, and the checks that run during a call, on small and large inputs.

python benchmarks/commands.py [--only PART...] [--sizes small] [--keep DIR] [--postgres URL] [--json]

It needs Linux, Chromium, Redis and the `local` extra, and runs in a network namespace with no way out.
"""

import argparse
import asyncio
import base64
import json
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))  # for the tests' helpers

import catalogue
import console
import features
import netns
import sqlalchemy as sql
import stored_calls
from programs import Onevoice
from stopwatch import LARGE, SMALL, Stopwatch
from stored_calls import LONG, RARE

from onevoice import logs
from onevoice.journal import erase, live, queries, reports, schema, webhooks
from onevoice.journal.analyses import Analyses, Analyst
from onevoice.journal.database import Database
from onevoice.journal.export import export
from onevoice.local.binary import find_binary
from onevoice.local.minds.ears import Ears
from onevoice.local.minds.embedded import EmbeddedMind
from onevoice.local.minds.voice import CALLER, Voice
from onevoice.local.realtime import RealtimeServer
from onevoice.local.server import livekit_server
from onevoice.settings import Settings
from onevoice.tools.after_call import Findings
from tests.phone.exchange import redis_server

PARTS = ("agent", "servers", "calls", "pages", "queries", "features")
QUESTION = "When are you open?"


def new_agent(onevoice: Onevoice, name: str, *, passages: int = 0, scenarios: int = 1) -> Path:
    """What `onevoice init` writes, with more knowledge or more copies of its scenario."""
    folder = onevoice.folder / name
    if folder.exists():
        return folder
    onevoice.run("init", folder)
    (scenario,) = (folder / "scenarios").iterdir()
    for number in range(1, scenarios):
        shutil.copy(scenario, scenario.with_stem(f"copy-{number}"))
    if passages:
        catalogue.build(folder, passages, None, 1)
        rules = folder / "agent.yaml"
        rules.write_text(rules.read_text().replace("knowledge:\n", "knowledge:\n  goods.csv: {}\n"))
        onevoice.run("ask", folder, QUESTION)  # which fills the cache of embeddings
    return folder


def agent_commands(watch: Stopwatch, onevoice: Onevoice, agent: Path) -> None:
    size, run = watch.size, onevoice.run
    passages = f"{size.passages:,} passages"
    if size is SMALL:
        watch.time("`--help`", "", partial(run, "--help", expect="commands"))
        watch.time("`init`", "", lambda: run("init", tempfile.mkdtemp(dir=onevoice.folder)))
    watch.time("`check`", passages, partial(run, "check", agent, expect="no problems"))
    watch.time("`ask`", passages, partial(run, "ask", agent, QUESTION, expect="Monday"))
    tested = new_agent(onevoice, "tested", scenarios=size.scenarios)
    watch.time("`test`", f"{size.scenarios} scenario{'s' * (size is LARGE)}", partial(run, "test", tested))
    watch.time(
        "`chat`, with one turn", passages, partial(run, "chat", agent, typed=QUESTION, expect="Monday")
    )


def server_commands(watch: Stopwatch, onevoice: Onevoice, agent: Path, binary: Path) -> None:
    passages = f"{watch.size.passages:,} passages"
    demo = onevoice.given(ONEVOICE_SERVER_BINARY=str(binary))
    greeted = partial(demo.seconds_until, "agent  Hello", "demo", agent, "--say", QUESTION)
    watch.take("`demo --say`, until the greeting", passages, greeted)
    console.talk(watch, demo, agent)
    with (
        redis_server() as redis,
        livekit_server(binary, redis={"address": redis}) as livekit,
        local_model() as model,
    ):
        served = onevoice.given(
            LIVEKIT_URL=livekit.url,
            LIVEKIT_API_KEY=livekit.key,
            LIVEKIT_API_SECRET=livekit.secret,
            OPENAI_BASE_URL=model,
            OPENAI_API_KEY="key",
            ONEVOICE_PORT="0",
        )
        watch.time("`doctor`", passages, partial(served.run, "doctor", agent, expect="0 failed"))
        watch.take(
            "`start`, until ready", passages, partial(served.seconds_until, "registered", "start", agent)
        )
        trunk = ("--allow", "127.0.0.1", "--outbound", "127.0.0.1")
        watch.time(
            "`phone setup`", passages, partial(served.run, "phone", "setup", agent, "+12025550100", *trunk)
        )
        with served.started("start", agent, until="registered"):
            ring = partial(served.run, "phone", "call", agent, "+12025550101", expect="unavailable", status=1)
            watch.time("`phone call`, until no bridge answers", passages, ring)


@contextmanager
def local_model() -> Iterator[str]:
    server = RealtimeServer(EmbeddedMind(ears=Ears(), voice=Voice()), key="key")
    with closing(asyncio.new_event_loop()) as loop:
        loop.run_until_complete(server.__aenter__())
        (thread := threading.Thread(target=loop.run_forever)).start()
        try:
            yield server.url
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.run_until_complete(server.__aexit__())


def calls_commands(watch: Stopwatch, onevoice: Onevoice, database: Database) -> None:
    size, run = watch.size, partial(onevoice.run, "calls")
    calls, turns = f"{size.calls:,} calls", f"{size.turns} turns"
    watch.time("`calls list`", calls, partial(run, "list", expect="copy_"))
    watch.time("`calls list WORD`", calls, partial(run, "list", RARE, expect="copy_"))
    watch.time("`calls show`", turns, partial(run, "show", LONG, expect="Analysis"))
    watch.time("`calls export`", turns, partial(run, "export", LONG, expect="history"))
    since = queries.call(database, LONG).started_at + stored_calls.TURN * size.turns - queries.DAY
    day = ("--from", datetime.fromtimestamp(since, UTC).isoformat())
    in_a_day = f"{queries.totals(database, since=since).calls:,} calls"
    watch.time("`calls csv`, for a day", in_a_day, partial(run, "csv", *day, expect="fields.reason"))
    scenario = ("test", "loan", "--from-call", LONG)
    watch.time("`test --from-call`", turns, partial(onevoice.run, *scenario, expect="turns:"))
    victims = forgettable(database, watch.runs + 1)
    run("forget", next(victims))  # the first also clears what filling the journal left in its pages
    watch.time("`calls forget`", calls, lambda: run("forget", next(victims)))


def journal_queries(watch: Stopwatch, database: Database, kind: str) -> None:
    size = watch.size
    calls, turns = f"{size.calls:,} calls", f"{size.turns} turns"
    listed, victims = partial(queries.calls, database), forgettable(database, watch.runs)
    for name, given, work in (
        ("a page of calls", calls, listed),
        ("search, a common word", calls, partial(listed, search="branch")),
        ("search, a rare word", calls, partial(listed, search=RARE)),
        ("a filter that no call passes", calls, partial(listed, having="false_replies")),
        ("the agents", calls, partial(queries.agents, database)),
        ("totals", calls, partial(queries.totals, database)),
        ("totals of analyses", calls, partial(reports.field_totals, database)),
        ("unanswered questions", calls, partial(queries.unanswered, database)),
        ("a call's export", turns, partial(export, database, LONG)),
        ("an analysis, without its model", turns, partial(analyse, database)),
    ):
        watch.time(f"{kind}: {name}", given, work)
    with stored_calls.in_progress(database, size.live):
        watch.time(f"{kind}: live calls", f"{size.live} live", partial(live.calls, database))
    with receiver() as webhook:
        post = partial(post_a_round, database, webhook, size.webhooks)
        watch.take(f"{kind}: posting a round of webhooks", f"{size.webhooks:,} waiting", post)
    if kind != "SQLite":  # where `calls forget` has been timed
        watch.time(f"{kind}: forgetting a call", calls, lambda: erase.forget(database, next(victims)))


def analyse(database: Database) -> None:
    async def at_once(*_: object) -> Findings:
        return stored_calls.findings("other")

    with database.writing() as connection:
        again = sql.update(schema.analyses).where(schema.analyses.c.call_id == LONG)
        connection.execute(again.values(status="waiting", due_at=0, attempts=0))
    done = threading.Event()
    Analyses(database, Analyst(at_once), posts=False, on_done=done.set).start_due(["loan"])
    assert done.wait(60)


@contextmanager
def receiver() -> Iterator[webhooks.Webhook]:
    class Accept(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["content-length"]))
            self.send_response_only(204)
            self.end_headers()

    class Server(ThreadingHTTPServer):
        request_queue_size = webhooks.AT_ONCE

    with Server(("127.0.0.1", 0), Accept) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        secret = f"whsec_{base64.b64encode(os.urandom(32)).decode()}"
        yield webhooks.Webhook(f"http://127.0.0.1:{server.server_port}", secret)
        server.shutdown()


def post_a_round(database: Database, webhook: webhooks.Webhook, waiting: int) -> float:
    """Each message is of another call, so the round is as full as it can be."""
    message = {"agent": "loan", "body": {"type": "call.ended"}, "due_at": 0, "attempts": 0}
    with database.writing() as connection:
        ids = connection.scalars(sql.select(schema.calls.c.id).limit(waiting)).all()
        database.put(connection, schema.outbox, [message | {"id": each, "call_id": each} for each in ids])
    began = time.perf_counter()
    webhooks.deliver(database, webhook, ["loan"])
    seconds = time.perf_counter() - began
    with database.writing() as connection:
        left = connection.execute(sql.delete(schema.outbox)).rowcount
    assert left == max(len(ids) - webhooks.AT_ONCE, 0)
    return seconds


def forgettable(database: Database, count: int) -> Iterator[str]:
    """Copies from all over the journal, but for those with the rare word."""
    texts = schema.texts.c
    plain = sql.select(texts.call_id).where(texts.call_id.startswith("copy_"), ~texts.words.contains(RARE))
    with database.reading() as connection:
        ids = connection.scalars(plain).all()
    return iter(ids[:: len(ids) // count])


def postgres_database(server: str, name: str, *, anew: bool) -> str:
    url = sql.make_url(server).set(drivername="postgresql+psycopg")
    with sql.create_engine(url, isolation_level="AUTOCOMMIT").connect() as connection:
        if anew:
            connection.exec_driver_sql(f"DROP DATABASE IF EXISTS {name}")
        if name not in connection.exec_driver_sql("SELECT datname FROM pg_database").scalars():
            connection.exec_driver_sql(f"CREATE DATABASE {name}")
    return url.set(database=name).render_as_string(hide_password=False)


def measure(watch: Stopwatch, args: argparse.Namespace, folder: Path, binary: Path) -> None:
    size, parts, onevoice = watch.size, set(args.only), Onevoice(folder, {})
    if parts & {"agent", "servers"}:
        agent = new_agent(onevoice, "shop", passages=size.passages)
        if "agent" in parts:
            agent_commands(watch, onevoice, agent)
        if "servers" in parts:
            server_commands(watch, onevoice, agent, binary)
    kept = args.keep.absolute() if args.keep and size is LARGE else folder
    urls = {"SQLite": f"sqlite:///{kept}/journal.db"} if parts & {"calls", "pages", "queries"} else {}
    if args.postgres and "queries" in parts:
        name = f"onevoice_benchmark_{size.name}"
        urls["PostgreSQL"] = postgres_database(args.postgres, name, anew=kept == folder)
    for kind, url in urls.items():
        with closing(Database(url)) as database:
            stored_calls.build(database, size, kept / f"recordings-{kind}")
            if "pages" in parts and kind == "SQLite":
                console.review(watch, onevoice.given(ONEVOICE_DATABASE_URL=url), database)
            if "calls" in parts and kind == "SQLite":
                calls_commands(watch, onevoice.given(ONEVOICE_DATABASE_URL=url), database)
            if "queries" in parts:
                journal_queries(watch, database, kind)
    if "features" in parts:
        features.measure(watch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--sizes", nargs="+", choices=[SMALL.name, LARGE.name], default=[SMALL.name, LARGE.name]
    )
    parser.add_argument("--runs", type=int, choices=range(1, 6), default=5)
    parser.add_argument(
        "--keep", type=Path, help="a folder for the large journal, which later runs use again"
    )
    parser.add_argument(
        "--postgres", help="the URL of a server on a Unix socket, where it makes two databases"
    )
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    binary = find_binary(Settings.of(os.environ).server_binary)
    if not netns.inside() and {"agent", "servers"} & set(args.only):  # while models can still be fetched
        EmbeddedMind(ears=Ears(), voice=Voice()), Voice(CALLER)
    netns.enter()
    logs.configure("error", local=True)
    watch = Stopwatch(args.runs)
    for watch.size in (size for size in (SMALL, LARGE) if size.name in args.sizes):
        with tempfile.TemporaryDirectory() as folder:
            measure(watch, args, Path(folder), binary)
    if args.json:
        print(json.dumps(asdict(watch)["rows"]))
    else:
        print(f"{watch.table()}\n\nAt a load of {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
