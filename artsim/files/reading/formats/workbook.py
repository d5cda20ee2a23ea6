"""Excel and OpenDocument workbooks, turned into tab-separated text with one line for each row."""

import io
import json
import re
import zipfile
from typing import TYPE_CHECKING

from artsim.core.errors import InputError
from artsim.files.reading.limits import check_archive, check_table_size
from artsim.files.reading.numerals import spelled
from artsim.files.reading.parts import find_part

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def split_workbook_text(text: bytes) -> tuple[tuple[str, ...], str, list[str]]:
    """The names of the sheets, the one that was taken, and its lines."""
    first, *lines = text.decode().split("\n")
    names, taken = json.loads(first)
    return tuple(names), taken, lines


def workbook_to_text(data: bytes, wanted: str) -> bytes:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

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
    if not sheets:
        raise InputError("The workbook is empty.")
    names = [sheet.name for sheet in sheets]
    if wanted:
        sheet = sheets[names.index(find_part(wanted, names))]
    else:
        sheet = next(filter(_holds_numbers, sheets), sheets[0])
    check_table_size(sheet.height, sheet.width)
    left = sheet.start[1] if sheet.start else 0
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    return "\n".join(
        [json.dumps([names, sheet.name]), *("\t".join(map(_written, row[left:])) for row in rows)]
    ).encode()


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
