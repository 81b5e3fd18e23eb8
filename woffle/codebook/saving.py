"""Writing the codebook format, which docs/codebook.md describes."""

from collections.abc import Mapping
from typing import Any

from woffle._core.resources import FilePath
from woffle._core.vectors import as_bytes
from woffle.codebook.archive import write_archive
from woffle.codebook.packing import Packer

FORMAT, VERSION = "woffle codebook", 2
PROBES = 20  # texts on which a user's stages must give what they gave before

Parts = dict[str, Any]  # the fields of a `Hierarchy`


def probe(parts: Mapping[str, Any]) -> Parts:
    """Run the frozen stages on a few of the texts, and on the same as strangers."""
    texts = parts["column"].texts
    sample = list(texts[:: len(texts) // PROBES + 1])
    readings = parts["read"]([*sample, *(text[1:] for text in sample)])
    return {"keys": readings.keys, "vectors": as_bytes(parts["encode"](readings))}


def write_codebook(path: FilePath, parts: Parts) -> None:
    """Write the fields of a hierarchy, whole or not at all."""
    pack, column = Packer(), parts["column"]
    held = parts | {"column": [list(column.texts), column.rows], "probe": probe(parts)}
    packed = {name: pack(value, name) for name, value in held.items()}
    document = {"format": FORMAT, "version": VERSION, "stages": pack.own, "parts": packed}
    write_archive(path, document, pack.arrays)
