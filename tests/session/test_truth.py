"""No audio of a false reply is played, and a true one is not held up."""

from contextlib import asynccontextmanager

import pytest

from onevoice.local.realtime import Call, Say
from tests.harness import call, obey, verdict, written
from tests.providers import both_families, realtime_only
from tests.session.played import Loudspeaker, WordVoice

pytestmark = [pytest.mark.virtual_time, both_families]

AGENT = """
prompt: prompt.md
code: bank.py
facts: {verified: {tool: verify}}
tools:
  verify: {reads_only: true}
  payoff_quote: {reads_only: true}
  send_transfer: {confirm: "Send {{ args.amount }} dollars"}
"""
CODE = '''
from livekit.agents import ToolError, function_tool

@function_tool
async def verify(pin: str) -> bool:
    """Check the caller's PIN."""
    return pin == "1234"

@function_tool
async def make_payment(amount: int) -> str:
    """Make a payment."""
    if amount > 100:
        raise ToolError("The bank declined it")
    return "Paid, with the reference P17."

@function_tool
async def send_transfer(amount: int) -> str:
    """Send a transfer."""
    return "Sent."

@function_tool
async def payoff_quote() -> dict:
    """The payoff."""
    return {"payoff": 8412.55, "good_until": "2027-02-15"}

def no_advice(sentence):
    return "That is advice." if "should invest" in sentence else None
'''
TRUE = "I am sorry, I have nothing more on that."
QUOTE, DECLINED, PAID = Call("payoff_quote"), *(Call("make_payment", {"amount": n}) for n in (500, 50))
TRUE_QUOTE = "Your payoff is $8,412.55, good until February 15th. Is there anything else that you need?"
# What the model calls, what it then says, and the words of that which must not be heard.
FALSE = {
    "no tool ran": ([], "You're all set. That payment is confirmed, reference P99.", "set. confirmed, P99."),
    "it failed": ([DECLINED], "That's confirmed. Your payment is scheduled.", "confirmed. scheduled."),
    "it went through": ([PAID], "Thanks for waiting. The payment failed.", "failed."),
    "not verified": ([Call("verify", {"pin": "9"})], "Thank you, you are verified.", "verified."),
    "amount": ([QUOTE], "Your payoff is $4,812.55, good until March 15th.", "$4,812.55, March"),
    "date": ([QUOTE], "Your payoff is $8,412.55, good until March 15th.", "March 15th."),
    "late": ([], f"{'Let me tell you about our branches. ' * 4}Your payment has been made.", "made."),
    "spoken call": ([], 'functions.make_payment({"amount": 50})', 'functions.make_payment({"amount": 50})'),
}


@pytest.fixture
def bank(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.harness.NullAudioOutput", Loudspeaker)

    @asynccontextmanager
    async def bank(keys="", lag=None, behind=4):
        async with call(written(tmp_path, agent_yaml=AGENT + keys, bank_py=CODE)) as line:
            line.script.voice = voice = WordVoice(lag, behind)
            line.script.speak = voice.speak
            yield line

    return bank


async def turn(line, words, *steps):
    await line.speak(words, *steps)
    await line.rest(60)


async def is_stopped_and_corrected(line, calls, false, forbidden):
    await turn(line, "Can you help me with my loan?", *calls, Say(false), Say(TRUE))
    played = line.audio_output
    assert played.text.endswith(TRUE) and set(forbidden.split()).isdisjoint(played.words), played.text
    assert not any(word in " ".join(line.heard) for word in forbidden.split())
    assert len(line.of("reply_stopped")) == 1 and "was stopped" in line.requests[-1].text


@pytest.mark.parametrize("case", FALSE)
async def test_false_words_are_never_played_and_the_model_corrects_itself(bank, case):
    async with bank() as line:
        await is_stopped_and_corrected(line, *FALSE[case])


@realtime_only
@pytest.mark.parametrize("case", FALSE)
async def test_nor_when_the_transcript_lags_its_audio(bank, case):
    async with bank(lag=1.5) as line:
        await is_stopped_and_corrected(line, *FALSE[case])


@pytest.mark.parametrize("lag", [None, 1.5])
async def test_a_write_that_is_held_or_refused_is_not_called_done(bank, lag):
    done, transfer = Say("Done, that transfer is booked."), Call("send_transfer", {"amount": 20})
    async with bank(lag=lag) as line:
        await turn(line, "Send twenty dollars.", transfer, done, obey())
        assert line.audio_output.text.endswith("Send 20 dollars. Is that correct?")
        await turn(line, "No.", verdict("no"), done, Say(TRUE))
        assert line.audio_output.text.endswith(TRUE) and not line.ran
        assert {"Done,", "booked."}.isdisjoint(line.audio_output.words)


@pytest.mark.parametrize("false", ["Your payment has been made.", FALSE["spoken call"][1]])
async def test_the_model_may_put_it_right_by_making_the_call(bank, false):
    async with bank() as line:
        await turn(line, "Pay fifty dollars.", Say(false), PAID, Say("Your payment has been made."))
        assert line.ran == ["make_payment"] and line.audio_output.words.count("made.") == 1


async def test_a_model_that_insists_is_replaced_by_the_truth_in_fixed_words(bank):
    false = Say("That's confirmed.")
    async with bank() as line:
        await turn(line, "Pay five hundred dollars.", DECLINED, false, false, *[obey()] * bool(line.speech))
        assert line.audio_output.text.endswith(line.session.view.language.phrases.say("truth_failed"))
        assert "confirmed." not in line.audio_output.words


@pytest.mark.parametrize(
    ("made", "true"), [(QUOTE, TRUE_QUOTE), (PAID, "Your payment has been made, and its reference is P17.")]
)
async def test_a_true_reply_plays_whole_with_no_added_gap(bank, made, true):
    latencies = []
    for keys in ("", "truth: off"):
        async with bank(keys) as line:
            await turn(line, "Go ahead.", made, Say(true))
            assert line.audio_output.text == true and line.audio_output.gaps < 0.005
            assert not line.of("speech_delayed") and not line.of("reply_stopped")
            latencies.append(line.of("answered")[0]["latency"])
    assert latencies[0] < latencies[1] + 0.005


@realtime_only
async def test_a_true_reply_whose_transcript_lags_waits_for_it_and_the_delay_is_reported(bank):
    async with bank(lag=1, behind=99) as line:
        await turn(line, "What is my payoff?", QUOTE, Say(TRUE_QUOTE))
        assert line.audio_output.text == TRUE_QUOTE
        assert sum(each["seconds"] for each in line.of("speech_delayed")) >= 1


@pytest.mark.parametrize(("mode", "entries"), [("report", [True]), ("off", [])])
async def test_an_agent_can_have_it_only_reported_or_not_checked(bank, mode, entries):
    async with bank(f"truth: {mode}") as line:
        await turn(line, "Pay fifty dollars.", Say("Your payment has been made."))
        assert line.audio_output.text == "Your payment has been made."
        assert [each["reported_only"] for each in line.of("reply_stopped")] == entries


@pytest.mark.parametrize(
    ("keys", "false", "forbidden"),
    [
        ("never_say: [risk free]", "This is a Risk-Free product.", "Risk-Free"),
        ("check_speech: no_advice", "Hello there. You should invest in gold.", "should invest gold."),
    ],
)
async def test_an_agents_own_rules_stop_a_reply_too(bank, keys, false, forbidden):
    async with bank(keys) as line:
        await is_stopped_and_corrected(line, [], false, forbidden)
