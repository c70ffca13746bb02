"""SQLite has one writer at a time, and a worker may freeze while it is that one."""

import asyncio
import signal
from contextlib import closing

import psutil
import pytest

from onevoice.journal import queries, schema
from onevoice.journal.database import Database, JournalError
from tests.journal.jobs import Stub, eventually, sqlite_only
from tests.stack.programs import is_alive, python

pytestmark = sqlite_only
FREEZES = """
import os, signal, sys
from onevoice.journal import sqlite_process

connection = sqlite_process.Connection(sys.argv[1], 5)
connection.execute("BEGIN IMMEDIATE")
connection.execute("UPDATE onevoice_calls SET agent = 'half done'")
print("in a transaction", file=sys.stderr, flush=True)
os.kill(os.getpid(), signal.SIGSTOP)
connection.commit()
"""


async def test_the_others_go_on_and_the_frozen_one_learns_that_its_transaction_is_gone(
    store, journal, tmp_path
):
    call = Stub(journal, "call")
    await call.stored()
    async with python("-c", FREEZES, store.path, cwd=tmp_path) as frozen:
        await frozen.logged("in a transaction")
        (helper,) = frozen.descendants()
        await asyncio.wait_for(call.say("Still here.").stored(), 60)
        while frozen.process.returncode is None:
            frozen.process.send_signal(signal.SIGCONT)
            await asyncio.sleep(0.05)
        await frozen.logged("was rolled back")
    assert queries.call(journal.database, "call").agent == "shop"
    await eventually(lambda: not is_alive(helper))


def test_a_writing_process_that_is_killed_is_replaced(store):
    def write():
        with database.writing() as connection:
            connection.execute(schema.leases.delete())

    with closing(Database(store.url)) as database:
        write()
        (helper,) = (
            each
            for each in psutil.Process().children()
            if is_alive(each) and str(store.path) in each.cmdline()
        )
        helper.kill()
        with pytest.raises(JournalError):
            write()
        write()
