"""How does a machine learn to quote a fee?"""

from mlcore.words import count, listing, number
from plainfit.kit.lesson import Lesson, Part, Settings
from plainfit.lessons.fees import exams, ingredients, learn, nudge, owners, quote, results
from plainfit.lessons.fees.controls import CONTROLS
from plainfit.lessons.fees.results import Recipe, Schedule

PARTS = {
    "learn": Part("Watch it learn", learn.show, learn.ENDING),
    "nudge": Part("Hot or cold", nudge.show, nudge.ENDING),
    "ingredients": Part("Eight ingredients", ingredients.show, ingredients.ENDING),
    "exams": Part("Exams", exams.show, exams.ENDING),
    "quote": Part("Quote", quote.show, quote.ENDING),
    "owners": Part("Who supplied what", owners.show, owners.ENDING),
}


def facts(settings: Settings) -> dict[str, str]:
    return _training(Schedule.of(settings)) | _first_turn(settings) | _exams(settings)


def _training(schedule: Schedule) -> dict[str, str]:
    subject, run = schedule.recipe.subject, results.run(schedule)
    costs, final = run.costs(), run.parameters[-1]
    return {
        "examples": subject.cases(len(run.examples)),
        "rate": f"{schedule.rate:g}",
        "passes": count(int(run.passes[-1]), "pass", "passes"),
        "equation": subject.equation(final),
        "slope": subject.slope(final[0]),
        "intercept": subject.exact(final[1]),
        "least_squares": subject.equation(run.least_squares),
        "first_cost": subject.cost(costs[0]),
        "last_cost": subject.cost(costs[-1]),
        "covered": f"{run.covered(final)} of {len(run.examples)}",
        "covered_by_least_squares": f"{run.covered(run.least_squares)} of {len(run.examples)}",
    }


def _first_turn(settings: Settings) -> dict[str, str]:
    turn = results.turns(settings)[0]
    return {
        "first_guess": number(turn.line.predict(turn.x)),
        "first_miss": number(turn.absolute_error(turn.line)),
        "miss_up": number(turn.absolute_error(turn.up)),
        "miss_down": number(turn.absolute_error(turn.down)),
        "next_m": number(turn.result.m),
    }


def _exams(settings: Settings) -> dict[str, str]:
    recipe = Recipe.of(settings)
    subject, model, worth = recipe.subject, results.model(recipe), results.worth(recipe)
    training, validation, test = map(subject.unit, results.marks(recipe))
    reach = model.reach(0)
    case = results.new_case(settings)
    return {
        "training_miss": training,
        "validation_miss": validation,
        "test_miss": test,
        "parameters": count(len(model.weights) + 1, "number"),
        "useful_inputs": listing(subject.inputs[each.column].name for each in worth if each.helps) or "none",
        "idle_inputs": listing(subject.inputs[each.column].name for each in worth if not each.helps) or "none",
        "asked": subject.main.unit(case[0], whole=True),
        "quote": subject.unit(model.at(case)),
        "largest_seen": subject.main.unit(reach.high, whole=True),
    }


LESSON = Lesson("fees", PARTS, CONTROLS, facts)
