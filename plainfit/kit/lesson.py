"""What a lesson declares about itself, and one state of its controls."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from mlcore import InputError
from plainfit.kit.controls import Choice, Control

T = TypeVar("T")


@dataclass
class Settings:
    """A value for every control: `settings[K]` is the default until it is set."""

    changed: dict[Control[Any], Any] = field(default_factory=dict)

    def __getitem__(self, control: Control[T]) -> T:
        return self.changed.get(control, control.default)

    def __setitem__(self, control: Control[T], value: T) -> None:
        if value == control.default:
            self.changed.pop(control, None)
        else:
            self.changed[control] = value

    def to_query(self) -> dict[str, str]:
        return dict(sorted((control.key, control.write(value)) for control, value in self.changed.items()))


@dataclass(frozen=True, eq=False)
class Lesson:
    """A page that links and running orders can address.

    `parts` maps the name of each screen to its label. `facts` gives the numbers that headlines and speaker notes may
    quote, already worded; it returns the same names at every setting and never calls Streamlit.
    """

    address: str
    parts: Mapping[str, str]
    controls: Sequence[Control[Any]]
    facts: Callable[[Settings], Mapping[str, str]]

    @cached_property
    def part(self) -> Choice:
        return Choice("part", "Part of the lesson", next(iter(self.parts)), options=self.parts, look="buttons")

    @cached_property
    def by_key(self) -> dict[str, Control[Any]]:
        return {control.key: control for control in (self.part, *self.controls)}

    def read(self, query: Mapping[str, str]) -> tuple[Settings, list[str]]:
        return read_link(self.by_key.values(), query)


def read_link(controls: Iterable[Control[Any]], query: Mapping[str, str]) -> tuple[Settings, list[str]]:
    """The settings in a link, and a sentence for each bad value, which keeps its default."""
    settings, problems = Settings(), []
    for control in controls:
        if control.key in query:
            try:
                settings[control] = control.read(query[control.key])
            except InputError as problem:
                problems.append(str(problem))
    return settings, problems
