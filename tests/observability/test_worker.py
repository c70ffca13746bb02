"""One real worker, with every outlet pointed at a local endpoint, and a call full of planted values."""

import asyncio
import json
import re
import signal
from collections import Counter
from contextlib import AsyncExitStack
from types import SimpleNamespace

import aiohttp
import pytest
import pytest_asyncio
from aiohttp import web
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families
from sentry_sdk.envelope import Envelope

from onevoice.local.caller import Caller
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import Call, RealtimeServer, Reply, Say
from onevoice.local.server import livekit_server
from tests.conftest import server_binary
from tests.harness import written
from tests.phone.exchange import NUMBER, Handset, http_server, press
from tests.stack.programs import onevoice, settings_for

RULES = """
prompt: prompt.md
greeting: Hello.
code: bank.py
record: load
tools: {clumsy: {secret: word}}
signals:
  lookedUp: {after: balance, payload: {name: "{{ name }}"}}
handoffs:
  adviser: {for: Advice, prompt: prompt.md}
"""
CODE = '''
import asyncio, logging, threading, warnings
import aiohttp, sentry_sdk, structlog
from livekit.agents import RunContext, ToolError, function_tool

def load(call):
    if "fail" in call.metadata:
        raise KeyError(call.metadata["fail"], call.caller_number)
    return dict(call.metadata)

def fail(value):
    raise ValueError(value)

@function_tool
async def balance(pin: str) -> str:
    """The balance."""
    return f"Plenty, {pin}."

@function_tool
async def count(amount: int) -> str:
    """Takes a number."""
    return "Counted."

@function_tool
async def refuse(pin: str) -> str:
    """Refuses."""
    raise ToolError(pin)

@function_tool
async def clumsy(context: RunContext, pin: str, word: str) -> str:
    """Lets its argument out in every way that it can."""
    async def fail_later():
        fail(pin)

    logging.getLogger("bank").error(f"no account has the PIN {pin}", extra={"pin": pin})
    logging.getLogger("bank").warning("too few arguments: %s %s", pin)
    structlog.get_logger("bank").error("the ledger is down", cause=aiohttp.InvalidURL(pin))
    ledger = structlog.get_logger("bank")
    ledger.warning(f"it was {word}", given=[word], card="4111 1111 1111 1111", order=48213)
    sentry_sdk.add_breadcrumb(message=f"{word} for 4111 1111 1111 1111")
    context.session.once("agent_state_changed", lambda _: fail(pin))
    warnings.warn(pin)
    threading.Thread(target=fail, args=[pin]).start()
    asyncio.create_task(fail_later())
    try:
        fail(pin)
    except ValueError:
        sentry_sdk.capture_exception()
        raise
'''
PIN, KEYS = {"pin": "PLANTED-PIN"}, "73915528"
ANSWERS = {
    KEYS: Reply(Call("balance", PIN), Call("refuse", PIN), Call("clumsy", PIN | {"word": "PLANTED-WORD"})),
    "1": Reply(Call("PLANTED_TOOL", PIN), Call("count", {"amount": "PLANTED-AMOUNT"})),
    "2": Reply(status="failed", error="server_error"),
    "3": Call("transfer_to_adviser"),
}


class Outlets:
    """Takes Sentry's envelopes and OpenTelemetry's spans."""

    def __init__(self):
        self.raw, self.events, self.spans, self.traces = [], [], [], []

    async def receive(self, request):
        self.raw.append(body := await request.read())
        if request.path == "/v1/traces":
            for resource in ExportTraceServiceRequest.FromString(body).resource_spans:
                self.traces += [span for scope in resource.scope_spans for span in scope.spans]
            return web.Response()
        for item in Envelope.deserialize(body).items:
            if item.type == "event":
                self.events.append(item.get_event())
            elif item.type == "span":
                self.spans += json.loads(item.get_bytes())["items"]
        return web.Response()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def seen(tmp_path_factory):
    def teller(request):
        keys = request.heard.removeprefix("(keypad) ")
        return unused.pop(keys, None) or Say(f"PLANTED-REPLY {keys}" if keys else "Hello.", seconds=0.2)

    async def get(path):
        async with http.get(f"http://127.0.0.1:{port}{path}") as answer:
            return answer.status, await answer.text()

    unused, outlets, probes = dict(ANSWERS), Outlets(), {}
    folder = written(tmp_path_factory.mktemp("bank"), agent_yaml=RULES, bank_py=CODE)
    async with AsyncExitStack() as stack, AsyncExitStack() as server:
        enter, livekit = stack.enter_async_context, server.enter_context(livekit_server(server_binary()))
        model = await enter(RealtimeServer(Rule(teller), key="PLANTED-KEY"))
        address, http = await enter(http_server(outlets.receive)), await enter(aiohttp.ClientSession())
        settings = settings_for(livekit, model) | {
            "OPENAI_API_KEY": "PLANTED-KEY",
            "ONEVOICE_LOG_LEVEL": "debug",
            "SENTRY_DSN": f"http://public@{address}/1",
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://{address}",
            "XDG_DATA_HOME": str(tmp_path_factory.mktemp("data")),
        }
        worker = await enter(onevoice("start", folder, cwd=folder, **settings))
        await worker.logged("registered")
        port = int(re.search(r'"health_port": (\d+)', worker.log)[1])
        probes["registered"] = await get("/ready")

        metadata = json.dumps({"name": "PLANTED-NAME", "rpcTargetIdentity": "page"})
        async with (
            Handset(livekit, folder.name, metadata='{"fail": "PLANTED-RECORD"}'),
            Handset(livekit, folder.name, metadata=metadata) as handset,
            Caller(
                livekit, room=handset.room.name, identity="page", microphone=False, methods=["lookedUp"]
            ) as page,
        ):
            await handset.said("Hello.")
            for keys in ANSWERS:
                await press(handset, f"{keys}#")
                await handset.said(f"PLANTED-REPLY {keys}")
            await worker.logged('"turn": 4, "agent": "adviser", "latency"')
            await asyncio.wait_for(worker.logged("signal_ended"), 20)
            await page.until(lambda: page.replies)  # beside the caller, only the page gets transcripts
            _, metrics = await get("/metrics")
        await worker.logged(f'"call": "{handset.call_id}", "event": "call ended"')

        await server.aclose()
        await worker.logged("failed to connect to livekit")
        probes["cut off"], probes["live"] = await get("/ready"), await get("/live")
        worker.process.send_signal(signal.SIGTERM)
        assert await worker.finished() == (0, "")
    log = [json.loads(line) for line in worker.log.splitlines()]
    return SimpleNamespace(**vars(outlets), log=log, metrics=metrics, probes=probes, secret=livekit.secret)


