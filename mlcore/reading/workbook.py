"""Telling the kinds of workbook apart, and saying truly why one cannot be opened."""

import io
import struct
import zipfile
import zlib

from mlcore.errors import InputError
from mlcore.reading.grid import Grid

PASSWORD = "The workbook is protected by a password. Save a copy without one."
# What the zip, XML and workbook libraries raise between them.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error, OSError, EOFError, AssertionError),
    *(ValueError, LookupError, TypeError, SyntaxError, RuntimeError, ArithmeticError),
)
_DAMAGE_BY_LIBRARY = ("python_calamine", "pyo3_runtime", "xlrd")
_OLD_FORMAT = b"\xd0\xcf\x11\xe0"
_ENCRYPTED, _OLD_WORD = ("EncryptedPackage".encode("utf-16-le"), "WordDocument".encode("utf-16-le"))
_OTHER_ARCHIVES = {
    "xl/workbook.bin": "a binary workbook (.xlsb). Save it as .xlsx or CSV",
    "word/document.xml": "a Word document. Copy its table and paste the cells",
    "ppt/presentation.xml": "a PowerPoint presentation. Copy its table and paste the cells",
    "index/document.iwa": "from Apple Numbers. Export it to Excel or CSV",
}


class Archive:
    """The parts of a zipped workbook, whatever capitals and slashes their names were saved with."""

    def __init__(self, raw: bytes) -> None:
        self.raw, self._zip = raw, zipfile.ZipFile(io.BytesIO(raw))
        self.parts = {each.filename.replace("\\", "/").lstrip("/").lower(): each for each in self._zip.infolist()}

    def open(self, name: str) -> io.BufferedIOBase:
        return self._zip.open(self.parts[name])  # type: ignore[return-value]

    def read(self, name: str) -> bytes:
        return self._zip.read(self.parts[name]) if name in self.parts else b""


def read_workbook(raw: bytes, sheet: str | None) -> Grid:
    try:
        return _read(raw, sheet)
    except InputError:
        raise
    except BaseException as error:  # a panic in Rust is no Exception, and its class cannot be imported
        if not isinstance(error, _DAMAGE) and not type(error).__module__.startswith(_DAMAGE_BY_LIBRARY):
            raise
        if "encrypted" in str(error):
            raise InputError(PASSWORD) from None
        raise InputError("The file is damaged, or is not a spreadsheet. Save it again as a workbook or CSV.") from None


def _read(raw: bytes, sheet: str | None) -> Grid:
    """Each kind's library is imported only when it is needed."""
    if raw.startswith(_OLD_FORMAT) and _ENCRYPTED in raw:
        raise InputError(PASSWORD)
    if raw.startswith(_OLD_FORMAT) and _OLD_WORD in raw and "Workbook".encode("utf-16-le") not in raw:
        raise InputError(f"The file is {_OTHER_ARCHIVES['word/document.xml']}.")
    if not raw.startswith(b"PK"):
        from mlcore.reading.old_excel import read_old_excel

        return read_old_excel(raw, sheet)
    archive = Archive(raw)
    for part, kind in _OTHER_ARCHIVES.items():
        if part in archive.parts:
            raise InputError(f"The file is {kind}.")
    if any(each.flag_bits & 1 for each in archive.parts.values()) or "encrypted-package" in archive.parts:
        raise InputError(PASSWORD)
    if "content.xml" in archive.parts:
        from mlcore.reading.open_document import read_open_document

        return read_open_document(archive, sheet)
    if not any(name.startswith("xl/") for name in archive.parts):
        raise InputError("The file is a zip archive, not a spreadsheet. Unzip it, and choose the table inside.")
    from mlcore.reading.excel import read_excel

    return read_excel(archive, sheet)
