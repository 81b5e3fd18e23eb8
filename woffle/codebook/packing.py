"""Frozen stages as plain JSON and arrays, and back. Nothing that is read can run."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from woffle.stage import Frozen

PLAIN = {str, int, float, bool, type(None)}


def _frozen_types(base: type = Frozen) -> dict[str, type]:
    """List woffle's own frozen types, which are the only ones that a file can name."""
    every: list[type] = base.__subclasses__()
    own = [each for each in every if each.__module__.startswith("woffle.")]
    inherited = {name: each for parent in own for name, each in _frozen_types(parent).items()}
    return {each.__name__: each for each in own} | inherited


def described(stage: Any) -> str:
    """Describe a stage by its name and its plain settings, but no folder of this computer."""
    shown = [
        f"{key}={Path(str(value)).name if isinstance(value, str | Path | int | float) else '...'}"
        for key, value in getattr(stage, "keywords", {}).items()
    ]
    name = getattr(stage, "__name__", type(stage).__name__)
    return f"{name}({', '.join(shown)})" if shown else str(name)


def _narrow(array: NDArray[Any]) -> NDArray[Any]:
    """Give an array in little-endian order, which is how files hold them."""
    return np.ascontiguousarray(array, array.dtype.newbyteorder("<"))


@dataclass
class Packer:
    """Turns values into JSON, and keeps aside their `arrays` and the user's `own` functions.

    A frozen stage that comes again is written as its number, in the order in which they end.
    """

    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)
    own: dict[str, str] = field(default_factory=dict)
    written: list[Frozen] = field(default_factory=list)

    def __call__(self, value: Any, name: str) -> Any:
        if type(value) in PLAIN:
            return value
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, np.ndarray):
            self.arrays[member := f"{len(self.arrays)}-{name}"] = _narrow(value)
            return {"array": member}
        if isinstance(value, sparse.csr_array | sparse.csr_matrix):
            parts = value.data, value.indices, value.indptr, *value.shape
            return {"sparse": self(list(parts), name)}
        if type(value) in _frozen_types().values():
            return self._frozen(value)
        if callable(value):
            self.own[name] = described(value)
            return {"own": name}
        if isinstance(value, Mapping):
            return {"dict": self._each(value)}
        if isinstance(value, frozenset):
            return {"set": sorted(value)}
        items = list(value) if set(map(type, value)) <= PLAIN else [self(v, name) for v in value]
        return {"tuple": items} if isinstance(value, tuple) else items

    def _frozen(self, stage: Any) -> dict[str, Any]:
        for number, earlier in enumerate(self.written):
            if earlier is stage:
                return {"again": number}
        held = self._each({each.name: getattr(stage, each.name) for each in fields(stage)})
        self.written.append(stage)
        return {type(stage).__name__: held}

    def _each(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: self(value, name) for name, value in values.items()}


def _sparse(data: Any, indices: Any, starts: Any, rows: int, columns: int) -> Any:
    matrix = sparse.csr_array((data.copy(), indices.copy(), starts.copy()), (rows, columns))
    matrix.check_format(full_check=True)
    return matrix


def unpacked(packed: Any, arrays: Mapping[str, NDArray[Any]], own: Mapping[str, Any]) -> Any:
    """Undo a `Packer`, given its arrays, and the user's own functions again."""
    made: list[Frozen] = []

    def unpack(value: Any) -> Any:
        if isinstance(value, list):
            return value if set(map(type, value)) <= PLAIN else list(map(unpack, value))
        if not isinstance(value, dict):
            return value
        [(tag, content)] = value.items()
        match tag:
            case "array":
                return arrays[content]
            case "own":
                return own[content]
            case "again":
                return made[content]
            case "set":
                return frozenset(content)
            case "tuple":
                return tuple(unpack(content))
            case "sparse":
                return _sparse(*unpack(content))
            case "dict":
                return {name: unpack(item) for name, item in content.items()}
        made.append(_frozen_types()[tag](**unpack({"dict": content})))
        return made[-1]

    return unpack(packed)
