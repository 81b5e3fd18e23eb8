"""Tables in files: text, CSV, TSV, workbooks and Parquet, read and written unchanged."""

from woffle.tables.formulas import unescape
from woffle.tables.reading import read_batches, read_table
from woffle.tables.table import Table
from woffle.tables.writing import check_output, write_table

__all__ = ["Table", "check_output", "read_batches", "read_table", "unescape", "write_table"]
