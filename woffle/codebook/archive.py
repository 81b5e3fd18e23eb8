"""A zip file of one JSON document and some plain arrays. Nothing in it can run."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from woffle._core.files import replacing
from woffle._core.resources import FilePath

DOCUMENT = "codebook.json"
TYPES = ("|b1", "|i1", "|u1", "<i2", "<u2", "<i4", "<u4", "<i8", "<f2", "<f4", "<f8")
ROOMY, INFLATION = 500_000_000, 100  # past so many bytes, a file may unpack to only so many times

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)


def write_archive(
    path: FilePath, document: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]
) -> None:
    """Write whole or not at all; equal contents give equal bytes."""
    shapes = {name: [array.dtype.str, *array.shape] for name, array in arrays.items()}
    parts = {name: array.tobytes() for name, array in arrays.items()}
    text = json.dumps({**document, "arrays": shapes}, separators=(",", ":"), allow_nan=False)
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, data in {DOCUMENT: text.encode(), **parts}.items():
            packed = name not in arrays or arrays[name].itemsize > 1  # vectors hardly shrink
            archive.writestr(zipfile.ZipInfo(name), data, packed * zipfile.ZIP_DEFLATED, 1)


def read_document(archive: zipfile.ZipFile, path: FilePath) -> Any:
    """Read the JSON document, unless the file would unpack to an absurd size."""
    unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > max(ROOMY, INFLATION * Path(path).stat().st_size):
        raise ValueError(f"it would unpack to {unpacked:,} bytes")
    return json.loads(archive.read(DOCUMENT))


def read_arrays(archive: zipfile.ZipFile, document: Any) -> dict[str, NDArray[Any]]:
    """Read the arrays that the document lists."""
    arrays = {}
    for name, (kind, *shape) in document["arrays"].items():
        if kind not in TYPES:
            raise ValueError(f"{name} holds {kind!r}")
        arrays[name] = np.frombuffer(archive.read(name), kind).reshape(shape)
    return arrays
