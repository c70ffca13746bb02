"""Order, repeats, interruptions and deadlines: what a model and a caller can do to a turn's tools."""

import asyncio
import json

import pytest
from livekit.agents import ToolError, function_tool

from onevoice import current_call
from onevoice.local.realtime import Call, Reply, Say
from onevoice.router.rules import Rules, ToolFact, ToolRule
from tests.harness import call, obey, verdict
from tests.pipeline_script import unasked
from tests.providers import both_families, realtime_only

pytestmark = [pytest.mark.virtual_time, both_families]

BOOK = Call("book", {"day": "Tuesday"})
LOOK = Call("bookings")
FULL_ANSWER = "Thank you, I have noted that you are happy with all of the details."


class Diary:
    """A backend whose bookings can be held up or made to fail."""

    def __init__(self):
        self.booked, self.keys, self.log = [], [], []
        self.go = asyncio.Event()
        self.go.set()
        self.errors = []
        self.rules = {"bookings": ToolRule(reads_only=True)}

        @function_tool
        async def book(day: str, seats: int = 1):
            """Book a day."""
            self.keys.append(current_call().idempotency_key)
            self.log.append(f"start {day}")
            await self.go.wait()
            await asyncio.sleep(0.02)
            self.log.append(f"end {day}")
            if self.errors:
                raise self.errors.pop(0)
            self.booked.append(day)
            return f"Booked {day}, reference {len(self.booked)}."

        @function_tool
        async def bookings():
            """List the bookings."""
            return {"days": self.booked}

        @function_tool
        async def note():
            """Bookkeeping."""
            self.log.append("note")
            return "ok"

        self.tools = [book, bookings, note]

    def call(self, rules=None, **options):
        return call(Rules(tools=self.rules | (rules or {})), tools=self.tools, **options)


@pytest.fixture
def diary():
    return Diary()


def reporting(request):
    return Say(" ".join(request.outputs))


async def test_a_write_runs_before_a_read_that_came_first_in_the_same_response(diary):
    async with diary.call() as line:
        assert await line.turn("Book and list", Reply(LOOK, BOOK), Say("Both done.")) == ["Both done."]
        assert line.ran == ["book", "bookings"]
        assert sorted(line.requests[-1].outputs) == ["Booked Tuesday, reference 1.", '{"days": ["Tuesday"]}']


async def test_a_read_runs_again_when_a_write_follows_it_in_a_later_response(diary):
    async with diary.call() as line:
        assert await line.turn("List and book", LOOK, BOOK, Say("Both done.")) == ["Both done."]
        assert line.ran == ["bookings", "book", "bookings"]
        assert line.requests[-1].outputs[-1].endswith('{"days": ["Tuesday"]}')


async def test_writes_of_one_response_never_overlap_and_share_one_reply(diary):
    async with diary.call() as line:
        both = Reply(BOOK, Call("book", {"day": "Friday"}))
        assert await line.turn("Two days", both, Say("Both booked.")) == ["Both booked."]
        assert diary.log == ["start Tuesday", "end Tuesday", "start Friday", "end Friday"]
        assert len(set(diary.keys)) == 2


async def test_a_call_waits_for_the_call_that_meets_its_need_and_is_refused_without_it(diary):
    @function_tool
    async def verify(pin: str):
        """Check the PIN."""
        return pin == "1234"

    rules = Rules({"verified": ToolFact("verify")}, {"book": ToolRule(needs=frozenset({"verified"}))})
    async with call(rules, tools=[*diary.tools, verify]) as line:
        await line.turn("Book", BOOK, Say("Your PIN?"))
        assert "- book: Book a day. Works only once these hold: verified." in line.requests[0].instructions
        assert "verify" in line.requests[-1].outputs[0]
        assert not line.ran
        await line.turn("1234", Reply(BOOK, Call("verify", {"pin": "1234"})), Say("Booked."))
        assert line.ran == ["verify", "book"]


async def test_only_the_first_holding_phrase_of_a_turn_is_heard(diary):
    async with diary.call() as line:
        steps = (
            Reply(Say("One moment."), BOOK),
            Reply(Say("Let me check that too."), LOOK),
            Say("All set for Tuesday."),
        )
        assert await line.turn("Book and list", *steps) == ["One moment.", "All set for Tuesday."]
        assert "Let me check that too" not in line.requests[-1].text


async def test_bookkeeping_is_silent_after_an_answer_and_spoken_without_one(diary):
    async with diary.call({"note": ToolRule(repeatable=True)}) as line:
        assert await line.turn("Fine", Reply(Say(FULL_ANSWER), Call("note"))) == [FULL_ANSWER]
        assert await line.turn("Fine", Call("note"), Say("Noted.")) == ["Noted."]
        assert diary.log == ["note", "note"]


