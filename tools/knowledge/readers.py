"""Turns a file of any supported kind into Markdown. Each library is imported on first use."""

from collections.abc import Callable
from pathlib import Path

from onevoice.tools import tables
from onevoice.tools.files import FileError, read_text
from onevoice.tools.knowledge.faq import read_faq
from onevoice.tools.knowledge.markdown import read_markdown
from onevoice.tools.knowledge.passages import Reading
from onevoice.tools.knowledge.pdf import read_pdf

_MARKDOWN = (".md", ".markdown")
PLAIN = (*_MARKDOWN, ".txt", ".text")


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
    from onevoice.tools.knowledge.pages import read_page

    try:
        # As bytes, because a page declares its own encoding.
        return read_page(path.read_bytes())
    except OSError as error:
        raise FileError(f"{path.name}: {error.strerror}") from None
    except RecursionError:
        raise FileError(f"{path.name}: broken: its tags are nested too deeply") from None
    except OverflowError as error:
        raise FileError(f"{path.name}: too large: {error}") from None


def _word(path: Path) -> Reading:
    from onevoice.tools.knowledge.pages import read_page
    from onevoice.tools.knowledge.word import as_html

    tables.check_archive(path)
    try:
        return read_page(as_html(path))
    except Exception as error:  # mammoth lets through whatever its parsers raise
        raise FileError(f"{path.name}: broken: this is no Word document that can be read ({error})") from None


_READERS: dict[str, Callable[[Path], Reading]] = {
    **dict.fromkeys(PLAIN, _plain),
    **dict.fromkeys(_MARKDOWN, read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _html),
    **dict.fromkeys(tables.SUFFIXES, read_faq),
    ".docx": _word,
    ".pdf": read_pdf,
}
