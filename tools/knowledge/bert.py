"""A BERT encoder's weights as an ONNX model, at one byte a weight. PyTorch's exporter would need PyTorch."""

import itertools
import json
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators
_ROWS = 10_000  # of the word table, quantised at a time


def quantised_bert(weights: Path, config: Path) -> bytes:
    """It takes `input_ids` and `attention_mask`, and gives the last layer's states."""
    sizes = json.loads(config.read_bytes())
    with safetensors.safe_open(weights, "numpy") as tensors:
        graph = _Graph(tensors, sizes["layer_norm_eps"])
        mask = graph.node("Cast", "attention_mask", to=TensorProto.INT32)
        states = graph.embeddings("input_ids", sizes["vocab_size"])
        for number in range(sizes["num_hidden_layers"]):
            states = graph.layer(f"encoder.layer.{number}", states, mask, sizes["num_attention_heads"])
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, ["texts", "tokens"])
        for name in ("input_ids", "attention_mask")
    ]
    output = helper.make_tensor_value_info(
        states, TensorProto.FLOAT, ["texts", "tokens", sizes["hidden_size"]]
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "bert", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=9,
    )
    serialised: bytes = model.SerializeToString()
    return serialised


class _Graph:
    """Each method adds nodes, and returns the name of the value that they give."""

    def __init__(self, tensors: Any, epsilon: float) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self._tensors, self._epsilon = tensors, epsilon
        self._names = map(str, itertools.count())

    def node(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(kind, names, [output := next(self._names)], **attributes))
        return output

    def embeddings(self, ids: str, words: int) -> str:
        table = self._tensors.get_slice("embeddings.word_embeddings.weight")
        parts = [_bytes(table[start : min(start + _ROWS, words)], 127) for start in range(0, words, _ROWS)]
        rows, scales = map(np.concatenate, zip(*parts, strict=True))
        found = self.node("Cast", self.node("Gather", rows, ids), to=TensorProto.FLOAT)
        found = self.node("Mul", found, self.node("Gather", scales[:, None], ids))
        # Every text is of the first token type.
        positions = self._tensors.get_tensor("embeddings.position_embeddings.weight")
        positions = positions + self._tensors.get_tensor("embeddings.token_type_embeddings.weight")[0]
        positions = self.node("Slice", positions, np.array([0], np.int64), self.node("Shape", ids, start=1))
        return self._normalised("embeddings", found, positions)

    def layer(self, name: str, states: str, mask: str, heads: int) -> str:
        parts = [self._dense(f"{name}.attention.self.{part}", states) for part in ("query", "key", "value")]
        attended = self.node("MultiHeadAttention", *parts, "", mask, num_heads=heads, domain=_RUNTIME)
        attended = self._dense(f"{name}.attention.output.dense", attended)
        states = self._normalised(f"{name}.attention.output", states, attended)
        wide = self.node("Gelu", self._dense(f"{name}.intermediate.dense", states))
        return self._normalised(f"{name}.output", states, self._dense(f"{name}.output.dense", wide))

    def _dense(self, name: str, states: str) -> str:
        # Seven bits, since a sum of two 8-bit products overflows on a processor without VNNI.
        rows, scales = _bytes(self._tensors.get_tensor(f"{name}.weight"), 63)
        bias = self._tensors.get_tensor(f"{name}.bias")
        return self.node("DynamicQuantizeMatMul", states, rows.T, scales, "", bias, domain=_RUNTIME)

    def _normalised(self, name: str, first: str, second: str) -> str:
        scale, bias = (self._tensors.get_tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.node(
            "LayerNormalization", self.node("Add", first, second), scale, bias, epsilon=self._epsilon
        )

    def _constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, name := next(self._names)))
        return name


def _bytes(rows: NDArray[np.float32], largest: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers up to `largest`, and each row's scale."""
    scales = np.maximum(np.abs(rows).max(axis=1), np.float32(1e-9)) / np.float32(largest)
    return np.rint(rows / scales[:, None]).astype(np.int8), scales
