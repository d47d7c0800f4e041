"""Following remedies as a trusting user would, and saying how that ends."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from mlcore import InputError
from mlcore.analysis.run import run
from mlcore.models.request import Request

_MOST_STEPS = 60


def _choices(request: Request) -> dict:
    """Each input, setting and row left out, as a fact that a later remedy could reverse."""
    choices = {name: value for name, value in vars(request).items() if name != "settled"}
    listed = {(name, each): True for name, value in choices.items() if isinstance(value, tuple) for each in value}
    return listed | {name: value for name, value in choices.items() if not isinstance(value, tuple)}


def follow(result, pick: Callable[[Sequence], object] = lambda remedies: remedies[0]) -> tuple[str, int]:
    """ "ended", "undone", "stuck", "refused" or "endless", and after how many remedies."""
    changed: set = set()
    for steps in range(_MOST_STEPS):
        remedies = [each.remedy for each in result.warnings if each.remedy]
        if not remedies:
            return "ended", steps
        request = replace(result.request, **pick(remedies).changes)
        before, after = _choices(result.request), _choices(request)
        now = {key for key in before | after if before.get(key) != after.get(key)}
        if not now or now & changed:
            return "undone" if now else "stuck", steps
        changed |= now
        try:
            result = run(result.table, request)
        except InputError:
            return "refused", steps
    return "endless", _MOST_STEPS
