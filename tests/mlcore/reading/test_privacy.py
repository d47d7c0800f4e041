"""Nothing that a file says outlives its table."""

import gc

import pytest

from mlcore import read_table
from tests.mlcore.reading.made_up import workbook

SURNAME = b"Quillfeather"  # as bytes, so that this file holds no string to be found


def strings_held():
    gc.collect()
    held = gc.get_objects()
    for _ in range(3):  # the collector does not list a dictionary or tuple that holds only strings
        held = gc.get_referents(*held)
        yield from (each for each in held if type(each) is str)
        held = [each for each in held if type(each) in (dict, tuple) and not gc.is_tracked(each)]


def read_and_drop(form):
    name = SURNAME.decode()
    rows = [[name, f"{name} hours", "Fees"], *([f"{name} {row}0", f"{row}5 {name}", row * row] for row in range(9))]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    return len(read_table(text.encode() if form == "text" else workbook(rows)))


@pytest.mark.parametrize("form", ["text", "workbook"])
def test_no_name_stays_in_memory(form):
    assert read_and_drop(form) == 9
    assert not [each for each in strings_held() if SURNAME in each.encode(errors="replace")]
