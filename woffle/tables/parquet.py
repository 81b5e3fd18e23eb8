"""Parquet, whose columns stay Arrow arrays so that they keep their exact types."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from woffle._core.extras import require
from woffle._core.resources import FilePath
from woffle.tables.cells import is_missing
from woffle.tables.table import Table


def arrow() -> Any:
    """Import pyarrow with its Parquet module, or say how to install it."""
    require("pyarrow.parquet", "parquet")
    return require("pyarrow", "parquet")


def read_parquet(path: FilePath, rows: int | None) -> Iterator[Table]:
    """Read `rows` rows at a time, or all of them."""
    pa, done = arrow(), 0
    with open(path, "rb") as stream:
        try:
            file = pa.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            for batch in (
                file.iter_batches(rows) if rows and file.metadata.num_rows else [file.read()]
            ):
                places = range(done + 1, (done := done + len(batch)) + 1)
                names, cells = tuple(batch.schema.names), tuple(batch.columns)
                yield Table(names, cells, places, str(path), origin=file.schema_arrow)
        except (pa.ArrowException, OSError):
            raise ValueError(f"{path} is damaged or is not Parquet; export it again") from None


def write_parquet(tables: Iterable[Table], path: Path) -> None:
    """Write each table as it comes, with the types of the first."""
    pa, writer = arrow(), None
    with ExitStack() as stack:
        for table in tables:
            if len(set(table.header)) < len(table.header):
                remedy = "Parquet needs a different name for each"
                raise ValueError(f"{table.source} has columns that share a name; {remedy}")
            batch = _as_arrow(table)
            writer = writer or stack.enter_context(pa.parquet.ParquetWriter(path, batch.schema))
            try:
                writer.write_table(batch.cast(writer.schema))
            except (pa.ArrowInvalid, pa.ArrowNotImplementedError) as error:
                problem = f"starts a batch whose types differ from the first's ({error})"
                raise ValueError(f"{table.where(0)} {problem}; keep each to one type") from None


def _as_arrow(table: Table) -> Any:
    """Keep what a Parquet input said of its columns, such as pandas' index and nullable types."""
    pa = arrow()
    batch = pa.table(list(map(_array, table.cells)), names=table.header)
    own = table.origin
    if not isinstance(own, pa.Schema) or own.types != batch.schema.types[: len(own)]:
        return batch
    fields = [field.with_name(name) for field, name in zip(own, table.header, strict=False)]
    return batch.cast(pa.schema([*fields, *list(batch.schema)[len(own) :]], own.metadata))


def _array(cells: Sequence[Any]) -> Any:
    """Give a column its one type, or make it text if it mixes several, as a sheet's can."""
    pa = arrow()
    if isinstance(cells, pa.Array | pa.ChunkedArray):
        return cells
    values = [None if is_missing(cell) and type(cell) is not float else cell for cell in cells]
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {date, datetime}:
        return pa.array([datetime.combine(v, time()) if type(v) is date else v for v in values])
    if len(kinds) == 1 or kinds == {int, float}:
        with suppress(OverflowError, pa.ArrowException):
            return pa.array(values, from_pandas=True)
    return pa.array([None if is_missing(value) else str(value) for value in values], pa.string())
