import datetime

import pytest

from onevoice.tools.files import FileError
from onevoice.tools.tables import read_table
from tests.knowledge.samples import FAQ, TABLE, delimited, workbook

COLUMNS = {"ask": ["question"], "accept": ["answer", "right answer"], "note": ["note"]}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / ("bank.csv" if isinstance(content, str) else "bank.xlsx")
        path.write_bytes(content.encode()) if isinstance(content, str) else content.save(path)
        return read_table(path, COLUMNS, required=["ask", "accept"])

    return read


@pytest.mark.parametrize(
    "text",
    [
        delimited(),
        delimited(delimiter=";"),
        delimited(delimiter="|"),
        "\ufeff" + delimited(delimiter="\t"),
        "sep=;\r\n" + delimited(delimiter=";"),
        delimited(
            [["Questions, for 2025, all"], ["", ""], [" QUESTION: ", "Right_Answers"], [], *FAQ],
            delimiter=";",
        ),
        delimited([*TABLE[:3], *TABLE[:1], *TABLE[3:]], lineterminator="\r"),
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(read, text):
    assert [(row["ask"], row["accept"], row["note"]) for row in read(text)] == [(*pair, "") for pair in FAQ]


def test_commas_in_sentences_do_not_pass_for_the_separator(read):
    rows = read("Question;Answer\n" + "Well, why, then?;Red, green, blue\n" * 5)
    assert rows[0]["accept"] == "Red, green, blue"


def test_rows_carry_the_number_that_an_editor_shows(read):
    rows = read('Title\n\nQuestion,Answer\n"Two\nlines?",a\n\nLast?,b\n')
    assert [row.where for row in rows] == ["bank.csv:4", "bank.csv:7"]
    assert read(workbook([[], ["Title"], *TABLE]))[0].where == "bank.xlsx, sheet Sheet, row 4"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Price\nTea,2\n", "bank.csv: found no header row with the headings 'question' and 'answer'"),
        ("Question,Answer\nA?,b\nOpen?,Yes, until five\n", "bank.csv:3: this row has more cells"),
        ('Question,Answer\nA?,"Yes\nB?,No\nC?,"Maybe"\n', "bank.csv:2: broken: a quote opens here"),
        ('Question,Answer\nA?,b\nB?,"No\nC?,d\n', "bank.csv:3: broken: a quote opens here"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_line(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_a_stray_quote_within_a_line_loses_no_row(read):
    rows = read('Question,Answer\nSize?,A 12" pizza\nMotto?,"Fresh" daily\nLast?,Yes\n')
    assert [row["accept"] for row in rows] == ['A 12" pizza', "Fresh daily", "Yes"]


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (8.0, "General", "8"),
        (0.1 + 0.2, "General", "0.3"),
        (0.065, "0.0%", "6.5%"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (2.5, "#,##0\\ [$€-407];[Red]-#,##0", "3 €"),
        (1234.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "$1,234.50"),
        (2134, "00000", "02134"),
        (12345, "00-00-00", "01-23-45"),
        (21341234, "00000\\-0000", "02134-1234"),
        (2079460000, "00000 000000", "02079 460000"),
        (123456789, '0#"."##"."##"."##"."##', "01.23.45.67.89"),
        (5550102000, "[<=9999999]###\\-####;\\(###\\)\\ ###\\-####", "(555) 010-2000"),
        (5550102, "[<=9999999]###\\-####;\\(###\\)\\ ###\\-####", "555-0102"),
        (36, 'General" months"', "36 months"),
        (0.5, ".00", "0.50"),
        (1234, "#,###", "1,234"),
        (0.5, "# ?/?", "0.5"),
        (12345, "0.00E+00", "12345"),
        (datetime.datetime(2025, 3, 1), "mm-dd-yy", "2025-03-01"),
        (datetime.time(9, 30), "h:mm", "09:30"),
    ],
)
def test_a_cell_keeps_the_meaning_of_its_format(read, value, style, shown):
    book = workbook([TABLE[0], ["How much?", value]])
    book.active["B2"].number_format = style
    assert read(book)[0]["accept"] == shown


def test_an_answer_merged_across_rows_belongs_to_each(read):
    book = workbook([TABLE[0], ["Cats?", "No pets."], ["Dogs?", None]])
    book.active.merge_cells("B2:B3")
    assert [row["accept"] for row in read(book)] == ["No pets.", "No pets."]


def test_a_small_workbook_that_spans_billions_of_cells_is_refused(read):
    far, merged = workbook(), workbook()
    far.active["XFD1000000"] = "x"
    merged.active.merged_cells.add("C1:XFD1000000")
    for book in far, merged:
        with pytest.raises(FileError, match="too large"):
            read(book)
