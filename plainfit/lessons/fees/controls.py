"""The controls and tables. Starting points and a new case's boxes are in real units, so each table has its own."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from mlcore.arrays import Floats
from mlcore.teaching.examples import Examples
from mlcore.words import PER_CENT, Unit, count, dollars, number, plus, to_the_cent
from plainfit import datasets
from plainfit.kit.chart import Axis
from plainfit.kit.controls import Changes, Choice, Control, Number, Several, Slider, Steps, Toggle, bends


@dataclass(frozen=True, eq=False)
class Input:
    """A column of the table, and the box in which a new case's value is typed."""

    header: str
    name: str
    box: Number[int]
    unit: Unit = number


@dataclass(frozen=True, eq=False)
class Subject:
    """The first of `inputs` goes along the bottom of charts. The sliders' ranges also frame the cost landscape."""

    table: str
    case: str
    source: str
    inputs: tuple[Input, ...]
    header: str
    outcome: str
    unit: Unit
    corner: tuple[float, float]  # the top right of charts
    start_m: Slider[float]
    start_b: Slider[float]
    slope_unit: Unit
    slope_scale: float = 1  # 100 where the slope is written as a percentage

    @cached_property
    def examples(self) -> Examples:
        columns = datasets.numbers(f"made_up/{self.table}", *(each.header for each in self.inputs), self.header)
        return Examples(columns[:-1].T, columns[-1])

    @property
    def main(self) -> Input:
        return self.inputs[0]

    def axes(self, x: float = 0, y: float = 0) -> tuple[Axis, Axis]:
        """The usual frame, stretched if need be to take in (x, y)."""
        right, top = max(self.corner[0], 1.03 * x), max(self.corner[1], 1.05 * y)
        return (
            Axis(f"{self.main.header.removesuffix(' ($)')} (made-up data)", self.main.unit, (0, right)),
            Axis(self.header.removesuffix(" ($)"), self.unit, (min(0, 1.2 * y), top)),
        )

    def cases(self, how_many: int) -> str:
        return count(how_many, self.case)

    def tips(self, examples: Examples) -> list[str]:
        pairs = zip(examples.x, examples.y, strict=True)
        return [f"{self.main.name} {self.main.unit(x, whole=True)}, {self.outcome} {self.exact(y)}" for x, y in pairs]

    def cost(self, amount: float) -> str:
        """Rounded first, so that a perfect fit reads 0 and not 3.92e-07."""
        return self.unit(round(amount, 3))

    def exact(self, amount: float) -> str:
        return self.unit(amount, whole=True)

    def slope(self, m: float) -> str:
        return to_the_cent(m) if self.slope_unit is dollars else self.slope_unit(m * self.slope_scale)

    def equation(self, parameters: Floats) -> str:
        m, b, *bends = parameters
        line = f"{self.outcome} = {self.slope(m)} × {self.main.name} {plus(self.exact(b))}"
        return f"{line} + {count(len(bends), 'bend')}" if bends else line


def _start_m(key: str, default: float, low: float, high: float, step: float, format: str) -> Slider[float]:
    return Slider(key, "Starting slope, m", default, low=low, high=high, step=step, format=format, term="slope")


def _start_b(key: str, default: float, low: float, high: float, step: float, format: str) -> Slider[float]:
    return Slider(key, "Starting height, b", default, low=low, high=high, step=step, format=format, term="intercept")


def _input(key: str, header: str, name: str, default: int, unit: Unit = number) -> Input:
    return Input(header, name, Number(key, header, default, low=0, high=10**12), unit)


