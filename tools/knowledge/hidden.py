"""Which of a page's elements its visitors never see. An accordion's closed answers are not among them."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bs4 import BeautifulSoup, Tag
from soupsieve import SelectorSyntaxError

_POINTERS = ("aria-controls", "data-target", "data-bs-target", "popovertarget", "commandfor")
_CONTROL = "button, summary, [role=button], [aria-expanded], [onclick]"
_REVEALED = "html, body, [role=tabpanel], [hidden=until-found]"


def hidden_elements(page: BeautifulSoup) -> list[Tag]:
    hiding = {(id(tag), "display"): tag for tag in page.select("[hidden]")}
    for tags, declarations in _styles(page):
        for name, value in re.findall(r"(?<![\w-])(display|visibility)\s*:\s*(\w+)", declarations.lower()):
            for tag in tags:
                hiding[id(tag), name] = tag
                if value not in ("none", "hidden") and not tag.has_attr("hidden"):
                    del hiding[id(tag), name]
    pointers = [str(tag[name]) for name in (*_POINTERS, "onclick") for tag in page.select(f"[{name}]")]
    pointers += [str(link["href"]) for link in page.select("a[href^='#']")]
    targets = set(re.findall(r"[\w:-]+", " ".join(pointers)))
    tags = list({id(tag): tag for tag in hiding.values()}.values())
    return [tag for tag in tags if tag.get("id") not in targets and not _opens(tag)]


def _styles(page: BeautifulSoup) -> Iterator[tuple[list[Tag], str]]:
    """In the order that they apply. Rules for some screens only (`@media`) are passed over."""
    sheet = "".join(style.string or "" for style in page.select("style:not([media=print], noscript *)"))
    sheet = re.sub(r"(?s)/\*.*?\*/|@[^{};]*+(?:;|\{(?:[^{}]++|\{[^{}]*+\})*+\})", "", sheet)
    for selector, _, declarations in (rule.partition("{") for rule in sheet.split("}")):
        if re.search("display|visibility", declarations, re.IGNORECASE):
            with suppress(SelectorSyntaxError, NotImplementedError):  # such as ::before
                yield page.select(selector), declarations
    yield from (([tag], str(tag["style"])) for tag in page.select("[style]"))


def _opens(tag: Tag) -> bool:
    """It follows a control, or is all that stands under a question."""
    if tag.css.match(_REVEALED):
        return True
    before, after = tag.find_previous_sibling(), tag.find_next_sibling()
    if before is None:
        return False
    control = before if before.css.match(_CONTROL) else before.select_one(_CONTROL)
    if control and control.get_text(strip=True) == before.get_text(strip=True):
        return not any(map(control.has_attr, _POINTERS))  # one that points elsewhere opens that
    return _asks(before) and (after is None or _asks(after))


def _asks(tag: Tag) -> bool:
    return tag.get_text(strip=True).endswith("?")
