"""Controls, declared once. The declaration drives the widget, the address bar, running orders and tests."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from mlcore import InputError
from mlcore.reading.typed import read_number
from mlcore.words import count, listing, quoted
from plainfit import glossary

T = TypeVar("T")
N = TypeVar("N", int, float)


@dataclass(frozen=True, eq=False)
class Control(ABC, Generic[T]):
    """`key` is its name in links. `term` names a glossary entry, which is shown as help together with `help`."""

    key: str
    label: str
    default: T
    _: KW_ONLY
    term: str | None = None
    help: str | None = None

    @abstractmethod
    def parse(self, text: str) -> T:
        """The value that `text` stands for in a link, or a ValueError."""

    @abstractmethod
    def allowed(self) -> str:
        """What `parse` accepts, in words."""

    @abstractmethod
    def extremes(self) -> Sequence[T]:
        """The ends of its range, or every option."""

    @abstractmethod
    def widget(self, **common: Any) -> None:
        """Draw it in the current container."""

    def write(self, value: T) -> str:
        return str(value)

    def for_others(self, value: T) -> T:
        """What stands for this value in a link that is shared."""
        return value

    def entry(self, value: T) -> Any:
        """What its widget holds for this value."""
        return value

    def enter(self, entry: Any) -> T:
        """The value of what its widget holds, or an InputError."""
        return entry

    def read(self, text: str) -> T:
        try:
            return self.parse(text)
        except (ValueError, OverflowError):
            raise InputError(f"“{self.key}” must be {self.allowed()}, not “{text[:40]}”.") from None

    def tooltip(self) -> str | None:
        parts = [self.help, glossary.define(self.term) if self.term else None]
        return "\n\n".join(part for part in parts if part).replace("$", r"\$") or None


Changes = dict[Control[Any], Any]


def _bounded(text: str, low: N, high: N) -> N:
    value = float(text)
    if not low <= value <= high or (isinstance(low, int) and not value.is_integer()):
        raise ValueError(text)
    return type(low)(value)


@dataclass(frozen=True, eq=False, kw_only=True)
class Slider(Control[N]):
    """A number between two ends. Give `default`, `low`, `high` and `step` the same type."""

    low: N
    high: N
    step: N | None = None
    format: str | None = None

    def parse(self, text: str) -> N:
        return _bounded(text, self.low, self.high)

    def allowed(self) -> str:
        return f"a {'whole ' * isinstance(self.low, int)}number from {self.low:,.15g} to {self.high:,.15g}"

    def extremes(self) -> Sequence[N]:
        return self.low, self.high

    def widget(self, **common: Any) -> None:
        st.slider(self.label, self.low, self.high, self.default, self.step, self.format, **common)


def shuffle(first: int) -> Slider[int]:
    """The choice of random draw. A lesson opens on its `first`."""
    return Slider("shuffle", "Shuffle", first, low=first, high=20, term="shuffle")


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Slider[N]):
    """A number that is typed. Streamlit's own box drops commas, and keeps the old value when it refuses one."""

    def entry(self, value: N) -> str:
        return f"{value:,}"

    def enter(self, entry: str) -> N:
        try:
            return self.parse(str(read_number(entry)))
        except InputError as refusal:
            raise InputError(f"{self.label}: {refusal}") from None
        except ValueError:
            raise InputError(f"{self.label}: {quoted(entry)} is not {self.allowed()}.") from None

    def widget(self, **common: Any) -> None:
        st.text_input(self.label, self.entry(self.default), autocomplete="off", **common)


@dataclass(frozen=True, eq=False, kw_only=True)
class Span(Control[tuple[int, int]]):
    """A slider with two handles; "60,72" in a link."""

    low: int
    high: int
    format: str | None = None

    def parse(self, text: str) -> tuple[int, int]:
        start, end = sorted(_bounded(part, self.low, self.high) for part in text.split(","))
        return start, end

    def write(self, value: tuple[int, int]) -> str:
        return f"{value[0]},{value[1]}"

    def allowed(self) -> str:
        return f"two whole numbers from {self.low} to {self.high}"

    def extremes(self) -> Sequence[tuple[int, int]]:
        return (self.low, self.low), (self.high, self.high), (self.low, self.high)

    def widget(self, **common: Any) -> None:
        st.slider(self.label, self.low, self.high, self.default, format=self.format, **common)


