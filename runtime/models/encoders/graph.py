"""Writes an ONNX graph a node at a time, with its weights in eight bits."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

_FUSED = "com.microsoft"
_ROTATED_TOGETHER = 64
# How a value from -1 to 1 is held in a byte.
_STEP, _ZERO = np.array(1 / 127, np.float32), np.array(128, np.uint8)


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
        self._rounded: dict[str, tuple[str, str]] = {}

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
        # In pieces, since a large vocabulary would take hundreds of megabytes more at once.
        pieces = [_quantize(table[row : row + 1024], 127) for row in range(0, len(table), 1024)]
        rows, scales = map(np.concatenate, zip(*pieces, strict=True))
        found = self.floats(self.op("Gather", rows, ids))
        return self.op("Mul", found, self.op("Gather", scales, ids))

    def product(self, value: str, weight: np.ndarray) -> str:
        """`value` times the transpose of `weight`, worked out in whole numbers.

        A few channels are far larger than the rest, which rounding would then wipe out: done
        plainly, it reverses a fifth of DeBERTa's verdicts. So both sides are first turned by one
        rotation, which spreads those channels out and leaves the product as it was.
        """
        rotation = _rotation(math.gcd(weight.shape[1], _ROTATED_TOGETHER))
        if value not in self._rounded:
            self._rounded[value] = self._round(value, rotation)
        tokens, token_scales = self._rounded[value]
        rotated = (weight.reshape(-1, len(rotation)) @ rotation).reshape(weight.shape)
        # Seven bits: with eight, the sums overflow on processors that have only AVX2.
        rows, scales = _quantize(rotated, 63)
        product = self.fused("MatMulIntegerToFloat", tokens, rows.T, _STEP, scales.ravel(), _ZERO)
        return self.op("Mul", product, token_scales)

    def _round(self, value: str, rotation: np.ndarray) -> tuple[str, str]:
        """Each token has its own scale, so a text's result never depends on its batch."""
        op = self.op
        rotated = op("MatMul", op("Reshape", value, [-1, len(rotation)]), rotation)
        rotated = op("Reshape", rotated, op("Shape", value))
        scales = op("Max", op("ReduceMax", op("Abs", rotated), [-1]), np.array(1e-9, np.float32))
        return op("QuantizeLinear", op("Div", rotated, scales), _STEP, _ZERO), scales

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


def _rotation(size: int) -> np.ndarray:
    """A Hadamard matrix, which mixes every channel equally into every other."""
    matrix = np.ones((1, 1))
    while len(matrix) < size:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    # Without the mixed signs, channels that are all positive would pile up in the first.
    signs = np.random.RandomState(0).choice([-1, 1], (size, 1))
    return (matrix * signs / math.sqrt(size)).astype(np.float32)
