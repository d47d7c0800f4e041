"""Telling text from a workbook, and both from files that are not tables."""

import re

import chardet

from mlcore.errors import InputError
from mlcore.reading.delimiters import DELIMITERS
from mlcore.reading.grid import Grid
from mlcore.reading.text_file import read_text
from mlcore.words import listing

_DETECTED = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp932"]  # a longer list mistakes more Western files
_NOT_TABLES = {"application/pdf": "a PDF", "image/": "an image", "audio/": "sound", "video/": "a video"}


def open_grid(raw: bytes, encoding: str | None, delimiter: str | None, sheet: str | None) -> Grid:
    if not re.search(rb"[^ \t\r\n\x00\xef\xbb\xbf\xff\xfe,;]", raw):
        raise InputError("The file is empty.")
    if delimiter is not None and delimiter not in DELIMITERS:
        raise InputError(f"Cells can be separated by {listing(DELIMITERS.values(), joiner='or')}.")
    found = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_DETECTED)
    if found["encoding"] or (encoding and found["mime_type"] == "application/octet-stream"):
        return read_text(raw, encoding or found["encoding"] or "", delimiter)
    for start, name in _NOT_TABLES.items():
        if (found["mime_type"] or "").startswith(start):
            raise InputError(f"The file is {name}, not a spreadsheet. Export the table as a workbook or CSV.")
    from mlcore.reading.workbook import read_workbook  # its libraries are slow to import

    return read_workbook(raw, sheet)
