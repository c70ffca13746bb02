"""Which embedding model an agent gets, unless its operator names one."""

from collections.abc import Sequence

from onevoice.tools.spoken.language import base_language

DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"
# Some fifty languages, at five times the size.
MULTILINGUAL_EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def embedding_model_for(languages: Sequence[str]) -> str:
    english = all(base_language(language) == "en" for language in languages)
    return DEFAULT_EMBEDDING_MODEL if english else MULTILINGUAL_EMBEDDING_MODEL
