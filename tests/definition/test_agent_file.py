import wave

import pytest

from onevoice.definition import load
from onevoice.router.rules import Limits, ToolFact, ToolRule
from onevoice.tools.quiz import QuizQuestion
from tests.definition.folders import CODE, problems, write

QUIZ = "facts: {passed: {quiz: %s}}"


def test_a_prompt_alone_is_an_agent_named_after_its_folder(tmp_path):
    agent = load(write(tmp_path, head="prompt: prompt.md"))
    assert (agent.name, agent.greeting, agent.tools, agent.toolsets()) == ("shop", None, (), [])
    assert agent.personas["shop"].prompt.render({}) == "Help."


def test_settings_reach_the_rules(tmp_path):
    folder = write(
        tmp_path,
        """\
        apology: sorry.wav
        drafts: off
        language: PT_BR
        limits: {silence: off, call_length: 600}
        facts:
          verified: {tool: verify, attempts: 2, otherwise: desk, field: ok}
        tools:
          book: {needs: verified, timeout: 2.5, save: booking, page: true}
        handoffs:
          desk: {prompt: prompt.md, tools: book, knowledge: []}
          shop: {for: The caller wants the shop again}
        """,
    )
    with wave.open(str(folder / "sorry.wav"), "wb") as sound:
        sound.setparams((1, 2, 24000, 0, "NONE", ""))
        sound.writeframes(bytes(480))
    agent = load(folder / "agent.yaml")
    assert agent.rules.facts["verified"] == ToolFact("verify", 2, "desk", "ok")
    assert agent.rules.tools["book"] == ToolRule(
        frozenset({"verified"}), timeout=2.5, save="booking", page=True
    )
    assert agent.rules.limits == Limits(silence=None, call_length=600)
    assert (agent.rules.drafts, agent.rules.language, agent.apology_in("pt")) == (
        False,
        "pt-BR",
        folder / "sorry.wav",
    )
    assert agent.record_fields == {"company", "balance", "booking"}
    assert list(agent.personas) == ["shop", "desk"]
    assert (agent.personas["desk"].tools, agent.personas["desk"].knowledge) == ({"book"}, frozenset())
    assert agent.rules.handoffs["shop"].purpose == "The caller wants the shop again"


def test_rules_for_an_existing_worker_need_no_prompt_and_name_any_tool(tmp_path):
    folder = write(tmp_path, "facts: {ok: {tool: theirs}}\ntools: {other: {needs: ok}}", head="")
    agent = load(folder / "agent.yaml", needs_prompt=False)
    assert (agent.personas, agent.rules.tool("other").needs) == ({}, {"ok"})
    assert "agent.yaml:1: 'prompt' is missing" in "\n".join(problems(folder))


