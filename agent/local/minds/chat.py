"""A mind that asks any chat-completions server, such as Ollama or llama.cpp."""

import json
import logging

import openai

from onevoice.local.realtime import Call, Ears, Json, Reply, Request, Say, Voice, text_of

TIMEOUT = 120  # seconds; a small model on a CPU may first have to load
MOST_TOKENS = 512  # a spoken turn is short, and small models run on
log = logging.getLogger(__name__)


class ChatMind:
    """`url` is the API's base, as in `http://127.0.0.1:11434/v1`. With no ears or voice it serves text."""

    def __init__(
        self, url: str, model: str, key: str = "", *, ears: Ears | None = None, voice: Voice | None = None
    ) -> None:
        self.name, self.ears, self.voice = model, ears, voice
        self._url, self._key = url, key

    async def respond(self, request: Request) -> Reply:
        # Left unset, these would be read from the environment and sent to a host that is not OpenAI.
        client = openai.AsyncOpenAI(
            base_url=self._url, api_key=self._key or "none", organization="", project="", max_retries=0
        )
        try:
            async with client:
                completion = await client.chat.completions.create(
                    model=self.name, max_tokens=MOST_TOKENS, timeout=TIMEOUT, **_question(request)
                )
        except openai.APIError as error:
            log.error("the chat model at %s failed: %s", self._url, error)
            return Reply(status="failed", error="server_error")
        choice = completion.choices[0]
        cut = choice.finish_reason == "length"
        status, words = "incomplete" if cut else "completed", (choice.message.content or "").strip()
        if request.forced:
            return Reply(Call(request.forced, words, cut=cut), status=status)
        functions = [call.function for call in choice.message.tool_calls or [] if call.type == "function"]
        calls = [Call(each.name, each.arguments, cut=cut and each is functions[-1]) for each in functions]
        return Reply(*([Say(words)] if words else []), *calls, status=status)


def _question(request: Request) -> Json:
    messages = _messages(request)
    tools = [{key: value for key, value in tool.items() if key != "type"} for tool in request.tools]
    if forced := next((tool for tool in tools if tool["name"] == request.forced), None):
        # Local servers may let a model ignore `tool_choice`, but they hold it to a schema.
        schema = {"name": forced["name"], "schema": forced.get("parameters") or {"type": "object"}}
        return {
            "messages": [*messages, {"role": "system", "content": json.dumps(forced)}],
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
    if not tools or request.tool_choice == "none":
        return {"messages": messages}
    offered = [{"type": "function", "function": tool} for tool in tools]
    return {"messages": messages, "tools": offered, "tool_choice": request.tool_choice}


def _messages(request: Request) -> list[Json]:
    """Chat completions want each output straight after its call, so a call with none is left out."""
    outputs = {i["call_id"]: i["output"] for i in request.items if i["type"] == "function_call_output"}
    messages: list[Json] = (
        [{"role": "system", "content": request.instructions}] if request.instructions else []
    )
    for item in request.items:
        if item["type"] == "message" and text_of(item):
            messages.append({"role": item["role"], "content": text_of(item)})
        elif item["type"] == "function_call" and item["call_id"] in outputs:
            function = {"name": item["name"], "arguments": item["arguments"]}
            call = {"id": item["call_id"], "type": "function", "function": function}
            messages.append({"role": "assistant", "content": "", "tool_calls": [call]})
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": outputs[item["call_id"]]})
    return messages
