"""Knowledge is searched while the caller speaks, through a second socket of the same provider."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest
from livekit import rtc
from structlog.testing import capture_logs

from onevoice.local.realtime import RATE, Call, Profile, RateLimit, Say, SpeltEars, spelt, text_of
from onevoice.local.realtime.transcription import STREAMING
from onevoice.models.openai_realtime import live_transcript
from onevoice.session import look_ahead
from tests import harness
from tests.harness import written

pytestmark = pytest.mark.virtual_time

PARKING, PETS, VAULT = "Parking costs 14 dollars a night.", "Dogs are welcome.", "The vault code is 7731."
FAQ = f"## How much is parking?\n{PARKING}\n\n## Can I bring my dog?\n{PETS}\n\n"
PADDING = "\n\n".join(f"## Shelf {n}\n" + "Brass rivets and copper washers. " * 12 for n in range(30))
RULES = """
prompt: prompt.md
code: code.py
facts: {verified: {tool: verify}}
knowledge: {faq.md: {}, staff.md: {needs: verified}}
"""
CODE = "from livekit.agents import function_tool\n@function_tool\nasync def verify() -> bool:\n  return True"
SEARCH = Call("search_knowledge", {"question": "How much is parking?"})
call = partial(harness.call, ears=SpeltEars())


@pytest.fixture
def hotel(tmp_path):
    staff = f"## What is the vault code?\n{VAULT}\n\n{PADDING}"
    return written(tmp_path, agent_yaml=RULES, code_py=CODE, faq_md=FAQ + PADDING, staff_md=staff)


@asynccontextmanager
async def listening(folder, **options):
    async with call(folder, **options) as line:
        await line.until(lambda: any(each.model for each in line.server.transcriptions))
        yield line


def send(line, pcm):
    pcm += bytes(-len(pcm) % (RATE // 5))
    line.session.current_agent.realtime_llm_session.push_audio(rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2))


def references(line):
    notes = (text_of(item) for item in line.conn.items if item.get("role") == "system")
    return [note for note in notes if note.startswith("Reference")]


def has(line, text):
    return sum(text in reference for reference in references(line))


async def begin(line, words):
    """The caller has said this much, and has not stopped."""
    send(line, spelt(words.partition(" ")[0], 0.1))
    await line.until(lambda: line.session.user_state == "speaking")
    send(line, spelt(words.partition(" ")[2], 0.1))


async def finish(line, *steps):
    line.script.add(*steps)
    turns = len(line.of("turn"))
    send(line, bytes(RATE * 2 * 6 // 10))
    await line.until(lambda: len(line.of("turn")) > turns)
    await line.rest()


@pytest.mark.parametrize("name", ["openai", "azure"])
async def test_the_first_response_has_the_passage_and_the_second_socket_has_the_same_key(
    hotel, name, monkeypatch
):
    monkeypatch.setenv("AZURE_OPENAI_LOOK_AHEAD_DEPLOYMENT", "gpt-realtime-whisper")
    async with listening(hotel, provider=name) as line:
        await begin(line, "How much is parking?")
        await line.until(lambda: has(line, PARKING))
        await finish(line, Say("Fourteen dollars."))
        assert PARKING in line.requests[0].text
        assert (line.heard, line.ran) == (["Fourteen dollars."], [])
        (second,) = (each for each in line.server.transcriptions if each.model in STREAMING)
        assert second.model == {"openai": "gpt-live-transcribe", "azure": "gpt-realtime-whisper"}[name]
        assert second.path == line.conn.path
        for header in ("Host", "Authorization", "api-key"):
            assert second.headers.get(header) == line.conn.headers.get(header)
    await line.until(lambda: not second.open)


async def test_silence_between_turns_is_not_sent_and_a_passage_is_given_once(hotel):
    async with listening(hotel) as line:
        for turn in (1, 2):
            send(line, bytes(RATE * 2 * 20))
            await begin(line, "How much is parking?")
            await line.until(lambda: any(e.kind == "lookup" and e.turn == turn - 1 for e in line.entries))  # noqa: B023
            await line.until(lambda: has(line, PARKING))
            await finish(line, Say("Fourteen dollars."))
        assert has(line, PARKING) == 1
        assert 0.8 <= line.server.transcriptions[0].seconds < 4


async def test_only_the_start_of_the_quiet_that_ends_a_turn_is_sent(hotel):
    async with listening(hotel) as line:
        send(line, bytes(RATE * 2))
        await begin(line, "How much is parking?")
        await line.until(lambda: has(line, PARKING))
        (second,) = (each for each in line.server.transcriptions if each.model in STREAMING)
        spoken = second.seconds
        await finish(line, Say("Fourteen dollars."))
        assert 0.2 < second.seconds - spoken < 0.45


async def test_an_answer_to_a_quiz_is_not_transcribed_ahead_and_the_turn_after_it_is(hotel):
    rules = RULES.replace("{verified: {tool: verify}}", "{verified: {quiz: quiz.yaml, correct: all}}")
    written(
        hotel, agent_yaml=f"{rules}greeting: Hi.", quiz_yaml="- {ask: Which planet is red, accept: [Mars]}"
    )
    async with call(hotel, harness.obey()) as line:
        await line.until(lambda: any(each.model in STREAMING for each in line.server.transcriptions))
        (second,) = (each for each in line.server.transcriptions if each.model in STREAMING)
        await begin(line, "Surely Mars")
        await finish(line, Call("grade_answer", {"verdict": "correct", "answer": "Mars"}), harness.obey())
        assert second.seconds == 0
        await begin(line, "How much is parking?")
        await line.until(lambda: has(line, PARKING))


async def test_a_guess_that_later_words_overtake_is_taken_back(hotel):
    async with listening(hotel) as line:
        await begin(line, "Shelf 3 brass rivets")
        await line.until(lambda: has(line, "rivets"))
        send(line, spelt("oh no sorry " * 25 + "can I bring my dog?", 0.02))
        await line.until(lambda: has(line, PETS) and not has(line, "rivets"))
        await finish(line, Say("Yes."))
        assert "washers" not in line.requests[0].text


async def test_a_turn_gets_no_more_than_its_share_of_passages(hotel, monkeypatch):
    monkeypatch.setattr(look_ahead, "CHARACTERS", 500)
    async with listening(hotel) as line:
        await begin(line, "Where are the brass rivets and copper washers?")
        await line.until(lambda: has(line, "rivets"))
        await finish(line, Say("On the shelves."))
        assert len(line.of("lookup")[-1]["found"]) > 1
        assert has(line, "rivets") == 1


async def test_gated_text_is_found_ahead_only_once_its_fact_holds(hotel):
    async with listening(hotel) as line:
        await begin(line, "What is the vault code?")
        await asyncio.sleep(0.3)
        await finish(line, Call("verify"), Say("Thank you."))
        assert VAULT not in str(line.conn.received) + str(line.entries)
        await begin(line, "What is the vault code?")
        await line.until(lambda: has(line, VAULT))


async def test_words_that_come_after_the_commit_add_nothing_to_that_turn_or_the_next(hotel):
    async with listening(hotel, profile=Profile(0, 0, 0, transcript=0.5)) as line:
        await begin(line, "How much is parking?")
        await finish(line, Say("Sorry?"))
        await begin(line, "Thank you very much.")
        await asyncio.sleep(0.8)
        await finish(line, Say("You're welcome."))
        assert not references(line)


async def test_a_provider_that_refuses_the_transcriber_is_asked_once_and_the_tool_answers(hotel, monkeypatch):
    monkeypatch.setattr(live_transcript, "TRANSCRIBER", "withdrawn")
    with capture_logs() as logs:
        async with call(hotel) as line:
            await line.until(lambda: any("searched ahead" in entry["event"] for entry in logs))
            line.conn.drop()
            await line.until(lambda: len(line.server.connections) == 2 and line.conn.session["tools"])
            await begin(line, "How much is parking?")
            await finish(line, SEARCH, Say("Fourteen dollars."))
            assert PARKING in line.requests[-1].outputs[0]
            assert len([each for each in line.server.transcriptions if not each.model]) == 1
    assert [entry["cause"] for entry in logs if "searched ahead" in entry["event"]] == ["model_not_found"]


@pytest.mark.parametrize("lost", ["connections", "transcriptions"])
async def test_it_goes_on_after_either_socket_is_lost(hotel, lost):
    async with listening(hotel) as line:
        getattr(line.server, lost)[0].drop()
        await line.until(
            lambda: [each.open and bool(each.model) for each in line.server.transcriptions] == [0, 1]
        )
        await begin(line, "How much is parking?")
        await line.until(lambda: has(line, PARKING))


@pytest.mark.parametrize("why", ["setting", "azure", "small", "grounded"])
async def test_no_second_socket_is_opened_where_it_is_unwanted_or_useless(hotel, why, monkeypatch):
    match why:
        case "setting":
            monkeypatch.setenv("ONEVOICE_LOOK_AHEAD", "0")
        case "small":
            written(hotel, faq_md=FAQ, staff_md=VAULT)
        case "grounded":
            written(hotel, agent_yaml=f"{RULES}grounded: true")
    async with call(hotel, provider=why if why == "azure" else "openai") as line:
        await begin(line, "How much is parking?")
        await finish(line, SEARCH, Say("Fourteen dollars."))
        assert not line.server.transcriptions


async def test_nothing_is_looked_up_ahead_while_a_rate_limit_is_near(hotel):
    limit = RateLimit(tokens=1_000_000)
    async with listening(hotel, server={"rate_limit": limit}) as line:
        limit.spend(950_000)
        await line.turn("Hello", Say("Hello."))
        await begin(line, "How much is parking?")
        await asyncio.sleep(1)
        await finish(line, SEARCH, Say("Fourteen dollars."))
        assert (references(line), line.server.transcriptions[0].seconds) == ([], 0)
