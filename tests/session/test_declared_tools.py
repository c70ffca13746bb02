"""Tools that need no Python, in a whole call."""

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from onevoice.local.realtime import Call, Reply, Say
from tests.definition.folders import write
from tests.harness import call

pytestmark = pytest.mark.virtual_time

CODE = """
from pydantic import BaseModel
class Record(BaseModel):
    company: str = "Acme"
def load_record(call) -> Record:
    return Record()
"""
AGENT = """\
tools:
  find: {reads_only: true, save: customer, http: {description: Find, url: "{{ env.SHOP_URL }}/find"}}
  order:
    http:
      description: Order
      parameters: {items: {type: array}, count: {type: integer, default: 1}}
      url: "{{ env.SHOP_URL }}/order"
      body: {for: "{{ customer.id }}", items: "{{ args.items }}", count: "{{ args.count }}"}
"""


async def test_a_request_has_a_saved_result_that_the_records_class_has_no_field_for(tmp_path, monkeypatch):
    bodies = []

    async def handle(request):
        if request.path == "/order":
            bodies.append(await request.json())
        return web.json_response({"id": 17})

    async with RawTestServer(handle, host="127.0.0.1") as server:
        monkeypatch.setenv("SHOP_URL", f"http://127.0.0.1:{server.port}")
        async with call(write(tmp_path, AGENT, {"tools.py": CODE})) as line:
            order = Call("order", {"items": ["a", "b"], "count": None})
            await line.turn("Order both.", Reply(Call("find")), Reply(order), Reply(Say("Thank you.")))
    assert bodies == [{"for": 17, "items": ["a", "b"], "count": 1}]
