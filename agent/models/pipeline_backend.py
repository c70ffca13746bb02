"""The backend for a text model. LiveKit's recogniser hears the caller, and the session voices the text."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import structlog
from livekit import rtc
from livekit.agents import NOT_GIVEN, APIStatusError, FlushSentinel, llm, utils

from onevoice.livekit_internals.activity import ModelParts
from onevoice.models.backend import BackendHost, ConnectOptions, ModelBackend, TurnEdits, UnansweredAudio
from onevoice.models.chat_completions import Completion, EarlyCompletions
from onevoice.models.chat_prompts import ChatHistory, Prompt, in_callers_words, verdict_in
from onevoice.models.pipeline import Pipeline
from onevoice.models.rate_limits import NO_CREDIT, headers_observer, limit_in_exception, nearness_in_headers
from onevoice.router import commands, events
from onevoice.router.abilities import Abilities
from onevoice.router.items import Item
from onevoice.router.usage import InputTokens, Tokens, Usage

FATAL_STATUSES = (401, 402, 403, 404)  # a bad key, no credit or no such model
log = structlog.get_logger(__name__)


@dataclass
class _Response:
    request: commands.Request
    id: str = field(default_factory=lambda: utils.shortuuid("resp_"))
    # LiveKit sends a message and the calls whose ids start with its own as one turn of the model.
    item_id: str = field(default_factory=lambda: utils.shortuuid("item_"))
    text: str = ""
    calls: int = 0
    completions: list[Completion] = field(default_factory=list)
    task: asyncio.Task[None] | None = None

    @property
    def in_band(self) -> bool:
        return not isinstance(self.request, commands.RequestOutOfBand)


class PipelineBackend(ModelBackend):
    abilities = Abilities(speaks_exact_words=True)
    capabilities = llm.RealtimeCapabilities(
        message_truncation=True,
        turn_detection=False,
        user_transcription=False,
        auto_tool_reply_generation=False,
        audio_output=False,
        manual_function_calls=True,
    )

    def __init__(self, pipeline: Pipeline, host: BackendHost) -> None:
        self.name, self._llm, self._host = pipeline.llm.model, pipeline.llm, host
        self.parts = ModelParts(
            pipeline.llm, pipeline.stt, pipeline.tts, pipeline.vad, pipeline.turn_detection
        )
        self._history = ChatHistory()
        self._audio = UnansweredAudio()
        self._next_turn = commands.PrepareForTurn(None)
        self._replies_early = False
        self._expected: str | None = None  # the words with which the caller's turn may end
        self._early = EarlyCompletions(self._start_early, self._discarded)
        self._responses: dict[str, _Response] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def connect(self, options: ConnectOptions) -> None:
        self._history, self._replies_early = ChatHistory(), options.early_replies
        self._llm.on("metrics_collected", self._relay_metrics)
        self._llm.on("error", self._relay_error)
        self._llm.prewarm()

    def disconnect(self) -> Sequence[rtc.AudioFrame]:
        self._llm.off("metrics_collected", self._relay_metrics)
        self._llm.off("error", self._relay_error)
        self._expected = None
        self._early.running.clear()
        self._responses.clear()
        for task in self._tasks:
            task.cancel()
        unanswered, self._audio = self._audio, UnansweredAudio()
        return list(unanswered)

    async def aclose(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1.5)

    def configure(self, instructions: str, tools: Sequence[llm.Tool]) -> None:
        self._history.instructions, self._history.tools = instructions, tools

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        self._audio.add(frame, alive_at=time.monotonic())

    def caller_speaking(self, speaking: bool) -> None:
        if speaking:
            self._audio.in_speech = True
        else:
            self._audio.clear()

    def add_message(self, message: llm.ChatMessage) -> None:
        self._history.items[message.id], self._expected = message, None

    def replace_history(self, items: Iterable[Item]) -> None:
        self._history.items = {}
        for item in items:
            self._history.add(item)

    def has_item(self, item_id: str) -> bool:
        return item_id in self._history.items

    def edit_turn(self, edits: TurnEdits) -> None:
        self._history.edits = edits

    def expect_turn(self, transcript: str | None) -> None:
        self._expected = transcript if self._replies_early else None
        self._work_ahead()

    def carry_out(self, command: commands.ModelCommand) -> None:
        match command:
            case commands.AddItem():
                self._history.add(command.item)
                self._host.report(events.ItemAccepted(command.item.id))
            case commands.RemoveItem():
                self._history.items.pop(command.item_id, None)
            case commands.TruncateItem():
                self._history.set_text(command.item_id, command.heard, interrupted=True)
            case commands.PrepareForTurn():
                self._next_turn = command
            case commands.Request():
                self._start(_Response(command))
            case commands.CancelResponse():
                if response := self._responses.get(command.response_id):
                    self._end(response, "cancelled")
            case _:
                raise TypeError(f"a pipeline cannot carry out {type(command).__name__}")
        if self._expected:  # after the router's other commands, such as the rest of what look-ahead has found
            asyncio.get_running_loop().call_soon(self._reconsider)

    def _reconsider(self) -> None:
        if self._expected:  # otherwise the turn has ended, and the router is about to take what was begun
            self._work_ahead()

    def _work_ahead(self) -> None:
        """Begins what the router will ask for if the turn ends now."""
        turn, requests = self._next_turn, list[commands.Request]()
        if self._expected and turn.respond and turn.work_ahead:
            requests.append(turn.request or commands.RequestReply(""))
            if turn.draft:
                requests.append(commands.RequestOutOfBand("", turn.draft, tuple(self._history.items), True))
        self._early.keep_only([self._history.prompts(each, self._expected)[0] for each in requests])

    def _start_early(self, prompt: Prompt) -> Completion:
        def ended(_: object) -> None:
            if completion in self._early.running:
                self._host.speech.expect(completion.text.lstrip())

        completion = self._complete(prompt)
        completion.task.add_done_callback(ended)
        return completion

    def _discarded(self, completion: Completion) -> None:
        self._host.speech.unexpect(completion.text.lstrip())
        if completion.usage:
            self._host.report(events.Billed(self._usage([completion])))

    def _complete(self, prompt: Prompt) -> Completion:
        # The LLM's own `tool_choice` holds once a turn, or "required" would never let it speak.
        its_own = prompt.tool_choice == "auto" and prompt.opens_turn
        choice = prompt.tool_choice if prompt.tools and not its_own else NOT_GIVEN
        chunks = self._host.run_llm_node(self._llm, prompt.chat_ctx(), list(prompt.tools), choice)
        token = headers_observer.set(self._read_headers)
        completion = Completion(prompt, chunks)
        headers_observer.reset(token)
        self._keep(completion.task)
        return completion

    def _read_headers(self, headers: Mapping[str, str]) -> None:
        if near := nearness_in_headers(headers):
            self._host.report(near)

    def _keep(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _start(self, response: _Response) -> None:
        prompt, *retries = self._history.prompts(response.request)
        completion = self._early.take(prompt) or self._complete(prompt)
        if response.in_band:
            self.expect_turn(None)
        self._responses[response.id] = response
        response.completions.append(completion)
        response.task = self._keep(asyncio.create_task(self._respond(response, completion, retries)))
        self._host.report(events.ResponseStarted(response.id, response.request.request_id))

    async def _respond(self, response: _Response, completion: Completion, retries: list[Prompt]) -> None:
        try:
            if isinstance(response.request, commands.RequestVerdict):
                await self._get_verdict(response, response.request.tool, completion, retries)
            else:
                await self._reply(response, completion)
        except Exception as error:
            if limit := limit_in_exception(error, response_id=response.id):
                self._host.report(limit)
                self._end(response, "failed", limit.code)
                return
            # Its message can quote the key or the caller, so only its kind is kept.
            status = error.status_code if isinstance(error, APIStatusError) else None
            spent = isinstance(error, APIStatusError) and NO_CREDIT in str(error.body)
            reason = NO_CREDIT if spent else f"http_{status}" if status else type(error).__name__
            log.warning("the language model failed", model=self.name, reason=reason)
            if spent or status in FATAL_STATUSES:
                self._host.report(events.ConnectionLost(reason, fatal=True))
            self._end(response, "failed", reason)
        else:
            self._end(response, "completed")

    async def _reply(self, response: _Response, completion: Completion) -> None:
        async for piece in self._pieces(response, completion):
            if isinstance(piece, str):
                self._speak(response, piece)
            elif isinstance(piece, llm.FunctionToolCall):
                self._call(response, piece)
            elif response.text.strip():
                self._host.speech.end(response.item_id, complete=True)
                response.item_id, response.text = utils.shortuuid("item_"), ""

    async def _get_verdict(
        self, response: _Response, tool: str, completion: Completion, retries: list[Prompt]
    ) -> None:
        """Nothing that the model writes here is spoken, and no other tool that it calls is run."""
        try:
            pieces = [piece async for piece in self._pieces(response, completion)]
        except APIStatusError as error:
            if error.status_code in FATAL_STATUSES or error.status_code == 429 or not retries:
                raise
            pieces = []  # as a server does that knows no "required"
        calls = [piece for piece in pieces if isinstance(piece, llm.FunctionToolCall) and piece.name == tool]
        if not calls and (written := verdict_in("".join(p for p in pieces if isinstance(p, str)), tool)):
            calls = [llm.FunctionToolCall(name=tool, arguments=written, call_id="")]
        if calls:
            arguments = in_callers_words(calls[0].arguments, completion.prompt)
            self._call(response, calls[0].model_copy(update={"arguments": arguments}))
        elif retries:
            completion = self._complete(retries[0])
            response.completions.append(completion)
            await self._get_verdict(response, tool, completion, retries[1:])

    async def _pieces(
        self, response: _Response, completion: Completion
    ) -> AsyncIterator[str | llm.FunctionToolCall | FlushSentinel]:
        async for chunk in completion:
            pieces: list[object] = [chunk]
            if isinstance(chunk, llm.ChatChunk):
                pieces = [chunk.delta.content, *chunk.delta.tool_calls] if chunk.delta else []
            for piece in pieces:
                # The router may cancel a response on hearing of any piece, with more still waiting here.
                if response.id in self._responses and isinstance(
                    piece, str | llm.FunctionToolCall | FlushSentinel
                ):
                    yield piece
            self._host.speech.progress(response.id)

    def _speak(self, response: _Response, text: str) -> None:
        if not response.text:
            if not (text := text.lstrip()):
                return  # models put blank lines before a call
            self._host.speech.begin(response.id, response.item_id, has_audio=False)
        response.text += text
        if response.in_band:
            self._history.set_text(response.item_id, response.text)
        self._host.speech.add_text(response.id, response.item_id, text)

    def _call(self, response: _Response, call: llm.FunctionToolCall) -> None:
        # Some servers give no id, or count from 0 in each response.
        unique = call.call_id and response.in_band and not self._history.has_call(call.call_id)
        item = llm.FunctionCall(
            id=f"{response.item_id}/fnc_{response.calls}",
            call_id=call.call_id if unique else utils.shortuuid("call_"),
            name=call.name,
            arguments=call.arguments,
            extra=call.extra or {},
        )
        response.calls += 1
        if response.in_band:
            self._history.items[item.id] = item
        self._host.report(events.ToolCalled(response.id, item.id, item.call_id, item.name, item.arguments))

    def _end(self, response: _Response, status: str, reason: str | None = None) -> None:
        if not self._responses.pop(response.id, None):
            return
        for task in (response.task, *(completion.task for completion in response.completions)):
            if task and task is not asyncio.current_task():
                task.cancel()
        self._host.speech.end(response.item_id, complete=status == "completed")
        self._host.report(
            events.ResponseEnded(response.id, status, reason, self._usage(response.completions))
        )

    def _usage(self, completions: Iterable[Completion]) -> Usage:
        reports = [usage for completion in completions for usage in completion.usage]
        sent = sum(usage.prompt_tokens for usage in reports)
        cached = sum(usage.prompt_cached_tokens for usage in reports)
        made = sum(usage.completion_tokens for usage in reports)
        details = InputTokens(text_tokens=sent, cached_tokens=cached, cached_tokens_details=Tokens(cached))
        return Usage(self.name, sent, made, sent + made, details, Tokens(made))

    def _relay_metrics(self, metrics: object) -> None:
        self._host.relay("metrics_collected", metrics)

    def _relay_error(self, error: object) -> None:
        self._host.relay("error", error)
