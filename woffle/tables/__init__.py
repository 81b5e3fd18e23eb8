"""Tables in files: text, CSV, TSV, workbooks and Parquet, read and written unchanged."""

from woffle.tables.formats import check_output, read_batches, read_table, write_table
from woffle.tables.formulas import unescape
from woffle.tables.table import Table

__all__ = ["Table", "check_output", "read_batches", "read_table", "unescape", "write_table"]
