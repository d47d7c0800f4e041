"""The lesson's controls."""

from typing import Any

from plainfit.kit.controls import Choice, Control, Slider, Steps, shuffle

K = Slider("k", "Neighbours who vote (K)", 5, low=1, high=100, term="K")
PLOTS = Steps("plots", "Known plots", 300, stops=(20, 50, 100, 200, 300, 500, 1000, 2000), term="training set")
WRONG = Slider(
    "wrong", "Wrong labels", 0, low=0, high=50, step=5, format="%d%%", help="Simulated slips in the survey's notes."
)
REGION = Choice(
    "region",
    "Where the survey went",
    "all",
    options={
        "all": "Everywhere",
        "north": "Only the north",
        "south": "Only the south",
        "east": "Only the east",
        "west": "Only the west",
    },
    look="menu",
    term="sampling bias",
)
DISTANCE = Choice(
    "distance",
    "How distance is measured",
    "ground",
    options={"ground": "Over the ground", "blocks": "In city blocks", "degrees": "In map degrees"},
    look="menu",
    help="City blocks adds the east–west and north–south distances. Map degrees counts a degree alike in both "
    "directions, although here it is shorter from east to west.",
)
VOTES = Choice(
    "votes",
    "Votes",
    "equal",
    options={"equal": "Equal", "closer": "Closer counts more"},
    look="buttons",
    help="When closer counts more, a plot twice as far away has half the say.",
)
SHUFFLE = shuffle(first=0)

# These two are set on the map.
LATITUDE = Slider("lat", "Latitude", 35.575, low=32.5, high=37.5)
LONGITUDE = Slider("lon", "Longitude", -116.925, low=-119.0, high=-113.0)

SIDEBAR: tuple[Control[Any], ...] = (K, PLOTS, WRONG, REGION, DISTANCE, VOTES, SHUFFLE)
CONTROLS = (*SIDEBAR, LATITUDE, LONGITUDE)
