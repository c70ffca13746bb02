"""A Markdown file without what its readers never see: comments and front matter."""

import re
from pathlib import Path

from onevoice.tools.files import FileError, read_text
from onevoice.tools.knowledge.passages import Reading
from onevoice.tools.knowledge.placeholders import CODE

_COMMENT = r"<!--(?s:(?:(?!-->).)*+)-->"
_PIECE = re.compile(
    rf"{CODE}|(?P<unseen>\A---\n[a-z_-]+:(?s:.*?)\n---\n|^\[[^\]\n]*\]: *(?:#|<>) +[(\"'].*\n?"
    rf"|^[ \t]*{_COMMENT}[ \t]*\n|{_COMMENT})|(?P<unclosed><!--)|(?P<blank>^\n)",
    re.MULTILINE,
)


def read_markdown(path: Path) -> Reading:
    text = read_text(path)
    owed = 0

    def seen(piece: re.Match[str]) -> str:
        """Lines that are taken out come back at the next blank one, so later lines keep their numbers."""
        nonlocal owed
        if piece["unclosed"]:
            line = text.count("\n", 0, piece.start()) + 1
            raise FileError(f"{path.name}:{line}: broken: a comment opens here, and no --> closes it")
        if piece["unseen"]:
            owed += piece[0].count("\n")
            return ""
        if piece["blank"]:
            lines, owed = owed + 1, 0
            return "\n" * lines
        return piece[0]

    return Reading(_PIECE.sub(seen, text))
