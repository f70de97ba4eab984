"""The largest input that is read."""

from coreset_theory.errors import InputError

MAX_TEXT_BYTES = 2**35
MAX_LINE_BYTES = 2_000_000
MAX_ROWS = 500_000_000
MAX_VALUES = 2_000_000_000
MAX_DENSE_CELLS = 200_000_000
MAX_TABLE_COLUMNS = 20_000
MAX_MATRIX_COLUMNS = 5_000_000
MAX_SHEET_CELLS = 30_000_000
MAX_WORKBOOK_BYTES = 2**31


def limit(count: int, maximum: int, what: str) -> None:
    if count > maximum:
        raise InputError(f"it is past the limit of {maximum:,} {what}")


def limit_shape(rows: int, columns: int, values: int, max_columns: int) -> None:
    limit(rows, MAX_ROWS, "rows")
    limit(columns, max_columns, "columns")
    limit(values, MAX_VALUES, "values")
