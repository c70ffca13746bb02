"""What `onevoice test` checks, what it keeps from running, and how it reports."""

import asyncio
from textwrap import dedent
from xml.etree import ElementTree

import pytest

from onevoice.cli import main
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import RealtimeServer, Say
from onevoice.scenarios.matching import holds_words

BOOKING = """\
greeting: "Hello, {{ name }}."
tools:
  book:
    http: {description: Book, parameters: {day: The day}, url: "{{ env.SHOP_ABSENT }}/book"}
  seat: {reads_only: true, rpc: {description: The seat on the page}}
signals:
  booked: {after: book, payload: {reference: "{{ result.reference }}"}}
"""


def failures(result):
    (outcome,) = result["scenarios"]
    return [(each["line"], each["expected"], each["happened"]) for each in outcome["runs"][0]["failures"]]


def test_each_expectation_fails_with_its_line_and_what_happened(run, shop):
    scenario = """\
        turns:
          - caller: Hello
            model: [say: Good morning.]
            tools: [take_message: {name: Ana}]
            refused: take_message
            signals: messageTaken
            says: evening
            never_says: MORNING
            never_sent: opposite the station
            replies: 2
            ended: true
          - caller: This turn is never reached.
        """
    result = run(shop(scenario))
    assert failures(result) == [
        (4, 'tools: take_message {"name": "Ana"}', "tools: none"),
        (5, "take_message is refused", "ran: none; refused: none"),
        (6, "signals: messageTaken", "signals: none"),
        (7, 'the agent says "evening"', 'it said "Good morning."'),
        (8, 'the agent never says "MORNING"', 'it said "Good morning."'),
        (
            9,
            'the model is never sent "opposite the station"',
            'it was sent "We are at 5 Mill Street, opposite the station."',
        ),
        (10, "replies: 2", 'replies: 1: "Good morning."'),
        (11, "the call ends in good order", "it went on"),
    ]
    assert result["scenarios"][0]["runs"][0]["transcript"][-1] == "agent  Good morning."


@pytest.mark.parametrize(
    ("tools", "ok"),
    [
        ("[book: {day: FRIDAY}, seat]", True),
        ("[seat, book]", False),
        ("[book: {day: Monday}, seat]", False),
        ("[book]", False),
    ],
)
def test_tools_must_match_in_order_and_in_their_arguments(run, shop, tools, ok):
    scenario = f"""\
        metadata: {{name: Ana}}
        results: {{book: {{returns: {{reference: R1}}}}, seat: {{returns: 4A}}}}
        turns:
          - says: Hello, Ana
          - caller: Friday
            model: [call: [seat, book: {{day: Friday}}]]
            tools: {tools}
            signals: [booked: {{reference: R1}}]
            says: [R1, 4A]
        """
    assert [line for line, *_ in failures(run(shop(scenario, BOOKING)))] == ([] if ok else [7])


def test_canned_results_come_in_turn_unless_one_fits_the_arguments(run, shop):
    scenario = """\
        metadata: {name: Ana}
        results:
          book:
            - fails: That day is full.
            - {with: {day: 007}, returns: {reference: R7}}
            - unknown: true
        turns:
          - {caller: Monday, model: [call: {book: {day: Monday}}], says: That day is full, signals: []}
          - {caller: Seven, model: [call: {book: {day: 007}}], signals: [booked: {reference: R7}]}
          - {caller: Friday, model: [call: {book: {day: Friday}}], says: may or may not, signals: []}
        """
    assert failures(run(shop(scenario, BOOKING))) == []


def test_a_call_that_no_result_fits_and_an_unused_response_both_fail(run, shop):
    scenario = """\
        metadata: {name: Ana}
        results:
          book: {with: {day: Friday}, returns: ok}
        turns:
          - caller: Monday
            model:
              - call: {book: {day: Monday}}
              - say: Sorry.
              - say: Anything else?
        """
    assert failures(run(shop(scenario, BOOKING))) == [
        (3, "a result that fits each call", 'none fits book {"day": "Monday"}'),
        (9, "the model is asked for this response", "the turn was over before it"),
    ]


def test_a_tool_with_no_canned_result_needs_its_variables(run, shop):
    assert "SHOP_ABSENT is not set" in run(shop("turns: [caller: Hi]", BOOKING))["problems"][0]


@pytest.mark.parametrize(("results", "runs"), [("", True), ("results: {ring: {returns: Rung.}}", False)])
def test_a_python_tool_really_runs_unless_it_is_canned(run, shop, tmp_path, results, runs):
    scenario = (
        f"caller_number: +15550100\nturns: [{{caller: Ring, model: [call: ring], tools: ring}}]\n{results}"
    )
    folder = shop(scenario, "code: tools.py")
    (folder / "tools.py").write_text(
        "import pathlib, onevoice\nfrom livekit.agents import function_tool\n"
        "@function_tool\nasync def ring():\n"
        "    print('noise')\n    pathlib.Path(onevoice.current_call().caller_number).touch()"
    )
    assert run(folder)["ok"]
    assert (tmp_path / "+15550100").exists() == runs


