"""Choices as a small TOML file, to apply to next month's export."""

import tomllib
from collections.abc import Mapping
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from mlcore.analysis.choices import Choices, Reading
from mlcore.errors import InputError
from mlcore.models.request import Request
from mlcore.table import Table
from mlcore.words import listing, quoted

VERSION = 1
MOST_BYTES = 1_000_000
_OPENING = "# Choices saved by Plainfit. Apply them under Your data, or with --choices. No rows are in this file.\n"
# Row 14 of another export is another case, and what was typed or tried belongs to one sitting.
_NOT_SAVED = {"without_rows", "keep_rows", "drop_rows", "case", "settled", "reading", "request"}


def _kinds() -> dict[str, Any]:
    every = get_type_hints(Request) | get_type_hints(Choices) | get_type_hints(Reading)
    return {name: kind for name, kind in every.items() if name not in _NOT_SAVED}


def to_toml(choices: Choices) -> bytes:
    import tomli_w  # only the page saves

    values = vars(choices.request) | vars(choices) | vars(choices.reading)
    if choices.request.question != "predict":  # or an export would be refused for lacking a column that plays no part
        values["x"] = ()
    saved = {name: values[name] for name in ("question", *_kinds()) if values[name] not in (None, (), {}, "")}
    return (_OPENING + tomli_w.dumps({"version": VERSION} | saved)).encode()


def from_toml(raw: bytes) -> Choices:
    try:
        saved = tomllib.loads(raw.decode("utf-8-sig")) if len(raw) <= MOST_BYTES else {}
    except (ValueError, RecursionError) as fault:
        raise InputError(f"This is not a file of saved choices, or it has been damaged: {fault}.") from None
    version, kinds = saved.pop("version", None), _kinds()
    if type(version) is not int or version < 1:
        raise InputError("This is not a file of saved choices. Make one with “Save these choices”, under Your data.")
    if version > VERSION:
        raise InputError("These choices were saved by a newer Plainfit. Update this one to use them.")
    for name, value in saved.items():
        if name not in kinds:
            raise InputError(f"The saved choices have a setting that Plainfit does not know: {quoted(name)}.")
        if not _is_a(value, kinds[name]):
            raise InputError(f"In the saved choices, {quoted(name)} cannot be {quoted(str(value))}.")
    return Choices().but(**{name: tuple(value) if isinstance(value, list) else value for name, value in saved.items()})


def _is_a(value: Any, kind: Any) -> bool:
    origin, members = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return any(_is_a(value, each) for each in members)
    if origin is tuple:
        return isinstance(value, list) and all(_is_a(each, members[0]) for each in value)
    if origin is Mapping:
        return isinstance(value, dict) and all(_is_a(each, members[1]) for each in value.values())
    return type(value) is kind or (kind is float and type(value) is int)


def check_columns(choices: Choices, table: Table) -> None:
    """Refuse, naming every column that the choices use and the table lacks."""
    missing: dict[str, None] = {}

    def look_for(name: str) -> None:
        try:
            table.column(name)
        except InputError:
            missing[name] = None

    choices.request.renamed(look_for)
    if missing:
        raise InputError(
            f"The saved choices use {listing(map(quoted, missing))}, which this file does not have. "
            f"Its columns are {listing(map(quoted, table.columns), most=12)}."
        )
