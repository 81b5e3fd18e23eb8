"""Checks on the settings that several stages share."""

from numbers import Integral


def as_count(name: str, value: object, least: int = 1) -> int:
    """Give a setting that must be a whole number.

    >>> as_count("length", 2.5)
    Traceback (most recent call last):
    ValueError: length is 2.5; it must be a whole number, 1 or more
    """
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} is {value!r}; it must be a whole number, {least} or more")
    return int(value)
