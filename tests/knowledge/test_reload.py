"""Files change while a worker runs."""

import sqlite3
import time
from contextlib import closing

import pytest

from onevoice.tools.knowledge import KnowledgeError
from tests.knowledge.samples import ask

GATES = {"open": "", "private": "verified"}
FILES = {"open/hours.md": "We open at nine.", "open/safe.md": "The safe is blue.", "private/a.md": "Tea."}
HALF_WRITTEN = "{% if late %}We open at"
LONG = 60


def texts(library):
    return [document.content.text for document in library.documents if not document.needs]


def test_a_broken_file_leaves_the_last_good_library_and_is_logged_once(load, caplog):
    good = load(FILES, GATES, rebuild_wait=LONG)
    assert load({"open/hours.md": HALF_WRITTEN}, GATES, rebuild_wait=LONG) is good
    assert load({}, GATES, rebuild_wait=LONG) is good
    assert ["open/hours.md:1" in message for message in caplog.messages] == [True]
    with pytest.raises(KnowledgeError, match=r"hours\.md"):
        load({}, GATES)
    assert "We open at ten." in texts(load({"open/hours.md": "We open at ten."}, GATES, rebuild_wait=LONG))


def test_a_first_load_raises(load):
    with pytest.raises(KnowledgeError, match=r"hours\.md"):
        load(FILES | {"open/hours.md": HALF_WRITTEN}, GATES, rebuild_wait=LONG)


def test_the_log_neither_names_nor_quotes_a_gated_file(load, caplog):
    load(FILES, GATES, rebuild_wait=LONG)
    load({"private/merger.md": "{% if a merger %}"}, GATES, rebuild_wait=LONG)
    assert "needs verified" in caplog.text and "merger" not in caplog.text


@pytest.mark.parametrize("how", ["move", "link", "paste"])
def test_a_new_gate_holds_even_while_another_file_is_broken(load, tmp_path, how):
    load(FILES, GATES, rebuild_wait=LONG)
    safe, gated = tmp_path / "open/safe.md", tmp_path / "private/safe.md"
    if how == "move":
        safe.rename(gated)
    elif how == "link":
        gated.symlink_to(safe)
    else:
        gated.write_text(safe.read_text())
        safe.write_text("Ask us.")
    library = load({"open/new.pdf": b"%PDF-"}, GATES, rebuild_wait=LONG)
    assert texts(library) == ["We open at nine."]
    assert not ask(library, "what colour is the safe").passages
    assert ask(library, "when do you open").passages


def test_an_edit_cannot_give_a_gated_field_away(load, caplog):
    good = load(FILES | {"private/a.md": "You owe {{ balance }}."}, GATES, rebuild_wait=LONG)
    assert load({"open/hours.md": "Bring {{ balance }}."}, GATES, rebuild_wait=LONG) is good
    assert "'balance' is kept behind a gate" in caplog.text


def test_new_calls_do_not_wait_for_a_slow_rebuild(load, tmp_path_factory):
    options = {"budget": 0, "cache_dir": tmp_path_factory.mktemp("own"), "rebuild_wait": 0.01}
    old = load(FILES, GATES, **options)
    with closing(sqlite3.connect(next(options["cache_dir"].iterdir()))) as other_worker:
        other_worker.execute("BEGIN EXCLUSIVE")
        assert load({"open/hours.md": "We open at ten."}, GATES, **options) is old
        assert load({}, GATES, **options) is old
    while (new := load({}, GATES, **options)) is old:
        time.sleep(0.01)
    assert "ten" in ask(new, "when do you open").passages[0].text
