"""Everything that a user has chosen, as one value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mlcore.models.request import Request
from mlcore.reading.read import read_table
from mlcore.table import Table


@dataclass(frozen=True)
class Reading:
    """The decisions of `read_table` that were overruled. Each field is one of its options."""

    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header_row: int | None = None
    readings: Mapping[str, str] = field(default_factory=dict)
    keep_rows: tuple[int, ...] = ()
    drop_rows: tuple[int, ...] = ()

    def read(self, raw: bytes, progress: Callable[[float], object] = lambda share: None) -> Table:
        handed_over = [raw]
        del raw  # so that the reader can free it
        return read_table(handed_over.pop(), progress=progress, **vars(self))


@dataclass(frozen=True)
class Choices:
    reading: Reading = field(default_factory=Reading)
    request: Request = field(default_factory=Request)
    coverage: float = 0.9
    case: Mapping[str, str] = field(default_factory=dict)  # a new one, as it was typed

    def but(self, **changes: Any) -> "Choices":
        """With changes to any of its own fields, or those of its reading or its request."""
        parts: dict[str, Any] = {
            name: replace(part, **{key: changes.pop(key) for key in vars(part).keys() & changes.keys()})
            for name, part in (("reading", self.reading), ("request", self.request))
        }
        return replace(self, **parts | changes)
