"""The system's Firefox, over WebDriver BiDi. Playwright needs a build of its own, or a newer one."""

import asyncio
import base64
import itertools
import json
from contextlib import asynccontextmanager, suppress

import aiohttp

from tests.installed import installed
from tests.journal.jobs import eventually

PATIENCE = 120  # seconds
PREFERENCES = {
    # It looks up no name, so none of its services can reach out.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.enabled": False,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "media.peerconnection.ice.obfuscate_host_addresses": False,  # or it would announce them by multicast
    "media.navigator.streams.fake": True,  # the microphone is a tone
    "media.navigator.permission.disabled": True,
    "dom.ipc.processPrelaunch.enabled": False,
}
ENTER = "\ue007"


def find(selector, text=""):
    fits = f"(it) => it.checkVisibility() && !it.disabled && it.textContent.includes({json.dumps(text)})"
    return f"[...document.querySelectorAll({json.dumps(selector)})].find({fits})"


class Tab:
    def __init__(self, socket):
        self._socket, self._ids, self._context = socket, itertools.count(), None
        self.errors = []

    async def open(self):
        await self._ask("session.new", capabilities={})
        await self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = (await self._ask("browsingContext.getTree"))["contexts"][0]["context"]

    async def goto(self, url):
        await self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    async def reload(self):
        await self._ask("browsingContext.reload", context=self._context, wait="complete")

    async def evaluate(self, expression):
        how = {"target": {"context": self._context}, "awaitPromise": True, "userActivation": True}
        answer = await self._ask("script.evaluate", expression=expression, **how)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"].get("value")

    async def until(self, expression):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not (value := await self.evaluate(expression)):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
                return value
        raise AssertionError(f"never true: {expression}\n{await self.evaluate('document.body.innerText')}")

    async def shows(self, selector, text=""):
        return await self.until(f"Boolean({find(selector, text)})")

    async def click(self, selector, text=""):
        await self.until(f"((it) => (it?.click(), Boolean(it)))({find(selector, text)})")

    async def type(self, selector, keys):
        await self.until(f"((it) => (it?.focus(), it?.select(), Boolean(it)))({find(selector)})")
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": presses}
        await self._ask("input.performActions", context=self._context, actions=[keyboard])

    async def screenshot(self):
        return base64.b64decode(
            (await self._ask("browsingContext.captureScreenshot", context=self._context))["data"]
        )

    async def _ask(self, method, **params):
        await self._socket.send_json({"id": (number := next(self._ids)), "method": method, "params": params})
        while (message := await self._socket.receive_json()).get("id") != number:
            if (
                message.get("params", {}).get("type") == "javascript"
                and message["params"]["level"] == "error"
            ):
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@asynccontextmanager
async def firefox(profile, **preferences):
    """Gives its one tab, in which no script may raise an error."""
    program = installed("firefox-esr", "firefox")
    profile.mkdir()
    chosen = (PREFERENCES | preferences).items()
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in chosen))
    flags = ("--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0")
    process = await asyncio.create_subprocess_exec(program, *flags, env={"HOME": str(profile)})
    try:
        announced = profile / "WebDriverBiDiServer.json"
        await eventually(lambda: announced.exists() and announced.read_text().endswith("}"), PATIENCE)
        url = f"ws://127.0.0.1:{json.loads(announced.read_text())['ws_port']}/session"
        async with aiohttp.ClientSession() as http, http.ws_connect(url, max_msg_size=0) as socket:
            await (tab := Tab(socket)).open()
            yield tab
        assert not tab.errors
    finally:
        with suppress(ProcessLookupError):
            process.kill()  # its other processes end when they lose it
        await process.wait()
