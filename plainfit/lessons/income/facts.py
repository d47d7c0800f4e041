"""The numbers a trainer can quote: the same ones that the parts show."""

from plainfit.kit.lesson import Settings
from plainfit.lessons.income import beyond, cause, fit, line, luck, mislead
from plainfit.lessons.income import controls as c


def facts(settings: Settings) -> dict[str, str]:
    data, size, degree, shuffle = settings[c.DATA], settings[c.SIZE], settings[c.DEGREE], settings[c.SHUFFLE]
    return {
        **line.scene(settings[c.GUESS], data, size, shuffle, settings[c.FIRST], settings[c.SECOND]).facts,
        **fit.scene(settings[c.ROWS], data, size, settings[c.HELD], degree, shuffle).facts,
        **luck.scene(settings[c.FEW], degree, shuffle).facts,
        **cause.scene(settings[c.ALLOW]).facts,
        **beyond.scene(settings[c.HEIGHTS], settings[c.ASK], degree, size, shuffle).facts,
        **mislead.left_out(settings[c.WHO], size, shuffle).facts,
        **mislead.drift(settings[c.YEARS], settings[c.GROWTH]).facts,
    }
