"""Made-up spreadsheets for simulated visitors to upload, each recognisable by its owner's tag."""

import io
import re

import numpy as np
import pyarrow as pa
import pyarrow.csv

_TAG = re.compile(r"owner\d{6}")


def tag(owner: int) -> str:
    return f"owner{owner:06}"


def tags_in(words: str) -> set[str]:
    return set(_TAG.findall(words))


def spreadsheet(owner: int, rows: int) -> tuple[str, bytes]:
    """A name and the contents of a CSV file of five columns. The name and every heading carry the tag."""
    chance = np.random.default_rng(owner)
    hours, parties, pages = (chance.uniform(1, top, rows).round(1) for top in (200, 9, 900))
    columns = {
        "office": chance.choice(["North", "South", "East"], rows),
        "pages": pages,
        "parties": parties,
        "hours": hours,
        "fee": (5_000 + 250 * hours + 300 * parties + chance.normal(0, 900, rows)).round(2),
    }
    file = io.BytesIO()
    pyarrow.csv.write_csv(pa.table({f"{name} {tag(owner)}": values for name, values in columns.items()}), file)
    return f"{tag(owner)}.csv", file.getvalue()
