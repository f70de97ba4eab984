"""The ℓ1 audit of a Parquet file that need not fit in memory."""

from __future__ import annotations

from coreset_theory.errors import InputError
from stable_coresets.auditing.auditor import Auditor
from stable_coresets.core.column_source import ColumnSource


class ColumnwiseAuditor(Auditor):
    """An `Auditor` of what `io.read_by_column` returns, which holds one column at a time.

    The sorted columns take 9 bytes a value in the temporary folder, or 24 with weights.
    """

    def __init__(self, data: ColumnSource) -> None:
        if not isinstance(data, ColumnSource):
            raise InputError(
                "ColumnwiseAuditor takes what io.read_by_column returns; Auditor takes points"
            )
        super().__init__(data)
