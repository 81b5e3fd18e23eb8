"""Fit on a Dask DataFrame's distinct texts, and label its rows partition by partition."""

import sys
from pathlib import Path

HERE = Path(__file__).parent
# This file has the name of Dask's own package, which must be the one that gets imported.
sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != HERE.resolve()]

if __name__ == "__main__":
    import dask.dataframe as dd
    import pandas as pd
    from dask.distributed import Client

    from woffle import distributed

    goods = HERE.joinpath("goods.txt").read_text("utf-8").splitlines()
    with Client(n_workers=2, host="127.0.0.1", dashboard_address=None):
        frame = dd.from_pandas(pd.DataFrame({"goods": goods * 300}), npartitions=8)
        tree = distributed.hierarchy(frame, "goods")
        labelled = distributed.assign(frame, "goods", tree)
        print(labelled["current_labels"].value_counts().compute().sort_values(ascending=False))