async def test_at_the_step_limit_the_agent_speaks_from_what_it_has(diary):
    def endless(request):
        day = f"day {len(request.outputs)}"
        return Say("That's five.") if request.tool_choice == "none" else Call("book", {"day": day})

    async with diary.call() as line:
        assert await line.turn("Book", *[endless] * 6) == ["That's five."]
        assert len(diary.booked) == 5


async def test_a_model_that_calls_when_told_to_speak_runs_nothing_and_is_asked_again(diary):
    async with diary.call(limits={"steps": 1}) as line:
        heard = await line.turn("Book", BOOK, Call("book", {"day": "Friday"}), Say("Tuesday is booked."))
        assert heard == ["Tuesday is booked."]
        assert diary.booked == ["Tuesday"]


def more(times):
    return Call("do_again", {"tool": "book", "times": times})


async def test_a_write_that_is_repeated_by_mistake_gets_the_first_result_in_this_turn_and_in_later_ones(
    diary,
):
    async with diary.call() as line:
        await line.turn("Book", BOOK, Call("book", {"seats": 1, "day": " tuesday"}), more(0), Say("Booked."))
        for _ in range(4):
            await line.turn("Is it booked?", BOOK, more(0), Say("It is."))
            assert line.requests[-2].forced == "do_again" or line.requests[-2].tool_choice == "required"
            assert "already done" in line.requests[-1].outputs[-1]
            assert "reference 1" in line.requests[-1].outputs[-1]
        assert diary.booked == ["Tuesday"]


@realtime_only
async def test_only_the_request_that_asks_about_a_repeat_is_billed_for_its_tool(diary):
    async with diary.call() as line:
        await line.turn("Book two", Reply(BOOK, BOOK), more(1), Say("Booked."))
        offered = ["do_again" in [tool["name"] for tool in request.tools] for request in line.requests]
        assert offered == [False, True, False] and len(diary.booked) == 2


async def test_a_caller_who_wants_more_of_the_same_gets_that_many(diary):
    async with diary.call() as line:
        await line.turn("Book two", Reply(BOOK, BOOK), more(1), Say("Booked."))
        await line.turn("Thanks", more(1), Say("You're welcome."))
        assert diary.booked == ["Tuesday"] * 2
        await line.turn("And two more", Reply(BOOK, BOOK), more(2), Say("That's four."))
        assert diary.booked == ["Tuesday"] * 4
        assert len(set(diary.keys)) == 4


async def test_a_call_that_follows_a_repeat_waits_for_the_answer_about_it(diary):
    async with diary.call() as line:
        await line.turn(
            "Book them", Reply(BOOK, BOOK, Call("book", {"day": "Friday"})), more(1), Say("Booked.")
        )
        assert diary.booked == ["Tuesday", "Tuesday", "Friday"]


async def test_a_second_one_that_fails_does_not_wipe_out_the_first(diary):
    async with diary.call() as line:
        await line.turn("Book", BOOK, Say("Booked."))
        diary.errors.append(ToolError("Full."))
        await line.turn("Another", BOOK, more(1), BOOK, more(0), Say("Only the one."))
        assert diary.booked == ["Tuesday"]
        assert "reference 1" in line.requests[-1].outputs[-1]


async def test_a_write_that_surely_failed_may_run_again(diary):
    diary.errors.append(ToolError("The diary is locked."))
    async with diary.call() as line:
        await line.turn("Book", BOOK, BOOK, Say("Booked."))
        assert line.requests[-1].outputs == [
            "That failed: The diary is locked.",
            "Booked Tuesday, reference 1.",
        ]


async def test_a_write_of_unknown_outcome_runs_again_only_with_consent_and_the_same_key(diary):
    diary.errors.append(ConnectionResetError("card 4111"))
    async with diary.call() as line:
        heard = await line.turn("Book", BOOK, BOOK, obey())
        assert heard == ["I couldn't tell whether that went through. Shall I try it again?"]
        assert "may or may not" in line.requests[-1].outputs[0]
        assert "4111" not in line.requests[-1].text
        assert len(diary.keys) == 1
        await line.turn("Yes please", verdict("yes"), obey())
        assert diary.booked == ["Tuesday"]
        assert diary.keys[0] == diary.keys[1]


