"""A contact centre's whole call: a real room, worker, journal, console and browser, and a scripted model."""

import asyncio
import os
import re
from contextlib import AsyncExitStack, closing
from pathlib import Path

from playwright.async_api import expect

from onevoice.console.server import console
from onevoice.journal import queries
from onevoice.journal.database import Database
from onevoice.local.minds.scripted import Rule
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import Call, RealtimeServer, Reply, Say, ToneEars, pitch_in, pitch_of, tone_for
from onevoice.local.server import new_room
from onevoice.tools.phone import trunks
from onevoice.worker.rooms import server_api
from tests.harness import verdict, written
from tests.journal.jobs import eventually
from tests.journal.test_webhooks import SECRET, receiver
from tests.phone.colleague import Colleague, Wiretap
from tests.phone.exchange import Handset, exchange, press
from tests.pipeline_script import lines
from tests.recording.sound import decoded, level
from tests.stack.programs import onevoice, settings_for

TOKEN = "a-token-of-more-than-24-characters"
NOTICE, CARD = "This call is recorded.", "4111 1111 1111 1111"
NURSE, SUMMARY = "+12025550102", "They paid their bill, and have a rash."
AGENT = f"""
prompt: prompt.md
notice: {NOTICE}
record_audio: true
greeting: Good morning. How can I help?
code: clinic.py
facts:
  verified: {{tool: verify}}
tools:
  verify: {{reads_only: true}}
  pay: {{needs: verified, secret: [card, code], confirm: "A payment of 40 dollars"}}
handoffs:
  nurse: {{for: The caller needs a nurse, needs: verified, dial: "{NURSE}", warm: true}}
after_call: {{summary: true}}
"""
CODE = f'''
from livekit.agents import function_tool

@function_tool
async def verify(date_of_birth: str) -> bool:
    """Check who is calling."""
    return date_of_birth == "1985-03-04"

@function_tool
async def pay(card: str, code: str) -> str:
    """Pay the bill."""
    assert (card, code) == ("{CARD}", "519")
    return "Paid."
'''
BILL, BORN, NUMBER, YES, RASH, HELLO, PRIVATE = SAID = [
    "I would like to pay my bill.",
    "The fourth of March 1985.",
    f"My card number is {CARD}.",
    "Yes, please.",
    "I have a rash, and need a nurse.",
    "Hello?",
    "Something for the nurse alone.",
]
ASK_BIRTH, ASK_CODE, PAID = (
    "What is your date of birth?",
    "Please key in its code.",
    "Your payment went through.",
)
ASK_CARD = "Thank you, I have March 4, 1985. Which card will you use?"
READ_BACK = "To confirm: A payment of 40 dollars. Is that correct?"
AUDIO = "document.querySelector('audio')"


def receptionist(request):
    if request.out_of_band and request.tool_choice != "none":
        return Reply(status="failed")  # a draft
    if request.forced:
        return verdict("yes")
    if asked := lines(request):
        return Say(" ".join(asked), seconds=1)
    if request.heard == BORN and not request.outputs:
        return Call("verify", {"date_of_birth": "1985-03-04"})
    if request.heard == RASH:
        return Call("transfer_to_nurse")
    if "519" in request.heard:
        return Call("pay", {"card": CARD, "code": "519"})
    return Say({BILL: ASK_BIRTH, BORN: ASK_CARD, NUMBER: ASK_CODE, YES: PAID}[request.heard], seconds=1)


def voice(words):
    """Far enough apart in pitch that no line is taken for another."""
    return tone_for(PHRASES.index(words), 1.2)


PHRASES = [""] * 30 + [words for words in SAID for _ in range(4)]  # above the hold music


def writer(request):
    """The text model, which writes the briefing and the summary."""
    return Call("report_call", {"summary": SUMMARY}) if request.tools else Say(SUMMARY)


def files_in(folder):
    return {str(each): each.read_bytes() if each.is_file() else b"" for each in folder.rglob("*")}


