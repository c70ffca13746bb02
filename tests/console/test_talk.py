"""Calls through the talk page, in Chromium, on a real LiveKit server."""

import asyncio
import re
from base64 import b64encode
from dataclasses import replace

import pytest
from livekit import api, rtc
from playwright.async_api import expect

from onevoice.local.caller import Caller
from onevoice.local.minds.ears import Ears
from onevoice.local.minds.embedded import EmbeddedMind
from onevoice.local.minds.scripted import Rule
from onevoice.local.minds.voice import CALLER, Voice
from onevoice.local.realtime import RATE, Call, RealtimeServer, Reply, Say
from onevoice.local.server import new_room
from onevoice.worker.rooms import server_api, unless_gone
from tests.stack.programs import onevoice, settings_for

pytestmark = [pytest.mark.usefixtures("livekit"), pytest.mark.timeout(400)]

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
AGENT_FILE = """
prompt: prompt.md
greeting: Hello.
code: tools.py
facts:
  verified: {tool: check_pin}
tools:
  book: {needs: verified, page: true, confirm: "Seat {{ args.seat }}", timeout: 60}
  selected: {rpc: {description: The seat that is selected on screen, method: selectedSeat}}
signals:
  booked: {after: book, payload: {seat: "{{ result.seat }}"}}
"""
TOOLS = '''
import asyncio, pathlib
from livekit.agents import function_tool

@function_tool
async def check_pin(pin: int) -> bool:
    """Check the caller's PIN."""
    return pin == 4711

@function_tool
async def book(seat: str) -> dict:
    """Book a seat."""
    while not pathlib.Path("go").exists():
        await asyncio.sleep(0.05)
    with open("booked", "a") as seats:
        print(seat, file=seats)
    return {"seat": seat}
'''
# A recording on a loop would talk over an agent that is slow, so the test says when the caller speaks.
MICROPHONE = """() => {
  navigator.mediaDevices.getUserMedia = async () => {
    const context = new AudioContext();
    const microphone = context.createMediaStreamDestination();
    const silence = new ConstantSourceNode(context, { offset: 0 });
    silence.connect(microphone);
    silence.start();
    window.speak = (pcm, sampleRate) => {
      const samples = new Int16Array(Uint8Array.from(atob(pcm), (byte) => byte.charCodeAt(0)).buffer);
      const buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / 32768), 0);
      const words = new AudioBufferSourceNode(context, { buffer });
      words.connect(microphone);
      words.start();
    };
    return microphone.stream;
  };
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def address(program):
    await program.logged("Ctrl-C")
    return re.search(r"http://[\d.:]+/", program.log)[0]


async def say(page, text):
    await page.get_by_label("Message").fill(text)
    await page.keyboard.press("Enter")


async def heard(page, text):
    await expect(page.locator(".bubble:not([data-mine])").last).to_contain_text(text)
    await expect(page.locator(".status")).to_have_text("Listening")


async def speak(page, voice, text):
    await page.evaluate(
        "([pcm, rate]) => speak(pcm, rate)", [b64encode(await voice.say(text)).decode(), RATE]
    )


async def test_a_spoken_loan_call_gives_one_signal_across_a_reload_and_is_found_in_review(browse, tmp_path):
    mind, voice = await asyncio.to_thread(EmbeddedMind), await asyncio.to_thread(Voice, CALLER)

    async def briefly(request):
        parts = (await mind.respond(request)).parts
        return Reply(*(replace(part, seconds=0.3) if isinstance(part, Say) else part for part in parts))

    async with (
        RealtimeServer(Rule(briefly, ears=await asyncio.to_thread(Ears)), key="key") as model,
        onevoice("demo", "--no-open", cwd=tmp_path, OPENAI_API_KEY="key", OPENAI_BASE_URL=model.url) as demo,
    ):
        page = await browse(await address(demo))
        await page.evaluate(MICROPHONE)
        await button(page, "Call with microphone").click()
        await heard(page, "date of birth?")
        await expect(button(page, "Mute")).to_be_visible()
        await speak(page, voice, "I was born on March 4th, 1985.")
        await heard(page, "correct?")
        await speak(page, voice, "Yes, that's correct. What's my monthly payment?")
        await expect(page.locator(".rpcs")).to_contain_text("LN-20417")
        await button(page, "Mute").click()
        await heard(page, "375.48")
        await expect(page.locator(".bubble[data-mine]").last).to_contain_text("monthly payment")

        await page.reload()
        # The facts come with the signal that the page has already had.
        await expect(page.locator(".facts [data-holds] code")).to_have_text(["verified", "confirmed"])
        await expect(page.locator(".runs")).to_contain_text("confirm_application_details")
        await expect(page.locator(".transcript")).to_contain_text("375.48")
        await expect(page.locator(".rpcs header code")).to_have_text(["applicationConfirmed"])
        await button(page, "Hang up").click()
        await expect(page.locator(".status")).to_have_text("Call ended")
        await only_call_has_ended(page)

        await page.get_by_role("link", name="Calls", exact=True).click()
        await page.get_by_label("Search calls").fill("mortgage")
        await expect(page.get_by_text("No calls match")).to_be_visible()
        await page.get_by_label("Search calls").fill("monthly payment")
        await page.get_by_role("link", name="loan").click()
        turn = page.locator(".turn", has_text="Consent given")
        await expect(turn).to_contain_text(re.compile("applicationConfirmed.*Delivered"))
        for kind in ("caller", "model", "tool", "speech"):
            await expect(turn.locator(f".waterfall [data-kind={kind}] .span").first).to_be_visible()
        assert "eighty-five" not in await page.content()


async def only_call_has_ended(page):
    while True:
        (call,) = (await (await page.request.get(page.url.partition("#")[0] + "api/calls")).json())["calls"]
        if call["ended_at"]:
            return
        await asyncio.sleep(0.1)


async def in_journal(page, words):
    call_id = await page.evaluate("JSON.parse(sessionStorage['console.call']).callId")
    url = f"{page.url.partition('#')[0]}api/calls/{call_id}"
    async with asyncio.timeout(60):
        while words not in await (await page.request.get(url)).text():  # noqa: ASYNC110
            await asyncio.sleep(0.1)


def clerk(request):
    if request.forced:
        return Call(request.forced, {"verdict": "yes" if request.heard == "Yes" else "unclear"})
    if request.heard.isdigit() and not request.outputs:
        return Call("check_pin", {"pin": int(request.heard)})
    if request.heard == "Which seat?":
        return Say(f"You have {request.outputs[0]}.", seconds=0.2) if request.outputs else Call("selected")
    last = request.text.rpartition("Say: ")[2] if "Say: " in str(request.turn) else ""
    return Say(last.partition("\n")[0].strip('"') or f"You said {request.heard}", seconds=0.2)


@pytest.fixture
async def desk(livekit, browse, tmp_path):
    """A typed call from `onevoice console AGENT` to a production worker."""
    folder = tmp_path / new_room()
    folder.mkdir()
    for name, text in {"agent.yaml": AGENT_FILE, "tools.py": TOOLS, "prompt.md": "Book seats."}.items():
        (folder / name).write_text(text)
    async with RealtimeServer(Rule(clerk), key="key") as model:
        settings = settings_for(livekit, model) | {"ONEVOICE_REJOIN_SECONDS": "60", "cwd": tmp_path}
        async with (
            onevoice("start", folder, **settings) as worker,
            onevoice("console", folder, "--port", "0", "--no-open", **settings) as console,
        ):
            page = await browse(await address(console))
            await worker.logged("registered")
            await button(page, "Call by typing").click()
            await heard(page, "Hello.")
            page.worker = worker
            yield page


async def test_a_page_calls_and_answers_tools_misses_no_signal_and_shows_markup_as_text(
    desk, livekit, tmp_path
):
    await book_through_gate_and_read_back(desk, tmp_path)
    await answer_the_agent_alone(desk, livekit)

    await say(desk, MARKUP)
    await heard(desk, f"You said {MARKUP}")
    await expect(desk.locator(".bubble[data-mine] span").last).to_have_text(MARKUP)
    await expect(desk.locator("main img")).to_have_count(0)

    # The worker would wait a minute for a caller who had only left.
    await button(desk, "Hang up").click()
    await asyncio.wait_for(only_call_has_ended(desk), 30)
    await desk.get_by_role("link", name="Review this call").click()
    await expect(desk.locator(".line span", has_text=MARKUP)).to_have_count(2)
    await expect(desk.locator("main img")).to_have_count(0)

    await lose_the_worker(desk, livekit)


async def book_through_gate_and_read_back(desk, tmp_path):
    await expect(desk.get_by_label("Arguments as JSON")).to_have_value('{ "seat": "" }')
    await desk.get_by_label("Arguments as JSON").fill('{"seat": "4A"}')
    await button(desk, "Run").click()
    await expect(desk.locator(".answer .badge")).to_have_text("Not run")
    await expect(desk.locator(".runs")).to_contain_text("A fact that it needs does not hold")

    await say(desk, "4711")
    await expect(desk.locator(".facts [data-holds] code")).to_have_text("verified")
    await heard(desk, "You said")
    await button(desk, "Run").click()
    await expect(desk.locator(".answer .badge")).to_have_text("Waiting for a yes")
    await heard(desk, "Seat 4A")
    await expect(desk.locator(".runs .badge", has_text="running")).to_have_count(0)

    # The booking ends, and its signal fires, while the page is away.
    await say(desk, "Yes")
    await expect(desk.locator(".runs .badge", has_text="running")).to_have_count(1)
    url = desk.url
    await desk.goto(url + "onevoice.d.ts")
    (tmp_path / "go").touch()
    await desk.goto(url)
    await expect(desk.locator(".facts [data-holds] code")).to_have_text("verified")
    await expect(desk.locator(".runs article").last).to_contain_text("Done")
    await expect(desk.locator(".rpcs article")).to_have_text([re.compile('booked.*"seat": "4A"')])
    assert (tmp_path / "booked").read_text() == "4A\n"
    await heard(desk, "lost you")


async def claims_of(page, livekit):
    token = await page.evaluate("sessionStorage['onevoice.token']")
    return api.TokenVerifier(livekit.key, livekit.secret).verify(token)


async def lose_the_worker(desk, livekit):
    await desk.get_by_role("link", name="Talk", exact=True).click()
    await button(desk, "Call by typing").click()
    await heard(desk, "Hello.")
    await say(desk, "Thanks")
    await heard(desk, "You said Thanks")
    await in_journal(desk, "You said Thanks")

    desk.worker.process.kill()
    await desk.worker.process.wait()
    await say(desk, "Anyone?")
    await expect(desk.locator(".problem")).to_contain_text(re.compile("has gone|have gone.*onevoice start /"))

    # LiveKit itself would drop the dead worker's agent some 20 s later.
    claims = await claims_of(desk, livekit)
    async with server_api(livekit) as server:
        room = await server.room.list_participants(api.ListParticipantsRequest(room=claims.video.room))
        for identity in {each.identity for each in room.participants} - {claims.identity}:
            agent = api.RoomParticipantIdentity(room=claims.video.room, identity=identity)
            await unless_gone(server.room.remove_participant(agent))
    await expect(desk.locator(".status")).to_have_text("The agent has gone")
    await expect(desk.locator(".bubble:has(small)")).to_have_text(
        "YouAnyone?This may not have reached the agent."
    )

    await desk.reload()
    await expect(desk.locator(".bubble span")).to_have_text(["Hello.", "Thanks", "You said Thanks"])
    await expect(desk.locator(".status")).to_have_text("The agent has gone")


async def answer_the_agent_alone(desk, livekit):
    await desk.get_by_label("selectedSeat").fill("7C")
    await say(desk, "Which seat?")
    await heard(desk, "You have 7C")

    claims = await claims_of(desk, livekit)
    async with Caller(livekit, room=claims.video.room, identity="guest") as guest:
        await guest.until(lambda: claims.identity in guest.room.remote_participants)
        with pytest.raises(rtc.RpcError) as refusal:
            await guest.room.local_participant.perform_rpc(
                destination_identity=claims.identity, method="booked", payload='{"signalId": "1"}'
            )
    assert refusal.value.code == rtc.RpcError.ErrorCode.APPLICATION_ERROR
    await expect(desk.locator(".rpcs header code")).to_have_text(["booked", "selectedSeat"])
