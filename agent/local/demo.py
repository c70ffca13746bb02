"""LiveKit's server, a model, the production worker, and the console or a spoken caller to call it with."""

import asyncio
import json
import logging
import threading
import webbrowser
from collections.abc import Coroutine, Mapping, Sequence
from typing import Any

from onevoice import logs
from onevoice.console.exceptions import Exceptions
from onevoice.console.server import console
from onevoice.console.talk import Talk
from onevoice.definition.model import Definition
from onevoice.errors import Problem
from onevoice.journal.journal import Journal
from onevoice.local.binary import find_binary
from onevoice.local.caller import PATIENCE, Caller, CallFailed, Rpc
from onevoice.local.model import Model, loading_models
from onevoice.local.server import LOOPBACK, livekit_server, until_stopped
from onevoice.local.transcript import TranscriptPrinter, tell
from onevoice.settings import LiveKit, Settings
from onevoice.worker.agents import prepare
from onevoice.worker.job import Calls
from onevoice.worker.server import Worker, on_stop_signal

LAST_WORD = 3.0  # seconds in which an open page can still learn that it was the server that stopped


class Demo:
    def __init__(self, agent: str, metadata: Mapping[str, Any], printer: TranscriptPrinter) -> None:
        self._agent, self._metadata = agent, metadata
        self._settings = Settings.load().model_copy(update={"host": LOOPBACK, "port": 0})
        self._exceptions = Exceptions()
        logs.configure(self._settings.log_level or "warning", local=True, reporters=[self._exceptions.report])
        self._definition, _ = prepare(agent)
        self._name = self._definition.name
        self._model = Model(self._settings, speech=True)
        self._printer = printer
        tell(self._model.description)

    def run(self, turns: Sequence[str], *, open_page: bool) -> None:
        with (
            Journal.of(self._settings) as journal,
            livekit_server(find_binary(self._settings.server_binary)) as livekit,
        ):
            try:
                failure = asyncio.run(
                    _while_it_runs(livekit, self._serve(livekit, journal, turns, open_page))
                )
            except asyncio.CancelledError:
                if turns:
                    raise KeyboardInterrupt from None
                return
        self._printer.finish(failure, agent=self._name, model=self._model.description)

    async def _serve(
        self, livekit: LiveKit, journal: Journal, turns: Sequence[str], open_page: bool
    ) -> str | None:
        async with self._model.serving() as models:
            grace = 0 if turns else self._settings.rejoin_seconds  # a spoken caller has no page to reload
            # Its journal may be a real worker's too, whose rooms are on another server.
            calls = Calls(
                livekit,
                models,
                lambda: models.with_limits(self._definition),
                journal,
                grace,
                self._printer.observe,
                rescues=False,
            )
            async with Worker(self._name, calls, self._settings).registered() as running:
                if turns:
                    return await self._call(livekit, turns, PATIENCE + models.slowest_turn)
                talk = Talk(
                    livekit,
                    self._name,
                    self._reload,
                    metadata=self._metadata,
                    model=self._model.description,
                    source=self._agent,
                    exceptions=self._exceptions,
                )
                async with console(
                    journal.database, talk, supervisors=self._settings.supervisor_tokens()
                ) as url:
                    tell(f"Call {self._name} at {url} and stop with Ctrl-C. Edits apply from the next call.")
                    if open_page:
                        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
                    await asyncio.shield(running)
        return None

    def _reload(self) -> Definition:
        self._definition, _ = prepare(self._agent)
        return self._definition

    async def _call(self, livekit: LiveKit, turns: Sequence[str], patience: float) -> str | None:
        """Returns what went wrong, if anything did."""
        with loading_models():
            from onevoice.local.minds.voice import CALLER, Voice

            voice = await asyncio.to_thread(Voice, CALLER)
        speeches = [await voice.say(text) for text in turns]
        signals = self._definition.rules.signals
        try:
            async with Caller(
                livekit, self._name, metadata=self._metadata, methods=signals, on_rpc=self._on_rpc
            ) as caller:
                await caller.answered()
                if self._definition.greeting:
                    await caller.reply(timeout=patience)
                for text, speech in zip(turns, speeches, strict=True):
                    if caller.hung_up:
                        raise CallFailed(f"the agent hung up before the caller could say {text!r}")
                    self._printer.add("caller", text, text=text)
                    await caller.speak(speech)
                    await caller.reply(timeout=patience)
        except CallFailed as cause:
            return str(cause)
        return None

    def _on_rpc(self, rpc: Rpc) -> None:
        self._printer.add(
            "rpc", f"{rpc.method} {rpc.payload}", method=rpc.method, payload=json.loads(rpc.payload)
        )


async def _while_it_runs(livekit: LiveKit, demo: Coroutine[Any, Any, str | None]) -> str | None:
    """Ends the demo on Ctrl-C, and also when LiveKit's server stops, since no call could be made."""
    serving, stopped = asyncio.create_task(demo), asyncio.create_task(until_stopped(livekit))
    on_stop_signal(serving.cancel)
    await asyncio.wait([serving, stopped], return_when=asyncio.FIRST_COMPLETED)
    if not stopped.done():
        return serving.result()
    logging.disable()  # every part that needs the server is about to report it, at length
    await asyncio.wait([serving], timeout=LAST_WORD)
    serving.cancel()
    await asyncio.gather(serving, return_exceptions=True)
    raise Problem("LiveKit's server has stopped, so the demo has too. Start the demo again")
