"""A sheet of an .xlsx workbook as CSV text, so that the rules for CSV apply to it."""

from __future__ import annotations

import csv
import re
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from coreset_theory.errors import InputError
from stable_coresets.io.limits import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, limit
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.names import folded, listed

_FILLED = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>""")
_UNCOMPUTED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
# XlsxWriter stores 0 for every formula, and asks the spreadsheet to compute them on loading.
_PLACEHOLDER = b"</f><v>0</v>"


@contextmanager
def open_sheet(path: Path, options: ReadOptions) -> Iterator[IO[str]]:
    """Line k is the sheet's row k, unless a cell holds a line break."""
    try:
        _refuse_unreadable(path)
        with CalamineWorkbook.from_path(path) as book:
            sheet = _chosen(book, options.sheet)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    except (CalamineError, zipfile.BadZipFile, RuntimeError) as error:
        raise InputError(f"it is no .xlsx workbook, or has a password: {error!s:.100}") from error
    point = "," if options.decimal_comma else "."
    with tempfile.TemporaryFile("w+", encoding="utf-8") as text:
        writer = csv.writer(text, lineterminator="\n")
        writer.writerows([_cell_text(cell, point) for cell in row] for row in rows)
        text.seek(0)
        yield text


def _chosen(book: CalamineWorkbook, wanted: str | None) -> CalamineSheet:
    names, load = book.sheet_names, partial(book.get_sheet_by_name, load_merged_cells=False)
    if wanted is not None:
        found = [name for name in names if folded(name) == folded(wanted)]
        if not found:
            raise InputError(f"it has no sheet {wanted[:60]!r}; its sheets are {listed(names)}")
        return load(wanted if wanted in found else found[0])
    filled = [sheet for sheet in map(load, names) if sheet.height]
    if not filled:
        raise InputError("it is empty")
    if len(filled) > 1:
        raise InputError(
            f"its sheets {listed([sheet.name for sheet in filled])} all hold data; --sheet "
            "chooses one for DATA, and any other file needs a workbook of its own"
        )
    return filled[0]


def _cell_text(cell: object, point: str) -> str:
    """A date is text, never the count of days that the workbook stores."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", point)
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, CellError) else str(cell)


def _refuse_unreadable(path: Path) -> None:
    """Calamine allocates a sheet's whole rectangle, and ends the process if that fails."""
    with zipfile.ZipFile(path) as archive:
        size = sum(part.file_size for part in archive.infolist())
        limit(size, MAX_WORKBOOK_BYTES, "bytes in an unpacked workbook; save the sheet as CSV")
        book = b"".join(archive.read(n) for n in archive.namelist() if n.endswith("workbook.xml"))
        is_stale, cells = b'fullCalcOnLoad="1"' in book, 0
        for name in archive.namelist():
            if "worksheets/" in name.lower() and name.lower().endswith(".xml"):
                xml = archive.read(name)
                if b"</f>" in xml and (
                    _UNCOMPUTED.search(xml) or (is_stale and _PLACEHOLDER in xml)
                ):
                    raise InputError("a formula has no stored value; save it from a spreadsheet")
                column, row = _last_cell(xml)
                cells += row * sum(26**k * (letter - 64) for k, letter in enumerate(column[::-1]))
                if cells > MAX_SHEET_CELLS:
                    raise InputError(
                        f"a sheet reaches to column {column.decode()} and row {row:,}, past the "
                        f"limit of {MAX_SHEET_CELLS:,} cells in a workbook, empty ones included; "
                        "delete stray cells, or save the sheet as CSV"
                    )


def _last_cell(xml: bytes) -> tuple[bytes, int]:
    columns, row = {b""}, 0
    for cell in _FILLED.finditer(xml):
        columns.add(cell[1])
        row = max(row, int(cell[2]))
    return max(columns, key=lambda letters: (len(letters), letters)), row
