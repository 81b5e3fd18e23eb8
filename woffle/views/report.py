"""The report: one HTML file that holds a tree, and the page in `page/` that explores it."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from shlex import quote
from string import Template
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import threadpool_limits

from woffle._core.files import replacing
from woffle._core.resources import FilePath
from woffle._core.texts import distinct
from woffle._core.vectors import Floats, Ids, as_bytes, unit
from woffle.language.words import has_words
from woffle.review.replaying import log_of
from woffle.schemes.table import GIVEN, NO_GROUP
from woffle.schemes.tree import COMMONNESS, TYPICAL, Tree
from woffle.views.wording import ONLY_TEXT, OWN_STEP, REASONS, caveats, headline

PAGE = Path(__file__).with_name("page")
# Joined into one script, in this order.
SCRIPTS = (
    *("elements", "data", "draft", "groups", "edits", "journal", "sheet", "matching"),
    *("layout", "map", "icicle", "lists", "details", "dialogs", "search", "page"),
)
WIDTH = 32  # numbers kept of each vector: more lay out fine groups better, in a larger file
SURVEYED = 4_000  # vectors that are enough to find the principal axes


def _packed(array: ArrayLike, kind: str) -> str:
    """Write numbers as the bytes of one of JavaScript's typed arrays."""
    return b64encode(np.asarray(array).astype(kind).tobytes()).decode()


def _narrowed(vectors: Floats) -> Floats:
    """Keep the directions in which the vectors differ most."""
    if vectors.shape[1] <= WIDTH:
        return np.pad(vectors, [(0, 0), (0, WIDTH - vectors.shape[1])])
    sample = unit(vectors[:: len(vectors) // SURVEYED + 1]).astype(float)
    with threadpool_limits(1):  # so that the file is the same on any number of cores
        axes = np.linalg.eigh(sample.T @ sample)[1][:, ::-1][:, :WIDTH]
        axes *= np.where(axes.sum(axis=0) < 0, -1, 1)  # a solver may give either sign
        return vectors @ axes.astype(np.float32)


def _groups(tree: Tree, paths: Ids) -> dict[str, Any]:
    """Describe the groups in order of id, and find each text's group in tier 1."""
    scheme = tree.scheme
    step_names, steps = distinct(scheme.steps)
    return {
        "labels": scheme.labels,
        "stepNames": step_names,
        "steps": _packed(steps, "<i4"),
        "codes": scheme.codes,
        "coverages": _packed(scheme.coverages, "<f8"),
        "ids": _packed(scheme.ids, "<i4"),
        "tiers": _packed(scheme.tiers, "u1"),
        "parents": _packed(scheme.places(scheme.parents), "<i4"),
        "homes": _packed(scheme.places(paths[:, 0]), "<i4"),
    }


def _history(tree: Tree, codebook: FilePath | None) -> dict[str, Any]:
    """Give what the page's edits depend on, and what its sheet is to be applied to."""
    log = log_of(tree)
    steps = zip(log.scheme, log.scheme.steps, strict=True)
    return {
        "stamp": log.stamp,
        "codebook": "CODEBOOK" if codebook is None else quote(Path(codebook).name),
        "corrected": list(log.corrections),
        "named": [edit.texts[0] for edit in log.edits if edit.kind == "correct"],
        "kept": [id for id, step in steps if step == GIVEN],
    }


def _data(tree: Tree) -> dict[str, Any]:
    """Gather what the page needs, without the blank texts."""
    is_shown = tree.paths[:, 0] != NO_GROUP
    unplaced = np.flatnonzero(~is_shown).tolist()
    is_shown[unplaced] = [has_words(tree.column.texts[text]) for text in unplaced]
    shown = np.flatnonzero(is_shown)
    typicality = np.zeros(tree.paths.T.shape)
    for cosines, lineup in zip(typicality, tree.lineups, strict=True):
        cosines[lineup.texts] = lineup.typicality
    points = _narrowed(tree.vectors[shown].astype(np.float32))
    return {
        **_groups(tree, tree.paths[shown]),
        "headline": headline(tree),
        "caveats": caveats(tree),
        "reasons": {"steps": list(REASONS.items()), "onlyText": ONLY_TEXT, "ownStep": OWN_STEP},
        "typical": TYPICAL,
        "commonness": COMMONNESS,
        "scores": _packed(np.rint(100 * tree.text_scores[shown].clip(0, 1)), "u1"),
        "texts": [tree.column.texts[text] for text in shown.tolist()],
        "weights": _packed(tree.weights[shown], "<f8"),
        "typicality": [_packed(np.rint(1000 * tier[shown]), "<i2") for tier in typicality],
        "points": _packed(as_bytes(points), "i1"),
        "width": WIDTH,
    }


def _source(*names: str) -> str:
    return "\n".join((PAGE / name).read_text("utf-8") for name in names)


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def write_report(tree: Tree, path: FilePath, codebook: FilePath | None = None) -> None:
    """Write a page that explores a tree offline, whole or not at all. It holds the texts."""
    style, script = _source("report.css"), _source(*(f"{name}.js" for name in SCRIPTS))
    with replacing(path) as draft:
        held = _data(tree) | _history(tree, codebook)
        data = json.dumps(held, separators=(",", ":")).replace("<", r"\u003c")
        page = Template(_source("report.html")).substitute(
            style=style,
            style_digest=_digest(style),
            script=script,
            script_digest=_digest(script),
            data=data,
        )
        draft.write_bytes(page.encode())
