"""What is machine learning? Nothing here imports pandas or scipy, so that the first chart comes quickly."""

from mlcore.words import dollars
from plainfit.glossary import TERMS
from plainfit.kit.lesson import Lesson, Part, Settings
from plainfit.lessons.start import glossary, idea, map, steps
from plainfit.lessons.start.controls import AREA, CONTROLS
from plainfit.lessons.start.results import (
    KNOWN,
    UNSEEN_AREAS,
    UNSEEN_RENTS,
    lines,
    rent,
    slope,
    square_metres,
    unseen_miss,
)

PARTS = {
    "idea": Part("The idea", idea.show, idea.ENDING),
    "steps": Part("Four steps", steps.show, steps.ENDING),
    "map": Part("The map", map.show, map.ENDING),
    "glossary": Part("Glossary", glossary.show, glossary.ENDING),
}


def facts(settings: Settings) -> dict[str, str]:
    line = lines()[-1]
    return {
        "examples": f"{KNOWN}",
        "unseen": f"{len(UNSEEN_RENTS)}",
        "slope": slope(line),
        "intercept": dollars(line.intercept),
        "area": square_metres(settings[AREA]),
        "prediction": dollars(rent(line, settings[AREA])),
        "miss": unseen_miss(line.predict(UNSEEN_AREAS)),
        "average_miss": unseen_miss(line.level),
        "terms": f"{len(TERMS)}",
    }


LESSON = Lesson("start", PARTS, CONTROLS, facts)
