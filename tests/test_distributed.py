import subprocess
import sys
from pathlib import Path

import dask.dataframe as dd
import pandas as pd
from dask.distributed import Client, LocalCluster

import woffle
from woffle import distributed

CODES = [1, None, 25, 1, 2**60 + 1, 300]


def test_two_workers_give_the_single_process_result(goods):
    column = pd.Series([*goods, *goods[:99], None], name="text")
    later = pd.DataFrame({"text": [text[:-1] for text in goods] + [None, "xqzv"]})
    alone = woffle.hierarchy(column)
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster):
        tree = distributed.hierarchy(dd.from_pandas(column.to_frame(), npartitions=4), "text")
        placed = distributed.assign(dd.from_pandas(later, npartitions=4), "text", tree).compute()
        codes = dd.from_pandas(pd.DataFrame({"code": pd.array(CODES, "Int64")}), npartitions=3)
        coded = distributed.assign(codes, "code", distributed.hierarchy(codes, "code")).compute()
    assert coded["tier_1"].tolist() == woffle.hierarchy(CODES).tiers[0]
    assert coded["score"].tolist() == [code is not None for code in CODES]
    assert tree.groups == alone.groups
    assert placed.drop(columns="text").to_dict("list") == alone.assign(later["text"]).columns


def test_a_frames_own_score_is_kept():
    frame = dd.from_pandas(pd.DataFrame({"text": ["tea"], "score": [7]}))
    placed = distributed.assign(frame, "text", woffle.hierarchy(["tea"])).compute()
    assert (placed["score"].tolist(), placed["score_new"].tolist()) == ([7], [1.0])


def test_the_example_counts_every_row(goods):
    example = Path(__file__).parents[1] / "examples" / "distributed.py"
    lines = subprocess.check_output([sys.executable, example], text=True).splitlines()
    assert sum(int(line.split()[-1]) for line in lines[1:-1]) == 300 * len(goods)
