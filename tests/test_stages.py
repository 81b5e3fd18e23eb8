import pickle
import subprocess
import sys

import pytest
import toolz

import woffle
from woffle import cluster, embed, hcluster, label, parse
from woffle.stage import stage

TEXTS = ["frozen pizza", "frozn pizza", "steel gates", "steel posts", "apples", "pears"]
LABELS = ["frozen pizza"] * 2 + ["steel"] * 2 + ["edible fruit"] * 2


def test_the_pipe():
    assert woffle.pipe is toolz.pipe
    assert isinstance(cluster(depth=1.0), toolz.curry)
    assert toolz.pipe(TEXTS, parse, embed, cluster(depth=1.0), label(TEXTS)) == LABELS


def test_the_theme_can_be_called_as_in_2019():
    clusters = hcluster.cluster(hcluster.embed(hcluster.parse(TEXTS)), 1)
    assert hcluster.select(TEXTS, clusters) == LABELS


def test_stages_pickle_and_can_be_used_twice():
    stages = (parse(rules={}), embed, cluster(depth=1.0), label(iter(TEXTS)))
    for copy in (stages, stages, pickle.loads(pickle.dumps(stages))):
        assert toolz.pipe(TEXTS, *copy) == LABELS


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cluster(dept=3), "no setting 'dept'; it takes depth, method"),
        (lambda: cluster(3), "settings by keyword"),
        (lambda: cluster(TEXTS), "with `embed`"),
        (lambda: parse("steel"), "single string"),
        (lambda: parse({"text": TEXTS}), "one column"),
        (lambda: toolz.pipe(TEXTS, embed, cluster, label), r"write label\(texts\)"),
        (lambda: stage(lambda texts, size=1: texts + size)([]), "concatenate"),
    ],
)
def test_mistakes_fail_at_once(call, message):
    with pytest.raises(TypeError, match=message):
        call()


def test_importing_is_light_and_running_is_offline(tmp_path):
    code = """
import sys
events = []
sys.addaudithook(lambda event, args: events.append((event, str(args[:1]))))
import woffle
assert not {"nltk", "sklearn", "pandas", "matplotlib"} & set(sys.modules)
assert not [path for event, path in events if event == "open" and (".ftz" in path or ".gz" in path)]
woffle.hierarchy(["apples", "pears", "steel gates", "steel posts"]).assign(["plums"])
assert not {"nltk", "sklearn", "pandas"} & set(sys.modules)
assert not [event for event, _ in events if event.startswith("socket.")]
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=tmp_path)