def test_every_problem_is_reported_at_once_with_its_line(tmp_path):
    text = """\
        greting: "Hello from {{ compny }}"
        facts:
          verified: {tool: verfy, attempts: many}
        tools:
          book: {needs: Verified, confirm: "{{ args.dya }}"}
        """
    assert problems(write(tmp_path, text, {"prompt.md": "One\nTwo {{ balanse }}"})) == [
        "agent.yaml:4: unknown key 'greting'. Did you mean 'greeting'?",
        "agent.yaml:4: unknown record field 'compny'. Did you mean 'company'?",
        "agent.yaml:6: 'attempts' should be a whole number, not 'many'",
        "agent.yaml:6: unknown tool 'verfy'. Did you mean 'verify'?",
        "agent.yaml:8: unknown fact 'Verified'. Did you mean 'verified'?",
        "agent.yaml:8: unknown parameter 'dya'. Did you mean 'day'?",
        "prompt.md:2: unknown record field 'balanse'. Did you mean 'balance'?",
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("voice: a\nvoice: b", 5, "given twice, first on line 4"),
        ("voice: a\nVoice: b", 5, "given twice"),
        ("tools:\n  book: {}\n  book: {}", 6, "given twice"),
        ("greeting: {{ company }}", 4, '"quotes"'),
        ("greeting: Note: hello", 4, '"quotes"'),
        ("greeting: |\n  Hello\n  {{ company | shout }}", 6, "shout"),
        ("greeting: !include hello.txt", 4, "tag"),
        ("greeting: Welcome to Café Harbor, the #1 lender", 4, "cut at '#1'"),
        ("greeting: Welcome to\n  the #1 lender", 5, '"quotes"'),
        ("greeting: #1 in town", 4, "cut at '#1'"),
        ("greeting: [a]", 4, "should be text"),
        ("greeting: '{{ env.KEY }}'", 4, "'env' can be used only"),
        ("greeting: a\x00", 4, "not valid YAML"),
        ("voice: a\n---\nvoice: b", 6, "second document"),
        ("grounded: maybe", 4, "true or false"),
        ("language: English please", 4, "a code such as en"),
        ("apology: prompt.md", 4, "16-bit PCM WAV"),
        ("public: [compny]", 4, "Did you mean 'company'"),
        ("limits: {steps: 0}", 4, "greater than or equal to 1"),
        ("tools: {book: {timeout: nan}}", 4, "'timeout'"),
        ("tools:\n  book:\n    needs:", 6, "'needs' has no value"),
        ("knowledge: {prompt.md: {needs: }}", 4, "'needs' has no value"),
        ("handoffs: {desk: {for: x, prompt: prompt.md, tools: }}", 4, "'tools' has no value"),
        ("tools: {book: {confirm: }}", 4, "'confirm' has no value"),
        ("tools: {book: {confirm: ''}}", 4, "words to read back"),
        ("tools: {book: {confirm: true}}", 4, "words to read back, not 'true'"),
        ("tools: {book: {confirm: 'On {args.day}'}}", 4, "Write {{args.day}}"),
        ("tools: [book]", 4, "`name: value`"),
        ("tools: {book: verified}", 4, "expected `key: value`"),
        ("tools: {book: {confirm: '{{ day }}'}}", 4, "Did you mean 'args.day'"),
        ("tools: {book: {confirm: '{{ result.x }}'}}", 4, "'result' can be used only"),
        ("tools: {end_call: {rpc: {description: x}}}", 4, "reserved"),
        ("tools: {transfer_to_x: {rpc: {description: x}}}", 4, "reserved"),
        ("tools: {book: {rpc: {description: x}}}", 4, "already a tool 'book', at tools.py:20"),
        ("facts: {a: {}}", 4, "exactly one of"),
        ("facts: {a: {tool: verify, then: close}}", 4, "'then' has no meaning"),
        ("facts: {a: {tool: verify, otherwise: desk}}", 4, "unknown handoff"),
        ("facts: {a: {check: is_ritch}}", 4, "Did you mean 'is_rich'"),
        ("facts: {a: {confirm: x, then: book}}", 4, "requires day"),
        ("facts: {a: {confirm: x, then: close}}\ntools: {close: {page: yes}}", 5, "cannot have"),
        ("facts: {a: {confirm: x, when: b}, b: {confirm: y, when: a}}", 4, "a waits for b waits for a"),
        ("facts: {a: {tool: verify}}\ntools: {verify: {needs: a}}", 4, "cycle"),
        ("facts: {a: {confirm: x, then: close}}\ntools: {close: {needs: a}}", 4, "cycle"),
        ("facts: {a: {tool: ask}}\ntools: {ask: {rpc: {description: x}}}", 4, "give 'field'"),
        (QUIZ % "none.yaml", 4, "unknown file"),
        ("signals: {done: {payload: {}}}", 4, "exactly one of: when, after"),
        ("signals: {%s: {after: book}}" % ("é" * 33), 4, "64 bytes"),
        ("signals: {lk.done: {after: book}}", 4, "reserved"),
        ("signals: {done: {after: book, payload: {signalId: 1}}}", 4, "reserved"),
        ("handoffs: {desk: {prompt: prompt.md}}", 4, "can never happen"),
        ("handoffs: {desk: {for: x}}", 4, "name it 'shop'"),
        ("handoffs: {desk: {for: x, dial: Bob}}", 4, "cannot dial"),
        ("handoffs: {desk: {for: x, dial: console}}", 4, "needs 'warm: true'"),
        ("handoffs: {desk: {for: x, prompt: prompt.md, warm: true}}", 4, "needs a number to 'dial'"),
        ("handoffs: {desk: {for: x, dial: 'sip:a@b.test', warm: true}}", 4, "outbound trunk"),
        ("handoffs: {desk: {for: x, prompt: prompt.md, knowledge: faq.md}}", 4, "unknown knowledge entry"),
        ("knowledge:\n  prompt.md:\n  absent.md:", 6, "absent.md: missing"),
    ],
)
def test_a_mistake_is_one_problem_that_names_its_line_and_cause(tmp_path, text, line, cause):
    (problem,) = problems(write(tmp_path, text))
    assert problem.startswith(f"agent.yaml:{line}: ")
    assert cause in problem


