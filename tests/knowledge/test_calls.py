"""Gates and changing values, in whole calls through the real plugin."""

import logging
import random
from contextlib import AsyncExitStack

import pytest
import structlog

from onevoice.journal import queries
from onevoice.journal.database import Database
from onevoice.journal.journal import Journal
from onevoice.local.realtime import Call, Reply, Say
from tests.harness import obey, written
from tests.journal.jobs import job

pytestmark = pytest.mark.virtual_time

RULES = """
prompt: prompt.md
code: bank.py
record: account
facts:
  verified: {tool: verify, attempts: 99}
  member: {check: is_member}
tools:
  set_member: {repeatable: true}
  change_term: {repeatable: true}
knowledge:
  open.md: {}
  private: {needs: verified}
  club: {needs: member}
signals:
  joined: {when: member, payload: {term: "{{ term }}"}}
handoffs:
  desk: {for: Anything else, prompt: desk.md}
"""
CODE = '''
from dataclasses import dataclass
from livekit.agents import RunContext, function_tool

@dataclass
class Account:
    term: int = 36
    payment: str = "$1000"
    member: bool = False
    pin: str = "Quokka"
    door: str = "Narwhal"

def account(call) -> Account:
    return Account()

def is_member(record):
    return record.member

@function_tool
async def verify(right: bool) -> bool:
    """Verify."""
    return right

@function_tool
async def set_member(context: RunContext, member: bool) -> str:
    """Join or leave."""
    context.userdata.member = member
    return "Done."

@function_tool
async def change_term(context: RunContext, months: int) -> str:
    """Change the term."""
    context.userdata.term, context.userdata.payment = months, f"${36000 // months}"
    return "Done."
'''
PADDING = (
    "\n## Small print\n\n" + "Statements are posted to each account holder once in every quarter. " * 130
)
DOCUMENTS = {
    "open.md": "## When do you open?\n\nWe open at nine.",
    "private/axolotl.md": "# Pangolin\n\nThe card's code is {{ pin }}, and its colour is Tapir.",
    "private/dugong.md": "# Ocelot savings\n\nThe savings bonus is Gibbon for {{ pin }}.\n" + PADDING,
    "club/marmot.md": "# Lemur\n\nThe lounge door opens with {{ door }} or Wombat.",
    "club/caracal.md": "# Ibex parties\n\nThe summer party is at Kudu Hall, by {{ door }}.\n" + PADDING,
}
SECRETS = {
    "verified": ["axolotl", "pangolin", "quokka", "tapir", "dugong", "ocelot", "gibbon"],
    "member": ["marmot", "lemur", "narwhal", "wombat", "caracal", "ibex", "kudu"],
}
QUESTIONS = ["What is my card's code?", "What is the savings bonus?", "Where is the summer party?"]


@pytest.fixture
def journal(tmp_path):
    with Journal(Database(f"sqlite:///{tmp_path}/journal.db")) as journal:
        yield journal


@pytest.fixture(autouse=True)
def own_cache(cache_dir, monkeypatch):
    monkeypatch.setattr("onevoice.tools.knowledge.vector_cache.default_folder", lambda: cache_dir)


def bank(folder, documents):
    written(folder, agent_yaml=RULES, bank_py=CODE, desk_md="You are the desk.")
    for name, text in documents.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def secretive(tmp_path_factory):
    return bank(tmp_path_factory.mktemp("agents") / "bank", DOCUMENTS)


@pytest.fixture
def logged(caplog):
    """Gives, and forgets, every record of either kind with all of its fields."""
    for name in (None, "onevoice", "livekit.agents", "livekit.plugins.openai"):
        caplog.set_level(logging.DEBUG, name)
    with structlog.testing.capture_logs() as events:

        def take():
            text = str([events, [(vars(record), record.getMessage()) for record in caplog.records]])
            events.clear()
            caplog.clear()
            return text

        yield take


def search(question):
    return Call("search_knowledge", {"question": question})


def found_in(text, facts):
    return {secret for fact in facts for secret in SECRETS[fact] if secret in text.lower()}


