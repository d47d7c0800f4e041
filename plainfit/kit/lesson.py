"""What a lesson declares about itself, and one state of its controls."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from mlcore import InputError
from plainfit.kit.controls import Choice, Control

if TYPE_CHECKING:
    from plainfit.kit.page import Page

T = TypeVar("T")


@dataclass
class Settings:
    """A value for every control: `settings[K]` is the default until it is set."""

    changed: dict[Control[Any], Any] = field(default_factory=dict)
    touched: bool = field(default=False, compare=False)  # by a control, since the page was last drawn
    refused: dict[Control[Any], str] = field(default_factory=dict, compare=False)  # as typed, and still in its box
    before_trying: dict[Control[Any], Any] = field(default_factory=dict, compare=False)  # to restore in another part

    def __getitem__(self, control: Control[T]) -> T:
        return self.changed.get(control, control.default)

    def __setitem__(self, control: Control[T], value: T) -> None:
        self.refused.pop(control, None)
        self.before_trying.pop(control, None)
        if value == control.default:
            self.changed.pop(control, None)
        else:
            self.changed[control] = value

    def to_query(self) -> dict[str, str]:
        return dict(sorted((control.key, control.write(value)) for control, value in self.changed.items()))


@dataclass(frozen=True)
class Ending:
    """The limits of what was shown, the question for a seller, and small print on where the data comes from."""

    limits: str
    ask: str
    source: str = ""


@dataclass(frozen=True)
class Part:
    """One screen. The lesson's own page and a workshop both draw it by calling `show`."""

    label: str
    show: Callable[["Page"], None]
    ending: Ending


@dataclass(frozen=True, eq=False)
class Lesson:
    """A page that links and running orders can address.

    `parts` are under their names in links. `facts` gives the numbers that headlines and speaker notes may quote,
    already worded; it returns the same names at every setting and never calls Streamlit.
    """

    address: str
    parts: Mapping[str, Part]
    controls: Sequence[Control[Any]]
    facts: Callable[[Settings], Mapping[str, str]]
    prepare: Callable[["Page"], None] = lambda page: None  # may change the settings, before anything is drawn

    @cached_property
    def part(self) -> Choice:
        labels = {name: part.label for name, part in self.parts.items()}
        return Choice("part", "Part of the lesson", next(iter(labels)), options=labels, look="buttons")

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