@dataclass(frozen=True, eq=False, kw_only=True)
class Steps(Control[N]):
    """A slider over uneven stops, such as 0.001, 0.01, 0.1, 1."""

    stops: Sequence[N]
    show: Callable[[N], str] = "{:,}".format

    def parse(self, text: str) -> N:
        for stop in self.stops:
            if math.isclose(stop, float(text)):
                return stop
        raise ValueError(text)

    def allowed(self) -> str:
        return listing(self.stops, joiner="or")

    def extremes(self) -> Sequence[N]:
        return self.stops[0], self.stops[-1]

    def widget(self, **common: Any) -> None:
        st.select_slider(self.label, self.stops, self.default, common.pop("format_func", self.show), **common)


def bends(degree: int) -> str:
    """A polynomial's degree in everyday words, for `Steps.show`."""
    return count(degree - 1, "bend") if degree > 1 else "Straight line"


@dataclass(frozen=True, eq=False, kw_only=True)
class _Options(Control[T]):
    options: Mapping[str, str]  # name in links → label on screen

    def known(self, name: str) -> str:
        if name not in self.options:
            raise ValueError(name)
        return name

    def allowed(self) -> str:
        return listing(self.options, joiner="or")


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(_Options[str]):
    """One of several options, as a "list" of radio buttons, a "menu", or "buttons" in a row."""

    look: str = "list"

    def parse(self, text: str) -> str:
        return self.known(text)

    def extremes(self) -> Sequence[str]:
        return list(self.options)

    def widget(self, among: Mapping[str, str] | None = None, **common: Any) -> None:
        names, show = list(among or self.options), (among or self.options).__getitem__
        if self.look == "buttons":
            st.segmented_control(
                self.label, names, default=self.default, required=True, format_func=show, wrap=True, **common
            )
        else:
            draw: Any = st.selectbox if self.look == "menu" else st.radio
            draw(self.label, names, names.index(self.default), show, **common)


@dataclass(frozen=True, eq=False, kw_only=True)
class Several(_Options[list[str]]):
    """Any of several options; "a,b" in a link."""

    def parse(self, text: str) -> list[str]:
        return [self.known(name) for name in dict.fromkeys(text.split(",")) if name]

    def write(self, value: list[str]) -> str:
        return ",".join(value)

    def allowed(self) -> str:
        return f"any of {listing(self.options)}"

    def extremes(self) -> Sequence[list[str]]:
        return [], list(self.options)

    def widget(self, **common: Any) -> None:
        names, show = list(self.options), self.options.__getitem__
        st.pills(self.label, names, selection_mode="multi", default=self.default, format_func=show, wrap=True, **common)


@dataclass(frozen=True, eq=False)
class Toggle(Control[bool]):
    def parse(self, text: str) -> bool:
        return bool(("false", "true").index(text.lower()))

    def write(self, value: bool) -> str:
        return str(value).lower()

    def allowed(self) -> str:
        return "true or false"

    def extremes(self) -> Sequence[bool]:
        return False, True

    def widget(self, **common: Any) -> None:
        st.toggle(self.label, self.default, **common)


@dataclass(frozen=True, eq=False, kw_only=True)
class Text(Control[str]):
    longest: int = 200

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise ValueError(text)
        return text

    def allowed(self) -> str:
        return f"at most {self.longest} characters"

    def extremes(self) -> Sequence[str]:
        return "", "9" * self.longest, "![x](x.png) <b>$1 and $2</b>"[: self.longest]

    def enter(self, entry: str) -> str:
        if len(entry) > self.longest:  # a box with a limit of its own would ignore a long paste without a word
            raise InputError(f"That is {len(entry):,} characters. Keep it to {self.longest}.")
        return entry

    def widget(self, **common: Any) -> None:
        st.text_input(self.label, self.default, **common)