async def test_a_booking_that_the_caller_interrupts_finishes_once_and_is_spoken(diary):
    diary.go.clear()
    async with diary.call() as line:
        await line.speak("Book", BOOK)
        await line.until(lambda: diary.log)
        await line.speak("Hello? Tuesday!", unasked(BOOK), Say("Booked for Tuesday."))
        await asyncio.sleep(0.2)
        diary.go.set()
        await line.rest()
        assert diary.booked == ["Tuesday"]
        assert line.heard == ["Booked for Tuesday."]
        assert "Booked Tuesday" in line.requests[-1].outputs[0]


async def test_a_cough_during_a_tool_does_not_swallow_its_answer(diary):
    diary.go.clear()
    async with diary.call() as line:
        await line.speak("Book", BOOK)
        await line.until(lambda: diary.log)
        await line.speak("okay", unasked(Say("Sure.")), reporting, speaking=0.05)
        await asyncio.sleep(0.5)
        diary.go.set()
        await line.rest()
        assert line.heard == ["Sure."] * line.responds_unasked + ["Booked Tuesday, reference 1."]


@realtime_only
async def test_a_result_that_comes_while_the_provider_answers_something_else_is_in_the_one_reply(diary):
    diary.go.clear()

    async def overtaken(_):
        diary.go.set()
        await line.until(lambda: diary.booked)
        await asyncio.sleep(0.05)
        return Say("We open at nine.")

    async with diary.call() as line:
        await line.speak("Book", BOOK)
        await line.until(lambda: diary.log)
        assert await line.turn("When do you open?", overtaken, Say("Booked, and at nine.")) == [
            "Booked, and at nine."
        ]
        assert "Booked Tuesday" in line.requests[-1].text


@pytest.mark.parametrize(
    ("words", "transcript", "booked"),
    [
        ("mm-hmm", True, ["Tuesday", "Friday"]),
        ("No, wait, not Friday", True, ["Tuesday"]),
        ("mm-hmm", False, ["Tuesday"]),
    ],
)
async def test_a_queued_write_waits_for_the_words_of_a_caller_who_interrupts(
    diary, words, transcript, booked
):
    diary.go.clear()
    async with diary.call(limits={} if transcript else {"transcript_wait": 0.3}) as line:
        await line.speak("Two days", Reply(BOOK, Call("book", {"day": "Friday"})))
        await line.until(lambda: line.of("response"))
        line.script.add(unasked(Say("Okay.")), Say("Here is what happened."))
        await line.caller.hear(words, transcript=transcript, transcript_delay=0.1)
        await asyncio.sleep(1.2 if line.talks_on else 0.4)
        diary.go.set()
        await line.rest()
        assert diary.booked == booked
        assert line.heard[-1] == "Here is what happened."
        assert len(line.requests[-1].outputs) == 2
        assert ("has not been done" in line.requests[-1].text) == (len(booked) == 1)


async def test_a_result_that_the_caller_talks_over_is_still_owed(diary):
    async with diary.call() as line:
        await line.speak("Book", BOOK, Say("You are booked for Tuesday, with reference one.", seconds=3))
        await line.until(lambda: line.audio_output.playing)
        await line.turn("Sorry, what?", Say("Tuesday, reference one."), speaking=0.05)
        assert "did not hear" in line.requests[-1].text


@pytest.mark.parametrize(
    "broken",
    [
        Call("book", '{"day": "Tue', cut=True),
        Call("book", {"day": "Tue"}, cut=True),
        Call("book", '{"day": "Tue'),
    ],
)
async def test_a_call_that_was_cut_off_never_runs(diary, broken):
    async with diary.call() as line:
        await line.turn("Book", broken, BOOK, Say("Booked."))
        assert diary.booked == ["Tuesday"]
        # LiveKit's plugin for chat completions passes on no call that ran out of tokens.
        assert ["not run" in told for told in line.requests[1].outputs] == [True] * (
            line.responds_unasked or not broken.cut
        )


async def test_invented_tools_and_bad_arguments_get_a_specific_error(diary):
    async with diary.call() as line:
        wrong = Reply(Call("reserve"), Call("book", {"seats": "many"}), Call("book", "[1]"))
        await line.turn("Book", wrong, Say("Which day?"))
        unknown, invalid, shapeless = line.requests[-1].outputs
        assert '"reserve"' in unknown
        assert "book, bookings" in unknown
        assert "day: Field required" in invalid
        assert "seats: Input should be a valid integer" in invalid
        assert "not a JSON object" in shapeless
        assert not line.ran


