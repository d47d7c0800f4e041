"""The lesson's computed sentences, and the numbers a workshop may quote."""

from mlcore.teaching.land.survey import Vote
from mlcore.words import count, number, percent
from plainfit.kit.lesson import Settings
from plainfit.lessons.land import results
from plainfit.lessons.land.controls import REGION, VOTES, K

_ALIKE = 0.05  # accuracies closer than this tell the same story


def cover(vegetated: bool) -> str:
    return "vegetated" if vegetated else "bare"


def counted_aloud(vote: Vote, settings: Settings) -> tuple[str, str]:
    voters, answer = len(vote.voters), cover(vote.vegetated)
    if voters == 1:
        lead = f"The nearest known plot is {answer}, so the model says {answer}."
    else:
        tally = f"{vote.for_vegetated} for vegetated, {voters - vote.for_vegetated} for bare"
        lead = f"The {voters} nearest known plots vote: {tally}. The model says {answer}."
    notes = []
    if voters < settings[K]:
        notes.append(f"Only {voters} plots are known, so all of them vote.")
    if vote.level:
        notes.append("It is a tie, so the farthest voter drops out.")
    if settings[VOTES] == "closer" and voters > 1:
        notes.append(f"Closer plots count for more, which gives vegetated {percent(vote.share)} of the say.")
    return lead, " ".join(notes)


def too_far(vote: Vote, study: results.Study) -> tuple[str, str]:
    return (
        f"The nearest known plot is {number(vote.nearest_km)} km away.",
        f"Every known plot has another within {number(study.survey.widest_gap_km)} km, so this is only a guess.",
    )


def against_the_truth(study: results.Study, k: int) -> tuple[str, str]:
    right, guess = study.checked(k).accuracy, study.survey.check_majority().accuracy
    lead = f"The model is right on {percent(right.share)} of the plots nobody visited."
    rest = f"Saying “{cover(study.survey.majority)}” every time gets {percent(guess.share)}"
    return lead, rest + ("." if right.share - guess.share >= 0.02 else ", so the model adds little or nothing.")


def best_k(study: results.Study) -> tuple[str, str]:
    best = study.tuning.best_k
    top = study.cross_validated(best).accuracy
    lead = f"K = {best} does best on hidden plots, with {percent(top.share)} right."
    if top.interval[0] <= study.survey.majority_share:
        return lead, "With this survey, that is not clearly better than always giving the commoner answer."
    return lead, f"K = 1 scores {percent(study.training[0])} on familiar plots only because each votes for itself."


def promise_and_delivery(study: results.Study, k: int) -> tuple[str, str]:
    promised, delivered = study.cross_validated(k).accuracy.share, study.checked(k).accuracy.share
    lead = f"Tested on its own survey, the model scores {percent(promised)}. On the rest of the map it scores "
    lead += f"{percent(delivered)}."
    if abs(promised - delivered) < _ALIKE:
        return lead, "Here the test was a fair guide."
    if promised > delivered and study.plan.region != REGION.default:
        return lead, "A test cannot vouch for places the survey never went."
    if promised < delivered and study.plan.wrong:
        return lead, "The test itself is marked against wrong labels."
    return lead, f"A test on {count(study.plan.plots, 'plot')} is only a rough guide."


def facts(settings: Settings) -> dict[str, str]:
    study, k, vote = results.study(settings), settings[K], results.vote(settings)
    checked, best = study.checked(k), study.tuning.best_k
    return {
        "k": str(k),
        "plots": f"{study.plan.plots:,}",
        "votes_vegetated": str(vote.for_vegetated),
        "votes_bare": str(len(vote.voters) - vote.for_vegetated),
        "answer": cover(vote.vegetated),
        "nearest": f"{number(vote.nearest_km)} km",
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
