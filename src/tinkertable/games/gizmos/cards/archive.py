"""Unpacks a workbook, and refuses one that would cost openpyxl far more work than its size."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from xml.parsers import expat

from tinkertable.base.errors import CardSetError

MAX_UNPACKED_BYTES = 5_000_000

_MAX_PARTS = 2000
_MAX_ELEMENTS = {"sheet": 1000, "cellStyle": 5000}
_MAX_READINGS = 10  # of the whole. A sheet is read four times.
_MAX_WORK = 20  # for each byte, where one is the cost of copying a character of a formula
_STEPS_IN_WORK = 200  # of a regular expression that goes over a text once for each character


class Archive:
    """What openpyxl needs of a `ZipFile`. Any number of sheets may name one large part."""

    filename = "the workbook"

    def __init__(self, data: bytes) -> None:
        self._parts = _unpack(data)
        size = sum(map(len, self._parts.values()))
        self._left_to_read = _MAX_READINGS * size
        if _Estimate(self._parts.values()).work > _MAX_WORK * size:
            raise _too_complex()

    def namelist(self) -> list[str]:
        return list(self._parts)

    def read(self, name: str) -> bytes:
        self._left_to_read -= len(self._parts[name])
        if self._left_to_read < 0:
            raise _too_complex()
        return self._parts[name]

    def open(self, name: str, mode: str = "r") -> io.BytesIO:
        return io.BytesIO(self.read(name))


def other_format_error() -> CardSetError:
    return CardSetError(
        "other_format", "This kind of file cannot be read. Save it as .xlsx or CSV, unprotected."
    )


def _unpack(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        # Python puts no bound on what the other methods unpack to, and no spreadsheet uses them.
        usual = {each.compress_type for each in members} <= {
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        }
        names = archive.namelist()
        if not (usual and any(name.startswith("xl/") and name.endswith(".xml") for name in names)):
            raise other_format_error()
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise CardSetError(
                "workbook_too_large",
                "A workbook may unpack to at most {megabytes} MB.",
                megabytes=MAX_UNPACKED_BYTES // 1_000_000,
            )
        if len(members) > _MAX_PARTS:
            raise _too_complex()
        # A plain `read` would unpack all that is there, whatever size is stated.
        return {each.filename: archive.open(each).read(each.file_size + 1) for each in members}


class _Estimate:
    """Adds up the work of openpyxl's that grows faster than the XML does."""

    def __init__(self, parts: Iterable[bytes]) -> None:
        self._counts: Counter[str] = Counter()
        self._longest_format = 0
        self._lengths: Counter[object] = Counter()  # of each formula and defined name
        self._copies: Counter[object] = Counter()  # of each formula that cells share
        self._open: object = None  # whose text is being read
        self._part = 0
        for xml in parts:
            self._part += 1
            parser = expat.ParserCreate()
            parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
            parser.CharacterDataHandler, parser.EntityDeclHandler = self._text, self._entity
            with suppress(expat.ExpatError):  # It is a picture, or else openpyxl will report it.
                parser.Parse(xml, True)

    @property
    def work(self) -> int:
        steps = self._counts["xf"] * self._longest_format**2
        steps += sum(length**2 for length in self._lengths.values())
        copied = sum(self._lengths[each] * count for each, count in self._copies.items())
        return copied + steps // _STEPS_IN_WORK

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        self._counts[name] += 1
        if name in _MAX_ELEMENTS and self._counts[name] > _MAX_ELEMENTS[name]:
            raise _too_complex()
        self._longest_format = max(self._longest_format, len(attributes.get("formatCode", "")))
        if name == "f" and attributes.get("t") == "shared":
            self._open = self._part, attributes.get("si")
            self._copies[self._open] += 1
        elif name == "definedName":
            self._open = self._counts[name]

    def _text(self, text: str) -> None:
        if self._open is not None:
            self._lengths[self._open] += len(text)

    def _end(self, name: str) -> None:
        self._open = None

    def _entity(self, *declared: object) -> None:
        raise _too_complex()


def _too_complex() -> CardSetError:
    return CardSetError(
        "workbook_too_complex",
        "The workbook has too many sheets or styles, or formulas that are too long. "
        "Save the cards' sheet as CSV.",
    )
