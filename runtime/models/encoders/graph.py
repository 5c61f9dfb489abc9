"""Writes an ONNX graph a node at a time, with its weights in eight bits."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

_FUSED = "com.microsoft"


class Graph:
    """Values are known by name. An array given in place of one becomes a constant."""

    def __init__(self) -> None:
        # The versions are fixed, or a newer onnx would write what onnxruntime cannot yet read.
        self._model = helper.make_model(
            helper.make_graph([], "encoder", [], []),
            ir_version=9,
            opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(_FUSED, 1)],
        )
        self._graph = self._model.graph

    def input(self, name: str) -> str:
        """A whole number for each token of each text."""
        shape = ["texts", "tokens"]
        self._graph.input.append(helper.make_tensor_value_info(name, onnx.TensorProto.INT32, shape))
        return name

    def constant(self, values: np.ndarray | list[int]) -> str:
        name = f"c{len(self._graph.initializer)}"
        array = np.array(values, np.int64) if isinstance(values, list) else values
        self._graph.initializer.append(numpy_helper.from_array(array, name))
        return name

    def op(self, kind: str, *inputs: str | np.ndarray | list[int], **attributes: Any) -> str:
        name = f"v{len(self._graph.node)}"
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        self._graph.node.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def fused(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        """One of onnxruntime's own operators."""
        return self.op(kind, *inputs, domain=_FUSED, **attributes)

    def floats(self, value: str | np.ndarray) -> str:
        return self.op("Cast", value, to=onnx.TensorProto.FLOAT)

    def look_up(self, table: np.ndarray, ids: str) -> str:
        rows, scales = _quantize(table, 127)
        found = self.floats(self.op("Gather", rows, ids))
        return self.op("Mul", found, self.op("Gather", scales, ids))

    def product(self, value: str, weight: np.ndarray) -> str:
        """`value` times the transpose of `weight`."""
        # Seven bits: with eight, the sums overflow on processors that have only AVX2.
        rows, scales = _quantize(weight, 63)
        return self.fused("DynamicQuantizeMatMul", value, rows.T, scales.ravel())

    def finish(self, output: str, shape: Sequence[int | str], notes: Mapping[str, str]) -> bytes:
        kind = onnx.TensorProto.FLOAT
        self._graph.output.append(helper.make_tensor_value_info(output, kind, shape))
        helper.set_model_props(self._model, dict(notes))
        return self._model.SerializeToString()


def _quantize(values: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers up to `limit`, and a scale for each run along the last axis."""
    largest = np.maximum(values.max(axis=-1, keepdims=True), -values.min(axis=-1, keepdims=True))
    scales = np.maximum(largest, 1e-12) / limit
    scaled = values / scales
    return np.rint(scaled, out=scaled).astype(np.int8), scales
