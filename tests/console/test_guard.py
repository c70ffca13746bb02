"""Who may use the console, and from where."""

import time

import aiohttp
import pytest
from playwright.async_api import expect

from onevoice.cli import main
from onevoice.console.server import console
from tests.stack.programs import onevoice

TOKEN = "0123456789abcdef01234567"


async def status(url, path="api/calls", method="GET", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    async with aiohttp.request(method, url + path, headers=headers) as response:
        assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
        assert not any(name.startswith("Access-Control") for name in response.headers)
        return response.status


async def test_without_a_token_only_its_own_page_on_this_machine_is_answered(database):
    async with console(database) as url:
        assert await status(url) == await status(url, Host="localhost:9", Origin="http://localhost:9") == 200
        assert await status(url, Host="other.test", Origin="http://other.test") == 403
        assert await status(url, Host="127.0.0.1.other.test") == 403
        assert await status(url, X_Forwarded_For="192.0.2.1") == 403
        for origin in ("http://other.test", "http://127.0.0.1:9", "null", "http://["):
            assert await status(url, Origin=origin) == 403
        for site in ("cross-site", "same-site"):
            assert await status(url, Sec_Fetch_Site=site, Sec_Fetch_Dest="document") == 403
            assert await status(url, "", Sec_Fetch_Site=site, Sec_Fetch_Dest="iframe") == 403
            assert await status(url, "", Sec_Fetch_Site=site, Sec_Fetch_Dest="document") == 200
        assert await status(url, "api/token", "POST", Content_Type="text/plain") == 415
        assert await status(url, "%2E%2E/guard.py") == 404
        assert await status(url, "onevoice.js") == await status(url, "onevoice.d.ts") == 200


async def test_with_a_token_nothing_is_told_without_it_or_its_unexpired_cookie(database, monkeypatch):
    async with console(database, token=TOKEN) as url:
        for path in ("api/calls", "api/calls/1", "api/totals", "api/console", "%61pi/calls"):
            assert await status(url, path) == 401
        assert await status(url, Authorization=f"Bearer {TOKEN[:-1]}é") == 401
        assert await status(url, Authorization=f"Bearer {TOKEN}", Host="calls.example") == 200
        assert await status(url, Authorization=f"Bearer {TOKEN}", Origin="http://other.test") == 403

        behind_tls = {"Authorization": f"Bearer {TOKEN}", "Host": "a.test", "Origin": "https://a.test"}
        async with aiohttp.request("POST", url + "api/session", headers=behind_tls, json={}) as response:
            cookie = response.cookies["onevoice_console"]
        assert cookie["httponly"] and cookie["secure"] and cookie["samesite"] == "Strict"
        assert TOKEN not in cookie.value
        assert await status(url, Cookie=f"onevoice_console={cookie.value}") == 200
        assert await status(url, Cookie=f"onevoice_console=9{cookie.value}") == 401
        tomorrow = time.time() + 86_400
        monkeypatch.setattr(time, "time", lambda: tomorrow)
        assert await status(url, Cookie=f"onevoice_console={cookie.value}") == 401


async def test_signing_in_and_out_leaves_the_token_in_no_address_and_no_log(browse, tmp_path):
    async with onevoice(
        "console", "--port", "0", "--no-open", cwd=tmp_path, ONEVOICE_CONSOLE_TOKEN=TOKEN
    ) as run:
        await run.logged("Ctrl-C")
        page = await browse(next(word for word in run.log.split() if word.startswith("http://")))
        addresses = []
        page.on("request", lambda request: addresses.append(request.url))
        for given, shown in (("wrong", "not the console's token"), (TOKEN, "No calls yet")):
            await page.get_by_label("Token").fill(given)
            await page.keyboard.press("Enter")
            await expect(page.locator("main")).to_contain_text(shown)
        await page.get_by_role("button", name="Sign out").click()
        await expect(page.locator("main")).to_contain_text("This console is locked")
        run.process.terminate()
        assert await run.finished() == (0, "")
    assert TOKEN not in "".join([*addresses, run.log])


@pytest.mark.parametrize(
    ("arguments", "environment", "named"),
    [
        (["--host", "0.0.0.0"], {}, "ONEVOICE_CONSOLE_TOKEN"),
        (["--host", ""], {}, "ONEVOICE_CONSOLE_TOKEN"),
        ([], {"ONEVOICE_CONSOLE_TOKEN": "short"}, "could be guessed"),
        (["loan"], {}, "LIVEKIT_URL is not set"),
        (["--port", "70000"], {}, "--port"),
    ],
)
def test_a_console_that_should_not_start_says_why(
    arguments, environment, named, monkeypatch, tmp_path, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(aiohttp.web, "TCPSite", None)  # it must not get as far as listening
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert main(["console", "--no-open", *arguments]) == 1
    assert named in capsys.readouterr().err
