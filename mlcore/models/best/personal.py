"""Columns about who a person is, which are pointed out before a model uses them."""

import re

from mlcore.reading.units import words_in
from mlcore.table import Column

UNLAWFUL = "Deciding about people on such grounds is often unlawful."
_PERSONAL = re.compile(
    r"\b(sex|gender|male|female|wom[ae]n|race|racial|ethnic\w*|skin (colou?r|tone)|black|white|non ?white|hispanic|"
    r"latin[oax]|asian|afam|minority|caste|indigenous|religio\w*|faith|nationality|national origin|citizen\w*|"
    r"immigra\w*|disab\w*|pregnan\w*|marital|married|sexual\w*|lgbt\w*|veteran|birth ?date|"
    r"(date|year) of birth|dob|geschlecht|sexe|sexo|género|raza|staatsangehörigkeit)\b"
    r"|^((applicant|employee|client|customer|patient|defendant|claimant)( s)? )?(age|alter|âge|edad)"
    r"( (group|band|range|cat|years|at .*))?$"
)
_PERSONAL_LABELS = (
    {"male", "female"},
    {"man", "woman"},
    {"men", "women"},
    {"m", "f"},
    {"white", "hispanic"},
    {"black", "asian"},
    {"black", "hispanic"},
    {"white", "asian"},
    {"caucasian"},
    {"african american"},
    {"muslim"},
    {"catholic"},
)


def is_personal(column: Column) -> bool:
    """Whether its name or labels suggest sex, race, age or another trait that the law often protects."""
    labels = {label.casefold() for label in column.labels}
    return bool(_PERSONAL.search(words_in(column.name))) or any(each <= labels for each in _PERSONAL_LABELS)
