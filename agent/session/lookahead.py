"""Searches the knowledge while the caller is still speaking, so that the first response can answer.

A conversation gets no words before its turn is committed. So the caller's speech also goes to a
transcription session of the same provider, whose words come as they are spoken. Nothing ever waits for
this: what is not there by the commit is left to the search tool.
"""

import asyncio
import os
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import aiohttp
import structlog

from onevoice.prompts import phrase
from onevoice.router import events
from onevoice.router.items import ToolCall
from onevoice.session import private
from onevoice.session.link import Json, Link
from onevoice.session.reading import Reading
from onevoice.tools.knowledge import Passage

if TYPE_CHECKING:
    from onevoice.session.driver import Driver

TRANSCRIBER = "gpt-live-transcribe"
LEAD_IN = 6  # of the plugin's 100 ms pieces of audio, from before speech is announced
BACKLOG = 100  # pieces that a stalled socket may have waiting
SEARCH_EVERY = 0.05  # seconds. The last word leaves only about 0.1 s before the commit
CHARACTERS = 3200  # of passages in one turn: about 800 tokens
LOSSES = 3  # sockets in a row that gave no word, after which the call goes without
CONNECT_TIMEOUT = 10.0
log = structlog.get_logger(__name__)


def attach(driver: "Driver") -> None:
    """A grounded agent must call a tool first in any case, so it has nothing to gain."""
    reading = driver.reading
    wanted = os.environ.get("ONEVOICE_LOOK_AHEAD", "").strip().lower() not in ("0", "false", "no", "off")
    if wanted and reading and reading.library.searchable and not driver.definition.rules.grounded:
        driver.model.seam.on("openai_server_event_received", LookAhead(driver, reading).received)


class Unavailable(Exception):
    """This provider will not transcribe, on this socket or another."""


