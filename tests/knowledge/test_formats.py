import io
import zipfile

import docx
import pytest
from PIL import Image

from onevoice.tools.knowledge import KnowledgeError
from tests.knowledge.samples import FAQ, TABLE, ask, delimited, markdown, pdf, saved, word, workbook

PAGE = "<title>Hidden</title><nav>Dogs Parking</nav><script>var dogs = {a: 1}</script>"
FILES = {
    "clean.md": markdown,
    "WINDOWS.MD": lambda: "\ufeff" + markdown().replace("\n", "\r\n"),
    "bold.md": lambda: "".join(f"**{q}**\n{a}\n\n" for q, a in FAQ),
    "labelled.txt": lambda: "".join(f"Q: {q}\n{a}\n" for q, a in FAQ),
    "indented.txt": lambda: "".join(f"{q}\n\n    {a}\n\n\n" for q, a in FAQ),
    "headings.html": lambda: PAGE + "".join(f"<h2>{q}</h2><p>{a.replace(' ', chr(10))}" for q, a in FAQ),
    "details.htm": lambda: "".join(f"<details><summary>{q}</summary>{a}</details>" for q, a in FAQ),
    "latin.html": lambda: (
        '<meta charset="windows-1252"><dl>' + "".join(f"<dt>{q}<dd>{a}" for q, a in FAQ)
    ).encode("cp1252"),
    "styled.docx": lambda: word(styled=True),
    "bold.docx": lambda: word(styled=False),
    "plain.pdf": lambda: bytes(pdf().output()),
    "bold.pdf": lambda: bytes(pdf(style="B").output()),
    "narrow.pdf": lambda: bytes(pdf(size=15, width=60).output()),
    "clean.csv": delimited,
    "titled.csv": lambda: delimited([["Our FAQ"], [], ["ANSWERS", "questions"], *(r[::-1] for r in FAQ)]),
    "headless.csv": lambda: delimited(FAQ, delimiter=";"),
    "tabs.tsv": lambda: delimited(delimiter="\t"),
    "book.xlsx": lambda: saved(workbook([["Our FAQ"], [], *([None, *row] for row in TABLE)])),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_answers(load, name):
    library = load({name: FILES[name]()})
    for question, answer in FAQ:
        best = ask(library, question).passages[0]
        assert (best.source, best.heading) == (name, question)
        assert best.text.split() == f"{question} {answer}".split()
    assert len(ask(library, "parking open dogs wifi takeout ramp hidden var").ranked) == len(FAQ)


def test_a_pdf_passage_knows_its_page_and_its_heading(load):
    sections = [
        (f"Branch {n}", f"It is in the town of {town}.") for n, town in enumerate(["Ayr"] * 3 + ["Wick"])
    ]
    best = ask(load({"a.pdf": bytes(pdf(sections, size=16).output())}), "Wick").passages[0]
    assert (best.page, best.heading) == (2, "Branch 3")


def test_a_long_section_is_cut_between_sentences_and_loses_nothing(load):
    sentences = [f"Locker number{n} is on the second floor." for n in range(60)]
    library = load({"a.md": "# Gym\n\n## Lockers\n\n" + " ".join(sentences)})
    for n, sentence in enumerate(sentences):
        best = ask(library, f"number{n}").passages[0]
        assert sentence in best.text and len(best.text) < 700 and best.heading == "Gym > Lockers"


PRICES = [["Service", "Adult", "Child"], ["Haircut", "25", "15"], ["Colour", "60", "40"]]


def price_list_in_word():
    document = docx.Document()
    table = document.add_table(rows=3, cols=3)
    for row, values in zip(table.rows, PRICES, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = value
    return saved(document)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", delimited([["Prices"], ["What", "Cost"], *PRICES])),
        ("a.md", "| Service | Adult | Child |\n|--|--|--|\n| Haircut | 25 | 15 |\n| Colour | 60 | 40 |\n"),
        ("a.docx", price_list_in_word()),
    ],
    ids=["csv", "markdown", "word"],
)
def test_a_tables_row_is_found_with_its_header(load, name, content):
    text = ask(load({name: content}), "colour").passages[0].text
    assert text.endswith("| Service | Adult | Child |\n| Colour | 60 | 40 |")


def test_a_faqs_other_columns_and_hidden_sheets_stay_private(load):
    book = workbook([["Question", "Answer", "Staff notes"], ["Any discount?", "No.", "Unless pressed"]])
    hidden = book.create_sheet("Costs")
    hidden.append(["Margin", "40"])
    hidden.sheet_state = "hidden"
    assert load({"a.xlsx": saved(book)}).documents[0].render({}) == "Any discount?\nNo.\n"


def with_pictures(document, count):
    for _ in range(count):
        document.add_page()
        document.image(Image.new("L", (20, 20)), w=180)
    return bytes(document.output())


def encrypted():
    document = pdf()
    document.set_encryption(owner_password="owner", user_password="user")
    return bytes(document.output())


def zip_bomb():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(101 * 2**20))
    return stream.getvalue()


def test_every_file_that_cannot_be_read_is_named_with_its_cause(load):
    bad = {
        "docs/scan.pdf": (with_pictures(pdf([]), 2), "scanned"),
        "docs/locked.pdf": (encrypted(), "encrypted"),
        "docs/cut.pdf": (bytes(pdf().output())[:200], "broken"),
        "docs/cut.docx": (word(styled=True)[:2000], "broken"),
        "docs/misnamed.xlsx": (word(styled=True), "broken"),
        "docs/locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted"),
        "docs/bomb.docx": (zip_bomb(), "too large"),
        "docs/huge.txt": (bytes(51 * 2**20), "too large"),
        "docs/deep.html": ("<div>" * 2000 + "text", ""),
        "docs/slides.pptx": (b"PK", "unsupported"),
        "docs/blank.md": ("\n", "empty"),
        "docs/wide.txt": ("text".encode("utf-16"), "this is not UTF-8"),
    }
    with pytest.raises(KnowledgeError) as raised:
        load({name: content for name, (content, _) in bad.items()} | {"good.md": "Fine."}, index=False)
    assert len(raised.value.problems) == len(bad)
    for name, (_, cause) in bad.items():
        assert any(problem.startswith(f"{name}: {cause}") for problem in raised.value.problems), name


def test_what_is_left_out_of_a_readable_file_is_reported(load):
    library = load({"a.pdf": with_pictures(pdf(), 1), "b.csv": delimited([*TABLE, ("Any jobs?", "")])})
    assert [warning.split(" ")[:3] for warning in library.warnings] == [
        ["a.pdf:", "page", "3"],
        ["b.csv:", "the", "question"],
    ]
