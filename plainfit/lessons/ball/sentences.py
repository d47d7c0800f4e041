"""The sentence to remember from each part, as a lead and the rest. Each holds at every setting."""

from mlcore.teaching.ball import bounce
from mlcore.teaching.descent import History
from mlcore.words import count, fixed, number, percent
from plainfit.lessons.ball.results import CM_A_METRE, Contest, Experiment, Tower, length, metres, total

Takeaway = tuple[str, str]


def collected(trial: Experiment) -> Takeaway:
    return (
        f"{count(len(trial.drops.actual), 'drop')}, measured and written down: this is data.",
        "For a height that nobody tried, you need a rule.",
    )


def drawn(trial: Experiment) -> Takeaway:
    advice = "You have found the best slope." if trial.at_the_bottom else "A better line would shrink the squares."
    return (
        "Your line is a model: a rule that turns a fact into a prediction.",
        f"It says a drop of {length(trial.question)} bounces {length(trial.yours * trial.question)}. {advice}",
    )


def placed(trial: Experiment) -> Takeaway:
    if trial.at_the_bottom:
        return (
            "You are at the bottom of the valley.",
            f"No slope you can pick gets the squares below your {total(trial.total(trial.yours))}.",
        )
    return (
        "Every line is one spot on this curve, and the best line is at the bottom.",
        f"From yours, downhill is a {'steeper' if trial.yours < trial.best else 'flatter'} line.",
    )


def walked(trial: Experiment, walk: History) -> Takeaway:
    end = float(walk.final[0])
    where = "at the bottom" if trial.is_best(end) else f"still short of the bottom at {fixed(trial.best)}"
    return (
        "Learning is stepping downhill, again and again.",
        f"After {count(walk.steps, 'step')} the machine's slope is {fixed(end)}, {where}.",
    )


def tested(contest: Contest) -> Takeaway:
    return (
        f"{contest.result} on {contest.size}.",
        "A model is judged on cases it has not seen. With so few, a close result can be luck.",
    )


def from_the_tower(tower: Tower, *, dropped: bool) -> Takeaway:
    if not dropped:
        return (
            f"From {metres(tower.height)} the model says {metres(tower.predicted)}, with no sign of doubt.",
            f"This drop is {number(tower.times_higher, 2)} times its highest example. Would you trust it?",
        )
    lead = f"The model said {metres(tower.predicted)}. The ball bounced {metres(tower.actual)}."
    if not tower.air:
        return lead, "In a vacuum the true rule is a straight line, so only errors of measuring and rounding are left."
    here, there = (tower.ball.lost_to_air(height) for height in (CM_A_METRE * tower.height, bounce.HIGHEST))
    return lead, f"Air takes {percent(here)} off this bounce, and {percent(there)} off the highest example."
