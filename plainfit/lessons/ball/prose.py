"""What goes under each part's picture."""

from plainfit.kit.lesson import Settings
from plainfit.lessons.ball.controls import DROPPED

_EXPLANATIONS = {
    "drop": (
        "Each dot is one example. It pairs what you know (the drop) with what you want to know (the bounce). "
        "Together they are your [[data]].",
        "A moving ball is hard to measure, so real dots wobble. That wobble is [[noise]].",
    ),
    "line": (
        "A ball dropped from no height does not bounce, so the line is pinned at zero. That leaves one number to "
        "choose: how steep it is, its [[slope]]. By keyboard, tab to the handle and use the arrow keys.",
        "Each red stroke is a [[miss|residual]], and each square has that miss as its side. Twice the miss makes four "
        "times the square, so big misses count most.",
    ),
    "valley": (
        "Drag your line, and watch your spot slide along the curve. Its height is the area of all the red squares: "
        "one number for how wrong the line is, called its [[cost]].",
        "The vague job of fitting a line has become an exact one: find the lowest point. A machine can do that.",
    ),
    "learn": (
        "Press Play. The machine cannot see the curve. It can only feel which way is downhill where it stands, take a "
        "step, and feel again. This is [[gradient descent]], and the largest models learn in the same way.",
        "The slope it learns is a [[parameter]]. The size of its steps, which you chose, is a [[hyperparameter]].",
    ),
    "test": (
        "The machine's line here is the one at the bottom of the valley. Both lines were drawn before these drops "
        "were made, so this is a fair exam: a [[test set]].",
        "Tune your line to suit the new drops, and the exam is no longer fair.",
    ),
    "tower": (
        "In air, a falling ball reaches a top speed, and then a higher tower adds almost nothing. "
        "The line knows none of this, and keeps going up.",
        "Asking about a case unlike any in the data is [[extrapolation]]. The test on new drops could not warn you, "
        "because those drops were low too.",
    ),
}


def explanation(part: str, settings: Settings) -> tuple[str, ...]:
    if part == "tower" and not settings[DROPPED]:
        return ("Guess how high it will really bounce. Then drop the ball.",)
    return _EXPLANATIONS[part]
