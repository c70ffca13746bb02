"""Each value stays under its own heading, however the table is laid out."""

import docx
import pytest

from onevoice.tools.knowledge import KnowledgeError
from tests.knowledge.samples import saved, workbook


@pytest.fixture
def passages(load):
    def passages(name, content):
        [document] = load({name: content}, index=False).documents
        return [document.passage(at, {}).text for at in range(len(document.content.parts))]

    return passages


RATES = [
    ["Loan", "Kind", "APR", ""],
    ["", "", "36 months", "60 months"],
    ["Car", "New", "6.5%", "7.9%"],
    ["", "Used", "9%", ""],
]
MERGES = [(0, 0, 1, 0), (0, 1, 1, 1), (0, 2, 0, 3), (2, 0, 3, 0), (3, 2, 3, 3)]


def in_excel():
    book = workbook(RATES)
    for top, left, bottom, right in MERGES:
        book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    return saved(book)


def in_word():
    document = docx.Document()
    table = document.add_table(4, 4)
    for row, values in enumerate(RATES):
        for column, value in enumerate(values):
            table.cell(row, column).text = value
    for top, left, bottom, right in MERGES:
        table.cell(top, left).merge(table.cell(bottom, right))
    return saved(document)


FILES = {
    "a.xlsx": in_excel,
    "a.docx": in_word,
    "a.html": lambda: (
        "<table><thead><tr><th rowspan=2>Loan<th rowspan=2>Kind<th colspan=2>APR"
        "<tr><th>36 months<th>60 months<tbody><tr><td rowspan=2>Car<td>New<td>6.5%<td>7.9%"
        "<tr><td hidden>sort key<td>Used<td colspan=2>9%</table>"
    ),
    "a.csv": lambda: "Loan,Kind,APR,\n,,36 months,60 months\nCar,New,6.5%,7.9%\nCar,Used,9%,9%\n",
}


@pytest.mark.parametrize("name", FILES)
def test_merged_cells_and_stacked_headings_cover_their_rows_and_columns(passages, name):
    header = "| Loan | Kind | APR 36 months | APR 60 months |\n"
    assert passages(name, FILES[name]()) == [
        header + "| Car | New | 6.5% | 7.9% |",
        header + "| Car | Used | 9% | 9% |",
    ]


def test_a_title_merged_across_is_no_header_and_no_answer(passages):
    prices = workbook([["Prices"], ["Service", "Cost"], ["Cut", 25]])
    faq = workbook([["Question", "Answer"], ["Billing"], ["Fee?", "None."]])
    prices.active.merge_cells("A1:B1")
    faq.active.merge_cells("A2:B2")
    assert passages("a.xlsx", saved(prices)) == ["Prices\n| Service | Cost |\n| Cut | 25 |"]
    assert passages("a.xlsx", saved(faq)) == ["Fee?\nNone."]


def test_a_pages_layout_table_keeps_its_text_and_a_vast_one_is_refused(passages):
    assert passages("a.html", "<table><tr><td>Open daily.<tr><td>Dogs welcome.</table>") == [
        "Open daily.",
        "Dogs welcome.",
    ]
    with pytest.raises(KnowledgeError, match="too large"):
        passages("a.html", "<table><tr><td colspan=9999 rowspan=9999>x" + "<tr>" * 999)


PRICES = "Service,Cost\nCut,25\n,\n"


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (PRICES + "Fee,Amount\nLate,5", "| Fee | Amount |\n| Late | 5 |"),
        (PRICES + "Fees,\nFee,Amount\nLate,5", "Fees\n| Fee | Amount |\n| Late | 5 |"),
        (PRICES + "Service,Who\nDye,Jo", "| Service | Who |\n| Dye | Jo |"),
        (PRICES + "Advice,Free\nDye,60", "| Service | Cost |\n| Dye | 60 |"),
        (PRICES + "Styling,20 an hour\nDye,60", "| Service | Cost |\n| Dye | 60 |"),
        ("Day,Open\nMon,9am-5pm\n\nSat,Mornings\nSun,Closed", "| Day | Open |\n| Sun | Closed |"),
        ("Loan,,APR\nCar,new,6%\nVan,used,7%", "| Loan |  | APR |\n| Van | used | 7% |"),
        ("Loan,APR,\nCar,6%,new\nVan,7%,used", "| Loan | APR |  |\n| Van | 7% | used |"),
        (
            "Rates,,March\nLoan,Kind,APR\nVan,used,7%",
            "Rates March\n| Loan | Kind | APR |\n| Van | used | 7% |",
        ),
    ],
)
def test_a_row_gets_the_header_of_its_own_table(passages, text, last):
    assert passages("a.csv", text)[-1] == last


def test_a_faq_with_no_header_keeps_the_rows_above_its_first_question(passages):
    assert (
        passages("a.csv", "Our FAQ\nHours,Nine to five\nFee?,None\nDogs?,Yes\n")[0] == "Hours\nNine to five"
    )


def test_a_row_with_only_an_answer_continues_the_one_above(passages):
    text = "Topic,Question,Answer\nID,Bring what?,A passport\n,,A payslip\nHours,,Nine to five\n"
    assert passages("a.csv", text) == ["ID > Bring what?\nA passport\nA payslip", "Hours\nNine to five"]


def test_a_formula_with_no_saved_value_is_refused_unless_it_is_hidden(passages):
    book = workbook([["Item", "Cost", "Double"], ["Tea", 2, "=B2*2"]])
    with pytest.raises(KnowledgeError, match="cell C2, has no saved value"):
        passages("a.xlsx", saved(book))
    book.active.column_dimensions["C"].hidden = True
    assert passages("a.xlsx", saved(book)) == ["| Item | Cost |\n| Tea | 2 |"]
