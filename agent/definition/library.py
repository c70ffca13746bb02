"""An agent's knowledge, ready to search."""

from onevoice.definition.model import Definition
from onevoice.settings import KnowledgeSettings
from onevoice.tools.knowledge import REBUILD_WAIT, Library


def library_of(definition: Definition) -> Library:
    """Blocks while an index is built. All of a worker's calls get the same one."""
    return Library.load(
        definition.folder,
        definition.knowledge,
        fields=definition.record_fields,
        languages=definition.rules.language_tags,
        embedding_model=KnowledgeSettings.of().embedding_model,
        rebuild_wait=REBUILD_WAIT,
    )
