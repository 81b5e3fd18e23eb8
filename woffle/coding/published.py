"""Reading a classification from a table, in the shapes that statistics offices publish."""

import re
from collections.abc import Iterator

from woffle._core.faults import RowError
from woffle.coding.headings import Classification, Heading, Name, gathered, named
from woffle.coding.layouts import Cells, Layout, layout_of, variety
from woffle.coding.nesting import parents_of
from woffle.language.words import stripped
from woffle.tables.table import Table


def _filled_down(columns: list[Cells]) -> list[Cells]:
    """Repeat a broad level's cell in the blanks below it, wherever a finer one is filled."""
    rows, above = [], [""] * len(columns)
    for row in zip(*columns, strict=True):
        if filled := [n for n, cell in enumerate(row) if cell]:
            above = [*above[: filled[0]], *row[filled[0] :]]
        rows.append(above if filled else list(row))
    return list(map(list, zip(*rows, strict=True)))


def _names(codes: Cells, titles: Cells) -> list[Name | None]:
    """Pair each code with its one title, which need be written only once."""
    titled: dict[str, str] = {}
    for row, (code, title) in enumerate(zip(codes, titles, strict=True)):
        if code and title and stripped(titled.setdefault(code, title)) != stripped(title):
            both = f"gives {code} the title {title!r}, but it is already {titled[code]!r}"
            raise RowError(row, f"{both}; put example texts in a column named `examples`")
    pairs = zip(codes, titles, strict=True)
    return [Name(c, titled.get(c) or t or c) if c or t else None for c, t in pairs]


def _by_columns(levels: list[tuple[Cells, Cells]]) -> list[Heading]:
    """Read a column, or a code and a title, for each level."""
    levels = sorted(levels, key=lambda level: variety(level[0] if any(level[0]) else level[1]))
    codes, titles = (_filled_down(list(columns)) for columns in zip(*levels, strict=True))
    return [tuple(filter(None, row)) for row in zip(*map(_names, codes, titles), strict=True)]


def _by_parents(names: list[Name | None], parents: Cells) -> list[Heading]:
    """Follow each row's parent, which is a code or a title, up to the top."""
    listed = [(row, name) for row, name in enumerate(names) if name][::-1]
    rows = {stripped(name[part]): row for part in (1, 0) for row, name in listed}

    def heading(row: int, below: tuple[int, ...] = ()) -> Heading:
        name, parent = names[row], stripped(parents[row])
        if not (name and parent):
            return (name,) if name else ()
        if parent not in rows and name.code:
            raise RowError(row, f"has the parent {parents[row]!r}, which has no row; add one")
        if parent not in rows:
            return Name("", parents[row]), name
        if row in below:
            raise RowError(row, f"puts {name} under itself; leave a top category's parent blank")
        return *heading(rows[parent], (*below, row)), name

    return list(map(heading, range(len(names))))


def _by_depths(names: list[Name | None], depths: list[int]) -> list[Heading]:
    """Put each row under the last one above it that is less deep."""
    headings: list[Heading] = []
    open_: list[tuple[int, Name]] = []
    for name, depth in zip(names, depths, strict=True):
        if name:
            open_ = [*(each for each in open_ if each[0] < depth), (depth, name)]
        headings.append(tuple(name for _, name in open_) if name else ())
    return headings


def _staggered(codes: list[Cells], titles: Cells) -> list[Heading]:
    """Read a column of codes for each level, and one title for the finest code in each row."""
    rows = [list(filter(None, row)) for row in zip(*_filled_down(codes), strict=True)]
    names = _names([row[-1] if row else "" for row in rows], titles)
    titled = {name.code: name for name in names if name}
    return [tuple(titled.get(code, Name(code, code)) for code in row) for row in rows]


def _levels(layout: Layout, blank: Cells) -> list[tuple[Cells, Cells]]:
    """Pair columns of codes with titles. Beside codes, other words are a level if they repeat."""
    spare = list(layout.titles)
    levels = []
    for codes in layout.codes:
        title = min(spare, key=lambda t: 2 * variety(codes, t) - variety(t), default=blank)
        levels.append((codes, spare.pop(spare.index(title)) if spare else blank))
    if not layout.codes:
        return [(blank, words) for words in spare if variety(words) > 1 or words is spare[0]]
    most = max(map(variety, layout.codes))
    return levels + [(blank, w) for w in spare if 1 < variety(w) < min(most, sum(map(bool, w)))]


def _headings(layout: Layout, blank: Cells) -> list[Heading]:
    codes, titles = next(iter(layout.codes), blank), next(iter(layout.titles), blank)
    if layout.parents is not None:
        return _by_parents(_names(codes, titles), layout.parents)
    if len(layout.codes) > len(layout.titles) == 1:
        return _staggered(layout.codes, titles)
    if layout.depths and all(map(str.isdecimal, filter(None, layout.depths))):
        return _by_depths(_names(codes, titles), [int(depth or 0) for depth in layout.depths])
    levels, parents = _levels(layout, blank), parents_of(list(dict.fromkeys(filter(None, codes))))
    if len(layout.codes) > 1 or (len(levels) > 1 and not any(parents.values())):
        return _by_columns(levels)
    if not layout.codes:
        return list(map(named, titles))
    return _by_parents(_names(*levels[0]), [parents.get(code, "") for code in codes])


def _entries(layout: Layout, rows: int) -> Iterator[tuple[Heading, list[str]]]:
    heading: Heading = ()
    for row, own in enumerate(_headings(layout, [""] * rows)):
        heading = own or heading  # a row of examples alone carries on from the one above
        yield (
            heading,
            [text for cells in layout.examples for text in re.split("[;|\n]", cells[row])],
        )


def read_published(table: Table) -> Classification:
    """Read codes and titles, with levels from parents, depths, columns or the codes' prefixes."""
    with table.naming_rows():
        return gathered(_entries(layout_of(table), len(table)))
