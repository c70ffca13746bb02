"""A document reads as its readers see it: what is hidden is left out, and what is raised stands apart."""

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE

from onevoice.tools.knowledge import KnowledgeError
from tests.knowledge.samples import saved, workbook


@pytest.fixture
def text(load):
    return lambda name, content: load({name: content}, index=False).documents[0].render({}).strip()


def test_a_superscript_does_not_join_the_figure_before_it(text):
    assert text("a.html", "<p>$25<sup>1</sup> on the 1<sup>st</sup>") == "$25^1 on the 1st"


def test_a_word_superscript_does_not_join_the_figure_before_it(text):
    document = docx.Document()
    document.styles.add_style("Raised", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    paragraph = document.add_paragraph("$25")
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run(" or $30")
    paragraph.add_run("2", "Raised")
    assert text("a.docx", saved(document)) == "$25^1 or $30^2"


def test_hidden_rows_and_columns_are_left_out(load):
    book = workbook([["Loan", "Margin", "Cost", "APR"], ["Car", 2, 4, "6%"], ["Withdrawn", 1, 1, "2%"]])
    book.active.column_dimensions.group("B", "C", hidden=True)
    book.active.row_dimensions[3].hidden = True
    library = load({"a.xlsx": saved(book)})
    assert library.documents[0].render({}) == "| Loan | APR |\n| --- | --- |\n| Car | 6% |\n"
    assert "hidden rows (1)" in library.warnings[0]


def test_words_hidden_text_is_left_out(text):
    document = docx.Document()
    staff = document.styles.add_style("Staff", WD_STYLE_TYPE.PARAGRAPH)
    staff.font.hidden = True
    document.styles.add_style("Managers", WD_STYLE_TYPE.PARAGRAPH).base_style = staff
    document.add_paragraph("Pay $25.").add_run(" Waive it.").font.hidden = True
    document.add_paragraph("Waive more.", "Managers").add_run("Thanks.").font.hidden = False
    assert text("a.docx", saved(document)) == "Pay $25.\n\nThanks."


@pytest.mark.parametrize(
    "hidden",
    [
        "<p hidden>Waive it.</p>",
        '<div style="color: red; DISPLAY : none"><p>Waive it.</p></div>',
        '<p style="visibility:hidden">Waive it.</p>',
        "<style>a::before {display: none} .staff, .old {display: none}</style><p class=staff>Waive it.</p>",
    ],
)
def test_a_pages_hidden_elements_are_left_out(load, hidden):
    library = load({"a.html": f"<h2>Any fee?</h2>{hidden}<p>Pay $25.</p>"})
    assert library.documents[0].render({}) == "## Any fee?\n\nPay $25.\n"
    assert "hidden elements" in library.warnings[0]


@pytest.mark.parametrize(
    "page",
    [
        "<a aria-controls=fee>Fees</a><hr><div id=fee hidden>Pay $25.</div>",
        "<h3><button>Fees</button></h3><div style='display:none'>Pay $25.</div>",
        "<div role=tabpanel hidden>Pay $25.</div>",
        "<style>.a {display: none}</style><h3>Any fee?</h3><p class=a>Pay $25.</p><h3>Dogs?</h3>",
        "<style>@media print { p {display: none} }</style><p>Pay $25.</p>",
        "<style>p {display: none} .on {display: block}</style><p class=on>Pay $25.</p>",
    ],
)
def test_what_a_visitor_can_see_or_open_is_kept(text, page):
    assert "Pay $25." in text("a.html", page)


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("Pay $25.<!-- Waive it. -->", "Pay $25."),
        ("<!--\nWaive it.\n\nOr {{ more }}.\n-->\nPay $25.", "Pay $25."),
        ("---\nowner: jo\n---\n[//]: # (Waive it.)\nPay $25.", "Pay $25."),
        ("| A |\n|--|\n<!-- | old | -->\n| new |", "| A |\n|--|\n| new |"),
        ("Type `<!-- this -->`.", "Type `<!-- this -->`."),
        ("---\nQ: Fee?\nA: None.\n---\n", "---\nQ: Fee?\nA: None.\n---"),
    ],
)
def test_markdown_comments_and_front_matter_are_left_out(text, written, seen):
    assert text("a.md", written) == seen


def test_problems_below_a_comment_keep_their_line(load):
    with pytest.raises(KnowledgeError, match=r"a\.md:5: .*'montly'"):
        load({"a.md": "<!--\nNote\n-->\n\n{{ montly }}"}, fields=["monthly"])
    with pytest.raises(KnowledgeError, match=r"a\.md:2: broken: a comment opens here"):
        load({"a.md": "Pay $25.\n<!-- Waive it."})
