import json
import os
import subprocess
import sys

import numpy as np
import pytest
from encoder_cases import CASES, DENSE, KEPT, POOLING, RECORDED, WIDE, make_folder
from encoder_cases import TEXTS as RECORDED_TEXTS
from numpy.testing import assert_allclose, assert_array_equal

from woffle import read_table, transformer
from woffle.command import main
from woffle.embedding.hub import fetch, needed

NAME = "Xenova/all-MiniLM-L6-v2"
TEXTS = ["a sofa", "leather couch, three seats", "sea salt", "a sofa", "大米", "long " * 900]


@pytest.fixture(scope="module")
def folder():
    try:
        return fetch(NAME)
    except OSError as error:
        pytest.skip(f"the encoder cannot be downloaded: {error}")


def assert_as_recorded(vectors, case):
    assert_allclose(vectors[:, :KEPT], json.loads(RECORDED.read_text())[case], atol=1e-5)


@pytest.mark.parametrize("case", CASES)
def test_a_folder_gives_the_vectors_of_sentence_transformers(folder, tmp_path, case):
    make_folder(tmp_path, folder, CASES[case])
    assert_as_recorded(transformer(RECORDED_TEXTS, tmp_path), case)


def test_settings_replace_the_folders_own(folder, tmp_path):
    make_folder(tmp_path, folder, CASES["first"])
    vectors = transformer(RECORDED_TEXTS, tmp_path, pooling="mean", prefix="query: ")
    assert_as_recorded(vectors, "prompt")
    assert not transformer([" "], tmp_path, prefix="query: ").any()


def test_a_folder_that_has_changed_is_read_again(folder, tmp_path):
    assert_as_recorded(transformer(RECORDED_TEXTS, make_folder(tmp_path, folder, {})), "mean")
    (tmp_path / POOLING).write_text(json.dumps(CASES["max"][POOLING]))
    assert_as_recorded(transformer(RECORDED_TEXTS, tmp_path), "max")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({POOLING: WIDE | {"pooling_mode": ["cls", "mean"]}}, "pooling by cls and mean"),
        ({POOLING: WIDE | {"pooling_mode_weightedmean_tokens": True}}, "pooling by weightedmean"),
        ({"modules.json": [{"type": "models.LSTM", "path": "1_LSTM"}]}, "a LSTM module"),
        ({DENSE: {"activation_function": "torch.nn.GELU"}}, "Dense module.*GELU"),
        (CASES["prompt"] | {POOLING: {"include_prompt": False}}, "pools without its prefix"),
    ],
)
def test_what_would_not_be_followed_is_refused(folder, tmp_path, settings, message):
    with pytest.raises(ValueError, match=message):
        transformer(TEXTS, make_folder(tmp_path, folder, settings))


def test_a_cached_model_needs_no_network_and_leaves_no_trace(folder, tmp_path):
    script = f"""if True:
        import os, sys, woffle
        def refuse(event, _):
            if event in ("socket.getaddrinfo", "socket.connect"):
                os._exit(3)
        sys.addaudithook(refuse)
        assert woffle.transformer(["tea"], hub={NAME!r}).any()
        assert "ORT_DISABLE_TELEMETRY" not in os.environ
    """
    home = {"HOME": str(tmp_path), "HF_HUB_CACHE": str(folder.parents[2])}
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("ORT_", "XDG_"))}
    subprocess.run([sys.executable, "-c", script], env=kept | home, check=True)
    assert not list(tmp_path.rglob("*onnxruntime*"))  # where its telemetry keeps an id and a queue


def test_one_graph_is_fetched_with_its_weights_and_settings():
    wanted = ["tokenizer.json", "modules.json", POOLING, "2_Dense/model.safetensors"]
    graph = ["onnx/model.onnx", "onnx/model.onnx_data"]
    others = ["model.onnx", "model.safetensors", "onnx/model_O4.onnx", "README.md"]
    assert needed(wanted + graph + others) == wanted + graph
    assert needed(wanted + others) == [*wanted, "model.onnx"]
    assert needed([*wanted, "model.safetensors"]) == []


def test_the_command_takes_a_folder(folder, tmp_path):
    texts = ["my laptop will not start", "the computer does not boot", "sea salt", "rock salt"]
    rows, output, model = tmp_path / "rows.txt", tmp_path / "out.csv", f"--model={folder}"
    rows.write_text("\n".join(texts))
    book = str(tmp_path / "rows.woffle")
    assert main(["group", str(rows), model, "--save", book, "--output", str(output)]) == 0
    fitted = read_table(output).column("current_labels")
    assert main(["assign", book, str(rows), model, "--output", str(output)]) == 0
    assert read_table(output).column("current_labels") == fitted
    assert main(["review", book, model, "--output", str(output)]) == 0


def test_a_row_depends_on_its_own_text_and_a_blank_one_is_zero(folder):
    vectors = transformer([*TEXTS, " ", None], folder)
    assert vectors.dtype == np.float32
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2
    assert_array_equal(transformer(TEXTS[::-1], folder)[::-1], vectors[:-2])
    assert_allclose(transformer(["sea salt"], folder)[0], vectors[2], atol=1e-6)
    assert not vectors[-2:].any()
    assert transformer(["\ud800"], folder).any()
    assert transformer([], folder).shape == (0, 384)


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({}, ValueError, "needs one encoder"),
        ({"model": ".", "hub": NAME}, ValueError, "needs one encoder"),
        ({"model": "models/absent"}, FileNotFoundError, "no folder .*absent.*hub="),
        ({"hub": "./models/absent"}, ValueError, "model=FOLDER"),
        ({"model": ".", "pooling": "sum"}, ValueError, "pooling is 'sum'"),
    ],
)
def test_bad_settings_are_refused_before_any_download(settings, error, message):
    with pytest.raises(error, match=message):
        transformer(TEXTS, **settings)


def test_an_incomplete_or_damaged_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"must hold tokenizer\.json"):
        transformer(TEXTS, tmp_path)
    for name in "tokenizer.json", "model.onnx":
        (tmp_path / name).write_text("{")
    with pytest.raises(ValueError, match=f"cannot load .*{tmp_path.name}"):
        transformer(TEXTS, tmp_path)
