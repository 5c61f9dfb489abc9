"""Converts BERT and DeBERTa-v3 from safetensors to one ONNX file, tokenizer included."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto
from tokenizers import Tokenizer

from ..tensors import Tensors
from .graph import Graph

SOURCES = ("config.json", "tokenizer.json", "model.safetensors")


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / SOURCES[0]).read_bytes())
    family = {"bert": _Bert, "deberta-v2": _Deberta}.get(config["model_type"])
    if family is None:
        raise ValueError(f"it is a {config['model_type']} model")
    tokenizer = (source / SOURCES[1]).read_text("utf-8")
    try:
        Tokenizer.from_str(tokenizer).compile()
    except ValueError as error:
        raise ValueError(f"its tokenizer cannot be read ({error})") from None
    target.write_bytes(family(config, Tensors(source / SOURCES[2])).write(tokenizer))


class _Bert:
    PREFIX = "bert."
    PROJECTIONS = ("query", "key", "value")
    # Settings that the graph takes for granted: the value that it needs, and the default.
    ASSUMED: tuple[tuple[str, Any, Any], ...] = (
        ("hidden_act", "gelu", "gelu"),
        ("position_embedding_type", "absolute", "absolute"),
    )

    def __init__(self, config: dict[str, Any], tensors: Tensors) -> None:
        for key, needed, default in self.ASSUMED:
            if config.get(key, default) != needed:
                raise ValueError(f"its {key} is not {needed}")
        self.config = config
        self.tensors = tensors
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]
        self.graph = Graph()
        self.ids, self.mask = self.graph.input("ids"), self.graph.input("mask")
        self.length = self.graph.op("Shape", self.ids, start=1)

    def write(self, tokenizer: str) -> bytes:
        classifies = "classifier.weight" in self.tensors
        words = self.graph.look_up(self.tensor("embeddings.word_embeddings.weight"), self.ids)
        states = self.norm("embeddings", self.place(words))
        layers = self.config["num_hidden_layers"]
        for number in range(layers):
            # A classifier reads the first token alone, so its last layer works out no other.
            first_only = classifies and number == layers - 1
            states = self.layer(f"encoder.layer.{number}", states, first_only)
        if classifies:
            pooled = self.activate_pooled(self.exact_linear("pooler.dense", states))
            output = self.graph.op("Flatten", self.exact_linear("classifier", pooled))
            names = self.config.get("id2label", {})
            columns = range(len(self.tensor("classifier.bias")))
            labels = [names.get(str(column), str(column)).lower() for column in columns]
            shape = ["texts", len(labels)]
        else:
            output, labels, shape = states, [], ["texts", "tokens", self.config["hidden_size"]]
        notes = {
            "tokenizer": tokenizer,
            "labels": json.dumps(labels),
            "max_tokens": str(self.config["max_position_embeddings"]),
        }
        return self.graph.finish(output, shape, notes)

    def tensor(self, name: str) -> np.ndarray:
        return self.tensors[self.PREFIX + name if self.PREFIX + name in self.tensors else name]

    def parameters(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")

    def place(self, words: str) -> str:
        """Adds where each token stands, and in which text of a pair."""
        op = self.graph.op
        places = op("Slice", self.tensor("embeddings.position_embeddings.weight"), [0], self.length)
        types = self.tensor("embeddings.token_type_embeddings.weight")
        return op("Add", op("Add", words, places), op("Gather", types, self.graph.input("types")))

    def layer(self, name: str, states: str, first_only: bool) -> str:
        asking = self.graph.op("Slice", states, [0], [1], [1]) if first_only else states
        projections = [f"{name}.attention.self.{each}" for each in self.PROJECTIONS]
        query, key, value = map(self.linear, projections, (asking, states, states))
        attended = self.attend(projections, query, key, value)
        states = self.add_and_norm(f"{name}.attention.output", attended, asking)
        weight, bias = self.parameters(f"{name}.intermediate.dense")
        widened = self.graph.fused("BiasGelu", self.graph.product(states, weight), bias)
        return self.add_and_norm(f"{name}.output", widened, states)

    def attend(self, projections: list[str], query: str, key: str, value: str) -> str:
        return self.graph.fused(
            "MultiHeadAttention", query, key, value, "", self.mask, num_heads=self.heads
        )

    def add_and_norm(self, name: str, value: str, skipped: str) -> str:
        return self.norm(name, self.graph.op("Add", self.linear(f"{name}.dense", value), skipped))

    def norm(self, name: str, value: str) -> str:
        weight, bias = self.parameters(f"{name}.LayerNorm")
        return self.graph.op("LayerNormalization", value, weight, bias, epsilon=self.epsilon)

    def linear(self, name: str, value: str) -> str:
        weight, bias = self.parameters(name)
        return self.graph.op("Add", self.graph.product(value, weight), bias)

    def exact_linear(self, name: str, value: str) -> str:
        weight, bias = self.parameters(name)
        return self.graph.op("Add", self.graph.op("MatMul", value, weight.T), bias)

    def activate_pooled(self, value: str) -> str:
        return self.graph.op("Tanh", value)


class _Deberta(_Bert):
    """BERT, but with the distance between two tokens added to their attention score."""

    PREFIX = "deberta."
    PROJECTIONS = ("query_proj", "key_proj", "value_proj")
    ASSUMED = (
        ("hidden_act", "gelu", "gelu"),
        ("pooler_hidden_act", "gelu", "gelu"),
        ("relative_attention", True, False),
        ("share_att_key", True, False),
        ("position_biased_input", False, True),
        ("norm_rel_ebd", "layer_norm", "none"),
        ("type_vocab_size", 0, 0),
        ("conv_kernel_size", 0, 0),
    )

    def __init__(self, config: dict[str, Any], tensors: Tensors) -> None:
        super().__init__(config, tensors)
        op = self.graph.op
        self.scale = (3 * config["hidden_size"] / self.heads) ** -0.5

        table = self.tensor("encoder.rel_embeddings.weight")
        table = table - table.mean(axis=1, keepdims=True)
        weight, bias = self.parameters("encoder.LayerNorm")
        self.distances = table / np.sqrt(table.var(axis=1, keepdims=True) + self.epsilon)
        self.distances = self.distances * weight + bias

        # A short text meets few distances, and only those are multiplied out.
        square = op("Concat", self.length, self.length, axis=0)
        buckets = op("Cast", op("Slice", _buckets(config), [0, 0], square), to=TensorProto.INT64)
        self.lowest = op("Reshape", op("ReduceMin", buckets), [1])
        self.beyond = op("Add", op("Reshape", op("ReduceMax", buckets), [1]), [1])
        buckets = op("Cast", op("Sub", buckets, self.lowest), to=TensorProto.INT32)
        shape = op("Concat", op("Shape", self.ids, end=1), [self.heads], square, axis=0)
        self.by_query = op("Expand", buckets, shape)
        self.by_key = op("Expand", op("Transpose", buckets), shape)

    def place(self, words: str) -> str:
        return words

    def attend(self, projections: list[str], query: str, key: str, value: str) -> str:
        op = self.graph.op
        asking = op("Shape", query, start=1, end=2)
        by_query = op("Slice", self.by_query, [0], asking, [2])
        by_key = op("Slice", self.by_key, [0], asking, [3])
        from_query = self.against_distances(query, projections[1], by_query)
        from_key = self.against_distances(key, projections[0], by_key)
        bias = op("Add", from_query, op("Transpose", from_key, perm=[0, 1, 3, 2]))
        inputs = query, key, value, "", self.mask, bias
        return self.graph.fused(
            "MultiHeadAttention", *inputs, num_heads=self.heads, scale=self.scale
        )

    def against_distances(self, tokens: str, projection: str, buckets: str) -> str:
        """Each token's score for its distance to each other. The distances are projected now."""
        op = self.graph.op
        weight, bias = self.parameters(projection)
        projected = (self.distances @ weight.T + bias) * self.scale
        table = projected.T.reshape(self.heads, -1, len(projected)).astype(np.float16)
        met = op("Slice", self.graph.floats(table), self.lowest, self.beyond, [2])
        heads = op("Transpose", op("Reshape", tokens, [0, 0, self.heads, -1]), perm=[0, 2, 1, 3])
        return op("GatherElements", op("MatMul", heads, met), buckets, axis=3)

    def activate_pooled(self, value: str) -> str:
        return self.graph.fused("Gelu", value)


def _buckets(config: dict[str, Any]) -> np.ndarray:
    """For two places, the row of their distance: its own when near, a shared one when far."""
    places = np.arange(config["max_position_embeddings"])
    span = config["position_buckets"]
    furthest = config.get("max_relative_positions", -1)
    furthest, near = furthest if furthest > 0 else len(places), span // 2
    distance = places[:, None] - places
    ratio = np.log(np.maximum(abs(distance), near) / near) / np.log((furthest - 1) / near)
    far = np.sign(distance) * (np.ceil(ratio * (near - 1)) + near)
    bucket = np.where(abs(distance) <= near, distance, far)
    return np.clip(bucket + span, 0, 2 * span - 1).astype(np.int16)