SCHOOLBOOK = Subject(
    table="schoolbook",
    case="example",
    source="Made-up data: y is always x + 1.",
    inputs=(_input("x", "x", "x", 3),),
    header="y",
    outcome="y",
    unit=number,
    corner=(6, 8),
    start_m=_start_m("m", 0.5, -1.0, 3.0, 0.25, "%.2f"),
    start_b=_start_b("b", 3.0, -2.0, 4.0, 0.25, "%.2f"),
    slope_unit=number,
)
MATTERS = Subject(
    table="matters",
    case="matter",
    source="Made-up data: matters at an imaginary law firm.",
    inputs=(
        _input("documents", "Documents", "documents", 3_000),
        _input("lawyers", "Lawyers", "lawyers", 3),
        _input("seniority", "Seniority (years)", "seniority", 15),
        _input("jurisdictions", "Jurisdictions", "jurisdictions", 2),
        _input("meeting_room", "Meeting room", "meeting room", 10),
    ),
    header="Fee ($)",
    outcome="fee",
    unit=dollars,
    corner=(5_500, 240_000),
    start_m=_start_m("matters_m", 0.0, -30.0, 60.0, 5.0, "$%d a document"),
    start_b=_start_b("matters_b", 180_000.0, -40_000.0, 200_000.0, 10_000.0, "$%,d"),
    slope_unit=dollars,
)
HOURS = replace(
    MATTERS,
    header="Billable hours",
    outcome="hours",
    unit=Unit(suffix=" h"),
    corner=(5_500, 520),
    start_m=_start_m("hours_m", 0.0, -0.06, 0.14, 0.01, "%.2f hours a document"),
    start_b=_start_b("hours_b", 400.0, -100.0, 450.0, 25.0, "%d hours"),
    slope_unit=number,
)
CHAPTER_11 = Subject(
    table="chapter_11",
    case="case",
    source="Made-up data: imaginary Chapter 11 bankruptcies.",
    inputs=(_input("cap", "Market capitalisation ($)", "capitalisation", 20_000_000, dollars),),
    header="Fee ($)",
    outcome="fee",
    unit=dollars,
    corner=(40e6, 2.5e6),
    start_m=_start_m("chapter11_m", 0.0, -4.0, 10.0, 0.5, "%.1f%%"),
    start_b=_start_b("chapter11_b", 1.8e6, -0.5e6, 2e6, 1e5, "$%,d"),
    slope_unit=PER_CENT,
    slope_scale=100,
)
SUBJECTS = {"matters": MATTERS, "hours": HOURS, "chapter11": CHAPTER_11, "schoolbook": SCHOOLBOOK}
NOISE = MATTERS.inputs[-1]
UNDER_QUOTE = 6  # how many times as much an under-quote hurts
DATA = Choice(
    "data",
    "Data (all made up)",
    "matters",
    options={
        "matters": "Law firm: fees",
        "hours": "Law firm: billable hours",
        "chapter11": "Chapter 11 fees",
        "schoolbook": "Schoolbook: y = x + 1",
    },
    look="menu",
    term="data",
)
RATE = Steps(
    "rate",
    "Learning rate",
    0.3,
    stops=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5, 0.8, 1.0, 1.2, 1.5, 3.0),
    show="{:g}".format,
    term="learning rate",
)
PASSES = Steps("passes", "Passes", 500, stops=(1, 3, 10, 30, 100, 300, 500, 1000), term="pass")
OPTIMISER = Choice(
    "optimiser",
    "How it searches (optimiser)",
    "gradient",
    options={"nudge": "Hot or cold", "gradient": "Gradient descent", "single": "One example at a time"},
    look="menu",
    term="optimiser",
)
COST = Choice(
    "cost",
    "Cost",
    "squared",
    options={"squared": "Squared misses", "absolute": "Absolute misses", "under": f"Under-quotes hurt {UNDER_QUOTE}×"},
    look="menu",
    term="cost",
)
DEGREE = Steps("degree", "Line or curve", 1, stops=range(1, 10), show=bends, term="degree")
EXAMPLES = Steps(
    "examples",
    "Examples to learn from",
    40,
    stops=(5, 8, 12, 20, 40, 100, 200),
    term="training set",
    help="At most half of a table is used for training. The rest is kept for the exams.",
)
INPUTS = Several(
    "inputs", "Inputs", ["documents"], options={each.box.key: each.header for each in MATTERS.inputs}, term="input"
)
STEP = Steps("stride", "Step size", 0.25, stops=(0.1, 0.25, 0.5, 1.0), show="{:g}".format, term="learning rate")
PICTURE = Choice(
    "picture",
    "Show",
    "fit",
    options={"fit": "This model", "curves": "Line against curves", "inputs": "Which inputs matter"},
    look="buttons",
)
UNSEAL = Toggle("unseal", "Open the final exam", False)
_STARTS = [slider for subject in SUBJECTS.values() for slider in (subject.start_m, subject.start_b)]
_BOXES = dict.fromkeys(each.box for subject in SUBJECTS.values() for each in subject.inputs)

CONTROLS: tuple[Control[Any], ...] = (
    *(DATA, RATE, PASSES, OPTIMISER, COST, DEGREE, EXAMPLES, INPUTS, STEP, PICTURE, UNSEAL),
    *_STARTS,
    *_BOXES,
)

PLAIN: Changes = {control: control.default for control in (DATA, COST, DEGREE, EXAMPLES, INPUTS)}


def for_training(subject: Subject) -> list[Control[Any]]:
    return [RATE, DATA, OPTIMISER, COST, PASSES, subject.start_m, subject.start_b, DEGREE, EXAMPLES]


def for_judging(subject: Subject) -> list[Control[Any]]:
    return [DEGREE, EXAMPLES, INPUTS, COST, DATA] if len(subject.inputs) > 1 else [DEGREE, EXAMPLES, COST, DATA]
