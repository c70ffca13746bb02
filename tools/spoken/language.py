"""A language's code, and its data: the YAML files in tools/languages/data/<code>/."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

DATA = Path(__file__).parents[1] / "languages" / "data"

# Common words that are not also common in other languages, which leaves out "no", "a", "me", "okay"...
_ENGLISH = re.compile(
    r"the|and|you|your|that|thats|this|it|its|are|be|been|have|has|had|not|don|dont|isn|yes|yeah|yep|yup"
    r"|nope|nah|sure|right|correct|wrong|fine|good|great|please|thanks?|sorry|wait|what|whats|when|where"
    r"|which|who|why|how|can|could|would|should|does|did|our|their|they|she|his|from|with"
    r"|or|but|if|about|any|some\w*|other|else|there|here|just|like|want|need|make|change|find"
    r"|get|go|let|next|instead|actually|maybe|one|two|three|four|five|seven|eight|nine|ten|eleven|twelve"
    r"|\w{3,}teen|twenty|thirty|forty|fifty|sixty|hundred|thousand|\w*days?|months?|\w{3,}ing|\w{3,}ly"
    r"|u+h+|u+m+|h+m+|m+h*m+|huh"
)
_ALSO_FOREIGN = ("is", "in", "on", "to", "at", "of", "for", "we", "my", "will", "was", "i")
# Yes, no, thanks and common small words, without accents. No articles: English place names have them.
_FOREIGN = re.compile(
    r"si|claro|vale|correct[oa]|incorrect[oa]|gracias|bueno|bien|esta|estoy|es|eso|asi|acuerdo|perfecto"
    r"|exacto|por|favor|pero|que|quiero|adelante|listo|supuesto|cierto|confirmo|dale|para|meses|usted|una"
    r"|oui|ouais|non|merci|accord|daccord|parfait|exactement|voila|je|vous|pas|tout|mais|pour|votre"
    r"|ja|jawohl|nein|genau|stimmt|richtig|danke|bitte|das|ist|nicht|ich|sie|und|passt|gut|gerne?|klar"
    r"|korrekt|ordnung|einverstanden|certo|esatto|giusto|grazie|bene|perfetto|corretto|confermo"
    r"|sim|nao|isso|obrigad[oa]|corret[oa]|pode|tudo|bem|perfeito|nee|klopt|goed|dat|niet|graag|akkoord"
    r"|prima|nej|nei|tak|takk|det|stammer|stemmer|ikke|inte|kylla|joo|kiitos|nie|zgadza|dobrze|ano|dobre"
    r"|da|igen|nem|jah|taip|evet|hayir|tamam|dogru|iya|benar|betul|tidak|setuju|oo|opo|tama|sige|ndi[yo]+"
    r"|sawa|vang|dung|haan|ji|theek|nahi|hai|naam|aiwa|yebo|ydw|corect|bine"
)
_LATIN_END = "\u024f"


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


def is_english(text: str, language: str = "en") -> bool:
    if base_language(language) != "en":
        return False
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word.isalpha()]
    capitals = sum(word.istitle() for word in words)
    english, foreign, others = 0.0, 0, 0
    for i, word in enumerate(words):
        plain = fold(word)
        if _ENGLISH.fullmatch(plain):
            english += 1
        elif plain in _ALSO_FOREIGN:
            english += 0.5
        elif max(plain, default="") > _LATIN_END or (i == 0 and _FOREIGN.fullmatch(plain)):
            foreign += 1
        elif not word.istitle() or (i == 0 and capitals == 1):  # a name is no evidence
            others += len(word) > 1
            foreign += bool(_FOREIGN.fullmatch(plain)) or not word.isascii()
    return foreign <= english and (english > 0 or others < 5)
