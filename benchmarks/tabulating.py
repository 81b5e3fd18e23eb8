"""Figures as a Markdown table."""

import numpy as np


def table(figures: dict[str, dict[str, float]]) -> None:
    """Print a line for each set, and their mean."""
    names = list(next(iter(figures.values())))
    lines = {name: list(line.values()) for name, line in figures.items()}
    if len(lines) > 1:
        lines["mean"] = np.nanmean(list(lines.values()), axis=0)
    print("\n| |", " | ".join(names), "|\n|---" + "|--:" * len(names) + "|")
    for name, line in lines.items():
        print(f"| {name} |", " | ".join(f"{figure:.3f}" for figure in line), "|", flush=True)
