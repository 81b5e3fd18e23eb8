"""Stretching filters and Excel tables over new columns, or sorting would leave those behind."""

import re
from collections.abc import Sequence

from woffle.tables.workbooks import Workbook
from woffle.tables.xlsx_parts import PREFIX, Area, attribute, element, escaped

_RANGE = re.compile(rf"""(<{PREFIX}(?:autoFilter|table)\s(?:[^>]*?\s)?ref=["'])([^"']*)""")


def wider_ranges(xml: str, book: Workbook, added: int) -> str:
    """Stretch each range that starts at the header and reaches the table's right edge."""
    edge = book.free_column - 1

    def stretched(found: re.Match[str]) -> str:
        area = Area.of(found[2])
        is_ours = area.top == book.header_row and area.left <= edge <= area.right < edge + added
        return f"{found[1]}{area._replace(right=edge + added)}" if is_ours else found[0]

    return _RANGE.sub(stretched, xml)


def wider_table(xml: str, book: Workbook, names: Sequence[str]) -> str:
    """Stretch an Excel table, which also lists its columns by name."""
    wider, listed = wider_ranges(xml, book, len(names)), element("tableColumns").search(xml)
    if wider == xml or not listed or "queryTableFieldId" in xml:  # a query's columns are its own
        return xml
    x = listed["prefix"]
    ids = [int(attribute(c["attributes"], "id")) for c in element("tableColumn").finditer(xml)]
    new = (
        f'<{x}tableColumn id="{at}" name="{escaped(n)}"/>'
        for at, n in enumerate(names, max(ids) + 1)
    )
    start = f'<{x}tableColumns count="{len(ids) + len(names)}">'
    return wider.replace(listed[0], f"{start}{listed['body']}{''.join(new)}</{x}tableColumns>")
