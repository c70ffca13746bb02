import pytest

from onevoice.tools.knowledge import Library, Source


@pytest.fixture(scope="session")
def cache_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("embeddings")


@pytest.fixture
def load(tmp_path, cache_dir):
    """Writes files into the agent's folder and loads it. `gates` maps a pattern to its facts."""

    def load(files, gates=None, **options):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        gates = gates or {".": ""}
        sources = [Source(pattern, pattern, frozenset(needs.split())) for pattern, needs in gates.items()]
        return Library.load(tmp_path, sources, **{"cache_dir": cache_dir} | options)

    return load
