"""The bundled loan call, from a phone-kind participant on a real server."""

import json

from aiohttp import web
from standardwebhooks import Webhook

from onevoice.local.caller import Caller
from onevoice.local.minds.scripted import Script, Step
from onevoice.local.realtime import Call, RealtimeServer, Say, ToneEars, tone_for
from tests.harness import no_drafts, obey
from tests.journal.jobs import eventually
from tests.phone.exchange import NUMBER, Handset, http_server, press
from tests.stack.programs import onevoice, settings_for

SECRET = "whsec_" + "a" * 32
BIRTH = "03041985"


async def test_b40_a_phone_completes_the_loan_call_by_keypad_and_voice_and_others_keys_are_ignored(
    livekit, tmp_path
):
    async def receive(request):
        messages.append(Webhook(SECRET).verify(await request.read(), dict(request.headers)))
        return web.Response()

    messages = []
    script = Script(
        obey(seconds=2),
        Step(Call("verify_identity", {"date_of_birth": BIRTH}), lambda r: r.heard == f"(keypad) {BIRTH}"),
        obey("Thank you.", seconds=0.5),
        Say("It is confirmed.", seconds=0.3),
        Say("I will see you out.", seconds=0.3),
        Step(Call("end_call"), lambda request: request.heard == "That is all."),
        obey(seconds=0.3),
        out_of_band=no_drafts,
        ears=ToneEars(["That is all."]),
    )
    async with RealtimeServer(script, key="key") as model, http_server(receive) as address:
        settings = settings_for(livekit, model) | {"ONEVOICE_LOG_LEVEL": "debug"}
        settings |= {"ONEVOICE_WEBHOOK_URL": f"http://{address}", "ONEVOICE_WEBHOOK_SECRET": SECRET}
        async with onevoice("start", "loan", cwd=tmp_path, **settings) as worker:
            await worker.logged("registered")
            async with (
                Handset(livekit, "loan") as handset,
                Caller(livekit, room=handset.room.name, identity="other", microphone=False) as other,
            ):
                await handset.until(handset.loud_frames)
                await press(handset, BIRTH[:4])  # over the greeting
                await press(other, "99#")
                await press(handset, BIRTH[4:] + "#")
                await handset.said("A loan of")
                await handset.until(lambda: handset.agent_state == "listening")
                await press(other, "2#")
                await press(handset, "1#")
                await handset.said("I will see you out.")
                await handset.speak(tone_for(0))
                await handset.until(lambda: handset.hung_up)
            await eventually(lambda: len(messages) == 2)

    script.finish()
    signal, summary = (message["data"] for message in messages)
    assert (signal["name"], signal["payload"]["application"]) == ("applicationConfirmed", "LN-20417")
    assert (summary["facts"], summary["turns"]) == (["verified", "confirmed"], 3)
    assert (summary["caller_number"], summary["end_reason"]) == (NUMBER, "agent_hung_up")
    assert BIRTH not in worker.log + json.dumps(messages) + repr(other.transcript)
