"""Is this plot vegetated?"""

from mlcore.words import number, percent
from plainfit.kit.lesson import Ending, Lesson, Part, Settings
from plainfit.lessons.land import results, survey, truth, tune, vote
from plainfit.lessons.land.controls import CONTROLS, K
from plainfit.lessons.land.results import cover

_ENDING = Ending(
    "The model knows only where a plot is. And the “true” map is itself the work of NASA's software, "
    "which makes mistakes of its own.",
    "How much better is it than always giving the commonest answer, on cases like mine that it has never seen?",
    "Real data: NASA's MODIS land cover for 2019 (Friedl and Sulla-Menashe), in plots about 5 km across. "
    "“Bare” is barren or built on. The survey is simulated by drawing plots from that map.",
)
PARTS = {
    "vote": Part("Ask the neighbours", vote.show, _ENDING),
    "truth": Part("Reveal the true map", truth.show, _ENDING),
    "tune": Part("Choose K", tune.show, _ENDING),
    "survey": Part("A lopsided survey", survey.show, _ENDING),
}


def facts(settings: Settings) -> dict[str, str]:
    study, k, count = results.study(settings), settings[K], results.vote(settings)
    checked, best = study.checked(k), study.tuning.best_k
    return {
        "k": str(k),
        "plots": f"{study.plan.plots:,}",
        "votes_vegetated": str(count.for_vegetated),
        "votes_bare": str(len(count.voters) - count.for_vegetated),
        "answer": cover(count.vegetated),
        "nearest": f"{number(count.nearest_km)} km",
        "accuracy": percent(checked.accuracy.share),
        "majority": percent(study.survey.check_majority().accuracy.share),
        "false_alarms": f"{checked.false_alarms:,}",
        "misses": f"{checked.misses:,}",
        "training": percent(study.training[k - 1]),
        "cross_validated": percent(study.tuning.accuracy[k - 1]),
        "best_k": str(best),
        "best_accuracy": percent(study.tuning.accuracy[best - 1]),
        "far": percent(study.far.mean()),
    }


LESSON = Lesson("land", PARTS, CONTROLS, facts)
