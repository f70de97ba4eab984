"""NumPy's .npy files, and Matrix Market files."""

from __future__ import annotations

import io
import re
from pathlib import Path

import numpy as np
import scipy  # It loads a subpackage at first use, which spares other files a tenth of a second.

from coreset_theory.errors import InputError
from stable_coresets.io.formats.streams import chunks, open_bytes
from stable_coresets.io.limits import MAX_MATRIX_COLUMNS, limit_shape
from stable_coresets.io.tables.exactness import exact_array
from stable_coresets.io.tables.table import Matrix

_VALUE = {
    "integer": rb"[-+]?\d++",
    "unsigned-integer": rb"\+?\d++",
    "real": rb"[-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?|(?i:nan|infinity|inf))",
    "pattern": rb"",
}


def read_npy(path: Path) -> Matrix:
    """Mapping the file reads only its header, and cannot unpickle."""
    mapped = np.lib.format.open_memmap(path, mode="r")
    if mapped.ndim not in (1, 2):
        raise InputError(f"its array has {mapped.ndim} axes, not one row for each point")
    rows, columns = (*mapped.shape, 1)[:2]
    limit_shape(rows, columns, mapped.size, MAX_MATRIX_COLUMNS)
    return exact_array(np.asarray(mapped).reshape(rows, columns))


def read_matrix_market(path: Path) -> Matrix:
    with open_bytes(path) as stream:
        text = b"".join(chunks(stream)).removeprefix(b"\xef\xbb\xbf") + b"\n"
    rows, columns, entries, layout, field, _ = scipy.io.mminfo(io.BytesIO(text))
    limit_shape(rows, columns, entries, MAX_MATRIX_COLUMNS)
    if rows == 0 or columns == 0:
        raise InputError("it is empty")
    _refuse_partial_numbers(text, layout, field, entries)
    matrix = scipy.io.mmread(io.BytesIO(text), spmatrix=False)
    if isinstance(matrix, np.ndarray):
        return exact_array(matrix)
    sparse = scipy.sparse.csr_array(matrix)
    if sparse.nnz != matrix.nnz:
        raise InputError("it gives more than one value for the same row and column")
    stored = exact_array(sparse.data), sparse.indices, sparse.indptr
    return scipy.sparse.csr_array(stored, shape=sparse.shape)


def _refuse_partial_numbers(text: bytes, layout: str, field: str, entries: int) -> None:
    """SciPy stops at the first character that does not fit, and reads 1,5 as 1."""
    if field not in _VALUE:
        raise InputError(f"its values are {field}, not real numbers")
    if 2 * entries > 4 * len(text):
        raise InputError(f"it is too short for the {entries:,} entries that it announces")
    position = rb"\d++[ \t]++\d++(?=\s)[ \t]*+" if layout == "coordinate" else b""
    heading = rb"(?:\s*+%[^\n]*+)*+\s*+[^\n]*+\n"
    good = re.match(heading + rb"(?:\s*+%b%b[ \t\r]*+\n)*+\s*+" % (position, _VALUE[field]), text)
    end = good.end() if good else 0
    if end < len(text):
        number = text.count(b"\n", 0, end) + 1
        line = text[end : end + 40].partition(b"\n")[0].decode(errors="replace")
        raise InputError(f"line {number:,}, {line!r}, is no entry of a matrix of {field} values")
