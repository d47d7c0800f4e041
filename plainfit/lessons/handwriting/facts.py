"""The numbers a trainer can quote."""

from mlcore.letters.alphabet import LETTERS
from mlcore.letters.pixels import PIXELS
from mlcore.words import percent
from plainfit.kit.lesson import Settings
from plainfit.lessons.handwriting import controls, results
from plainfit.lessons.handwriting.training import trained


def facts(settings: Settings) -> dict[str, str]:
    run, linear = trained(results.recipe(settings)), trained(results.linear_recipe(settings))
    reading = results.read(run.network, settings[controls.DRAWING])
    guess, confidence = reading.guesses[0]
    return {
        "hand_score": results.by_hand(settings).score,
        "learned_score": results.learned(settings).score,
        "pixels": f"{PIXELS}",
        "letters": f"{len(LETTERS)}",
        "examples": f"{settings[controls.EXAMPLES]:,}",
        "guess": "nothing" if reading.blank else guess,
        "confidence": percent(0 if reading.blank else confidence),
        "seen_accuracy": percent(run.seen[-1]),
        "accuracy": percent(run.unseen[-1]),
        "parameters": f"{run.network.parameters:,}",
        "linear_accuracy": percent(linear.unseen[-1]),
        "linear_parameters": f"{linear.network.parameters:,}",
    }
