"""What it costs to keep calls apart: a copy of an agent's code, and following an `async def`.

python benchmarks/isolation.py

It counts CPU time. `load.py --sides processes` measures a process for each call.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable

import aiohttp
from aiohttp import test_utils, web

from onevoice.definition import importer, load
from onevoice.definition.call_copy import with_own_code
from onevoice.session.agent_code import call_function


async def milliseconds(work: Callable[[], Awaitable[object]], times: int) -> float:
    await work()
    began = time.process_time()
    for _ in range(times):
        await work()
    return 1000 * (time.process_time() - began) / times


async def main() -> None:
    definition = load("retail")

    async def copy() -> None:
        if module := with_own_code(definition).module:
            importer.forget(module)

    async def ok(_: web.Request) -> web.Response:
        return web.json_response({"ok": True})

    async def request() -> object:
        async with http.get(server.make_url("/")) as response:
            return await response.json()

    async def compute() -> object:
        return sorted(range(10_000), key=lambda number: -number)

    print(f"A copy of the retail agent's code: {await milliseconds(copy, 20):.1f} ms")
    app = web.Application()
    app.router.add_get("/", ok)
    async with test_utils.TestServer(app) as server, aiohttp.ClientSession() as http:
        for name, tool, times in (("An HTTP request", request, 100), ("10,000 function calls", compute, 20)):
            plain = await milliseconds(tool, times)
            followed = await milliseconds(lambda tool=tool: call_function(tool), times)  # type: ignore[misc]
            print(f"{name}: {plain:.2f} ms, and {followed:.2f} ms as a tool")


if __name__ == "__main__":
    asyncio.run(main())
