"""A server of Gemini Live's protocol. Each message, in either direction, must fit the Google SDK's own type.

As on the service, the model answers each turn and each result by itself, the client's content interrupts it,
and the caller's speech cancels its open calls. The SDK insists on TLS, so the server has a certificate.
"""

import asyncio
import base64
import datetime
import ipaddress
import json
import re
import ssl
import tempfile
from functools import cache
from pathlib import Path

from aiohttp import web
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from google.genai import types
from livekit.plugins.google.realtime import RealtimeModel
from pydantic import ValidationError

from onevoice.local.realtime import INSTANT, RATE, Call, Request, Say, ToneEars, text_of
from onevoice.local.realtime.mind import resample
from onevoice.local.realtime.rate_limit import RateLimitExceeded
from onevoice.local.realtime.schema import new_id
from onevoice.models.servers import shared_tls
from onevoice.prompts import phrase
from tests.live.server import Connection, LiveServer, message

INPUT_RATE = 16_000
SILENCE = 0.5  # seconds, that end a turn
REPEAT = 0.02  # seconds between the repeats of an endless reply
MODEL = "gemini-3.8-live"
_folder = tempfile.TemporaryDirectory()


@cache
def certificate():
    """The file of a certificate for 127.0.0.1, with its key. This process's clients trust it."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Test")
    span = (datetime.datetime(year, 1, 1) for year in (2020, 2100))
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *span).add_extension(loopback, False)
    pem, file = serialization.Encoding.PEM, Path(_folder.name, "loopback.pem")
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    shared_tls().load_verify_locations(file)
    return file


class GeminiServer(LiveServer):
    """`signals`: it says when the caller starts and stops, which not every model does."""

    PATH = "/ws/google.ai.generativelanguage.{version}.GenerativeService.BidiGenerateContent"

    def __init__(self, mind, profile=INSTANT, key=None, *, signals=True, voice=None):
        super().__init__(mind, profile, key, voice=voice)
        self._runner.app.router.add_post("/v1beta/openai/chat/completions", self._complete)
        self.signals = signals

    async def __aenter__(self):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate())
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=tls).start()
        self.origin = self.url = f"https://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    def model(self, _http=None, **options):
        """As an adopter makes it, so the side model is found from its address and key."""
        options.pop("tool_choice", None)  # the protocol has none
        trusting = {"verify": shared_tls(), "ssl": shared_tls()}
        http = types.HttpOptions(
            base_url=self.url, client_args={"verify": shared_tls()}, async_client_args=trusting
        )
        return RealtimeModel(
            **{"model": MODEL, "api_key": "test", "vertexai": False, "http_options": http, **options}
        )

    def connection(self, wire, request):
        return GeminiConnection(self, wire, self._key in (None, request.headers.get("x-goog-api-key")))

    def _authorised(self, request):
        """A socket is accepted first, and closed if its key is wrong."""
        return "/ws/" in request.path or super()._authorised(request)


class GeminiConnection(Connection):
    def __init__(self, server, wire, authorised):
        super().__init__(server, wire)
        self._authorised = authorised
        self.items = []  # its history, as a mind reads it
        self.open_calls, self.cancelled = {}, set()
        self._generating = None  # the model's turn, until it is complete
        self._in_turn = False
        self._speech, self._quiet = None, 0.0  # the caller's audio in this turn, and the silence since

    def emit(self, **fields):
        self.wire.send(
            types.LiveServerMessage(**fields).model_dump(mode="json", by_alias=True, exclude_none=True)
        )

    def content(self, **fields):
        self.emit(server_content=fields)

    def go_away(self, seconds):
        self.emit(go_away={"time_left": f"{seconds}s"})
        asyncio.get_running_loop().call_later(seconds, self.wire.close, 1008)

    async def receive(self, text):
        try:
            if "realtimeInputConfig" in text:  # the SDK sends it, but leaves it out of its type for a setup
                whole = json.loads(text)
                types.RealtimeInputConfig.model_validate(whole["setup"].pop("realtimeInputConfig"))
                text = json.dumps(whole)
            sent = types.LiveClientMessage.model_validate_json(text)
            problem = self._problem(sent)
        except ValidationError as error:
            problem = str(error)
        if problem or not self._authorised:
            if problem:
                self.refuse("invalid_argument", problem)
            self.wire.close(1007)
        elif sent.realtime_input:
            await self._listen(sent.realtime_input.audio.data)
        else:
            self.keep(sent.model_dump(mode="json", exclude_none=True))
            if self.wire.live:
                self._handle(sent)

    def _problem(self, sent):
        if bool(sent.setup) == bool(self.session):
            return "the setup comes first, and once"
        if sent.realtime_input and sent.realtime_input.audio.mime_type != f"audio/pcm;rate={INPUT_RATE}":
            return "audio is 16 kHz PCM"
        turns = (sent.client_content and sent.client_content.turns) or ()
        if any(turn.role not in ("user", "model") for turn in turns):
            return "a turn is the user's or the model's"
        if any(not (part.text or part.inline_data) for turn in turns for part in turn.parts):
            return "a part is text or media"
        answered = [each.id for each in (sent.tool_response and sent.tool_response.function_responses) or ()]
        if set(answered) - self.open_calls.keys() - self.cancelled or len(set(answered)) < len(answered):
            return "a response is for a call that is not open"
        return None

    def _handle(self, sent):
        if setup := sent.setup:
            instructions = setup.system_instruction.parts[0].text if setup.system_instruction else ""
            declared = [each for tool in setup.tools or () for each in tool.function_declarations or ()]
            tools = [{"name": each.name, "parameters": _json_schema(each)} for each in declared]
            self.session = {"instructions": instructions, "tools": tools, "setup": setup}
            self._tag = next(iter(re.findall(r"<system-(\w+)>", instructions)), "none")
            self.emit(setup_complete={})
        elif content := sent.client_content:
            self._interrupt()
            for turn in content.turns or ():
                for part in turn.parts:
                    self._add(self._read(turn.role, part.text) if part.text else [_picture(part.inline_data)])
            if content.turn_complete:
                self._generate()
        elif results := [r for r in sent.tool_response.function_responses if self.open_calls.pop(r.id, None)]:
            for result in results:
                output = result.response.get("output", result.response.get("error"))
                self.items.append({"type": "function_call_output", "call_id": result.id, "output": output})
            for text in results[-1].response.get("messages", ()):
                self._add(self._read("user", text))
            if not self.open_calls:
                self._generate()

    def _add(self, items):
        """The model heeds a note that takes something back, so its mind no longer sees that."""
        self.items += items
        if items[0].get("role") != "system":
            return
        note, earlier = text_of(items[0]), self.items[-2::-1]
        heard = re.fullmatch(r'The caller heard (?:none of your last reply.|only this much.*?: (".*"))', note)
        if heard and (said := next((item for item in earlier if item.get("role") == "assistant"), None)):
            said["content"][0]["text"] = json.loads(heard[1] or '""')
        for item in (item for item in earlier if item.get("role") == "system"):
            name = re.match(r"Reference \((.*)\):|", text_of(item))[1] or ""
            if note in (
                phrase("note_withdrawn", text=text_of(item)),
                phrase("reference_withdrawn", name=name),
            ):
                item["content"][0]["text"] = self.items[-1]["content"][0]["text"] = ""
                break
        self.items = [
            item for item in self.items if "role" not in item or text_of(item) or item["role"] == "user"
        ]

    def _read(self, role, text):
        """As a model would that has understood its instructions."""
        if role == "model":
            return [message("assistant", text)]
        if note := re.fullmatch(rf"<(system-{self._tag}|instructions)>\n(.*)\n</\1>", text, re.S):
            return [message("system", note[2])]
        if result := re.fullmatch(rf'<result-{self._tag}>\n(".*")\n(".*")\n</result-{self._tag}>', text):
            (name, _, arguments), call_id = json.loads(result[1]).partition("("), new_id("call")
            return [
                {"type": "function_call", "call_id": call_id, "name": name, "arguments": arguments[:-1]},
                {"type": "function_call_output", "call_id": call_id, "output": json.loads(result[2])},
            ]
        said = re.fullmatch(r'<caller>(".*")</caller>', text)
        return [message("user", json.loads(said[1]) if said else text)]

    # Hearing

    def _signal(self, kind):
        """The SDK renames this field as it reads it."""
        self.wire.send({"voiceActivity": {"type": kind.value}})

    def start_speech(self):
        self._speech = b""
        if self.server.signals:
            self._signal(types.VoiceActivityType.ACTIVITY_START)
        self._interrupt()

    async def end_speech(self, text, transcript=True, transcript_delay=None, *, transcript_fails=False):
        if self._speech is None:
            self.start_speech()
        self._speech = None
        if self.server.signals:
            self._signal(types.VoiceActivityType.ACTIVITY_END)
        if transcript and not transcript_fails:
            delay = self.transcript_delay if transcript_delay is None else transcript_delay
            self.spawn(self._transcribe(text if transcript is True else transcript, delay))
        self._interrupt()
        self.items.append(message("user", text))
        self._generate(automatic=True)

    async def _transcribe(self, text, delay):
        if delay:
            await asyncio.sleep(delay)
        for word in text.split():
            self.content(input_transcription={"text": f" {word}"})

    async def _listen(self, pcm):
        if not (ears := self.server.ears):
            return
        if any(pcm) and (await ToneEars(()).chances([pcm]))[0]:
            if self._speech is None:
                self.start_speech()
            self._speech, self._quiet = self._speech + pcm, 0.0
        elif self._speech:
            self._quiet += len(pcm) / 2 / INPUT_RATE
            if self._quiet >= SILENCE:
                spelt = getattr(ears, "whole_words", False)
                await self.end_speech(
                    await ears.transcribe(self._speech if spelt else resample(self._speech, INPUT_RATE))
                )

    # The model's turn

    def _interrupt(self):
        if self.open_calls:
            self.emit(tool_call_cancellation={"ids": list(self.open_calls)})
            self.items = [item for item in self.items if item.get("call_id") not in self.open_calls]
            self.cancelled |= self.open_calls.keys()
            self.open_calls = {}
        if self._generating:
            self._generating.cancel()
        if self._in_turn:
            self.content(interrupted=True)
            self._end_turn()

    def _end_turn(self, **fields):
        self._in_turn = False
        self.content(turn_complete=True, **fields)

    def _generate(self, *, automatic=False):
        notes = [text_of(item) for item in self.items[-1:] if item.get("role") == "system"]
        choices = ("none", "required", *(tool["name"] for tool in self.session["tools"]))
        choice = next((each for each in choices if phrase("tool_choice", choice=each) in notes), "auto")
        items = self.items[:-1] if choice != "auto" else list(self.items)
        fixed = any(note.startswith(phrase("say_only", words="", translate=False)[:20]) for note in notes)
        choice = "none" if fixed else choice
        choice = choice if choice in ("auto", "none", "required") else {"type": "function", "name": choice}
        request = Request(
            self.session["instructions"],
            items,
            self.session["tools"],
            choice,
            out_of_band=fixed,
            automatic=automatic,
        )
        self._in_turn, self._generating = True, self.spawn(self._respond(request))

    async def _respond(self, request):
        try:
            self.server.rate_limit.admit()
        except RateLimitExceeded:
            self.wire.close(1011, "You exceeded your current quota, please check your plan.")
            return
        reply, seconds = await self.server.mind.respond(request), 0.0
        await asyncio.sleep(self.server.profile.first_output + reply.delay)
        for part in reply.parts:
            if isinstance(part, Say):
                seconds += await self._say(part.text)
        while reply.endless:
            await asyncio.sleep(REPEAT)
            await self._say(reply.parts[-1].text)
        if reply.hang:
            return
        self._report_usage(request, seconds)
        if calls := [part for part in reply.parts if isinstance(part, Call)]:
            self._call(calls)
        elif reply.status != "completed":
            self._end_turn(turn_complete_reason="RESPONSE_REJECTED")
        else:
            self.content(generation_complete=True)
            await asyncio.sleep(seconds)  # the service waits until its speech would have played
            self._end_turn()

    async def _say(self, text):
        seconds, before = 0.0, " "
        self.items.append(message("assistant", text))
        async for piece, pcm in self.server.voice.speak(text):
            self.content(output_transcription={"text": piece if before[-1:].isspace() else f" {piece}"})
            before = piece or before
            for at in range(0, len(pcm), RATE):
                audio = {"data": pcm[at : at + RATE], "mime_type": f"audio/pcm;rate={RATE}"}
                self.content(model_turn={"role": "model", "parts": [{"inline_data": audio}]})
            seconds += len(pcm) / 2 / RATE
        return seconds

    def _call(self, calls):
        made = []
        for call in calls:
            arguments = json.loads(call.arguments) if isinstance(call.arguments, str) else call.arguments
            made.append({"id": (call_id := new_id("fc")), "name": call.name, "args": dict(arguments)})
            self.open_calls[call_id] = call.name
            self.items.append(
                {
                    "type": "function_call",
                    "call_id": call_id,
                    "name": call.name,
                    "arguments": json.dumps(arguments),
                }
            )
        self.emit(tool_call={"function_calls": made})

    def _report_usage(self, request, seconds):
        read, spoken = len(request.text) // 4, round(25 * seconds)
        usage = {
            "prompt_token_count": read,
            "response_token_count": spoken,
            "total_token_count": read + spoken,
        }
        self.emit(
            usage_metadata=usage | {"response_tokens_details": [{"modality": "AUDIO", "token_count": spoken}]}
        )


def _picture(blob):
    url = f"data:{blob.mime_type};base64,{base64.b64encode(blob.data).decode()}"
    return {"type": "message", "role": "user", "content": [{"type": "input_image", "image_url": url}]}


def _json_schema(declared):
    schema = (
        declared.parameters.json_schema.model_dump(mode="json", exclude_none=True)
        if declared.parameters
        else {}
    )
    return declared.parameters_json_schema or schema