class LookAhead:
    def __init__(self, driver: "Driver", reading: Reading) -> None:
        self._driver, self._reading = driver, reading
        self._link: Link | None = None
        self._without: set[int] = set()  # the ids of models whose provider will not transcribe
        self._listener: asyncio.Task[None] | None = None
        self._lead_in: deque[Json] = deque(maxlen=LEAD_IN)
        self._outbox: asyncio.Queue[Json] = asyncio.Queue(BACKLOG)
        self._speaking = asyncio.Event()
        self._grown = asyncio.Event()
        self._turn = 0
        self._words = ""
        self._item: str | None = None  # the transcriber's id for them
        self._past: set[str | None] = set()  # its ids for earlier turns, whose words may still come
        self._guesses: set[str] = set()  # the notes that this turn has added
        self._losses = 0

    def received(self, event: Json) -> None:
        match event["type"]:
            case "session.created":
                self._follow(self._driver.provider.link)
            case "input_audio_buffer.speech_started" if not self._speaking.is_set():
                self._speaking.set()
                while self._lead_in:
                    self._send(self._lead_in.popleft())
            case "input_audio_buffer.committed" | "input_audio_buffer.cleared" if self._speaking.is_set():
                self._send({"type": "input_audio_buffer.commit"})
                self._end_turn()

    def _follow(self, link: Link | None) -> None:
        if self._listener:
            self._listener.cancel()
        self._end_turn()
        self._link, self._outbox = link, asyncio.Queue(BACKLOG)
        if link and id(link.model) not in self._without:
            link.plugin.on("openai_client_event_queued", self._overhear)
            self._driver.spawn(self._listen(link))

    def _end_turn(self) -> None:
        self._speaking.clear()
        self._past.add(self._item)
        self._turn, self._words, self._guesses = self._turn + 1, "", set()

    def _overhear(self, event: Json) -> None:
        """The plugin has resampled and encoded the audio already."""
        if event["type"] == "input_audio_buffer.append":
            (self._send if self._speaking.is_set() else self._lead_in.append)(event)

    def _send(self, event: Json) -> None:
        if not self._outbox.full():
            self._outbox.put_nowait(event)

    async def _listen(self, link: Link) -> None:
        if link is not self._link:
            return
        self._listener = asyncio.current_task()
        try:
            while self._losses < LOSSES:
                try:
                    await self._transcribe(link)
                except* (aiohttp.ClientError, OSError):
                    self._losses += 1
                self._outbox = asyncio.Queue(BACKLOG)
                await asyncio.sleep(self._losses - 1)
            cause = "its socket keeps failing"
        except* Unavailable as refusal:
            cause = str(refusal.exceptions[0])
        except* Exception as fault:
            cause = type(fault.exceptions[0]).__name__
        self._without.add(id(link.model))
        link.plugin.off("openai_client_event_queued", self._overhear)
        log.info("knowledge is not searched ahead on this call", cause=cause)

    async def _transcribe(self, link: Link) -> None:
        """Ends only by raising."""
        http, url, headers, azure = private.dialling(link.plugin)
        address = urlsplit(url)
        model = os.environ.get("AZURE_OPENAI_LOOK_AHEAD_DEPLOYMENT", "").strip() if azure else TRANSCRIBER
        if not model or "api-version=" in address.query:
            raise Unavailable("Azure needs AZURE_OPENAI_LOOK_AHEAD_DEPLOYMENT, and its v1 endpoint")
        async with asyncio.timeout(CONNECT_TIMEOUT):
            url = address._replace(query="intent=transcription").geturl()
            socket = await http.ws_connect(url=url, headers=headers)
        async with socket, asyncio.TaskGroup() as group:
            await socket.send_json(_configuration(model, self._driver.definition.rules.language))
            group.create_task(self._read(socket))
            group.create_task(self._search())
            while True:
                await socket.send_json(await self._outbox.get())

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for message in socket:
            event = message.json() if message.type is aiohttp.WSMsgType.TEXT else {}
            match event.get("type"):
                case "conversation.item.input_audio_transcription.delta":
                    self._losses = 0
                    if self._speaking.is_set() and event["item_id"] not in self._past:
                        self._item, self._words = event["item_id"], self._words + (event.get("delta") or "")
                        self._grown.set()
                case "input_audio_buffer.committed":
                    self._past.add(event["item_id"])
                case "error":
                    # The message can quote the key, so only the code is kept.
                    code = event["error"].get("code")
                    if code not in ("input_audio_buffer_commit_empty", "session_expired"):
                        raise Unavailable(code)
        raise ConnectionResetError

    async def _search(self) -> None:
        driver, scene = self._driver, self._driver.router.view
        while True:
            await self._grown.wait()
            self._grown.clear()
            if self._words.strip():
                asked = self._turn, scene.facts, driver.agent
                found = await self._reading.find(self._words.strip(), scene.facts, driver.agent, ahead=True)
                # Meanwhile the turn may have been committed, or a gate may have closed.
                if asked == (self._turn, scene.facts, driver.agent):
                    self._offer(found.passages)
            await asyncio.sleep(SEARCH_EVERY)

    def _offer(self, passages: Sequence[Passage]) -> None:
        """A guess from half a question is taken back, so only the last search's passages are billed."""
        items = [i for i in self._driver.router.view.items.values() if not isinstance(i, ToolCall)]
        given = [item.text for item in items if item.text not in self._guesses]
        notes: list[str] = []
        for passage in passages:
            note = phrase("reference", name=passage.source, text=passage.text)
            known = any(passage.text.strip() in text for text in given)
            if not known and len(note) + sum(map(len, notes)) <= CHARACTERS:
                notes.append(note)
        before, self._guesses = self._guesses, set(notes)
        for note in notes:
            if note not in before:
                self._driver.dispatch(events.KnowledgeFound(note))
        if overtaken := tuple(item.id for item in items if item.text in before - self._guesses):
            self._driver.dispatch(events.HistoryEdited(removed=overtaken))


def _configuration(model: str, language: str) -> Json:
    heard = {
        "format": {"type": "audio/pcm", "rate": 24_000},
        "transcription": {"model": model, "languages": [language.replace("_", "-").split("-")[0].lower()]},
        "turn_detection": None,
    }
    return {"type": "session.update", "session": {"type": "transcription", "audio": {"input": heard}}}
