"""What is inside a neural network?"""

from mlcore.teaching.handwriting.letters import drawing
from mlcore.teaching.handwriting.letters.alphabet import LETTERS
from mlcore.teaching.handwriting.letters.pixels import PIXELS
from mlcore.teaching.handwriting.network import Network
from mlcore.words import percent
from plainfit.kit.lesson import Lesson, Part, Settings
from plainfit.lessons.handwriting import box, controls, draw, learn, results, train, unit
from plainfit.lessons.handwriting.controls import CONTROLS
from plainfit.lessons.handwriting.results import trained

PARTS = {
    "unit": Part("One unit", unit.show, unit.ENDING),
    "learn": Part("It learns", learn.show, learn.ENDING),
    "draw": Part("Draw a letter", draw.show, draw.ENDING),
    "train": Part("Train the network", train.show, train.ENDING),
    "box": Part("The black box", box.show, box.ENDING),
}


def facts(settings: Settings) -> dict[str, str]:
    run, linear = trained(results.recipe(settings)), trained(results.linear_recipe(settings))
    guess, confidence = _top_guess(run.network, settings[controls.DRAWING])
    return {
        "hand_score": results.by_hand(settings).score,
        "learned_score": results.learning(settings)[settings[controls.PRACTICE]].score,
        "pixels": f"{PIXELS}",
        "letters": f"{len(LETTERS)}",
        "examples": f"{settings[controls.EXAMPLES]:,}",
        "guess": guess,
        "confidence": confidence,
        "seen_accuracy": percent(run.seen[-1]),
        "accuracy": percent(run.unseen[-1]),
        "parameters": f"{run.network.parameters:,}",
        "linear_accuracy": percent(linear.unseen[-1]),
        "linear_parameters": f"{linear.network.parameters:,}",
    }


def _top_guess(network: Network, name: str) -> tuple[str, str]:
    if name == controls.OWN:  # a visitor's strokes are no part of the settings
        return "?", "?"
    letter, share = results.read(network, drawing.sample(name)).guesses[0]
    return letter, percent(share)


LESSON = Lesson("handwriting", PARTS, CONTROLS, facts)