async def test_a_phone_caller_verifies_pays_and_gets_a_nurse_is_recorded_without_secrets_and_is_forgotten(
    livekit, browse, tmp_path
):
    agent = written(tmp_path / new_room(), agent_yaml=AGENT, clinic_py=CODE)
    data = Path(os.environ["XDG_DATA_HOME"])  # the journal and the recordings are where they are by default
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        model = await enter(RealtimeServer(Rule(receptionist, ears=ToneEars(PHRASES)), key="key"))
        text_model, (carrier, front) = await enter(ChatServer(Rule(writer))), await enter(exchange(livekit))
        hook, received = await enter(receiver())
        settings = settings_for(front, model) | {"ONEVOICE_RING_SECONDS": "180"}
        settings |= {"ONEVOICE_CHAT_URL": text_model.url, "ONEVOICE_CHAT_MODEL": "any"}
        settings |= {"ONEVOICE_WEBHOOK_URL": hook, "ONEVOICE_WEBHOOK_SECRET": SECRET}
        worker = await enter(onevoice("start", agent, cwd=tmp_path, **settings))
        numbers = trunks.Carrier(["+12025550100"], ["192.0.2.0/24"], outbound="a.test")
        await trunks.set_up(await enter(server_api(front)), agent.name, numbers)
        carrier.lines[NURSE] = (nurse := Colleague(livekit, stack)).rung
        await worker.logged("registered")
        database = stack.enter_context(closing(Database()))

        line = Wiretap(phone := Handset(livekit, agent.name))
        async with phone:

            async def answer(question, words):
                await phone.said(question)
                await asyncio.sleep(0.6)  # as a person takes a moment
                await phone.speak(voice(words))

            await answer("How can I help?", BILL)
            assert phone.replies[0] == NOTICE
            await answer(ASK_BIRTH, BORN)
            await answer("Which card", NUMBER)
            await phone.said(ASK_CODE)
            await press(phone, "519#")
            await answer(READ_BACK, YES)
            await answer(PAID, RASH)

            # The nurse is briefed while the caller holds, and takes the call.
            call_id = phone.call_id
            await nurse.pick_up(voice(HELLO))
            await nurse.briefed()
            await press(nurse.phone, "1")
            await eventually(lambda: "person_joined" in [e.kind for e in queries.entries(database, call_id)])
            async with asyncio.timeout(30):
                while not nurse.tap.heard(pitch_in(voice(PRIVATE)), "microphone"):
                    await phone.speak(voice(PRIVATE))
            assert "briefing" not in line.pitches
            assert [
                e.data["summary"] for e in queries.entries(database, call_id) if e.kind == "briefing"
            ] == [SUMMARY]

        # The webhook
        (report,) = await eventually(
            lambda: [m["data"] for m in received if m["type"] == "call.analysed"], 60
        )
        assert report["analysis"]["summary"] == SUMMARY
        assert queries.call(database, call_id).end_reason == "transferred"
        assert not re.search(r"4111 ?1111|March|1985-03", str([received, text_model.received]))
        worker.process.terminate()
        assert (await worker.finished())[0] == 0 and '"level": "error"' not in worker.log

        # The recording, behind the console's sign-in
        url = await enter(console(database, token=TOKEN))
        page, address = await browse(f"{url}#/calls/{call_id}"), f"{url}api/calls/{call_id}/recording"
        assert (await page.request.get(address)).status == 401
        await page.get_by_label("Token").fill(TOKEN)
        await page.keyboard.press("Enter")
        await page.get_by_role("button", name="Play the recording").click()
        await page.wait_for_function(f"() => {AUDIO}.currentTime > 0.2")
        await page.evaluate(f"() => {AUDIO}.pause()")
        caller, agent_side = decoded(await (await page.request.get(address)).body())
        assert [words for words in SAID if level(caller, pitch_in(voice(words))) > 100] == [BILL, YES, RASH]
        replies = [NOTICE, ASK_BIRTH, ASK_CARD, ASK_CODE, READ_BACK, PAID]
        assert [words for words in replies if level(agent_side, pitch_of(words)) < 3000] == [ASK_CARD]
        assert level(agent_side, pitch_of(ASK_CARD)) < 100

        # Where a line is heard, it is the one that is marked.
        for side, words, pitch in ((caller, BILL, pitch_in(voice(BILL))), (agent_side, PAID, pitch_of(PAID))):
            heard = [at for at in range(0, len(side), 2400) if level(side[at : at + 2400], pitch) > 3000]
            await page.evaluate(f"(at) => {{ {AUDIO}.currentTime = at }}", heard[-1] / 24_000)
            await expect(page.locator(".line[aria-current]")).to_contain_text(words)

        # A click on the consent plays its read-back and its yes, and stops.
        await page.evaluate(
            """() => {
                const audio = document.querySelector("audio");
                audio.onseeked = () => {
                    const from = audio.currentTime;
                    audio.onpause = () => (window.played = [from, audio.currentTime]);
                };
            }"""
        )
        await page.get_by_role("button", name="Play the read-back and the answer").first.click()
        start, end = await (await page.wait_for_function("() => window.played")).json_value()
        clip = slice(round(start * 24_000), round(end * 24_000))
        assert (
            level(agent_side[clip], pitch_of(READ_BACK)) > 3000 > level(agent_side[clip], pitch_of(ASK_CODE))
        )
        assert level(caller[clip], pitch_in(voice(YES))) > 3000

        async with onevoice("calls", "forget", call_id, cwd=tmp_path) as forgetting:
            assert await forgetting.finished() == (0, f"Forgot {call_id}.\n")
        assert (await page.request.get(address)).status == 404
    left = files_in(data)
    assert not [name for name, content in left.items() if call_id in name or call_id.encode() in content]
    assert not [name for name, content in left.items() if b"OggS" in content or b"pay my bill" in content]
