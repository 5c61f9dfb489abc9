"""Runs a converted encoder."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .catalog import Encoder

if TYPE_CHECKING:
    import numpy as np
    from tokenizers import Encoding

# Larger batches are no faster, and take more memory.
_BATCH_TOKENS = 512
# Tokens are far shorter than this, so a huge text can be cut before it is tokenized.
_CHARACTERS_PER_TOKEN = 32


class Loaded:
    """An open encoder. Its calls block, and any number of threads may make them."""

    def __init__(self, encoder: Encoder, file: Path) -> None:
        # Or onnxruntime reports its use to Microsoft. It reads this as it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()  # Windows has a second way to report.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(4, os.cpu_count() or 1)
        options.log_severity_level = 4
        # The narrator may need the same cores.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            file,
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # It makes a model a tenth slower.
        )
        notes = self._session.get_modelmeta().custom_metadata_map
        self._tokenizer = Tokenizer.from_str(notes["tokenizer"]).compile()
        self._max_tokens = min(encoder.max_tokens, int(notes["max_tokens"]))
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._width: int = self._session.get_outputs()[0].shape[-1]
        self.encoder = encoder
        # What the columns of `logits` stand for. A model that embeds has none.
        self.labels: tuple[str, ...] = tuple(json.loads(notes["labels"]))

    def embed(self, texts: Sequence[str], *, query: bool = False) -> np.ndarray:
        """A row of length 1 for each text, so that a dot product says how alike two are."""
        import numpy as np

        if self.labels:
            raise TypeError(f"{self.encoder.name} scores pairs, and does not embed")
        prefix = self.encoder.query_prefix if query else self.encoder.passage_prefix
        encodings = [self._encode(self._readable(prefix + text)) for text in texts]
        rows = np.empty((len(texts), self._width), np.float32)
        for index, states in self._run(encodings):
            read = len(encodings[index]) if self.encoder.pooling == "mean" else 1
            rows[index] = states[:read].mean(axis=0)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def score(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """For (query, passage), a reranker's logit. For (premise, hypothesis), the probability
        that the one entails the other."""
        import numpy as np

        logits = self.logits(pairs)
        if "entailment" not in self.labels:
            return logits[:, -1]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds[:, self.labels.index("entailment")] / odds.sum(axis=1)

    def logits(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """A row for each pair, and a column for each of `labels`."""
        import numpy as np

        if not self.labels:
            raise TypeError(f"{self.encoder.name} embeds, and does not score pairs")
        rows = np.empty((len(pairs), self._width), np.float32)
        for index, logits in self._run([self._encode_pair(*pair) for pair in pairs]):
            rows[index] = logits
        return rows

    def _readable(self, text: str) -> str:
        """No longer than could be read, and without lone surrogates, which tokenizers refuses."""
        return text[: self._max_tokens * _CHARACTERS_PER_TOKEN].encode(errors="replace").decode()

    def _encode_pair(self, first: str, second: str) -> Encoding:
        """The query or hypothesis stays whole, unless it leaves next to no room for the other."""
        pair = self._readable(first), self._readable(second)
        kept, cut = (1, "only_first") if "entailment" in self.labels else (0, "only_second")
        fits = len(self._encode(pair[kept])) <= self._max_tokens - 8
        return self._encode(pair, cut if fits else "longest_first")

    def _encode(self, text: str | tuple[str, str], cut: Any = "longest_first") -> Encoding:
        from tokenizers import Truncation

        # A "[SEP]" that someone wrote is text like any other.
        return self._tokenizer.encode(
            text,
            encode_special_tokens=True,
            padding=None,
            truncation=Truncation(self._max_tokens, cut),
        )

    def _run(self, encodings: Sequence[Encoding]) -> Iterator[tuple[int, np.ndarray]]:
        """Each encoding's index and output, in no particular order."""
        import numpy as np

        for batch in _batches([len(encoding) for encoding in encodings]):
            ids, types, mask = np.zeros((3, len(batch), len(encodings[batch[0]])), np.int32)
            for row, index in enumerate(batch):
                encoding = encodings[index]
                ids[row, : len(encoding)] = encoding.ids
                types[row, : len(encoding)] = encoding.type_ids
                mask[row, : len(encoding)] = 1
            given = {"ids": ids, "types": types, "mask": mask}
            [output] = self._session.run(None, {name: given[name] for name in self._inputs})
            yield from zip(batch, np.asarray(output), strict=True)


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indexes of similar lengths, longest first, so that little is spent on padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        longest = lengths[batch[0]] if batch else 0
        if longest * (len(batch) + 1) > _BATCH_TOKENS or lengths[index] < 0.85 * longest:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
