"""Files past each limit are refused before the work is done: in a process with little memory to spare."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from mlcore.reading import limits
from tests.mlcore.reading.made_up import workbook

ROOT = Path(__file__).parents[3]
SPARE_MEGABYTES = 150
CAPPED = f"""
import resource, sys, psutil
import mlcore.reading.workbook
from mlcore import InputError, read_table

read_table(b"a,b\\n1,2\\n3,4\\n")
raw = sys.stdin.buffer.read()
cap = psutil.Process().memory_info().data + {SPARE_MEGABYTES} * 2**20
resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
try:
    read_table(raw)
except InputError as refusal:
    print(refusal)
"""


def zipped(name, pieces):
    raw = io.BytesIO()
    with zipfile.ZipFile(raw, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open(name, "w") as member:
        for piece in pieces:
            member.write(piece)
    return raw.getvalue()


def with_far_cell(address):
    return workbook([["a", "b"], [1, 2], [3, 4]], lambda book, sheet: sheet.write(address, 1))


def open_document_with_far_cell():
    with zipfile.ZipFile(Path(__file__).with_name("libreoffice") / "billing.ods") as archive:
        content = archive.read("content.xml")
    far = (
        b'<table:table-row table:number-rows-repeated="900000"><table:table-cell/></table:table-row><table:table-row>'
        b'<table:table-cell table:number-columns-repeated="90"/>'
        b'<table:table-cell office:value-type="float" office:value="1"/></table:table-row></table:table>'
    )
    return zipped("content.xml", [content.replace(b"</table:table>", far)])


TOO_LARGE = {
    "bytes": (lambda: b"1" * (limits.MOST_BYTES + 1), "limit of 200 MB"),
    "rows": (lambda: b"a,b\n" + b"1,2\n" * 5_000_001, "5,000,001 rows"),
    "columns": (lambda: (b"1," * 1000 + b"1\n") * 20_000, "1,001 columns"),
    "columns in one long line": (lambda: b"1," * 20_000_000, "columns"),
    "columns far down": (lambda: b"a,b\n" + b"1,2\n" * 100_000 + b"1," * 5000, "5,001 columns"),
    "cells": (lambda: b"a," * 999 + b"a\n" + b"1,2\n" * 70_000, "70,000,000 cells"),
    "unpacked": (lambda: zipped("xl/sharedStrings.xml", [b" " * limits.MEGABYTE] * 501), "limit of 500 MB"),
    "last cell": (lambda: with_far_cell("XFD1048576"), "row 1,048,576 and column 16,384"),
    "cell far down": (lambda: with_far_cell("Z1000000"), "row 1,000,000 and column 26"),
    "cell far to the right": (lambda: with_far_cell("XFD2"), "16,384 columns"),
    "far cell in ods": (open_document_with_far_cell, "column 91 but is almost empty"),
    "binary workbook": (lambda: zipped("xl/workbook.bin", [b"\0"]), ".xlsb"),
}


def run(script, raw=b""):
    done = subprocess.run([sys.executable, "-c", script], input=raw, capture_output=True, cwd=ROOT, timeout=120)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_file_past_a_limit_is_refused_in_little_memory(name):
    make, cause = TOO_LARGE[name]
    assert cause in run(CAPPED, make())


def test_reading_text_does_not_import_pandas():
    script = """
import pathlib, sys
from mlcore import InputError, read_table
for path in pathlib.Path("tests/spreadsheets").glob("*.csv"):
    if not any(word in path.name for word in ("renamed", "empty.", "only")):
        read_table(path.read_bytes())
print("pandas" in sys.modules)
"""
    assert run(script).strip() == "False"
