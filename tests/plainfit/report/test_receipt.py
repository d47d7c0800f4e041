import pytest

from mlcore import read_table
from plainfit.report import receipt

CELLS = "Client,Hours,Fees\n" + "".join(f"Société Générale à Orléans {row},{row}.5,{row**2}\n" for row in range(9))


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("utf-8", "UTF-8"), ("utf-8-sig", "UTF-8"), ("utf-16", "UTF-16"), ("cp1252", "Western European")],
)
def test_an_encoding_is_named_as_it_is_in_the_menu(encoding, name):
    opening = receipt.opening(read_table(CELLS.encode(encoding)))
    assert opening == f"{name} text, separated by commas. Row 1 names the columns."


def test_titles_and_blank_rows_are_not_counted_as_lost():
    table = read_table(f"Billing report\n\n{CELLS}\nGrand total,40.5,204\n".encode())
    assert (sum(len(group.rows) for group in table.left_out), receipt.rows_lost(table.left_out)) == (4, 1)
