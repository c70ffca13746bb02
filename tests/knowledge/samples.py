"""One small FAQ, saved in every format by the libraries that write those formats."""

import csv
import io

import docx
import openpyxl
from fpdf import FPDF

FAQ = [
    ("Do you have parking?", "Yes, there is a car park behind the café, free for an hour."),
    ("When do you open?", "We open at nine on weekdays; at ten on Saturdays."),
    ("Are dogs allowed?", 'Only "assistance" dogs may come inside.'),
    ("Is there WiFi?", "Wireless internet is free for customers."),
    ("Do you offer takeout?", "Any dish can be packed to go."),
    ("Is the building wheelchair accessible?", "There is a ramp at the side door."),
]
TABLE = [("Question", "Answer"), *FAQ]


def ask(library, question, facts=(), values=None, **options):
    return library.search(question, facts=set(facts), values=values or {}, **options)


def markdown(pairs=FAQ):
    return "".join(f"## {question}\n\n{answer}\n\n" for question, answer in pairs)


def delimited(rows=TABLE, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def workbook(rows=TABLE):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def word(*, styled):
    document = docx.Document()
    for question, answer in FAQ:
        if styled:
            document.add_heading(question, 2)
        else:
            document.add_paragraph().add_run(question).bold = True
        document.add_paragraph(answer)
    return saved(document)


def pdf(pairs=FAQ, *, size=11, style="", width=0):
    document = FPDF()
    for number, (heading, text) in enumerate(pairs):
        if number % 3 == 0:
            document.add_page()
        document.set_font("helvetica", style, size)
        document.multi_cell(width, 6, heading, new_x="LMARGIN", align="L")
        document.set_font("helvetica", "", 11)
        document.multi_cell(width, 6, text, new_x="LMARGIN", align="L")
        document.ln(4)
    return document
