"""The keys that say what succeeded, what is a read, and what must and must not be said."""

import pytest

from onevoice.definition import load
from tests.definition.folders import CODE, problems, write

MORE = """
@dataclass
class Charge:
    approved: bool

@function_tool
async def pay() -> Charge:
    "Pay."

def polite(sentence):
    return "rude" in sentence

async def later(sentence):
    return None
"""
GET = "http: {description: Look, url: 'https://shop.example/look'}"


def folder(tmp_path, text):
    return write(tmp_path, text, {"tools.py": CODE + MORE})


def test_the_keys_reach_the_rules(tmp_path):
    text = """\
        language: [en, es]
        notice: {en: "{{ company }} records calls.", es: "{{ company }} graba las llamadas."}
        never_say: [guaranteed, 100%]
        check_speech: polite
        tools: {pay: {succeeded: approved}, book: {succeeded: booking.is-held}}
        limits: {hold: 90}
        """
    rules = load(folder(tmp_path, text)).rules
    assert rules.notice.render({"company": "Acme"}, "es") == "Acme graba las llamadas."
    assert (rules.truth, rules.own_rules.never, rules.limits.hold) == ("stop", ("guaranteed", "100%"), 90)
    assert rules.own_rules.judge("That is rude.") and not rules.own_rules.judge("That is kind.")
    assert [rules.tool(name).succeeded for name in ("pay", "book")] == ["approved", "booking.is-held"]


@pytest.mark.parametrize(
    ("written", "truth"), [("off", "off"), ("'off'", "off"), ("false", "off"), ("Report", "report")]
)
def test_truth_is_read_as_it_is_written(tmp_path, written, truth):
    assert load(folder(tmp_path, f"truth: {written}")).rules.truth == truth


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        (f"tools: {{look: {{{GET}}}}}", True),
        (f"tools: {{look: {{{GET}, reads_only: false}}}}", False),
        (f"tools: {{look: {{{GET}, repeatable: true}}}}", False),
        (f"tools: {{look: {{{GET}, confirm: Look it up}}}}", False),
        (f"tools: {{look: {{{GET}}}}}\nsignals: {{looked: {{after: look}}}}", False),
        (f"tools: {{look: {{{GET}}}}}\nfacts: {{agreed: {{confirm: All of it, then: look}}}}", False),
        (f"tools: {{look: {{{GET[:-1]}, body: {{a: 1}}}}}}}}", False),
        (f"tools: {{look: {{{GET[:-1]}, method: DELETE}}}}}}", False),
    ],
)
def test_a_get_is_a_read_unless_the_file_treats_it_as_a_write(tmp_path, text, reads):
    assert load(folder(tmp_path, text)).rules.tool("look").reads_only is reads


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("truth: warn", "'truth' should be 'stop', 'report' or 'off', not 'warn'"),
        ("truth: off\nnever_say: free", "'never_say' would do nothing"),
        ("never_say: ['!!']", "needs a letter or a digit"),
        ("check_speech: polit", "Did you mean 'polite'?"),
        ("check_speech: later", "should be a plain function"),
        ("check_speech:", "has no value"),
        ("tools: {pay: {succeeded: aproved}}", "Did you mean 'approved'?"),
        ("tools: {book: {succeeded: true}}", "should name a field"),
        ("tools: {book: {succeeded: status == ok}}", "should name a field"),
        ("tools: {verify: {succeeded: ok}}\nfacts: {known: {tool: verify}}", "that fact's 'field'"),
        ("notice: true", "should be the words to say"),
        ("notice:", "has no value"),
        ("notice: '{{ compny }} records calls.'", "Did you mean 'company'?"),
        ("language: [en, es]\nnotice: {en: Recorded.}", "'notice' is missing in es"),
        ("limits: {hold: 0}", "greater than 0"),
    ],
)
def test_a_mistake_is_refused_at_load(tmp_path, text, cause):
    (problem,) = problems(folder(tmp_path, text))
    assert cause in problem
