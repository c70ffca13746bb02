"""HTML as Markdown."""

import re
import warnings

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from onevoice.tools.knowledge.grids import as_markdown
from onevoice.tools.knowledge.hidden import hidden_elements
from onevoice.tools.knowledge.passages import Reading
from onevoice.tools.tables import MAX_CELLS, Merged, lines_of

_UNSEEN = "title, script, style, noscript, template, svg, nav, [role=navigation]"


def read_page(html: str | bytes) -> Reading:
    with warnings.catch_warnings(action="ignore"):  # its guesses at what else the text might be
        # A browser's own rules, since pages leave out the closing tags that HTML lets them.
        page = BeautifulSoup(html, "lxml")
    hidden = hidden_elements(page)
    for unseen in page.select(_UNSEEN):
        unseen.extract()
    lost = sum(bool(tag.get_text(strip=True)) and any(up is page for up in tag.parents) for tag in hidden)
    for tag in hidden:
        tag.clear()
        if "visibility" not in str(tag.get("style")):  # which leaves a cell its place in the row
            tag.extract()
    for question in page.select("summary, dt"):  # how pages lay out a FAQ
        question.name = "h6"
    for answer in page.select("dd"):
        answer.name = "div"
    for raised in page.select("span[style*=vertical-align][style*=super]"):
        raised.name = "sup"
    text = re.sub(r"\n\s*\n", "\n\n", _Converter().convert_soup(page)).strip() + "\n"
    return Reading(
        text, warnings=[f"hidden elements that nothing opens ({lost}) are left out"] if lost else []
    )


class _Converter(MarkdownConverter):
    def __init__(self) -> None:
        super().__init__(
            heading_style="atx",
            bullets="-",
            strip=["a", "img"],
            escape_asterisks=False,
            escape_underscores=False,
            wrap=True,  # with no width, this undoes the line breaks of the page's source
            wrap_width=None,
        )
        self._cells: dict[int, str] = {}

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """A raised digit must not join the figure before it, but "1st" is one word."""
        return f"^{text}" if re.match(r"[*,.]*\d", text) else text

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        self._cells[id(el)] = text.strip()
        return ""

    convert_th = convert_td

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """`text` is what stands outside the cells, such as a caption."""
        rows = [row for row in el.select("tr") if row.find_parent("table") is el]
        grid: list[dict[int, str]] = [{} for _ in rows]
        for number, row in enumerate(rows):
            column = 0
            for cell in row.find_all(["td", "th"], recursive=False):
                while column in grid[number]:
                    column += 1
                down, across = _span(cell, "rowspan"), _span(cell, "colspan")
                if (column + across) * len(rows) > MAX_CELLS:
                    raise OverflowError(f"a table spans over {MAX_CELLS:,} cells")
                content = self._cells[id(cell)]
                content = Merged(content) if down * across > 1 else content
                for covered in grid[number : number + down]:
                    covered.update(dict.fromkeys(range(column, column + across), content))
        cells = ([row.get(column, "") for column in range(max(row, default=0) + 1)] for row in grid)
        return "\n\n".join(["", text, *as_markdown(lines_of(enumerate(cells))), ""])


def _span(cell: Tag, name: str) -> int:
    digits = re.match(r"\s*([1-9][0-9]{0,3})", str(cell.get(name)))
    return int(digits[1]) if digits else 1