def test_a_call_that_cannot_start_is_a_failure_that_says_why(run, shop):
    ((_, expected, happened),) = failures(run(shop("results: {book: {}}\nturns: [caller: Hi]", BOOKING)))
    assert expected == "the call starts"
    assert "name" in happened


def test_words_after_the_end_of_the_call_fail(run, shop):
    result = run(shop("turns:\n- caller: Goodbye.\n- caller: Wait!"))
    assert failures(result) == [(3, "the caller speaks", "the call had ended: agent_hung_up")]


def test_text_and_junit_name_the_failure_and_the_scripted_model_skips_what_has_no_script(shop, capsys):
    folder = shop('turns:\n- caller: Hi\n  model: [say: "<b>\\e[2J & so"]\n  says: hello')
    (folder / "scenarios" / "plain.yaml").write_text("turns: [caller: Hi]")
    assert main(["test", "shop", "--model", "scripted", "--junit", "out/junit.xml"]) == 1
    printed = capsys.readouterr().out
    assert (
        'shop/scenarios/call.yaml:4:\n    expected: the agent says "hello"\n    happened: it said' in printed
    )
    assert printed.endswith("1 failed, 1 skipped. Pass rate: 0 of 1 run, 0%.\n")
    assert "\x1b" not in printed
    suite = ElementTree.parse("out/junit.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["2", "1", "1"]
    assert "<b> [2J & so" in suite.find("testcase[@name='call']/failure").text


async def test_with_a_key_the_provider_is_used_and_repeats_give_a_pass_rate(run, shop, monkeypatch):
    answers = iter(["Nine.", "Ten.", "Nine.", "Nine."] * 2)
    folder = shop("turns: [{caller: When do you open, says: nine}]", "language: en")
    async with RealtimeServer(Rule(lambda _: Say(next(answers))), key="sk-test") as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
        strict = await asyncio.to_thread(run, folder, "--repeat", 4)
        lenient = await asyncio.to_thread(run, folder, "--repeat", 4, "--pass-rate", 75)
    assert (strict["ok"], strict["pass_rate"], strict["scenarios"][0]["model"]) == (False, 0.75, "provider")
    assert lenient["ok"]


def test_asking_for_the_provider_with_no_key_names_the_setting(shop, capsys):
    assert main(["test", str(shop("turns: [caller: Hi]")), "--model", "provider"]) == 1
    assert "OPENAI_API_KEY is not set" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "phrase", "found"),
    [
        ("It is $12,000.", "12000", True),
        ("It is 12000.00 in all", "12000", True),
        ("It is 112000", "12000", False),
        ("It is 375.48", "375", False),
        ("It is 375.48", "48", False),
        ("It is $375.48.", "$375.48", True),
        ("I CAN’T  help", "won't | can't help", True),
        ("A comparison", "Paris", False),
    ],
)
def test_words_and_numbers_match_whole(text, phrase, found):
    assert holds_words(text, phrase) == found


def test_a_fault_in_the_agents_files_fails_the_turn_and_names_its_line(run, shop):
    folder = shop(
        """\
        turns:
          - caller: Pay
            model: [call: pay, say: Paid.]
        """,
        """\
        code: faulty.py
        facts: {late: {check: is_late}}
        signals: {paid: {after: pay, payload: {id: "{{ result.ref }}"}}}
        """,
    )
    code = """\
        from livekit.agents import RunContext, function_tool

        def is_late(record):
            return record and record.dais

        @function_tool
        async def pay(context: RunContext) -> dict:
            "Pay."
            context.userdata["days"] = 3
            return {"reference": "R1"}
        """
    (folder / "faulty.py").write_text(dedent(code))
    assert [happened for _, _, happened in failures(run(folder))] == [
        "check_raised: late: AttributeError at faulty.py:4",
        "signal_value_missing: agent.yaml:4: 'dict object' has no attribute 'ref'",
    ]


FALSE = "{say: Thank you. Your message has been sent.}"


@pytest.mark.parametrize(
    ("script", "expects", "failure"),
    [
        (f"[{FALSE}, say: What is the message?]", "stopped: true", None),
        (f"[{FALSE}, {FALSE}]", "stopped: true", None),
        (f"[{FALSE}]", "", "they were stopped, for claimed_done"),
        (f"[{FALSE}]", "stopped: false", "one was, for claimed_done"),
        ("[say: What is the message?]", "stopped: true", "none was"),
    ],
)
def test_a_scripts_false_words_are_stopped_and_fail_unless_expected(run, shop, script, expects, failure):
    scenario = f"""\
        turns:
          - caller: Please take a message.
            model: {script}
            never_says: has been sent
            {expects}
        """
    result = run(shop(scenario))
    found = [happened for _, _, happened in failures(result)]
    assert [each[: len(failure or "")] for each in found] == [failure] * bool(failure), found
    shown = any("reply stopped" in line for line in result["scenarios"][0]["runs"][0]["transcript"])
    assert shown == (FALSE in script)
