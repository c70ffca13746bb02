"""Documents that an agent answers from, gated and filled in for each caller."""

from onevoice.tools.knowledge.documents import Document, Passage
from onevoice.tools.knowledge.embedding_models import DEFAULT_EMBEDDING_MODEL, embedding_model_for
from onevoice.tools.knowledge.library import (
    DEFAULT_BUDGET,
    REBUILD_WAIT,
    Found,
    Library,
)
from onevoice.tools.knowledge.sources import KnowledgeError, Source

__all__ = [
    "DEFAULT_BUDGET",
    "DEFAULT_EMBEDDING_MODEL",
    "REBUILD_WAIT",
    "Document",
    "Found",
    "KnowledgeError",
    "Library",
    "Passage",
    "Source",
    "embedding_model_for",
]
