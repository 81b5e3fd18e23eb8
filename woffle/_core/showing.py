"""A user's text, made fit to show."""

import re

# Controls, the marks that reverse the direction of what follows, and halves of characters.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def shown(text: str, longest: int = 60) -> str:
    r"""Put a text on one short line, with anything that would command a terminal spelled out.

    >>> print(shown("red\n\x1b[31mwine"), shown("chocolate", 5))
    red \x1b[31mwine choc…
    """
    line = _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], " ".join(text.split()))
    return line if len(line) <= longest else line[: longest - 1] + "…"
