"""The numbers a trainer can quote."""

from mlcore import InputError
from mlcore.words import fixed, number
from plainfit.kit.lesson import Settings
from plainfit.lessons.ball import results
from plainfit.lessons.ball.results import length, metres, total


def facts(settings: Settings) -> dict[str, str]:
    trial, tower = results.experiment(settings), results.tower(settings)
    try:
        contest = results.contest(trial, settings)
        yours, machine, result = length(contest.yours), length(contest.machine), contest.result
    except InputError:
        yours, machine, result = "not measured yet", "not measured yet", "No new drops yet"
    return {
        "drops": f"{len(trial.drops.actual)}",
        "highest_drop": length(trial.drops.heights.max()),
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
