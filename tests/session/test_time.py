"""The date and time reach the model and every template."""

import asyncio
from datetime import datetime

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from onevoice.definition import load
from onevoice.local.realtime import Call, Say, text_of
from tests.harness import call, obey, verdict, written
from tests.providers import both_families

pytestmark = [pytest.mark.virtual_time, both_families]

AGENT = """
prompt: prompt.md
timezone: Asia/Kolkata
notice: "Recorded on {{ now | date }}."
greeting: "Hello, it is {{ now | time }}."
knowledge: offer.md
limits: {silence: off}
tools:
  book:
    confirm: "A visit, asked for at {{ now | time }}"
    http: {description: Book a visit, url: "{{ env.DIARY }}/book", body: {at: "{{ now }}"}}
signals:
  booked: {after: book, payload: {day: "{{ now.date() }}"}}
"""
FILES = {"prompt_md": "The year is {{ now.year }}.", "offer_md": "This offer is as of {{ now | time }}."}


def plain(text):
    return " ".join(text.split())


async def test_now_is_in_every_template_and_the_model_has_it_outside_its_instructions(tmp_path, monkeypatch):
    received, diary = [], web.Application()

    async def book(request):
        received.append(await request.json())
        return web.json_response({"ok": True})

    diary.router.add_post("/book", book)
    asyncio.get_running_loop().set_date(datetime.fromisoformat("2031-03-04 23:57+05:30"))
    async with TestServer(diary) as server:
        monkeypatch.setenv("DIARY", str(server.make_url("")))
        async with call(written(tmp_path, agent_yaml=AGENT, **FILES), obey()) as line:
            assert "March 4, 2031." in line.heard[0] and "Hello, it is 11:57 PM." in plain(line.heard[-1])
            await line.turn("What do you offer?", Say("A visit."))
            before = line.requests[-1]
            await asyncio.sleep(200)
            (heard,) = await line.turn("Book me in.", Call("book"), obey())
            assert "asked for at 12:00 AM" in plain(heard)
            await asyncio.sleep(60)
            await line.turn("Yes.", verdict("yes"), Say("That is booked."))
    after = line.requests[-1]
    assert after.instructions == before.instructions and after.instructions.startswith("The year is 2031.")
    assert "The time now" not in after.instructions
    early, late = (plain(" ".join(map(text_of, request.items))) for request in (before, after))
    assert "as of 11:57 PM" in early and "2031-03-04, in the time zone Asia/Kolkata" in early
    assert "as of 12:00 AM" in late and "as of 11:57 PM" not in late and "2031-03-05, in the" in late
    assert received[0]["at"].startswith("2031-03-05T00:01:") and received[0]["at"].endswith("+05:30")
    assert line.signals == [("booked", {"day": "2031-03-05"})]


async def test_a_greeting_that_says_the_time_is_never_replayed(tmp_path):
    agent = load(written(tmp_path, agent_yaml='prompt: prompt.md\ngreeting: "It is {{ now | time }}."'))
    heard = []
    for _ in range(2):
        async with call(agent, obey()) as line:
            heard += line.heard
        await asyncio.sleep(60)
    assert len(set(heard)) == 2


async def test_a_write_that_is_tried_again_sends_the_time_of_its_first_try(tmp_path, monkeypatch):
    received, diary = [], web.Application()

    async def book(request):
        received.append((request.headers["Idempotency-Key"], await request.json()))
        return web.json_response({}, status=503 if len(received) == 1 else 200)

    diary.router.add_post("/book", book)
    async with TestServer(diary) as server:
        monkeypatch.setenv("DIARY", str(server.make_url("")))
        agent = AGENT.replace('    confirm: "A visit, asked for at {{ now | time }}"\n', "")
        async with call(written(tmp_path, agent_yaml=agent, **FILES), obey()) as line:
            await line.turn("Book me in.", Call("book"), Say("I cannot tell whether that worked."))
            await asyncio.sleep(90)
            await line.turn("Try it again.", Call("book"), obey())
            await line.turn("Yes.", verdict("yes"), Say("That is booked."))
    assert len(received) == 2 and received[0] == received[1]
