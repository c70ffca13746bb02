"""A language's code, and its data: the YAML files in tools/languages/data/<code>/."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

DATA = Path(__file__).parents[1] / "languages" / "data"


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def words(text: str) -> list[str]:
    """Folded, and without punctuation."""
    return re.findall(r"\w+", fold(text))


@cache
def base_language(language: str) -> str:
    """'en-GB', 'en_US', 'eng' and 'English' are all 'en'."""
    base = re.split(r"[-_]", language.strip().lower())[0] or "en"
    if len(base) == 2 and (DATA / base).is_dir():
        return base
    from babel.core import Locale, get_global  # only a rare tag pays for Babel's tables

    codes = {name.lower(): code for code, name in Locale("en").languages.items() if len(base) > 3}
    base = str(codes.get(base, base))
    base = str(get_global("language_aliases").get(base, base)).split("_")[0]
    parent = str(get_global("parent_exceptions").get(base, base))  # "nb" and "nn" are kinds of "no"
    return parent if parent.isalpha() and parent != "root" else base


def data_file(code: str, name: str, folder: Path | None = None) -> Path | None:
    """`<code>/<name>` in an agent's own `folder` of languages, or else the bundled file, if there is one."""
    files = (root / code / name for root in (folder, DATA) if root and code.isalpha())
    return next((file for file in files if file.is_file()), None)


@cache
def language_data(code: str, name: str, folder: Path | None = None) -> Mapping[str, Any]:
    """The keys of `<code>/<name>.yaml`, or none. Those in an agent's own `folder` replace the bundled ones.

    Every scalar is text, so that the words "no" and "on" need no quotes.
    """
    file = data_file(code, f"{name}.yaml", folder)
    if file is None:
        return {}
    with file.open("rb") as stream:
        data = yaml.load(stream, yaml.CBaseLoader)
    if not isinstance(data, dict):
        raise ValueError(f"{file} must be a mapping of keys to values")
    return {**language_data(code, name), **data} if folder else data
