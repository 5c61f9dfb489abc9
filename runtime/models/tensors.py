"""Reads a safetensors file, with numpy alone."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

_TYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


class Tensors(Mapping[str, np.ndarray]):
    """Each is read when asked for, as float32, so that a whole model is never in memory."""

    def __init__(self, file: Path) -> None:
        self._file = file
        size, damaged = file.stat().st_size, ValueError(f"{file.name} is damaged")
        with file.open("rb") as stream:
            length = int.from_bytes(stream.read(8), "little")
            if not 0 < length < size:
                raise damaged
            self._header = json.loads(stream.read(length))
        self._header.pop("__metadata__", None)
        self._origin = 8 + length
        if any(self._origin + each["data_offsets"][1] > size for each in self._header.values()):
            raise damaged

    def __iter__(self) -> Iterator[str]:
        return iter(self._header)

    def __len__(self) -> int:
        return len(self._header)

    def __contains__(self, name: object) -> bool:
        return name in self._header

    def __getitem__(self, name: str) -> np.ndarray:
        tensor = self._header[name]
        if tensor["dtype"] not in _TYPES:
            raise ValueError(f"unexpected type {tensor['dtype']}")
        start, end = tensor["data_offsets"]
        with self._file.open("rb") as stream:
            stream.seek(self._origin + start)
            values = np.frombuffer(stream.read(end - start), _TYPES[tensor["dtype"]])
        if tensor["dtype"] == "BF16":
            # numpy has no bfloat16, which is the upper half of a float32.
            values = (values.astype(np.uint32) << 16).view(np.float32)
        return values.astype(np.float32, copy=False).reshape(tensor["shape"])
