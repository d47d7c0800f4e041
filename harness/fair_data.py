"""Made-up tables in which every group is treated alike, for counting how often margins hold and false alarms ring."""

import numpy as np

import mlcore

# The rows in each group, the noise, and how much wider it is in the last group.
AMOUNTS = {
    "even": ((100, 100), "normal", 1),
    "uneven": ((300, 30), "normal", 3),
    "small": ((12, 8), "normal", 1),
    "small and uneven": ((100, 6), "normal", 2),
    "skewed": ((200, 20), "skewed", 1),
    "skewed, small and uneven": ((200, 10), "skewed", 2),
    "very skewed": ((400, 40), "very skewed", 1),
    "six groups": ((200, 100, 50, 30, 20, 10), "skewed", 1),
}
EQUALLY_ACCURATE = [name for name, (_, _, ratio) in AMOUNTS.items() if ratio == 1]
# The rows in each group, and how common the event is.
EVENTS = {
    "even": ((200, 200), 0.4),
    "small": ((150, 15), 0.4),
    "rare": ((1500, 80), 0.05),
    "six groups": ((400, 200, 100, 50, 30, 15), 0.3),
}
_SIGMAS = {"skewed": 0.6, "very skewed": 1.0}


def _groups(sizes):
    codes = np.repeat(np.arange(len(sizes)), sizes)
    return codes, np.array(list("ABCDEF"))[codes]


def pay(random, sizes, noise, ratio):
    """The groups differ in years of service, and in nothing else."""
    codes, labels = _groups(sizes)
    years, errors = random.normal(10 - (codes > 0), 3), random.normal(size=len(codes))
    if sigma := _SIGMAS.get(noise):
        errors = np.exp(sigma * errors) - np.exp(sigma**2 / 2)
    errors *= np.where(codes == codes.max(), ratio, 1)
    return {"Group": labels, "Years": years, "Pay": 50 + 0.3 * years + errors, "Quoted": 50 + 0.3 * years}


def scores(random, sizes, share):
    """Chances that come true, and are spread alike in every group."""
    codes, labels = _groups(sizes)
    chance = random.beta(4 * share, 4 * (1 - share), len(codes))
    return {"Group": labels, "Chance": chance, "Event": 1 * (random.random(len(codes)) < chance)}


def _rates(results):
    """The share of margins that held the true gap of zero, and of tables with any gap called clear."""
    gaps = [[(gap.excludes_zero, group in each.clear) for group, gap in each.of.items()] for each in results]
    missed, clear = np.moveaxis(np.array(gaps), 2, 0)
    return 1 - missed.mean(), clear.any(axis=1).mean()


def compare_amounts(name, tables):
    random = np.random.default_rng(0)
    made = (pay(random, *AMOUNTS[name]) for _ in range(tables))
    return _rates(mlcore.compare(each, "Pay", "Group", "Years").adjusted for each in made)


def compare_events(name, tables):
    random = np.random.default_rng(0)
    made = (scores(random, *EVENTS[name]) for _ in range(tables))
    return _rates(mlcore.compare(each, "Event", "Group", "Chance").adjusted for each in made)


def _called_unfair(result):
    return any(each.code in ("group_bias", "uneven_meaning", "uneven_selection") for each in result.warnings)


def audit_events(name, tables):
    """The share of margins that held the true share selected, and of tables with any warning about groups."""
    random, (sizes, share) = np.random.default_rng(0), EVENTS[name]
    truth = np.mean(random.beta(4 * share, 4 * (1 - share), 1_000_000) >= share)
    held, unfair = [], []
    for _ in range(tables):
        result = mlcore.audit(scores(random, sizes, share), "Chance", "Event", "Group", cutoff=share)
        held += [rate.interval[0] <= truth <= rate.interval[1] for rate in result.rates.rates["selected"]]
        unfair.append(_called_unfair(result))
    return np.mean(held), np.mean(unfair)


def audit_amounts(name, tables):
    """The share of margins that held each group's true mean miss of zero, and of tables with a warning about groups."""
    random, held, unfair = np.random.default_rng(0), [], []
    for _ in range(tables):
        result = mlcore.audit(pay(random, *AMOUNTS[name]), "Quoted", "Pay", "Group")
        held += [not each.mean.excludes_zero for each in result.amounts.groups]
        unfair.append(_called_unfair(result))
    return np.mean(held), np.mean(unfair)
