import pytest

from onevoice.definition import load
from tests.definition.folders import problems, write

SECRET = "You have {{ balance }}."


def gated(tmp_path, text="", fact="", otherwise="", knowledge="", prompt="Help."):
    agent = f"""\
facts:
  verified: {{tool: verify, {otherwise}}}
  rich: {{check: is_rich}}
  agreed: {{when: verified, confirm: All right}}
  {fact}
knowledge: {{terms.md: {{needs: verified}}, {knowledge}}}
{text}"""
    return write(tmp_path, agent, {"terms.md": SECRET, "other.md": SECRET, "prompt.md": prompt})


LEAKS = [
    {"prompt": SECRET},
    {"prompt": "{% if balance > 3 %}Be polite.{% endif %}"},
    {"knowledge": "other.md: {}"},
    {"text": f"greeting: {SECRET}"},
    {"text": f"notice: {SECRET}"},
    {"fact": f"told: {{when: rich, confirm: '{SECRET}'}}"},
    {"text": f"tools: {{book: {{confirm: '{SECRET}'}}}}"},
    {"text": f"signals: {{told: {{after: book, payload: {{a: ['{SECRET}']}}}}}}"},
    {"text": "handoffs: {desk: {when: rich, prompt: other.md}}"},
    {"text": "handoffs: {desk: {when: verified, for: Anything, prompt: other.md}}"},
    {"text": "handoffs: {desk: {when: verified, prompt: other.md}}", "otherwise": "otherwise: desk"},
]


@pytest.mark.parametrize("leak", LEAKS)
def test_a_protected_field_outside_its_gate_is_refused(tmp_path, leak):
    (problem,) = problems(gated(tmp_path, **leak))
    assert "'balance' is kept behind verified in terms.md" in problem


@pytest.mark.parametrize("leak", LEAKS)
def test_a_public_field_may_be_used_anywhere(tmp_path, leak):
    assert load(gated(tmp_path, **{**leak, "text": leak.get("text", "") + "\npublic: balance"})).knowledge


@pytest.mark.parametrize(
    "use",
    [
        {"fact": f"told: {{when: verified, confirm: '{SECRET}'}}"},
        {"text": f"tools: {{book: {{needs: agreed, confirm: '{SECRET}'}}}}"},
        {"text": "handoffs: {desk: {when: agreed, prompt: other.md}}"},
        {"text": "handoffs: {desk: {for: Anything, needs: verified, prompt: other.md}}"},
    ],
)
def test_a_protected_field_may_be_used_behind_a_fact_that_implies_its_gate(tmp_path, use):
    assert load(gated(tmp_path, **use)).knowledge[0].needs == {"verified"}


def test_fields_are_protected_when_the_record_has_no_class(tmp_path):
    text = "facts: {ok: {tool: verify}}\nknowledge: {terms.md: {needs: ok}}"
    files = {"terms.md": SECRET, "prompt.md": "\n" + SECRET}
    (problem,) = problems(write(tmp_path, text, files, head="prompt: prompt.md\ncode: tools.py\n"))
    assert problem.startswith("prompt.md:2: 'balance' is kept behind ok")
