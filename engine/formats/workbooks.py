"""The tabs of an .xlsx, .xls or .ods workbook, each as the text of a CSV."""

import csv
import io
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum

from engine.errors import InputError
from engine.formats.files import MAX_BYTES, check_size

MAX_UNPACKED = 20 * MAX_BYTES
MAX_CELLS = 2_000_000  # from A1 to the last one that is filled, over all tabs
_SAVE_AGAIN = "Save it again as .xlsx, or the sheet as “CSV UTF-8”."


def tabs_of(data: bytes) -> dict[str, str]:
    """Each tab's text by its name. Rows keep their numbers, and date cells are in ISO 8601."""
    check_size(data)
    try:
        _check_unpacked(data)
        return dict(_tabs(CalamineWorkbook.from_filelike(io.BytesIO(data))))
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except (CalamineError, NotImplementedError, OSError, OverflowError, UnicodeError, zipfile.BadZipFile) as error:
        raise InputError(f"The file is damaged, or is not a workbook ({error!s:.100}). {_SAVE_AGAIN}") from error


def _check_unpacked(data: bytes) -> None:
    if data.startswith(b"PK"):
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size > MAX_UNPACKED:
            raise InputError(f"The workbook unpacks to {size:,} bytes; the limit is {MAX_UNPACKED // MAX_BYTES} MB.")


def _tabs(workbook: CalamineWorkbook) -> Iterator[tuple[str, str]]:
    cells = 0
    letters = 0
    for name in (each.name for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        tab = workbook.get_sheet_by_name(name, load_merged_cells=False)
        last_row, last_column = tab.end or (0, 0)
        if (cells := cells + (last_row + 1) * (last_column + 1)) > MAX_CELLS:
            raise InputError(
                f"The workbook reaches over more cells than the limit of {MAX_CELLS:,}. Clear any stray ones."
            )
        text = io.StringIO()
        writer = csv.writer(text)
        for row in tab.to_python(skip_empty_area=False, preserve_errors=True):
            if (letters := letters + writer.writerow(map(_text, row))) > MAX_UNPACKED:  # cells can share one long text
                raise InputError(f"The workbook’s text is longer than the limit of {MAX_UNPACKED // MAX_BYTES} MB.")
        yield name, text.getvalue()


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else " ".join(str(cell).split())
