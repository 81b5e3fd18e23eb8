"""Reading a codebook of any format."""

import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from woffle._core.resources import FilePath
from woffle.codebook.archive import DAMAGE, read_arrays, read_document
from woffle.codebook.checking import as_column, check_stages, check_tree, expect
from woffle.codebook.migrating import migrated
from woffle.codebook.packing import unpacked
from woffle.codebook.saving import FORMAT, VERSION, Parts, probe
from woffle.schemes.spellings import join_spellings
from woffle.stage import freeze

Stages = Mapping[str, Any]

# The argument by which each stage that a file cannot hold is given again.
ARGUMENTS = {"parse": "parse", "embed": "embed", "read": "reading", "encode": "vectors"}


@contextmanager
def _blaming(path: FilePath) -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, ValueError, TypeError, LookupError, AttributeError, ArithmeticError) as error:
        fault = f"{path} is not a codebook, or is damaged ({error})"
        raise ValueError(f"{fault}; restore it, or save it again") from None


def _check_given(path: FilePath, own: Mapping[str, str], given: Stages) -> None:
    for stage in ARGUMENTS.values():
        if stage in own and stage not in given:
            made = f"{path} was made with {stage}={own[stage]}"
            raise ValueError(f"{made}; give that again to load it")


def _check_spare(path: FilePath, parts: Parts, spare: Stages) -> None:
    """Refuse stages that the file has no place for, but not the `embed` that it learned from."""
    for name, stage in spare.items():
        held = getattr(parts["encode"], "embed", None)
        if name != "embed" or type(freeze(stage, [])) is not type(held):
            raise ValueError(f"{path} holds its own {name} stage; load it without another")


def _learned_again(parts: Parts, given: Stages) -> Parts:
    """Have the user's own learners learn again from the stored texts."""
    texts, weights, read = parts["column"].texts, parts["weights"], parts["read"]
    if "reading" in given:
        read = given["reading"](texts, weights=weights)
    if "vectors" in given:
        things = join_spellings(read(texts), weights=weights)
        return {"read": read, "encode": given["vectors"](things.readings)}
    return {"read": read}


def _is_same(now: Parts, before: Parts) -> bool:
    vectors = now["vectors"].astype(int), before["vectors"]
    alike = vectors[0].shape == vectors[1].shape and np.allclose(*vectors, atol=2)
    return alike and now["keys"] == before["keys"]


def _parts(document: Any, arrays: Any, given: Stages) -> Parts:
    own = {field: given.get(argument) for field, argument in ARGUMENTS.items()}
    parts: Parts = unpacked({"dict": document["parts"]}, arrays, own)
    parts["column"] = as_column(*parts["column"])
    check_tree(parts)
    return parts | _learned_again(parts, given)


def read_codebook(path: FilePath, given: Stages) -> Parts:
    """Give the fields of a hierarchy, with the stages `given` again that were the user's own."""
    with open(path, "rb") as file, _blaming(path), zipfile.ZipFile(file) as archive:
        document = read_document(archive, path)
        expect(document["format"] == FORMAT, "it is another kind of file")
        is_known = (version := document["version"]) <= VERSION
        arrays = read_arrays(archive, document) if is_known else {}
        stages = document["stages"].items() if is_known else ()
        own = {ARGUMENTS[field]: name for field, name in stages if field in ARGUMENTS}
    if not is_known:
        raise ValueError(f"{path} is in format {version}, and this reads {VERSION}; upgrade woffle")
    _check_given(path, own, given)
    needed = {name: given[name] for name in own}
    with _blaming(path):
        if version == 1:
            parts, is_same = migrated(document | arrays, needed, str(path)), True
        else:
            parts = _parts(document, arrays, needed)
            is_same = _is_same(probe(parts), parts.pop("probe"))
            if is_same or not needed:
                check_stages(parts)
    _check_spare(path, parts, {name: given[name] for name in given if name not in own})
    if needed and not is_same:
        names = " and ".join(f"{stage}={name}" for stage, name in own.items())
        raise ValueError(f"{path} was made with {names}, which gave other results; give the same")
    return parts