def test_an_async_check_is_refused_because_it_would_always_hold(tmp_path):
    code = CODE.replace("def is_rich", "async def is_rich")
    assert "not async" in problems(write(tmp_path, "facts: {a: {check: is_rich}}", {"tools.py": code}))[0]


def test_an_unknown_agent_gets_the_nearest_bundled_name():
    assert "Did you mean 'weather'?" in problems("wether")[0]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 30))
TOWER = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 200))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(BOMB, "too large", id="aliases"),
        pytest.param(TOWER, "too deep", id="nested aliases"),
        pytest.param("a: " + "[" * 100 + "]" * 100, "too deep", id="brackets"),
        pytest.param("a: " + "[" * 100_000, "agent.yaml:4: ", id="endless brackets"),
        pytest.param("a: &a [*a]", "refers to nothing", id="recursion"),
        pytest.param("#" * 1_100_000, "too large", id="size"),
    ],
)
def test_a_file_past_the_limits_is_refused(tmp_path, text, cause):
    assert cause in problems(write(tmp_path, text))[0]


def test_text_stays_text_and_a_payload_keeps_its_json_types(tmp_path):
    text = """\
        facts: {passed: {quiz: bank.yaml}}
        handoffs: {desk: {for: No, dial: +15550102}}
        signals:
          done:
            after: book
            payload: {a: true, b: null, c: [-3, 1.5], d: "true", e: 007, f: No, g: "{{ result.reference }}"}
        """
    rules = load(write(tmp_path, text, {"bank.yaml": "- {ask: 1.10, accept: [No, 007, 1:30, null]}"})).rules
    assert (rules.handoffs["desk"].purpose, rules.handoffs["desk"].dial.text) == ("No", "+15550102")
    assert rules.facts["passed"].questions == (QuizQuestion("1.10", ("No", "007", "1:30", "null")),)
    payload = rules.signals["done"].payload
    assert (payload["a"], payload["b"], payload["c"]) == (True, None, [-3, 1.5])
    assert [payload[key].render({"result": {"reference": "R"}}) for key in "defg"] == [
        "true",
        "007",
        "No",
        "R",
    ]


CLEAN = "facts:\n  ok:\n    tool: verify\ntools:\n  book:\n    needs: [ok]\n    reads_only: true\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("  ", "\t").replace(": ", ":\t"),
        CLEAN.replace("tools", "TOOLS").replace("reads_only", "Reads-Only"),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.replace("true", "Yes"),
        CLEAN.replace("true", "TRUE"),
        CLEAN.replace("[ok]", "ok"),
        CLEAN.replace("verify", "verify  # the PIN").replace("true", "true #safe").replace("ok:", "ok: #id"),
        CLEAN.replace("verify", "'verify' #PIN") + "#the end\n",
        CLEAN + "signals:\nknowledge: ~\nlimits:\n\n---\n",
        CLEAN.replace("needs: [ok]", "<<: {needs: ok}"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, text):
    saved = write(tmp_path / "saved", text, head="\ufeffprompt: prompt.md\ncode: tools.py\n")
    assert load(saved).rules == load(write(tmp_path / "clean", CLEAN)).rules


