"""A Word document as HTML, with what mammoth misses: hidden text, and superscripts that a style raises."""

import io
import zipfile
from pathlib import Path
from xml.dom import minidom

import mammoth


def as_html(path: Path) -> str:
    shown = io.BytesIO()
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(shown, "w") as copy:
        parts = {name: source.read(name) for name in source.namelist()}
        texts = [name for name in parts if name.startswith("word/") and name.endswith(".xml")]
        if any(b"vanish" in parts[name] or b"superscript" in parts[name] for name in texts):
            trees = {name: minidom.parseString(parts[name]) for name in texts}
            _apply_styles(list(trees.values()))
            parts |= {name: tree.toxml("utf-8") for name, tree in trees.items()}
        for name, content in parts.items():
            copy.writestr(name, content)
    page = mammoth.convert_to_html(
        shown, convert_image=lambda _: [], style_map="p[style-name='Title'] => h1:fresh"
    )
    return str(page.value)


def _apply_styles(trees: list[minidom.Document]) -> None:
    styles = {
        style.getAttribute("w:styleId"): style
        for tree in trees
        for style in tree.getElementsByTagName("w:style")
    }
    for tree in trees:
        for run in tree.getElementsByTagName("w:r"):
            if _inherited(run, "w:vanish", styles) not in (None, "0", "false", "off"):
                # A field's marks stay, since they come in pairs.
                for child in [child for child in run.childNodes if child.nodeName != "w:fldChar"]:
                    run.removeChild(child)
            elif _inherited(run, "w:vertAlign", styles) == "superscript":
                for properties in run.getElementsByTagName("w:rPr")[:1]:
                    raised = tree.createElementNS(run.namespaceURI, "w:vertAlign")
                    raised.setAttribute("w:val", "superscript")
                    properties.appendChild(raised)


def _inherited(run: minidom.Element, setting: str, styles: dict[str, minidom.Element]) -> str | None:
    """The nearest wins: the run's own setting, its style's, then its paragraph's style's."""
    paragraph: minidom.Node | None = run
    while paragraph and paragraph.nodeName != "w:p":
        paragraph = paragraph.parentNode
    sources = [run]
    for name in _setting(run, "w:rPr", "w:rStyle"), _setting(paragraph, "w:pPr", "w:pStyle"):
        while name in styles and styles[name] not in sources:
            sources.append(styles[name])
            name = _setting(styles[name], "w:basedOn")
    return next(filter(None, (_setting(source, "w:rPr", setting) for source in sources)), None)


def _setting(node: minidom.Node | None, *path: str) -> str | None:
    for name in path:
        node = next((child for child in node.childNodes if child.nodeName == name), None) if node else None
    return node.getAttribute("w:val") or "on" if isinstance(node, minidom.Element) else None
