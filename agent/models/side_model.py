"""The side model: a text model that does for a speech model what its protocol does not allow."""

from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from livekit import rtc
from livekit.agents import inference, llm

from onevoice.models.backend import BackendHost, ConnectOptions
from onevoice.models.pipeline import Pipeline
from onevoice.models.pipeline_backend import PipelineBackend
from onevoice.router import events
from onevoice.router.items import Item


@dataclass(init=False)
class WithSideModel:
    """A speech model, and the text model to use beside it in place of its provider's default."""

    model: llm.RealtimeModel | llm.DuplexModel
    side: llm.LLM[Any]

    def __init__(self, model: llm.RealtimeModel | llm.DuplexModel, side: llm.LLM[Any] | str) -> None:
        text_model = inference.llm_from_model_string(side) if isinstance(side, str) else side
        if not isinstance(text_model, llm.LLM):
            raise TypeError(f"a side model must be a text model, and {type(text_model).__name__} is not one")
        self.model, self.side = model, text_model


class ForwardingHost:
    """The host of a backend that is part of another, which gets its events first."""

    def __init__(self, host: BackendHost, report: Callable[[events.Event], None]) -> None:
        self._host, self._report, self.speech = host, report, host.speech

    def report(self, event: events.Event) -> None:
        self._report(event)

    def relay(self, name: str, event: object) -> None:
        self._host.relay(name, event)

    def words_so_far(self, words: str | None) -> None:
        self._host.words_so_far(words)

    def history(self) -> Sequence[Item]:
        return self._host.history()

    def run_llm_node(
        self, model: llm.LLM[Any], chat_ctx: llm.ChatContext, tools: list[llm.Tool], tool_choice: Any
    ) -> AsyncIterator[object]:
        return self._host.run_llm_node(model, chat_ctx, tools, tool_choice)


class SideModel(ForwardingHost):
    """Runs a pipeline's backend, whose events go to `report`. Its text is collected, and never played."""

    def __init__(
        self, model: llm.LLM[Any], host: BackendHost, report: Callable[[events.Event], None]
    ) -> None:
        super().__init__(host, report)
        self.speech = self
        self.backend = PipelineBackend(Pipeline(llm=model), self)

    def connect(self, options: ConnectOptions) -> None:
        self._texts: dict[str, dict[str, str]] = {}  # by response, and then by item
        self._reply_characters = options.reply_characters
        self.backend.connect(options)

    def take_texts(self, response_id: str) -> dict[str, str]:
        return self._texts.pop(response_id, {})

    def report(self, event: events.Event) -> None:
        if isinstance(event, events.ResponseEnded | events.Billed):
            event = replace(event, usage=replace(event.usage, side_model=True))
        super().report(event)

    # As the sink of its speech

    def begin(self, response_id: str, item_id: str, *, has_audio: bool, script: str = "") -> None:
        self._texts.setdefault(response_id, {})[item_id] = ""

    def expect(self, text: str) -> None:
        return

    def unexpect(self, text: str) -> None:
        return

    def add_text(self, response_id: str, item_id: str, text: str) -> None:
        texts = self._texts[response_id]
        texts[item_id] += text
        if len(whole := "".join(texts.values())) > self._reply_characters:
            # The router would otherwise see nothing of a reply that never ends.
            self._host.speech.begin(response_id, item_id, has_audio=True, script=whole)

    def add_audio(self, response_id: str, item_id: str, frame: rtc.AudioFrame) -> None:
        return

    def end(self, item_id: str, *, complete: bool) -> None:
        return

    def is_wanted(self, item_id: str) -> bool:
        return True

    def progress(self, response_id: str) -> None:
        self._host.speech.progress(response_id)

    def close(self, response_id: str | None = None) -> None:
        return
