"""How large a table may be."""

from enum import Enum

from dtviz.errors import DtvizError


class Limit(Enum):
    BYTES = 2_000_000_000, "bytes", "Keep fewer rows or columns."
    UNPACKED = 1_000_000_000, "bytes once unpacked", "Save the table as CSV."
    ROWS = 10_000_000, "rows", "Take a sample."
    COLUMNS = 5_000, "columns", "Keep fewer, and check that each row of the file is one example."
    CELLS = 200_000_000, "cells", "Keep fewer rows or columns."
    CLASSES = 1_000, "classes", "Check --target and --task."
    CATEGORIES = 10_000, "different values", "Group them, or leave the column out with --ignore."

    def __init__(self, most: int, unit: str, remedy: str) -> None:
        self.most, self.unit, self.remedy = most, unit, remedy

    def check(self, count: float, subject: str = "The table") -> None:
        if count > self.most:
            raise DtvizError(
                f"{subject} has {count:,.0f} {self.unit}; the limit is {self.most:,}. {self.remedy}"
            )


def check_shape(rows: int, columns: int) -> None:
    Limit.ROWS.check(rows)
    Limit.COLUMNS.check(columns)
    Limit.CELLS.check(rows * columns)
