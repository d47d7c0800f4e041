"""Files past each limit are refused before the work is done: in a process with little memory to spare."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from mlcore import read_table
from mlcore.reading import limits
from tests.mlcore.reading.made_up import workbook

ROOT = Path(__file__).parents[3]
SPARE_MEGABYTES = 150
CAPPED = f"""
import resource, sys, psutil
import mlcore.reading.excel
from mlcore import InputError, read_table

read_table(b"a,b\\n1,2\\n3,4\\n")
raw = sys.stdin.buffer.read()
cap = psutil.Process().memory_info().data + {SPARE_MEGABYTES} * 2**20
resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
try:
    print(len(read_table(raw)), "rows read")
except InputError as refusal:
    print(refusal)
"""


def zipped(name, pieces):
    raw = io.BytesIO()
    with zipfile.ZipFile(raw, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open(name, "w") as member:
        for piece in pieces:
            member.write(piece)
    return raw.getvalue()


def scattered():
    return workbook([["a", "b"]], lambda book, sheet: [sheet.write(900 * row, 9 * row, 1) for row in range(100)])


def repeated_in_open_document(rows, columns, skipped=0):
    with zipfile.ZipFile(Path(__file__).with_name("libreoffice") / "billing.ods") as archive:
        content = archive.read("content.xml")
    more = (
        f'<table:table-row table:number-rows-repeated="{skipped + 1}"><table:table-cell/></table:table-row>'
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell office:value-type="float" '
        f'office:value="1" table:number-columns-repeated="{columns}"/></table:table-row></table:table>'
    )
    return zipped("content.xml", [content.replace(b"</table:table>", more.encode())])


TOO_LARGE = {
    "bytes": (lambda: b"1" * (limits.MOST_BYTES + 1), "limit of 200 MB"),
    "rows": (lambda: b"a,b\n" + b"1,2\n" * 5_000_001, "5,000,001 rows"),
    "columns": (lambda: (b"1," * 1000 + b"1\n") * 20_000, "1,001 columns"),
    "columns in one long line": (lambda: b"1," * 20_000_000, "columns"),
    "columns far down": (lambda: b"a,b\n" + b"1,2\n" * 100_000 + b"1," * 5000, "5,001 columns"),
    "cells": (lambda: b"a," * 999 + b"a\n" + b"1,2\n" * 70_000, "70,000,000 cells"),
    "unpacked": (lambda: zipped("xl/sharedStrings.xml", [b" " * limits.MEGABYTE] * 501), "limit of 500 MB"),
    "scattered cells": (scattered, "row 89,101 and column 892 but is almost empty"),
    "repeated cells": (lambda: repeated_in_open_document(1_000_000, 900), "limit of 60,000,000 cells"),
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


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize("address", ["XFD1048576", "Z1000000", "XFD2", "ods"])
def test_a_stray_cell_costs_neither_the_file_nor_much_memory(address):
    rows = [["a", "b"], *([row, row**2] for row in range(6))]
    if address == "ods":
        raw = repeated_in_open_document(1, 1, skipped=900_000)
    else:
        raw = workbook(rows, lambda book, sheet: sheet.write(address, 1))
    assert run(CAPPED, raw).strip() == "6 rows read"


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


def test_a_very_long_line_in_a_very_wide_file():
    rows = [[f"c{place}" for place in range(900)], *([str(row * row + 7)] * 900 for row in range(150))]
    rows[120][0] = "long " * 140_000
    assert len(read_table("\n".join(map(",".join, rows)).encode())) == 150