BANK = (QuizQuestion("Who?", ("007", "Bond, James")), QuizQuestion("Why?", rubric="Tilt"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.yaml", "Questions:\n- Ask: Who?\n\tAccept: [007, 'Bond, James']\n-\n- ask: Why?\n\trubric: Tilt"),
        ("q.csv", 'Questions,\nQuestion,Answer,Answer,Rubric\nWho?,007,"Bond, James"\nWhy?,,,Tilt\n'),
        ("q.csv", 'ask,accept,rubric\nWho?,"007|Bond, James",\nWhy?,,Tilt\n'),
        (
            "q.CSV",
            "\ufeffMy quiz;;\r\n\r\nQUESTION;Answers;Rubric\r\nWho?;007 | Bond, James;\r\n;;\r\nWhy?;;Tilt",
        ),
    ],
)
def test_a_question_bank_reads_the_same_in_each_form(tmp_path, name, content):
    fact = load(write(tmp_path, QUIZ % name, {name: content})).rules.facts["passed"]
    assert (fact.questions, fact.correct) == (BANK, 2)


@pytest.mark.parametrize(
    ("headings", "answer"),
    [("A,B,C", "B"), ("Option A,Option B,Option C", "mars"), ("Choice 1,Choice 2,Choice 3", "2")],
)
def test_a_multiple_choice_question_reads_its_options_and_takes_letter_or_text(tmp_path, headings, answer):
    bank = f"Question,{headings},Answer\nWhich is a planet?,Sun,Mars,Moon,{answer}\n"
    fact = load(write(tmp_path, QUIZ % "q.csv", {"q.csv": bank})).rules.facts["passed"]
    assert fact.questions == (QuizQuestion("Which is a planet? A: Sun. B: Mars. C: Moon.", ("B", "Mars")),)


@pytest.mark.parametrize(
    ("bank", "cause"),
    [
        ("Question,A,B,Answer\nWhich?,Sun,Mars,D", "exactly one of the options"),
        ("Question,Option 1,Option 2,Answer\nWhich?,2,3,2", "exactly one of the options"),
        ("Question,A,B,Answer\nWhich?,Mars,Mars and Venus,A", "would pass for it"),
        ("Question,Options,Answer\nWhich?,A) Sun B) Mars,B", "a column of its own"),
    ],
)
def test_a_multiple_choice_question_that_cannot_be_graded_is_refused(tmp_path, bank, cause):
    (problem,) = problems(write(tmp_path, QUIZ % "q.csv", {"q.csv": bank}))
    assert problem.startswith("q.csv:2: ") and cause in problem


def test_a_question_bank_can_be_a_workbook(tmp_path):
    import openpyxl

    folder, book = write(tmp_path, QUIZ % "q.xlsx"), openpyxl.Workbook()
    for row in [["Quiz"], [], ["Question", "Answer"], ["Legs on a spider?", 8]]:
        book.active.append(row)
    book.save(folder / "q.xlsx")
    assert load(folder).rules.facts["passed"].questions == (QuizQuestion("Legs on a spider?", ("8",)),)


def test_a_quiz_that_cannot_be_passed_is_refused(tmp_path):
    folder = write(tmp_path, QUIZ % "q.csv, correct: 3", {"q.csv": "ask,accept\nWho?,Me\nWhy?,\n"})
    assert problems(folder) == [
        "agent.yaml:4: 'correct' is 3, but q.csv has only 2 questions",
        "q.csv:3: the question has no answer: give 'accept' or 'rubric'",
    ]


def test_an_unreadable_document_is_named_with_the_cause(tmp_path):
    (problem,) = problems(write(tmp_path, "knowledge: docs", {"docs/rules.pdf": b"%PDF-1.4 cut off"}))
    assert problem.startswith("agent.yaml:4: ")
    assert "rules.pdf" in problem
    assert "broken" in problem
