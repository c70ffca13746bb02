import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from onevoice.tools.knowledge import KnowledgeError, Library
from tests.knowledge.samples import FAQ, ask, markdown


def test_the_smallest_documents_go_inline_and_the_rest_are_searched(load):
    library = load({"big.md": markdown(), "small.md": "The manager is Ann."}, budget=50)
    assert [(d.path, d.inline) for d in library.documents] == [("big.md", False), ("small.md", True)]
    assert library.searchable and ask(library, "who is the manager").passages[0].source == "small.md"


def test_small_documents_and_checks_load_no_model(tmp_path):
    (tmp_path / "faq.md").write_text(markdown(), encoding="utf-8")
    script = """
import pathlib, sys
from onevoice.tools.knowledge import Library, Source
Library.load(pathlib.Path(sys.argv[1]), [Source("faq", "faq.md")], index=False)
assert not {"numpy", "structlog"} & set(sys.modules)
for options in {}, {"budget": 0, "index": False}:
    library = Library.load(pathlib.Path(sys.argv[1]), [Source("faq", "faq.md")], **options)
    assert library.search("dogs", facts=set(), values={}).passages
assert not {"onnxruntime", "tokenizers", "huggingface_hub", "livekit"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)


def test_calls_on_many_threads_share_one_library(load):
    load({"faq.md": markdown()}, index=False)

    def call(number):
        library = load({}, budget=0)
        return library, ask(library, FAQ[number % len(FAQ)][0]).passages[0].heading

    with ThreadPoolExecutor(20) as pool:
        libraries, headings = zip(*pool.map(call, range(20)), strict=True)
    assert len(set(libraries)) == 1
    assert list(headings) == [FAQ[number % len(FAQ)][0] for number in range(20)]


def test_a_change_reaches_new_calls_and_only_what_changed_is_embedded(load, tmp_path_factory):
    cache = tmp_path_factory.mktemp("own")

    def stored():
        with closing(sqlite3.connect(next(cache.iterdir()))) as database:
            return database.execute("SELECT count(*) FROM vectors").fetchone()[0]

    old = load({"faq.md": markdown()}, budget=0, cache_dir=cache)
    before = stored()
    new = load({"faq.md": markdown().replace("nine", "eight")}, budget=0, cache_dir=cache)
    assert "nine" in ask(old, "when do you open").passages[0].text
    assert "eight" in ask(new, "when do you open").passages[0].text
    assert stored() - before == 3  # the answer, the answer with its question, and the new word


def test_files_that_come_and_go_are_noticed(load, tmp_path):
    load({"a.md": "One."})
    assert len(load({"sub/b.md": "Two."}).documents) == 2
    (tmp_path / "a.md").unlink()
    assert [document.path for document in load({}).documents] == ["sub/b.md"]


def test_a_folders_clutter_is_not_knowledge(load):
    clutter = dict.fromkeys([".DS_Store", "~$faq.docx", "Thumbs.db", "logo.PNG", ".git/HEAD"], b"\0")
    assert [document.path for document in load({"a.md": "One."} | clutter).documents] == ["a.md"]


def test_a_source_that_matches_nothing_is_named(load):
    with pytest.raises(KnowledgeError) as raised:
        load({"a.md": "One."}, {"a.md": "", "gone.md": "", "*.pdf": ""})
    assert [problem.split(": ")[:2] for problem in raised.value.problems] == [
        ["gone.md", "missing"],
        ["*.pdf", "matches no document"],
    ]


def test_an_agent_without_knowledge_finds_nothing(tmp_path):
    library = Library.load(tmp_path, [])
    assert not library.searchable and not ask(library, "anything").passages


def test_a_damaged_cache_does_not_stop_the_search(load, tmp_path_factory):
    cache = tmp_path_factory.mktemp("own")
    load({"faq.md": markdown()}, budget=0, cache_dir=cache)
    next(cache.iterdir()).write_bytes(b"not a database" * 100)
    assert ask(load({}, budget=1, cache_dir=cache), "Can I bring my puppy?").passages


def test_a_model_that_cannot_be_loaded_is_named(load, tmp_path_factory):
    with pytest.raises(KnowledgeError, match=r"embedding model .* found no onnx/model"):
        load({"faq.md": markdown()}, budget=0, embedding_model=str(tmp_path_factory.mktemp("model")))
