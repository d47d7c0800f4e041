"""Why can no model be exact?"""

from plainfit.kit.lesson import Ending, Lesson, Part, Settings
from plainfit.lessons.chance import controls, days, dice, floor, learn, results, valleys, weights
from plainfit.lessons.chance.controls import CONTROLS
from plainfit.lessons.chance.results import points

_ENDING = Ending(
    "Real moods are not fair dice, and real tastes are not three numbers. With real people, the part that no "
    "model can predict has to be estimated, for example by asking the same question twice.",
    "How much do people disagree with themselves on this question, and how does your error compare with that?",
    "The film, the viewers and their ratings are made up.",
)
PARTS = {
    "weights": Part("A person as numbers", weights.show, _ENDING),
    "learn": Part("Learn the weights", learn.show, _ENDING),
    "dice": Part("Dice", dice.show, _ENDING),
    "days": Part("Ten days", days.show, _ENDING),
    "floor": Part("The floor", floor.show, _ENDING),
    "valleys": Part("Two valleys", valleys.show, _ENDING),
}


def facts(settings: Settings) -> dict[str, str]:
    film, run, rolled = results.screening(settings), learn.learning(settings), dice.rolled(settings)
    spell, least, end = days.days(settings), floor.floor(settings), valleys.rolls(settings).places[-1, 0]
    return {
        "viewers": f"{controls.AUDIENCE}",
        "vector": film.vector,
        "predicted": film.predicted,
        "actual": film.actual,
        "hand_miss": points(film.miss),
        "learned_weights": run.learned,
        "learned_miss": points(run.misses[-1]),
        "dice": f"{rolled.dice.how_many}",
        "rolls": f"{rolled.rolls:,}",
        "likeliest_total": f"{rolled.dice.likeliest}",
        "lowest_total": f"{rolled.dice.how_many}",
        "times_likelier": rolled.times_likelier,
        "exact_chance": rolled.exact,
        "rolled_share": rolled.seen,
        "rating_span": spell.span,
        "best_days_miss": points(spell.best_miss),
        "examples": f"{least.examples:,}",
        "model_miss": points(least.miss),
        "floor": points(least.level),
        "ball_stops": valleys.minutes(end),
        "ball_cost": valleys.cost_at(end),
        "deepest": valleys.minutes(valleys.DEEPEST),
        "deepest_cost": valleys.cost_at(valleys.DEEPEST),
    }


LESSON = Lesson("chance", PARTS, CONTROLS, facts)
