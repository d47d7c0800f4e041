"""The real Bankruptcy Code as passages to search."""

import csv

from mlcore.teaching.search.passages import collect, guess_layout

SECTION_361 = "11 U.S.C. § 361"


def code_passages(path):
    with path.open(encoding="utf-8", newline="") as file:
        columns = {name: cells for name, *cells in zip(*csv.reader(file), strict=True)}
    return collect(columns, guess_layout(columns))
