"""Refusals, worded for the person who supplied the input."""

from collections.abc import Mapping


class InputError(ValueError):
    """The input cannot be used. The message names the cause; `option` names the setting that would settle it."""

    def __init__(self, message: str, *, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class Ambiguous(InputError):
    """A column can be read in two ways. `readings` maps the name of each to what it would make of an example."""

    def __init__(self, column: str, readings: Mapping[str, str]) -> None:
        ways = " or ".join(f"{meaning} ({name})" for name, meaning in readings.items())
        super().__init__(f"“{column}” can be read in two ways: {ways}.", option="readings")
        self.column = column
        self.readings = dict(readings)
