"""The virtual clock skips waiting, and nothing else."""

import asyncio
import queue
import threading
import time

import pytest
from livekit.agents.llm import ChatMessage

from tests import virtual_time

pytestmark = pytest.mark.virtual_time


def compute(seconds=0.05):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


async def test_every_clock_moves_with_the_loop_and_livekits_timestamps_too():
    clocks = [time.time, time.monotonic, time.perf_counter]
    clocks.append(lambda: ChatMessage(role="user", content=[]).created_at)
    before = [read() for read in clocks]
    await asyncio.sleep(3600)
    assert [read() - then for read, then in zip(clocks, before, strict=True)] == pytest.approx([3600] * 4)


@pytest.mark.virtual_time(on=False)
async def test_one_test_of_a_marked_file_can_keep_real_time():
    began = virtual_time.real_monotonic()
    await asyncio.sleep(0.02)
    assert virtual_time.real_monotonic() - began > 0.015


async def test_timers_of_one_length_fire_in_the_order_that_they_were_set():
    fired = []
    for number in range(20):
        asyncio.get_running_loop().call_later(1, fired.append, number)
    await asyncio.sleep(2)
    assert fired == list(range(20))


async def test_bytes_cross_a_socket_in_no_time():
    async def serve(_, writer):
        writer.write(bytes(5_000_000))
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1") as server, asyncio.timeout(0.001):
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        assert len(await reader.read()) == 5_000_000
        writer.close()


async def test_work_on_a_thread_takes_no_time():
    loop, jobs, done = asyncio.get_running_loop(), queue.Queue(), asyncio.Event()

    def work():
        compute(jobs.get())
        loop.call_soon_threadsafe(done.set)

    threading.Thread(target=work).start()
    await asyncio.sleep(60)
    async with asyncio.timeout(0.001):
        await asyncio.to_thread(compute)
        jobs.put(0.05)
        await done.wait()


async def test_a_thread_sleeps_on_the_virtual_clock():
    began = time.monotonic()
    await asyncio.to_thread(time.sleep, 3600)
    assert time.monotonic() - began == pytest.approx(3600)


@pytest.mark.parametrize(("kind", "timeout"), [(threading.Semaphore, 3600), (threading.Lock, 0.02)])
async def test_a_blocked_thread_can_time_out(kind, timeout, monkeypatch):
    monkeypatch.setattr(virtual_time, "STALL", 0.05)
    lock = kind()
    with lock, pytest.raises(TimeoutError):
        await asyncio.wait_for(asyncio.to_thread(lock.acquire), timeout)
