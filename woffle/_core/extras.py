"""Optional libraries, imported where they are used."""

import importlib
from typing import Any


def require(module: str, extra: str) -> Any:
    """Import `module`, or say how to install the extra that brings it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {error.name}, which is not installed; "
            f'in a clone of woffle, run: pip install ".[{extra}]"',
            name=error.name,
        ) from None
