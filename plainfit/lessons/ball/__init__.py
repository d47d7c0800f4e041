"""What is a model?"""

from mlcore import InputError
from mlcore.words import fixed, number
from plainfit.kit.lesson import Ending, Lesson, Part, Settings
from plainfit.lessons.ball import drop, learn, line, results, test, tower, valley
from plainfit.lessons.ball.controls import CONTROLS
from plainfit.lessons.ball.results import length, metres, total

_ENDING = Ending(
    "This model has one input and one learned number. It knows nothing of gravity, air, or any other ball or floor.",
    "What range of cases did it learn from, and is mine inside it?",
    "Made-up drops come from a simulation with gravity, air resistance and random measuring error.",
)
PARTS = {
    "drop": Part("Drop a ball", drop.show, _ENDING),
    "line": Part("Draw a line", line.show, _ENDING),
    "valley": Part("Find the valley", valley.show, _ENDING),
    "learn": Part("The machine's turn", learn.show, _ENDING),
    "test": Part("New drops", test.show, _ENDING),
    "tower": Part("The tower", tower.show, _ENDING),
}


def facts(settings: Settings) -> dict[str, str]:
    trial, tower = results.experiment(settings), results.tower(settings)
    try:
        contest = results.contest(trial, settings)
        yours, machine, result = length(contest.yours), length(contest.machine), contest.result
    except InputError:
        yours, machine, result = "not measured yet", "not measured yet", "No new drops yet"
    return {
        "drops": f"{len(trial.drops.y)}",
        "highest_drop": length(trial.drops.x.max()),
        "question_height": length(trial.question),
        "question_bounce": length(trial.machine * trial.question),
        "your_slope": fixed(trial.yours),
        "your_total": total(trial.total(trial.yours)),
        "best_slope": fixed(trial.best),
        "best_total": total(trial.total(trial.best)),
        "steps": f"{results.STEPS}",
        "walked_slope": fixed(results.walk(trial, settings).final[0]),
        "your_new_miss": yours,
        "machine_new_miss": machine,
        "result": result,
        "tower_height": metres(tower.height),
        "tower_times_higher": number(tower.times_higher, 2),
        "tower_predicted": metres(tower.predicted),
        "tower_actual": metres(tower.actual),
    }


LESSON = Lesson("ball", PARTS, CONTROLS, facts)
