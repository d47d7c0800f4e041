"""What the settings lead to. None of it is cached: it is quick, and typed measurements belong to one visitor."""

from dataclasses import dataclass

from mlcore import InputError
from mlcore.teaching.ball import bounce
from mlcore.teaching.ball.bounce import BALLS, Ball, best_slope
from mlcore.teaching.descent import History
from mlcore.teaching.examples import Examples
from mlcore.teaching.weighted_sum import gradient_descent, mean_absolute_error, ss_residual
from mlcore.words import Unit, count, fixed, number
from plainfit.kit.lesson import Settings
from plainfit.lessons.ball import controls

CM_A_METRE = 100
NEW_DROPS = 10
STEPS = 20
_STRIDES = {"small": 0.04, "medium": 0.3, "large": 1.7}

cm, metres = Unit(suffix=" cm"), Unit(suffix=" m")


def rule(slope: float) -> str:
    return f"{fixed(slope)} × drop"


def total(ss_residual: float) -> str:
    """Rounded as the dragged line rounds it."""
    return number(round(ss_residual, 9), whole=True)


def length(centimetres: float) -> str:
    return cm(round(centimetres, 1), 4)


@dataclass(frozen=True)
class Experiment:
    """The drops that both lines are fitted to, and the two slopes."""

    drops: Examples
    own: bool
    source: str
    yours: float
    best: float
    problem: str = ""  # why typed measurements were not used

    @property
    def top(self) -> float:
        """Where both axes end, a little past the highest drop."""
        return float(self.drops.x.max()) / 0.9

    @property
    def question(self) -> int:
        """A round height near the middle of those that were tried."""
        return round(float(f"{self.drops.x.mean():.1g}"))

    @property
    def machine(self) -> float:
        """The best slope as it is shown, so that its predictions can be checked by hand and the same rule draws."""
        return round(self.best, 2)

    def total(self, slope: float) -> float:
        return float(ss_residual(self.drops, [slope]))

    @property
    def at_the_bottom(self) -> bool:
        return self.is_best(self.yours)

    def is_best(self, slope: float) -> bool:
        """Whether `slope`, shown with two decimals, is as near the best as such a slope can be."""
        return abs(round(slope, 2) - self.best) <= 0.005 + 1e-9


def _simulated(settings: Settings, *, air: bool = True) -> Examples:
    ball, error, seed = BALLS[settings[controls.BALL]], settings[controls.ERROR], settings[controls.SHUFFLE]
    return bounce.first_drops(ball, settings[controls.DROPS], error=error, seed=seed, air=air)


def experiment(settings: Settings) -> Experiment:
    yours, problem = round(settings[controls.SLOPE], 2), ""
    if settings[controls.OWN].strip():
        try:
            drops = bounce.read_drops(settings[controls.OWN])
            return Experiment(drops, True, "Your drops", yours, best_slope(drops))
        except InputError as refusal:
            problem = str(refusal)
    drops = _simulated(settings)
    return Experiment(drops, False, "Made-up drops", yours, best_slope(drops), problem)


def walk(trial: Experiment, settings: Settings) -> History:
    return gradient_descent(
        trial.drops, [settings[controls.START]], stride=_STRIDES[settings[controls.STRIDE]], steps=STEPS
    )


@dataclass(frozen=True)
class Contest:
    """Each line's typical miss on drops that neither has seen."""

    drops: Examples
    yours: float
    machine: float

    @property
    def result(self) -> str:
        if length(self.yours) == length(self.machine):
            return "A draw"
        return "You win" if self.yours < self.machine else "The machine wins"

    @property
    def size(self) -> str:
        return count(len(self.drops.y), "new drop")


def contest(trial: Experiment, settings: Settings) -> Contest:
    """With typed measurements the new drops must be typed too, and it refuses until they are."""
    if trial.own:
        drops = bounce.read_drops(settings[controls.OWN_NEW])
    else:
        drops = bounce.new_drops(
            BALLS[settings[controls.BALL]],
            NEW_DROPS,
            error=settings[controls.ERROR],
            seed=settings[controls.SHUFFLE],
            batch=settings[controls.BATCH],
        )
    return Contest(drops, mean_absolute_error(drops, [trial.yours]), mean_absolute_error(drops, [trial.machine]))


def next_batch(settings: Settings) -> int:
    return settings[controls.BATCH] % controls.BATCH.high + 1


@dataclass(frozen=True)
class Tower:
    """A drop from far above the simulated ones, in metres."""

    ball: Ball
    air: bool
    slope: float
    height: int

    @property
    def predicted(self) -> float:
        return self.slope * self.height

    @property
    def actual(self) -> float:
        return float(self.ball.bounce(self.height * CM_A_METRE, air=self.air)) / CM_A_METRE

    @property
    def times_higher(self) -> float:
        return self.height * CM_A_METRE / bounce.HIGHEST


def tower(settings: Settings) -> Tower:
    air = settings[controls.AIR]
    slope = round(best_slope(_simulated(settings, air=air)), 2)  # as shown, so the prediction can be checked by hand
    return Tower(BALLS[settings[controls.BALL]], air, slope, settings[controls.TOWER])