@pytest.mark.parametrize("outlet", ["log", "metrics", "raw"])
def test_b50_planted_values_leave_by_no_outlet(seen, outlet):
    text = repr(getattr(seen, outlet))
    for value in ("PLANTED", KEYS, "4111 1111", NUMBER[2:], seen.secret):
        assert value not in text, text[max(0, text.index(value) - 300) :][:400]


def test_a_line_of_the_agents_own_loses_only_its_secrets(seen):
    (line,) = [line for line in seen.log if line["event"] == "it was [withheld]"]
    assert (line["given"], line["card"], line["order"]) == (["[withheld]"], "[withheld]", 48213)


def test_b49_each_line_comes_once_with_its_call_turn_and_agent(seen):
    assert max(Counter(map(json.dumps, seen.log)).values()) == 1
    by_event = {line["event"]: line for line in seen.log}
    call = by_event["turn"]["call"]
    story = "\n".join(f"{line.get('call')} {line['event']}" for line in seen.log)
    assert {line["call"] for line in seen.log if line["event"] == "turn"} == {call}, story
    for event in ("a tool raised", "the ledger is down", "no account has the PIN …"):
        assert (by_event[event]["call"], by_event[event]["turn"]) == (call, 1) and by_event[event]["agent"]
    assert by_event["the ledger is down"]["cause"] == "InvalidURL"
    assert by_event["a thread failed"]["exception"].endswith("in fail\nValueError")
    assert any(line["logger"].startswith("livekit") and line.get("call") == call for line in seen.log)


def test_b49_errors_and_spans_reach_sentry_before_the_worker_exits(seen):
    (raised,) = [event for event in seen.events if event.get("message") == "a tool raised"]
    assert (raised["tags"]["tool"], raised["tags"]["error"]) == ("clumsy", "ValueError")
    thrown = [value for event in seen.events for value in event.get("exception", {}).get("values", ())]
    assert ("KeyError", "load") in [(e["type"], e["stacktrace"]["frames"][-1]["function"]) for e in thrown]

    trace = raised["contexts"]["trace"]["trace_id"]
    spans = {span["span_id"]: span for span in seen.spans if span["trace_id"] == trace}
    kinds = Counter(span["attributes"]["sentry.op"]["value"] for span in spans.values())
    assert kinds == {"voice.call": 1, "voice.turn": 4, "tool.run": 3, "rpc.call": 1}
    (clumsy,) = [span for span in spans.values() if span["name"] == "clumsy"]
    assert (clumsy["status"], spans[clumsy["parent_span_id"]]["name"]) == ("error", "turn")


def test_tools_and_handoffs_are_spans_of_livekits_session(seen):
    names = {span.span_id: span.name for span in seen.traces}
    ours = [span for span in seen.traces if any(each.key == "onevoice.call" for each in span.attributes)]
    assert [span.name for span in ours] == ["function_tool"] * 3 + ["handoff"]
    assert {names[span.parent_span_id] for span in ours} == {"agent_session"}


def test_metrics_count_what_happened(seen):
    values = {
        (sample.name.removeprefix("onevoice_"), *sorted(sample.labels.values())): sample.value
        for family in text_string_to_metric_families(seen.metrics)
        for sample in family.samples
    }
    expected = {
        ("turns_total", "keypad"): 4,
        ("answer_seconds_count",): 4,
        ("responses_per_turn_count",): 4,
        ("tool_calls_total", "balance", "done"): 1,
        ("tool_calls_total", "failed", "refuse"): 1,
        ("tool_calls_total", "clumsy", "unknown"): 1,
        ("tool_calls_total", "count", "refused"): 1,
        ("tool_calls_total", "refused", "unknown"): 1,
        ("repairs_total", "response_failed"): 1,
        ("signals_total", "delivered"): 1,
        ("ready",): 1,
    }
    assert {key: values.get(key) for key in expected} == expected
    assert all(values[key] for key in [("tokens_total", "input"), ("calls_active",), ("errors_total",)])


def test_a_worker_that_has_lost_livekit_is_live_and_not_ready(seen):
    assert seen.probes == {
        "registered": (200, "ready"),
        "cut off": (503, "unregistered"),
        "live": (200, "live"),
    }
