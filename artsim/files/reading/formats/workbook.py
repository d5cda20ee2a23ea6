"""Excel and OpenDocument workbooks, turned into tab-separated text with one line for each row."""

import io
import re
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

from artsim.core.errors import InputError
from artsim.files.reading.limits import check_archive, check_table_size
from artsim.files.reading.numerals import spelled
from artsim.files.reading.problems import quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def workbook_to_text(path: Path) -> bytes:
    """The first line is a note on which sheet was taken; the sheet's rows follow."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    data = path.read_bytes()
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_archive(archive)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise InputError("The workbook is protected by a password.") from None
    sheets = [
        book.get_sheet_by_name(sheet.name, load_merged_cells=False)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    sheets = [sheet for sheet in sheets if sheet.start]
    for sheet in sheets:
        check_table_size(sheet.height, sheet.width)
    if not sheets:
        raise InputError("The workbook is empty.")
    sheet = next(filter(_holds_numbers, sheets), sheets[0])
    note = f"sheet {quoted(sheet.name)}, one of {len(sheets)}" if len(sheets) > 1 else ""
    left = sheet.start[1] if sheet.start else 0
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    return "\n".join([note, *("\t".join(map(_written, row[left:])) for row in rows)]).encode()


def _holds_numbers(sheet: "CalamineSheet") -> bool:
    """Unlike a cover sheet, which has at most a date or a version."""
    return sum(type(cell) in (int, float) for row in sheet.to_python(nrows=100) for cell in row) > 3


def _written(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        text = spelled(cell)
        # Text cells nearby may have decimal commas, beside which 1.234 would mean 1234.
        return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text
    text = " ".join(str(getattr(cell, "value", cell)).replace("\0", "").split())
    return '"' + text.replace('"', '""') + '"' if '"' in text or " # " in text else text
