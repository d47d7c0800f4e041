"""The lesson's controls."""

from typing import Any

from mlcore.teaching.chance import ratings, valleys
from plainfit.kit.controls import Control, Slider, Steps, Toggle, shuffle

AUDIENCE = 24

WEIGHTS = tuple(
    Slider(taste.lower(), f"{taste} weight", 3.0, low=-5.0, high=10.0, step=0.5, format="%.1f")
    for taste in ratings.TASTES
)
VIEWER = Slider("viewer", "Viewer to look at", 1, low=1, high=AUDIENCE)
MOOD = Slider(
    "mood",
    "Dice in a viewer's mood",
    3,
    low=0,
    high=ratings.MOST_DICE,
    help="Each die is one small accident of the day, such as sleep or company, and moves the rating by up to 5 points.",
    term="noise",
)
SHUFFLE = shuffle(first=1)

DICE = Slider("dice", "Number of dice", 2, low=1, high=10)
ROLLS = Steps("rolls", "Number of rolls", 100, stops=(1, 10, 30, 100, 300, 1_000, 3_000, 10_000), term="sample")

GUESS = Slider("guess", "Your one prediction for every day", 50, low=0, high=100)
EXAMPLES = Steps(
    "examples", "Viewers to learn from", 5, stops=(3, 5, 10, 30, 100, 300, 1_000, 10_000), term="training set"
)

START = Slider("start", "Where the ball starts", 112, low=valleys.SHORTEST, high=valleys.LONGEST, format="%d min")
RESTARTS = Toggle("restarts", "Roll more balls from other starts", False)

CONTROLS: tuple[Control[Any], ...] = (*WEIGHTS, VIEWER, MOOD, SHUFFLE, DICE, ROLLS, GUESS, EXAMPLES, START, RESTARTS)
