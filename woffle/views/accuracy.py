"""What a summary says of how accurate a coding is."""

from collections.abc import Iterator

from woffle._core.showing import shown
from woffle.coding.accuracy import Accuracy
from woffle.views.wording import counted

CONFLICTS = 5  # that are listed
UNKNOWN = "Accuracy is unknown, since no row was coded. Code a few hundred to measure it."


def _listed(labels: tuple[str, ...]) -> str:
    return " and ".join(f"“{shown(label, 40)}”" for label in labels)


def conflict_notes(accuracy: Accuracy) -> Iterator[str]:
    """Name the texts that were coded in more than one way."""
    for text, *labels in accuracy.conflicts[:CONFLICTS]:
        yield f"“{shown(text, 40)}” was coded as {_listed(tuple(labels))}; it takes the first."
    if rest := accuracy.conflicts[CONFLICTS:]:
        yield f"{counted(len(rest), 'more text')} had several codes, and took the commonest."


def accuracy_notes(accuracy: Accuracy) -> Iterator[str]:
    """Give the accuracy, the rows that can be accepted unchecked, and the commonest mistakes."""
    if accuracy.estimate is None:
        yield UNKNOWN
        return
    (low, high), texts = accuracy.interval, counted(accuracy.checked, "coded text")
    interval = f"95% interval {low:.0%} to {high:.0%}"
    yield f"Accuracy is {accuracy.estimate:.0%} ({interval}), cross-validated on {texts}."
    for level, least, share in accuracy.acceptable:
        if least is None:
            yield f"No score is shown to give {level:.0%} accuracy."
        else:
            rows = f"{share:.0%} of the uncoded rows"
            yield f"At {level:.0%} accuracy, accept scores from {least:.2f}: {rows}."
    for *pair, texts_confused in accuracy.confused:
        yield f"Confused {texts_confused:,} times: {_listed(tuple(map(str, pair)))}."
