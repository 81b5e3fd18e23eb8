"""The parts of an .xlsx archive, handled as text so that what is not changed stays as it was."""

import io
import re
from collections.abc import Mapping
from functools import cache, reduce
from html import escape
from posixpath import join, normpath, split
from typing import BinaryIO, NamedTuple
from xml.etree.ElementTree import fromstring
from zipfile import ZIP_STORED, ZipFile, ZipInfo

PREFIX = r"(?:\w+:)?"  # some programs write <x:row>
CELL_PLACE = re.compile(rf"""(<{PREFIX}c\s(?:[^>]*?\s)?r=["'])([A-Z]+)(\d+)""")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


class Area(NamedTuple):
    """A range of cells, counted from 1."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, reference: str) -> "Area":
        """Read a reference such as `B2:C4`, or `B2`."""
        corners = re.findall(r"([A-Z]+)\$?(\d+)", reference) or [("A", 0)]
        (left, top), (right, bottom) = corners[0], corners[-1]
        return cls(column_number(left), int(top), column_number(right), int(bottom))

    def __str__(self) -> str:
        return f"{column_letters(self.left)}{self.top}:{column_letters(self.right)}{self.bottom}"


@cache
def column_number(letters: str) -> int:
    """Count columns from A, which is 1."""
    return reduce(lambda number, letter: 26 * number + ord(letter) - 64, letters, 0)


@cache
def column_letters(number: int) -> str:
    """Name a column.

    >>> column_letters(27), column_number("AA")
    ('AA', 27)
    """
    return column_letters((number - 1) // 26) + chr(65 + (number - 1) % 26) if number else ""


@cache
def element(name: str) -> re.Pattern[str]:
    """Match an element that does not nest, as its `prefix`, `attributes` and `body`."""
    start = rf"<(?P<prefix>{PREFIX}){name}(?P<attributes>(?:\s[^>]*?)?)"
    return re.compile(rf"{start}(?:/>|>(?P<body>.*?)</(?P=prefix){name}>)", re.S)


def attribute(attributes: str, name: str) -> str:
    """Give an attribute's value, or "" if it is absent."""
    found = re.search(rf"""\s{name}=["']([^"']*)""", attributes)
    return found[1] if found else ""


def without(attributes: str, *names: str) -> str:
    """Take some attributes away."""
    return re.sub(rf"""\s(?:{"|".join(names)})=["'][^"']*["']""", "", attributes)


def escaped(value: object) -> str:
    """Spell a value for a sheet's XML, which has its own codes for control characters."""
    return escape(_UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value)))


def read_part(archive: ZipFile, name: str) -> str:
    """Read a part as text that `write_copy` turns back into the same bytes."""
    return archive.read(name).decode(errors="surrogateescape")


def related(archive: ZipFile, part: str, kind: str) -> dict[str, str]:
    """Give the parts of one kind, such as `/worksheet`, that a part refers to, by their ids."""
    folder, name = split(part)
    listing = join(folder, "_rels", f"{name}.rels")
    links = fromstring(archive.read(listing)) if listing in archive.namelist() else ()
    targets = {i.attrib["Id"]: i.attrib["Target"] for i in links if i.attrib["Type"].endswith(kind)}
    return {key: normpath(join("/", folder, target))[1:] for key, target in targets.items()}


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Give the part that holds each worksheet, by the sheet's name."""
    [book] = related(archive, "", "/officeDocument").values()
    parts = related(archive, book, "/worksheet")
    return {
        sheet.attrib["name"]: parts[value]
        for sheet in fromstring(archive.read(book)).iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and value in parts
    }


def opened(content: bytes) -> ZipFile:
    """Open an archive that is in memory."""
    return ZipFile(io.BytesIO(content))


def write_copy(
    archive: ZipFile, changes: Mapping[str, str | None], to: BinaryIO, method: int = ZIP_STORED
) -> None:
    """Copy an archive with some parts replaced, and those that are None left out."""
    with ZipFile(to, "w") as copy:
        for entry in archive.infolist():
            if entry.filename not in changes:
                copy.writestr(ZipInfo(entry.filename), archive.read(entry), method)
            elif (text := changes[entry.filename]) is not None:
                copy.writestr(
                    ZipInfo(entry.filename), text.encode(errors="surrogateescape"), method
                )