async def test_a_hung_read_gets_one_holding_phrase_a_spoken_failure_and_a_lane_that_moves_on(diary):
    @function_tool
    async def search():
        """Never answers."""
        await asyncio.Event().wait()

    diary.tools.append(search)
    rules = {"search": ToolRule(reads_only=True, timeout=0.6)}
    async with diary.call(rules, limits={"holding_after": 0.1}) as line:
        heard = await line.turn("Search", Reply(Call("search"), LOOK), Say("The search took too long."))
        assert heard == ["One moment, please.", "The search took too long."]
        assert line.requests[-1].outputs == ["That failed: it took too long to answer.", '{"days": []}']


async def test_a_write_that_times_out_is_unknown_blocks_only_writes_and_its_late_result_is_spoken(diary):
    diary.go.clear()
    async with diary.call({"book": ToolRule(timeout=0.2)}) as line:
        (unknown,) = await line.turn("Book", BOOK, reporting)
        assert "may or may not" in unknown
        assert "failed" not in unknown
        await line.turn("Try again", Reply(BOOK, Call("book", {"day": "Friday"}), LOOK), Say("Not yet."))
        assert line.ran == ["book", "bookings"]
        line.script.add(reporting)
        diary.go.set()
        await line.until(lambda: "Booked Tuesday" in line.heard[-1])
        assert diary.booked == ["Tuesday"]


async def test_a_hung_tool_does_not_hold_up_closing(diary):
    diary.go.clear()
    async with diary.call({"book": ToolRule(timeout=0.3)}) as line:
        await line.speak("Book", BOOK)
        await line.until(lambda: diary.log)
        await line.session.aclose()
        assert line.ended


async def test_a_running_write_finishes_when_the_call_closes(diary):
    diary.go.clear()
    async with diary.call() as line:
        await line.speak("Book", BOOK)
        await line.until(lambda: diary.log)
        asyncio.get_running_loop().call_later(0.2, diary.go.set)
        await line.session.aclose()
        assert diary.booked == ["Tuesday"]
        assert line.of("tool_ended")[0]["outcome"] == "done"


async def test_a_promise_with_no_call_is_followed_up_once_and_then_apologised_for(diary):
    promise = Say("Let me check that for you.")
    async with diary.call() as line:
        assert await line.turn("List", promise, LOOK, Say("Nothing.")) == [promise.text, "Nothing."]
        heard = await line.turn("List", promise, promise, obey())
        assert heard == [promise.text, "I'm sorry, I wasn't able to do that. Could you ask me again?"]


async def test_long_calls_keep_their_prefix_and_an_oversize_result_is_shortened():
    @function_tool
    async def dump(page: int):
        """A large result."""
        return json.dumps(["word"] * 20_000)

    async with call(tools=[dump]) as line:
        for page in range(3):
            await line.turn("Next", Call("dump", {"page": page}), Say("Here."))
        assert len(line.requests[-1].outputs[0]) < 33_000
        assert len({(request.instructions, json.dumps(request.tools)) for request in line.requests}) == 1
        assert all(
            entry["usage"]["input_token_details"]["cached_tokens"] for entry in line.of("response")[1:]
        )


async def test_a_report_in_the_future_tense_is_not_taken_for_an_empty_promise(diary):
    report = Say("Perfect, I'll put you down for Tuesday.")
    async with diary.call() as line:
        assert await line.turn("Book", BOOK, report) == [report.text]
        line.script.add(*[] if line.speech else [obey()])  # with a TTS, LiveKit says it
        await line.session.say("Please hold while I connect you.")
        assert line.heard[-1] == "Please hold while I connect you."
        assert not line.repairs


async def test_a_reads_result_is_spoken_however_long_the_preamble_and_however_short_the_result():
    @function_tool
    async def status():
        """The refund's status."""
        return "completed"

    preamble = Say("I know how annoying it is to wait for a refund to arrive.")
    async with call(Rules(tools={"status": ToolRule(reads_only=True)}), tools=[status]) as line:
        heard = await line.turn("My refund?", Reply(preamble, Call("status")), Say("It is complete."))
        assert heard[-1] == "It is complete."


async def test_a_fact_whose_tool_has_an_unknown_outcome_is_not_tried_again_blindly():
    keys = []

    @function_tool
    async def charge(amount: int):
        """Take a payment."""
        keys.append(current_call().idempotency_key)
        if len(keys) == 1:
            raise TimeoutError
        return True

    pay = Call("charge", {"amount": 5})
    async with call(Rules({"paid": ToolFact("charge")}), tools=[charge]) as line:
        await line.turn("Pay", pay, pay, obey())
        assert len(keys) == 1
        await line.turn("Try again", pay, Say("Paid."))
        assert keys[0] == keys[1]
        assert line.session.facts == {"paid"}
