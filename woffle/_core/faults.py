"""The error that names a row."""


class RowError(ValueError):
    """A fault in one row, which a reader of files can restate in its own numbering."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(row, problem)
        self.row, self.problem = row, problem

    def __str__(self) -> str:
        return f"row {self.row} (counting from 0) {self.problem}"
