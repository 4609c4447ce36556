"""Cells from a sheet of an xlsx, xls or ods workbook."""

import io
import warnings
import zipfile
from contextlib import suppress

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from dtviz.errors import DtvizError
from dtviz.table.delimited import read_text, whole_lines
from dtviz.table.grid import Grid
from dtviz.table.layout import find_header, grid_of
from dtviz.table.limits import Limit, check_shape
from dtviz.table.options import ReadOptions
from dtviz.table.spelling import find_name, quoted, spell


def read_workbook(data: bytes, options: ReadOptions) -> Grid:
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                Limit.UNPACKED.check(sum(part.file_size for part in archive.infolist()))
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets = _sheets(book, options.sheet)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise DtvizError(
            f"This workbook is damaged, locked or too large ({error}). Save it again, or as CSV."
        ) from error
    if not sheets:
        raise DtvizError("There is no table here: the workbook is empty.")
    if max(sheet.height for sheet in sheets) > sheets[0].height:
        names = quoted([sheet.name for sheet in sheets], most=12)
        raise DtvizError(f"The workbook has the sheets {names}. Choose one with --sheet.")
    rows = _rows(sheets[0])
    lines = whole_lines(rows)
    grid = read_text(lines, options) if lines else grid_of(rows, find_header(rows, options.header))
    if len(sheets) > 1:
        grid.note("sheet", sheet=sheets[0].name)
    return grid


def _sheets(book: CalamineWorkbook, chosen: str | None) -> list[CalamineSheet]:
    """The chosen sheet, or else all that are visible and have cells."""
    known = book.sheet_names
    if chosen is None:
        shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        names = [item.name for item in book.sheets_metadata if (item.typ, item.visible) == shown]
    else:
        by_number = {str(number): name for number, name in enumerate(known, 1)}
        by_name = {name.strip(): name for name in known}
        names = [(by_number | by_name).get(chosen) or by_name[find_name(chosen, by_name, "sheet")]]
    with warnings.catch_warnings():
        # Only the default loads merged cells where the format has them, and fails on none.
        warnings.simplefilter("ignore", DeprecationWarning)
        return [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height]


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    """Numbered as the sheet numbers them. Cells merged down a column all hold its value."""
    check_shape(sheet.total_height + 1, sheet.total_width + 1)
    rows = [
        [str(cell).upper() if isinstance(cell, bool) else spell(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            if left == right < len(rows[0]):
                for row in rows[top + 1 : bottom + 1]:
                    row[left] = rows[top][left]
    return rows
