"""A PDF has only placed letters. Its headings and paragraphs are read from their size, weight and spacing."""

import ctypes
import itertools
import re
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from onevoice.tools.files import FileError
from onevoice.tools.knowledge.passages import Reading

MAX_PAGES = 2_000

_pdfium = threading.Lock()  # PDFium takes one thread at a time, even for different files


@dataclass(frozen=True)
class _Line:
    text: str
    size: int
    bold: bool
    baseline: float
    right: float


def read_pdf(path: Path) -> Reading:
    import pypdfium2

    pages: list[list[_Line]] = []
    pictures: list[int] = []
    try:
        with _pdfium, closing(pypdfium2.PdfDocument(path)) as document:
            if len(document) > MAX_PAGES:
                raise FileError(f"{path.name}: too large: it has over {MAX_PAGES:,} pages")
            for number, page in enumerate(document, start=1):
                with closing(page):
                    # Its number is no part of a page's text, and does not make a scan readable.
                    folio = re.compile(rf"(?:page )?{number}(?: ?(?:of|/) ?\d+)?", re.IGNORECASE)
                    lines = list(_lines(page.get_textpage()))
                    pages.append(lines[:-1] if lines and folio.fullmatch(lines[-1].text) else lines)
                    if not pages[-1] and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
                        pictures.append(number)
    except (pypdfium2.PdfiumError, OSError) as error:
        if getattr(error, "err_code", None) in (
            pypdfium2.raw.FPDF_ERR_PASSWORD,
            pypdfium2.raw.FPDF_ERR_SECURITY,
        ):
            raise FileError(f"{path.name}: encrypted. Save a copy without the password.") from None
        raise FileError(f"{path.name}: broken: this is no PDF that can be read ({error})") from None
    if 2 * len(pictures) > len(pages):
        raise FileError(f"{path.name}: scanned: its pages are pictures with no text. Run OCR on it first.")

    sizes = Counter[int]()
    for line in itertools.chain.from_iterable(pages):
        sizes[line.size] += len(line.text)
    texts = [_markdown(lines, body=sizes.most_common(1)[0][0]) if lines else "" for lines in pages]
    return Reading(
        "".join(texts),
        pages=list(itertools.accumulate(map(len, texts[:-1]), initial=0)),
        warnings=[
            f"page {number} is a picture with no text (scanned?), so it is left out" for number in pictures
        ],
    )


def _lines(page: Any) -> Iterator[_Line]:
    from pypdfium2 import raw

    def is_bold(letter: int) -> bool:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(page, letter, name, len(name), None)
        return b"bold" in name.value.lower()

    offset = 0  # in UTF-16 units, as PDFium counts
    for written in page.get_text_range().split("\n"):
        units = len(written.encode("utf-16-le")) // 2
        if written.strip():
            ends = (
                offset + len(written) - len(written.lstrip()),
                offset + units - 1 - len(written) + len(written.rstrip()),
            )
            first, last = (max(0, raw.FPDFText_GetCharIndexFromTextIndex(page, end)) for end in ends)
            (_, low, _, high), (_, baseline, right, top) = (
                page.get_charbox(n, loose=True) for n in (first, last)
            )
            # PDFium marks a word that was hyphenated across lines.
            text = re.sub("[\0\2\ufffe]", "", written).strip()
            yield _Line(
                text,
                round(min(high - low, top - baseline)),
                is_bold(first) and is_bold(last),
                baseline,
                right,
            )
        offset += units + 1


def _markdown(lines: Sequence[_Line], body: int) -> str:
    margin = max(line.right for line in lines)
    steps = [round(above.baseline - below.baseline) for above, below in itertools.pairwise(lines)]
    leading = min((step for step in steps if step >= 0.8 * body), default=body)
    paragraphs = [[lines[0]]]
    for line, step in zip(lines[1:], steps, strict=True):
        above = paragraphs[-1][-1]
        alike = (above.size > 1.2 * body, above.bold) == (line.size > 1.2 * body, line.bold)
        if alike and step <= 1.25 * max(leading, line.size):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])

    written = []
    for paragraph in paragraphs:
        first = paragraph[0]
        text = first.text
        for above, line in itertools.pairwise(paragraph):
            # A line wrapped if the next one's first word would not have fitted on it.
            full = margin - above.right < 0.6 * line.size * (len(line.text.partition(" ")[0]) + 1)
            text += (" " if full and not above.text.endswith((".", "?", "!")) else "\n") + line.text
        if first.size > 1.2 * body:
            text = f"{'#' if first.size > 1.6 * body else '##'} {' '.join(text.split())}"
        elif first.bold:
            text = f"**{' '.join(text.split())}**"
        written.append(text + "\n\n")
    return "".join(written)
