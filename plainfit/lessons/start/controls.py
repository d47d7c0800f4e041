"""What a visitor can set on the start page."""

from plainfit.kit.controls import Choice, Slider, Text

AREA = Slider("area", "Ask it about a flat of", 80, low=30, high=120, step=5, format="%d m²")
STAGE = Choice(
    "stage",
    "Step",
    "collect",
    options={"collect": "1. Collect", "choose": "2. Choose a model", "adjust": "3. Adjust", "evaluate": "4. Evaluate"},
    look="buttons",
)
SYSTEM = Choice(
    "system",
    "Where does it belong?",
    "rent",
    options={
        "rent": "A rent estimator",
        "spam": "A spam filter",
        "pay": "A pay-gap study",
        "piles": "Sorting files by topic",
        "game": "A self-taught chess player",
        "tax": "A tax-advice wizard",
        "dashboard": "A sales dashboard",
    },
)
WORD = Text("word", "Find a word", "", longest=40)

CONTROLS = (AREA, STAGE, SYSTEM, WORD)
