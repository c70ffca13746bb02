"""Signing in and out behind nginx, with the configuration that the docs give."""

import asyncio
import re
import socket
import ssl
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiohttp
from playwright.async_api import expect

from onevoice.console.server import console
from tests.installed import installed
from tests.journal.jobs import eventually

TOKEN = "0123456789abcdef01234567"
DOCS = Path(__file__).parents[2] / "docs" / "console.md"
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=console"
    " -addext subjectAltName=IP:127.0.0.1 -keyout console.key -out console.crt"
)


@asynccontextmanager
async def nginx(folder, upstream):
    program = installed("nginx")
    await asyncio.to_thread(subprocess.run, CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    server = re.search(r"```nginx\n(.*?)```", DOCS.read_text(), re.DOTALL)[1]
    # nginx takes over a socket that is named in its variable, so no other test can take the port first.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        server = server.replace("listen 443", f"listen {address}").replace("/etc/ssl/", f"{folder}/")
        server = server.replace("http://127.0.0.1:8090", upstream.rstrip("/"))
        temporary = "".join(
            f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        alone = "daemon off; pid nginx.pid; events {}"
        (folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {temporary} {server} }}")
        listener.setblocking(False)
        process = await asyncio.create_subprocess_exec(
            *(program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"),
            env={"NGINX": f"{listener.fileno()};"},
            pass_fds=[listener.fileno()],
        )
    try:
        await eventually(lambda: (folder / "nginx.pid").exists() or process.returncode)
        yield f"https://{address}/"
    finally:
        process.terminate()
        await process.wait()


async def test_a_cookie_is_refused_once_signed_out_and_a_failed_sign_out_is_told(database, browse, tmp_path):
    async def status(cookie):
        trusting = ssl.create_default_context(cafile=tmp_path / "console.crt")
        async with aiohttp.ClientSession(cookies={cookie["name"]: cookie["value"]}) as http:
            return (await http.get(url + "api/calls", ssl=trusting)).status

    async def sign_in():
        await expect(page).to_have_title("Sign in · Onevoice")
        await page.get_by_label("Token").fill(TOKEN)
        await page.keyboard.press("Enter")
        await expect(page.locator("main")).to_contain_text("No calls yet")
        (cookie,) = await page.context.cookies()
        return cookie

    async with (
        AsyncExitStack() as running,
        nginx(tmp_path, await running.enter_async_context(console(database, token=TOKEN))) as url,
    ):
        page = await browse(url, ignore_https_errors=True)
        cookie = await sign_in()
        assert cookie["secure"] and cookie["httpOnly"] and await status(cookie) == 200
        await page.get_by_role("button", name="Sign out").click()
        await sign_in()
        assert await status(cookie) == 401

        await running.aclose()
        await page.get_by_role("button", name="Sign out").click()
        await expect(page.get_by_role("alert")).to_contain_text(
            "You are still signed in. The server answered 502"
        )
