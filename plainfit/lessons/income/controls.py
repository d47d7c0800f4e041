"""What a visitor can set."""

from plainfit.kit.controls import Changes, Choice, Several, Slider, Span, Steps, Toggle, bends, shuffle

ALL = 7006


def feet(inches: float) -> str:
    whole, rest = divmod(round(inches), 12)
    return f"{whole}′{rest}″"


def _height(inches: int) -> str:
    return f"{feet(inches)} ({inches} in)"


GUESS = Choice("guess", "Guess incomes with", "rule", options={"rule": "A rule of thumb", "fitted": "A fitted line"})
DATA = Choice(
    "data",
    "People",
    "real",
    options={"real": "Real survey", "textbook": "Textbook (made up)", "arch": "An arch (made up)"},
    look="menu",
)
SIZE = Steps(
    "size",
    "People to learn from",
    ALL,
    stops=(2, 5, 10, 20, 50, 100, 300, 1000, 3000, ALL),
    show=lambda size: "All" if size == ALL else f"{size:,}",
    term="sample",
    help="If fewer are available, all of them are used.",
)
SHUFFLE = shuffle(first=1)
HELD = Slider("held", "Share held back", 20, low=0, high=50, step=10, format="%d%%", term="test set")
DEGREE = Steps("degree", "Line or curve", 1, stops=(1, 2, 3, 5), show=bends, term="degree")
FIRST = Steps("first", "One person", 62, stops=range(58, 79), show=feet)
SECOND = Steps("second", "Another", 69, stops=range(58, 79), show=feet)

ROWS = Choice(
    "rows",
    "Judge it on",
    "training",
    options={"training": "Training", "test": "Test", "samples": "Many samples"},
    look="buttons",
)
FEW = Steps("few", "People in each sample", 20, stops=(5, 10, 20, 50, 100, 300, 1000), term="sample")

SETS = Choice(
    "sets",
    "Tables",
    "anscombe",
    options={"anscombe": "Anscombe's quartet"} | {f"dino{batch}": f"Datasaurus, {batch} of 4" for batch in range(1, 5)},
)
DOTS = Toggle("dots", "Show the dots", True)

ALLOW = Several(
    "allow",
    "Allow for",
    [],
    options={"sex": "Sex", "education": "Education", "score": "Test score", "age": "Age", "weight": "Weight"},
    term="confounder",
    help="Compare people who are alike in these ways.",
)

HEIGHTS = Span("heights", "Learn from heights of", (60, 84), low=52, high=84, format="%d in")
ASK = Steps("ask", "Ask about someone who is", 45, stops=range(24, 97), show=_height)

FLAW = Choice(
    "flaw",
    "What goes wrong",
    "left-out",
    options={"left-out": "People are left out", "drift": "The world changes"},
    look="buttons",
)
WHO = Choice(
    "who",
    "Who is sampled",
    "graduates",
    options={
        "everyone": "Anyone",
        "graduates": "Only graduates",
        "earners": "Only people with earnings",
        "men": "Only men",
        "women": "Only women",
    },
    term="sampling bias",
    help="“Graduates” have 16 or more years of education.",
)
YEARS = Slider("years", "Years since training", 10, low=0, high=20, term="drift")
GROWTH = Slider("growth", "Pay changes each year by", 3, low=-3, high=6, format="%d%%")

THE_USUAL: Changes = {DATA: "real", SIZE: ALL, DEGREE: 1, SHUFFLE: 1}
CONTROLS = (
    *(GUESS, DATA, SIZE, SHUFFLE, HELD, DEGREE, FIRST, SECOND, ROWS, FEW),
    *(SETS, DOTS, ALLOW, HEIGHTS, ASK, FLAW, WHO, YEARS, GROWTH),
)
