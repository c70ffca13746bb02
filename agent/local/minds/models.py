"""Fetches and runs the speech models."""

from pathlib import Path

import onnxruntime

from onevoice.tools.knowledge.embeddings import cached


def fetch(repository: str, name: str) -> Path:
    """From the cache if it is there, so a second start needs no network. A download shows progress."""
    from huggingface_hub import hf_hub_download

    return cached(repository, name) or Path(hf_hub_download(repository, name))


def load(weights: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # A pool of threads would spin on the cores that carry the call's audio.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
