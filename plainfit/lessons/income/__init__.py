"""Do taller people earn more?"""

from plainfit.kit.lesson import Lesson, Part, Settings
from plainfit.lessons.income import beyond, cause, line, mislead, r2, twins
from plainfit.lessons.income import controls as c
from plainfit.lessons.income.controls import CONTROLS

PARTS = {
    "line": Part("The line", line.show, line.ENDING),
    "r2": Part("How good is it?", r2.show, r2.ENDING),
    "twins": Part("Same numbers", twins.show, twins.ENDING),
    "cause": Part("Is it the height?", cause.show, cause.ENDING),
    "beyond": Part("Out of range", beyond.show, beyond.ENDING),
    "mislead": Part("Misleading data", mislead.show, mislead.ENDING),
}


def facts(settings: Settings) -> dict[str, str]:
    data, size, degree, shuffle = settings[c.DATA], settings[c.SIZE], settings[c.DEGREE], settings[c.SHUFFLE]
    return {
        **line.scene(settings[c.GUESS], data, size, shuffle, settings[c.FIRST], settings[c.SECOND]).facts,
        **r2.scene(settings[c.ROWS], data, size, settings[c.HELD], degree, shuffle).facts,
        **r2.luck(settings[c.FEW], degree, shuffle).facts,
        **cause.scene(settings[c.ALLOW]).facts,
        **beyond.scene(settings[c.HEIGHTS], settings[c.ASK], degree, size, shuffle).facts,
        **mislead.left_out(settings[c.WHO], size, shuffle).facts,
        **mislead.drift(settings[c.YEARS], settings[c.GROWTH]).facts,
    }


LESSON = Lesson("income", PARTS, CONTROLS, facts)
