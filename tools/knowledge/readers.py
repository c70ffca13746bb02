"""Turns a file of any supported kind into Markdown. Each library is imported on first use."""

import re
import warnings
from collections.abc import Callable
from pathlib import Path

from onevoice.tools import tables
from onevoice.tools.files import FileError, read_text
from onevoice.tools.knowledge.faq import read_faq
from onevoice.tools.knowledge.passages import Reading
from onevoice.tools.knowledge.pdf import read_pdf

PLAIN = (".md", ".markdown", ".txt", ".text")

_UNSEEN = "title, script, style, noscript, template, svg, nav, [role=navigation]"


def read(path: Path) -> Reading:
    """Raises `FileError`."""
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        raise FileError(f"{path.name}: unsupported. Save it as .md, .txt, .html, .pdf, .docx, .csv or .xlsx.")
    if not path.is_file():
        raise FileError(f"{path.name}: unsupported: this is not an ordinary file")
    tables.check_size(path)
    reading = reader(path)
    if "\0" in reading.text:
        raise FileError(f"{path.name}: broken: it holds binary data. Save it again as UTF-8 text.")
    if not reading.text.strip():
        raise FileError(f"{path.name}: empty: there is no text in it. If it holds scanned pictures, run OCR.")
    return reading


def _plain(path: Path) -> Reading:
    return Reading(read_text(path))


def _html(path: Path) -> Reading:
    try:
        # As bytes, because a page declares its own encoding.
        return Reading(_markdown(path.read_bytes()))
    except OSError as error:
        raise FileError(f"{path.name}: {error.strerror}") from None
    except RecursionError:
        raise FileError(f"{path.name}: broken: its tags are nested too deeply") from None


def _word(path: Path) -> Reading:
    import mammoth

    tables.check_archive(path)
    try:
        with path.open("rb") as stream:
            page = mammoth.convert_to_html(
                stream, convert_image=lambda _: [], style_map="p[style-name='Title'] => h1:fresh"
            )
        return Reading(_markdown(page.value))
    except Exception as error:  # mammoth lets through whatever its parsers raise
        raise FileError(f"{path.name}: broken: this is no Word document that can be read ({error})") from None


def _markdown(html: str | bytes) -> str:
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    with warnings.catch_warnings(action="ignore"):  # its guesses at what else the text might be
        # A browser's own rules, since pages leave out the closing tags that HTML lets them.
        page = BeautifulSoup(html, "lxml")
    for unseen in page.select(_UNSEEN):
        unseen.decompose()
    for question in page.select("summary, dt"):  # how pages lay out a FAQ
        question.name = "h6"
    for answer in page.select("dd"):
        answer.name = "div"
    converter = MarkdownConverter(
        heading_style="atx",
        bullets="-",
        strip=["a", "img"],
        escape_asterisks=False,
        escape_underscores=False,
        table_infer_header=True,
        wrap=True,  # with no width, this undoes the line breaks of the page's source
        wrap_width=None,
    )
    return re.sub(r"\n\s*\n", "\n\n", converter.convert_soup(page)).strip() + "\n"


_READERS: dict[str, Callable[[Path], Reading]] = {
    **dict.fromkeys(PLAIN, _plain),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _html),
    **dict.fromkeys(tables.SUFFIXES, read_faq),
    ".docx": _word,
    ".pdf": read_pdf,
}
