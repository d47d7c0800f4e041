"""The numbers a trainer can quote."""

from plainfit.kit.lesson import Settings
from plainfit.lessons.chance import controls, descent, noise, rolling, tastes
from plainfit.lessons.chance.tastes import points


def facts(settings: Settings) -> dict[str, str]:
    show, run, rolled = tastes.screening(settings), tastes.learning(settings), rolling.rolled(settings)
    spell, floor, end = noise.days(settings), noise.floor(settings), descent.rolls(settings).places[-1, 0]
    return {
        "viewers": f"{controls.AUDIENCE}",
        "vector": show.vector,
        "predicted": show.predicted,
        "actual": show.actual,
        "hand_miss": points(show.miss),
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
        "examples": f"{floor.examples:,}",
        "model_miss": points(floor.miss),
        "floor": points(floor.level),
        "ball_stops": descent.minutes(end),
        "ball_cost": descent.cost_at(end),
        "deepest": descent.minutes(descent.DEEPEST),
        "deepest_cost": descent.cost_at(descent.DEEPEST),
    }
