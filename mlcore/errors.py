"""Refusals, worded for the person who supplied the input."""

from collections.abc import Mapping


class InputError(ValueError):
    """The input cannot be used. The message names the cause; `option` names the setting that would settle it."""

    def __init__(self, message: str, *, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class Ambiguous(InputError):
    """A column, or something about the file, can be read in more than one way.

    `readings` maps the name of each way to what it would make of an example. The answer is `readings={column: way}`.
    """

    def __init__(self, column: str, readings: Mapping[str, str], doubt: str = "") -> None:
        ways = " or ".join(f"{meaning} ({name})" for name, meaning in readings.items())
        self.doubt = doubt or f"“{column}” can be read in {'two' if len(readings) == 2 else 'several'} ways"
        super().__init__(f"{self.doubt}: {ways}.", option="readings")
        self.column = column
        self.readings = dict(readings)
