"""Turn a column of short, messy text into a labelled hierarchy."""

from woffle.stage import pipe, stage

__all__ = ["pipe", "stage"]
