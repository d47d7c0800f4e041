"""An imaginary writer with an unsteady hand, who turns the alphabet's strokes into any number of examples."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.teaching.examples import Examples
from mlcore.teaching.handwriting.letters.alphabet import LETTERS, STYLES
from mlcore.teaching.handwriting.letters.pixels import SIDE, ink, tidy

_MOVEMENTS = 64  # a letter is drawn as this many short straight movements
_BATCH = 130  # letters inked at a time: few enough to stay in the processor's cache
# How much the writer varies. Distances are in squares of the alphabet's grid.
_WANDER = 0.5  # of each point, taking with it every stroke that meets there
_SLIP = 0.3  # of each stroke's own points, which opens gaps and overshoots
_WARP = 0.6  # of the whole letter, as if the paper were rubber
_SLANT = 0.33
_TILT = 0.1
_WIDTH = 0.25
_THINNEST, _THICKEST = 1.3, 4.0  # pens, in pixels
_PRESSURE = 0.25  # makes some parts of a letter darker than others


@dataclass(frozen=True)
class _Glyph:
    """A style, ready to be varied: `points @ starts` and `points @ ends` are its pen movements."""

    points: Floats  # (2, points), from the middle of the grid
    joint: Ints  # the same number for points that coincide
    starts: Floats
    ends: Floats
    lifts: Ints  # the movements that begin a new stroke


def write(sets: int, *, seed: int) -> Examples:
    """`sets` whole alphabets, one after another, so that any opening run is balanced. Class 0 is A."""
    rng = np.random.default_rng(seed)
    paths = np.empty((sets, len(LETTERS), 2, 2 * _MOVEMENTS), dtype=np.float32)
    for label, styles in enumerate(STYLES.values()):
        for first, style in enumerate(styles):
            slots = paths[first :: len(styles), label]
            slots[:] = _varied(_glyph(style), len(slots), rng)
    flat = paths.reshape(-1, 2, 2 * _MOVEMENTS)
    inputs = [tidy(_inked(flat[at : at + _BATCH], rng)) for at in range(0, len(flat), _BATCH)]
    return Examples(np.vstack(inputs), np.tile(np.arange(len(LETTERS)), sets))


def strokes(style: str) -> list[Floats]:
    """A style written with a steady hand, as runs of (across, down) points within 0 to 1."""
    glyph = _glyph(style)
    path = (glyph.points @ np.hstack([glyph.starts, glyph.ends])).T
    path = (path - (path.min(axis=0) + path.max(axis=0)) / 2) / np.ptp(path, axis=0).max() + 0.5
    starts, ends = np.split(path[:_MOVEMENTS], glyph.lifts), np.split(path[_MOVEMENTS:], glyph.lifts)
    return [np.vstack([first, last[-1]]) for first, last in zip(starts, ends, strict=True)]


def _varied(glyph: _Glyph, how_many: int, rng: np.random.Generator) -> Floats:
    """(how_many, 2, starts then ends) of the pen's movements."""
    size = (how_many, *glyph.points.shape)
    points = glyph.points + rng.normal(0, _WANDER, size)[:, :, glyph.joint] + rng.normal(0, _SLIP, size)
    x, y = glyph.points / 4.5
    points += rng.normal(0, _WARP, (how_many, 2, 3)) @ np.array([x * x, x * y, y * y])
    slant, tilt, width = rng.normal(0, [[_SLANT], [_TILT], [_WIDTH]], (3, how_many))
    turn = np.array([[0.85 * np.exp(width), -0.1 - slant], [tilt - 0.03, np.ones(how_many)]]).transpose(2, 0, 1)
    return turn @ points @ np.hstack([glyph.starts, glyph.ends])


def _inked(paths: Floats, rng: np.random.Generator) -> Floats:
    pens = np.exp(rng.uniform(np.log(_THINNEST), np.log(_THICKEST), len(paths))).astype(np.float32)
    patches = np.exp(-0.5 * ((np.arange(SIDE)[:, None] - np.linspace(0, SIDE - 1, 5)) / 3) ** 2)
    pressure = patches @ rng.normal(0, _PRESSURE, (len(paths), 5, 5)) @ patches.T
    return ink(paths[..., :_MOVEMENTS], paths[..., _MOVEMENTS:], pens) * np.exp(pressure, dtype=np.float32)


@cache
def _glyph(style: str) -> _Glyph:
    runs = [re.split("[-~]", run) for run in style.split()]
    names = [name for run in runs for name in run]
    points = np.array([[int(digit) for digit in name] for name in names]).T - 4.5
    spans, at = [], 0
    for run, text in zip(runs, style.split(), strict=True):
        own = np.eye(len(names))[at : at + len(run)]
        spans += [(_cubic(own, place, curved="~" in text), place == 0) for place in range(len(run) - 1)]
        at += len(run)
    # Each span gets a share of the movements in proportion to its length.
    lengths = np.cumsum([np.linalg.norm(points @ cubic[:, 1:].sum(axis=1)) + 0.5 for cubic, _ in spans])
    edges = np.append(0, np.round(_MOVEMENTS * lengths / lengths[-1])).astype(int)
    paths = [
        cubic @ np.linspace(0, 1, steps + 1) ** np.arange(4)[:, None]
        for (cubic, _), steps in zip(spans, np.diff(edges), strict=True)
    ]
    return _Glyph(
        points,
        np.array([names.index(name) for name in names]),
        np.hstack([path[:, :-1] for path in paths]),
        np.hstack([path[:, 1:] for path in paths]),
        edges[:-1][[lifted for _, lifted in spans]][1:],
    )


def _cubic(run: Floats, place: int, *, curved: bool) -> Floats:
    """Coefficients of 1, t, t² and t³ for the span from one point of a run to the next: Catmull–Rom, or straight."""
    chord = run[place + 1] - run[place]
    leaving, arriving = np.gradient(run, axis=0)[place : place + 2] if curved else (chord, chord)
    return np.column_stack([run[place], leaving, 3 * chord - 2 * leaving - arriving, leaving + arriving - 2 * chord])