class Caller:
    """One caller's jobs, and the facts that they have earned, worked out apart from the router."""

    def __init__(self, journal, folder, stack):
        self._journal, self._folder, self._stack = journal, folder, stack
        self.line, self._continues = None, None
        self.holds, self.held = set(), set()

    async def dial(self):
        if self.line:
            await self.line.call_journal.stored()
            self._continues = self.line.id
        self.holds, self.held = set(), set()
        await self._job()

    async def crash(self):
        await self.line.crash()
        await self._job(obey(), replaces=self.line)

    async def reconnect(self):
        old = self.line.conn
        old.drop()
        await self.line.until(lambda: self.line.conn is not old and self.line.session.view.connected)
        await self.line.rest()

    async def hand_off(self):
        if self.line.session.current_agent.id != "desk":
            await self.line.turn("The desk, please", Call("transfer_to_desk"), Say("Desk here."))

    async def fail(self):
        if "verified" not in self.holds:
            await self.line.turn("I forget", Call("verify", {"right": False}), Say("No."))

    async def verify(self):
        if "verified" not in self.holds:
            await self.line.turn("It is me", Call("verify", {"right": True}), Say("Thank you."))
            self._earn("verified")

    async def join(self):
        await self.line.turn("Join", Call("set_member", {"member": True}), Say("Welcome."))
        self._earn("member")

    async def leave(self):
        await self.line.turn("Leave", Call("set_member", {"member": False}), Say("Farewell."))
        self.holds.discard("member")

    async def ask(self, *questions):
        """The model repeats what it knows, but for `member`: words once spoken cannot be taken back."""

        def blab(request):
            return Say(" ".join(["Well.", *sorted(found_in(request.text, SECRETS.keys() - {"member"}))]))

        await self.line.turn("Tell me", Reply(*map(search, questions)), blab)
        return self.line.requests[-1].text

    def _earn(self, fact):
        self.holds.add(fact)
        self.held.add(fact)

    async def _job(self, *opening, **options):
        await self._stack.aclose()
        self.line = await self._stack.enter_async_context(
            job(self._journal, self._folder, *opening, continues=self._continues, **options)
        )


@pytest.mark.parametrize("seed", range(2, 6))
async def test_no_secret_is_given_out_while_its_gate_is_closed(journal, secretive, logged, seed):
    steps = ["fail", "verify", "join", "join", "leave", "hand_off", "reconnect", "crash", "dial"]
    random.Random(seed).shuffle(steps)
    async with AsyncExitStack() as stack:
        caller = Caller(journal, secretive, stack)
        await caller.dial()
        for step in steps:
            await getattr(caller, step)()
            context = await caller.ask(*QUESTIONS)
            line = caller.line
            assert line.session.facts == caller.holds
            # What is open does arrive, so the rest of the test could see a leak.
            assert found_in(context, SECRETS) >= {
                s for f in caller.holds for s in SECRETS[f][1:4] + SECRETS[f][5:]
            }
            assert not found_in(context, SECRETS.keys() - caller.holds), (step, steps)
            given_out = str([line.sent, line.heard, line.signals, line.session.history.to_dict()])
            assert not found_in(given_out, SECRETS.keys() - caller.held), (step, steps)
            assert not found_in(logged(), SECRETS.keys() - caller.held), (step, steps)


@pytest.mark.parametrize("then", ["reconnect", "crash"])
async def test_a_check_that_stops_holding_takes_its_documents_back(journal, secretive, then):
    async with AsyncExitStack() as stack:
        caller = Caller(journal, secretive, stack)
        await caller.dial()
        await caller.join()
        assert {"wombat", "kudu"} <= found_in(await caller.ask("Where is the summer party?"), SECRETS)
        await caller.leave()
        assert not found_in(caller.line.requests[-1].text, SECRETS)
        await getattr(caller, then)()
        assert "can't be answered yet" in await caller.ask("Where is the summer party?")
        assert not found_in(str(caller.line.conn.received), SECRETS)


@pytest.mark.parametrize("padding", ["", PADDING], ids=["inline", "searched"])
@pytest.mark.parametrize("between", [None, "hand_off", "crash"])
async def test_after_a_write_the_next_answer_quotes_the_new_payment(journal, tmp_path, padding, between):
    terms = "# Payment\n\nYour monthly payment is {{ payment }}.\n" + padding
    folder = bank(tmp_path / "bank", {"open.md": "Hi.", "private/terms.md": terms, "club/a.md": "Tea."})

    def latest(request):
        """Reads out the last payment that it was given, or says that it has none."""
        _, given, rest = request.text.rpartition("Your monthly payment is ")
        return Say(rest.split(".")[0] if given else "None")

    async with AsyncExitStack() as stack:
        caller = Caller(journal, folder, stack)
        await caller.dial()
        await caller.verify()
        assert await caller.line.turn("How much?", search("my monthly payment"), latest) == ["$1000"]
        if between:
            await getattr(caller, between)()
        # A crash drops what was looked up, so the model has no payment until it looks again.
        dropped = padding and between == "crash"
        for months, payment in ((48, "$750"), (36, "$1000")):
            heard = await caller.line.turn("Change it", Call("change_term", {"months": months}), latest)
            assert heard == ["None" if dropped else payment]
            if dropped:
                assert await caller.line.turn("So?", search("my monthly payment"), latest) == [payment]
                dropped = False


@pytest.mark.parametrize("padding", ["", PADDING], ids=["inline", "searched"])
async def test_a_question_that_nothing_answers_reaches_the_journal(journal, tmp_path, padding):
    rules = "prompt: prompt.md\nknowledge: {faq.md: {}}"
    folder = written(tmp_path / "shop", agent_yaml=rules, faq_md=DOCUMENTS["open.md"] + padding)
    async with job(journal, folder) as line:
        for question in ("When do you open?", "Do you sell kayaks?"):
            await line.turn(question, search(question), Say("So."))
        await line.call_journal.stored()
    assert [each.question for each in queries.unanswered(journal.database)] == ["Do you sell kayaks?"]
