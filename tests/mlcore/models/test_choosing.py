import numpy as np
import pytest

from mlcore.models.choosing import choose_outcome
from mlcore.reading.frames import as_table


def table(header):
    """Related amounts, with a yes-or-no column for each name that ends in a question mark."""
    rng = np.random.default_rng(0)
    size = rng.uniform(1, 9, 200)
    columns = {name: size + rng.normal(size=200) for name in header.split(",")}
    return as_table({n.rstrip("?"): np.where(v > 5, "Yes", "No") if "?" in n else v for n, v in columns.items()})


@pytest.mark.parametrize(
    ("header", "outcome"),
    [
        ("carat,depth,table,price,x,y,z", "price"),
        ("x,y", "y"),
        ("Hours,Charge,Zipcode,Telephone", "Charge"),
        ("Weight,Mobile,Fax", "Weight"),
        ("Filing Fee,Hours,Amount Billed,Lawyers", "Amount Billed"),
        ("Hours,Amount Billed,Filing Fee", "Amount Billed"),
        ("Amount claimed,Witnesses,Won?", "Won"),
        ("default?,student?,balance,income", "default"),
        ("Age,Attrition?,MonthlyIncome,OverTime?", "Attrition"),
        ("Hours,Fees,Partner?", "Fees"),
        ("Grade,Salary,Years,Female?", "Salary"),
        ("Unit price,Quantity,Total sales,Discount", "Total sales"),
        ("wage,educ,exper,lwage", "wage"),
        ("Alpha,Beta,Gamma", "Gamma"),
    ],
)
def test_the_outcome_is_the_one_a_person_would_expect(header, outcome):
    assert choose_outcome(table(header)) == outcome
