"""The sentence embedding model, loaded once for the process."""

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from onevoice.tools.knowledge.embedding_models import MULTILINGUAL_EMBEDDING_MODEL
from onevoice.tools.knowledge.sources import KnowledgeError
from onevoice.tools.knowledge.vectors import Vectors, unit

MAX_TOKENS = 256
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")


class Embedder:
    """A mean-pooled sentence transformer in ONNX, from a folder or from Hugging Face."""

    def __init__(self, model: str) -> None:
        import onnxruntime
        import tokenizers

        weights = _quantised(model) if model == MULTILINGUAL_EMBEDDING_MODEL else _fetch(model, _WEIGHTS)
        vocabulary = _fetch(model, ["tokenizer.json"])
        with weights.open("rb") as stream:
            self.fingerprint = hashlib.file_digest(stream, "sha256").digest()
        tokenizer = tokenizers.Tokenizer.from_file(str(vocabulary))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        # Each lookup runs on its caller's thread. A pool would spin on cores that carry audio.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # An arena would keep the memory of the busiest moment for good.
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.dimensions = self.embed("ready").shape[1]
        # SentencePiece marks the start of a word.
        self.common_words = frozenset(token.removeprefix("▁") for token in self._tokenizer.get_vocab())

    def embed(self, *texts: str) -> Vectors:
        """A row for each. In a quantised model the texts of one run slightly change each other's vectors."""
        encoded = [self._tokenizer.encode(text[: 16 * MAX_TOKENS]).ids for text in texts]
        ids, mask = np.zeros((2, len(texts), min(max(map(len, encoded)), MAX_TOKENS)), dtype=np.int64)
        for row, tokens in enumerate(encoded):
            kept = [*tokens[:-1][: MAX_TOKENS - 1], *tokens[-1:]]
            ids[row, : len(kept)], mask[row, : len(kept)] = kept, 1
        given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        return unit(states.sum(axis=1, where=mask[..., None] > 0))


_embedders: dict[str, Embedder] = {}
_loading = threading.Lock()


def embedder(model: str) -> Embedder:
    with _loading:
        if model not in _embedders:
            try:
                _embedders[model] = Embedder(model)
            except Exception as error:  # the hub, the tokenizer and the runtime share no base class
                raise KnowledgeError([f"The embedding model {model} cannot be loaded: {error}"]) from error
        return _embedders[model]


def _quantised(model: str) -> Path:
    """Made once from the publisher's own weights, which every mirror of the hub has, and then kept."""
    import filelock
    import huggingface_hub

    path = huggingface_hub.cached_assets_path("onevoice", model) / "model_quantized.onnx"
    if not path.is_file():
        with filelock.FileLock(path.with_suffix(".lock")):
            if not path.is_file():
                from onevoice.tools.knowledge.bert import quantised_bert

                graph = quantised_bert(_fetch(model, ["model.safetensors"]), _fetch(model, ["config.json"]))
                path.with_suffix(".part").write_bytes(graph)
                path.with_suffix(".part").replace(path)
    return path


def cached(repository: str, name: str) -> Path | None:
    """Needs no network, where `hf_hub_download` calls the hub even with `local_files_only`."""
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(repository, name)
    return Path(path) if isinstance(path, str) else None


def _fetch(model: str, names: Sequence[str]) -> Path:
    if Path(model).is_dir():
        for name in names:
            if Path(model, name).is_file():
                return Path(model, name)
    else:
        import huggingface_hub
        from huggingface_hub.errors import EntryNotFoundError

        for name in names:
            if path := cached(model, name):
                return path
        for name in names:
            with suppress(EntryNotFoundError):
                return Path(huggingface_hub.hf_hub_download(model, name))
    raise FileNotFoundError(
        f"found no {' or '.join(names)}. Check the name and the network, or name a folder."
    )
