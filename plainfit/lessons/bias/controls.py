"""The lesson's controls."""

from plainfit.kit.controls import Changes, Choice, Slider, Steps, shuffle

MARKED_DOWN = Slider(
    "unfair",
    "Able Triangles marked down",
    30,
    low=0,
    high=80,
    step=5,
    format="%d%%",
    help="How many Triangles who did the job well were recorded by their managers as doing it badly.",
)
TRIANGLES = Slider(
    "triangles",
    "Triangles' share of the records",
    50,
    low=0,
    high=50,
    step=5,
    format="%d%%",
    help="They are always half of the new applicants.",
    term="sampling bias",
)
GIVEAWAY = Slider(
    "proxy",
    "Postcode gives the group away",
    95,
    low=50,
    high=100,
    step=5,
    format="%d%%",
    help="How many Triangles live in the east, and Circles in the west. At 50% a postcode tells you nothing.",
    term="proxy",
)
RECORDS = Steps(
    "records", "Past records", 10_000, stops=(30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000), term="training set"
)
COLUMNS = Choice(
    "columns",
    "What the model is shown",
    "all",
    options={"all": "Every column", "hide": "Group removed", "blind": "Postcode removed too"},
)
SHUFFLE = shuffle(first=0)
REMEDY = Choice(
    "remedy",
    "Remedy",
    "quota",
    options={
        "none": "Do nothing",
        "hide": "Remove the group",
        "blind": "Remove postcode too",
        "quota": "Hire half of each group",
        "gather": "Gather missing records",
        "recheck": "Re-check the records",
        "both": "Gather and re-check",
    },
    look="menu",
)

# The names are as they stand in ProPublica's data.
_GROUPS = {
    name.lower().replace(" ", "-"): name
    for name in ("African-American", "Caucasian", "Hispanic", "Other", "Asian", "Native American")
}
THRESHOLD = Slider("threshold", "“Higher risk” starts at a score of", 5, low=1, high=10, term="threshold")
SHIFT = Slider(
    "shift",
    "Move that line for the first group only",
    0,
    low=-3,
    high=3,
    format="%+d",
    help="A thought experiment: two people with the same score could then be treated differently by race.",
)
FIRST = Choice("first", "First group", "african-american", options=_GROUPS, look="menu")
SECOND = Choice("second", "Second group", "caucasian", options=_GROUPS, look="menu")

DIALS = (MARKED_DOWN, TRIANGLES, GIVEAWAY, RECORDS)
FAIR: Changes = {MARKED_DOWN: 0, TRIANGLES: 50}
LEFT_OUT: Changes = {MARKED_DOWN: 0, TRIANGLES: 5}
CONTROLS = (MARKED_DOWN, TRIANGLES, GIVEAWAY, RECORDS, COLUMNS, SHUFFLE, REMEDY, THRESHOLD, SHIFT, FIRST, SECOND)
