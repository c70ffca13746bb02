import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from onevoice.tools.knowledge import Found
from tests.knowledge.samples import ask, markdown

TERMS = "# Your loan\n\nYour monthly payment is {{ monthly }}.\n\nThe passphrase for parking is xylophonic.\n"
FILES = {"docs/general.md": markdown(), "docs/terms.md": TERMS}
GATES = {"docs": "", "docs/terms.md": "verified"}
RECORD = {"monthly": 412.77}
both_searches = pytest.mark.parametrize("budget", [0, 2000], ids=["embeddings", "keywords"])


@both_searches
def test_a_closed_gate_tells_only_which_fact_opens_it(load, budget):
    library = load(FILES, GATES, budget=budget)
    closed = ask(library, "what is my monthly payment", values=RECORD)
    assert (closed.passages, closed.locked) == ((), {"verified"})
    opened = ask(library, "what is my monthly payment", ["verified"], RECORD)
    assert "412.77" in opened.passages[0].text and not opened.locked
    assert not ask(library, "are dogs allowed", values=RECORD).locked


def test_a_file_needs_the_facts_of_every_source_that_matches_it(load):
    library = load(FILES, {"docs/*.md": "member", "./docs/../docs/terms.md": "verified"})
    assert len(library.documents) == 2
    assert ask(library, "monthly payment", ["verified"], RECORD).locked == {"member"}
    assert ask(library, "monthly payment", ["verified", "member"], RECORD).passages


def test_a_link_to_a_gated_file_is_gated(load, tmp_path):
    load({"private/terms.md": TERMS, "docs/general.md": markdown()})
    (tmp_path / "docs/soft.md").symlink_to(tmp_path / "private/terms.md")
    (tmp_path / "docs/hard.md").hardlink_to(tmp_path / "private/terms.md")
    library = load({}, {"docs": "", "private": "verified"})
    assert [document.path for document in library.documents if not document.needs] == ["docs/general.md"]


def test_a_glob_gates_its_extension_in_any_letter_case(load):
    library = load({"a.txt": "Open.", "b.md": "Shut.", "C.MD": "Shut."}, {".": "", "*.md": "verified"})
    assert [document.path for document in library.documents if not document.needs] == ["a.txt"]


def test_narrowing_to_some_sources_opens_no_gate_and_hints_at_no_other(load):
    library = load(FILES, GATES)
    assert ask(library, "monthly payment", values=RECORD, only=["docs"]) == Found(locked={"verified"})
    assert ask(library, "dogs", ["verified"], RECORD, only=["docs/terms.md"]) == Found()
    assert ask(library, "monthly payment", values=RECORD, only=[]) == Found()


@both_searches
def test_behind_a_closed_gate_a_document_might_as_well_not_exist(load, budget):
    with_secret = load(FILES, GATES, budget=budget)
    without = load({}, {"docs/general.md": ""}, budget=budget)
    words = st.sampled_from([*(TERMS + markdown()).split(), "xylophonik", "pass", "phrase", "412.77"])

    @settings(max_examples=60, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow])
    @given(st.lists(words | st.text(max_size=6), max_size=8), st.sets(st.sampled_from(["other", "Verified"])))
    def same(said, facts):
        found, expected = (ask(library, " ".join(said), facts, RECORD) for library in (with_secret, without))
        assert (found.passages, found.ranked) == (expected.passages, expected.ranked)
        assert found.locked <= {"verified"}

    same()


def test_a_lookup_leaves_no_trace_of_its_caller(load, tmp_path_factory):
    cache = tmp_path_factory.mktemp("own") / "cache"
    library = load(FILES, GATES, budget=0, cache_dir=cache)
    [stored] = cache.iterdir()
    before = stored.read_bytes()
    assert ask(library, "monthly payment for Zebedee", ["verified"], RECORD).passages
    assert stored.read_bytes() == before and b"xylophonic" not in before
    assert (cache.stat().st_mode & 0o777, stored.stat().st_mode & 0o777) == (0o700, 0o600)


def test_a_folders_gate_covers_files_that_only_another_source_names(load):
    files = {"private/a.md": "One.", "private/__old/b.md": "Two.", "private/.c.md": "Three."}
    library = load(files, {"**/*.md": "", "private/.c.md": "", "private": "verified"})
    assert [document.needs for document in library.documents] == [{"verified"}] * 3
