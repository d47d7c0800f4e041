"""From pen strokes to pixels, and the tidying that every picture gets before a model sees it."""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Floats

SIDE = 20
PIXELS = SIDE * SIDE
_PLACES = np.arange(SIDE, dtype=np.float32) - np.float32((SIDE - 1) / 2)  # pixel centres, from the middle
_PEN = 2.0  # pixels: the width given to a drawing, however large it was drawn
_MOST_MOVEMENTS = 4000  # bounds the work, however much is scribbled
_SPREAD = 5.0  # pixels: the standard deviation of a tidied picture's ink
_MOST_STRETCH = 2.0  # across against down, so that an I stays thin
_LENGTH = 8.0  # of a tidied picture, as a vector


def ink(starts: Floats, ends: Floats, pens: Floats) -> Floats:
    """Pictures (n, 20, 20) of short pen movements (n, 2, movements), each enlarged to fill its frame.

    `pens` (n,) are widths in pixels. Ink is 1 and paper is 0.
    """
    middles = (starts + ends) / 2
    low, high = middles.min(axis=2, keepdims=True), middles.max(axis=2, keepdims=True)
    pens = pens[:, None, None]
    zoom = (SIDE - pens) / np.maximum((high - low).max(axis=1, keepdims=True), 1e-6)
    middles = (middles - (low + high) / 2) * zoom
    lengths = np.sqrt(((ends - starts) ** 2).sum(axis=1, keepdims=True)) * zoom
    # A bell-shaped blot is one profile across times one down, so a matrix product adds up all the blots.
    blur = pens / 2.355
    profiles = (middles / blur)[:, :, None, :] - (_PLACES[:, None] / blur)[:, None]
    profiles *= profiles
    profiles *= -0.5
    np.exp(np.maximum(profiles, -20, out=profiles), out=profiles)  # tinier numbers are slow to multiply
    wetness = (profiles[:, 1] * (lengths / (2.507 * blur))) @ profiles[:, 0].transpose(0, 2, 1)
    return np.clip((wetness - 0.5) * (0.6 + 0.4 * pens) + 0.5, 0, 1)


def photograph(strokes: Sequence[Floats]) -> Floats:
    """One picture (20, 20) of strokes, each a run of (across, down) points in any unit. Dots alone leave it blank."""
    if not any(np.ptp(stroke, axis=0).any() for stroke in strokes):
        return np.zeros((SIDE, SIDE), dtype=np.float32)
    size = np.ptp(np.vstack(strokes), axis=0).max()
    length = sum(_travelled(stroke)[-1] for stroke in strokes)
    paths = [_evenly_spaced(stroke, max(size / (3 * SIDE), length / _MOST_MOVEMENTS)) for stroke in strokes]
    starts, ends = np.hstack([path[:, :-1] for path in paths]), np.hstack([path[:, 1:] for path in paths])
    return ink(starts[None], ends[None], np.array([_PEN]))[0].astype(np.float32)


def _travelled(stroke: Floats) -> Floats:
    return np.append(0, np.cumsum(np.linalg.norm(np.diff(stroke, axis=0), axis=1)))


def _evenly_spaced(stroke: Floats, gap: float) -> Floats:
    along = _travelled(stroke)
    stops = np.linspace(0, along[-1], int(along[-1] / gap) + 2)
    return np.array([np.interp(stops, along, coordinate) for coordinate in stroke.T])


def tidy(pictures: Floats) -> Floats:
    """Pictures (n, 20, 20) as rows (n, 400): centred, stood upright, and given one size and one weight of ink."""
    pictures = np.asarray(pictures, dtype=np.float32)
    shares = pictures / np.maximum(pictures.sum(axis=(1, 2), keepdims=True), 1e-9)
    columns, rows = shares.sum(axis=1), shares.sum(axis=2)
    x, y = columns @ _PLACES, rows @ _PLACES
    tall = np.maximum(rows @ _PLACES**2 - y**2, 0.25)
    lean = (shares @ _PLACES) @ _PLACES - x * y
    slant = np.clip(lean / tall, -1, 1)
    wide = np.maximum(columns @ _PLACES**2 - x**2 - 2 * slant * lean + slant**2 * tall, 0.25)
    across = np.sqrt(np.maximum(wide, tall / _MOST_STRETCH**2))[:, None] / _SPREAD * _PLACES
    down = np.sqrt(np.maximum(tall, wide / _MOST_STRETCH**2))[:, None] / _SPREAD * _PLACES
    levelled = _blend(y[:, None] + down) @ pictures
    tidied = _along_rows(levelled, (x[:, None] + slant[:, None] * down)[:, :, None] + across[:, None, :])
    flat = tidied.reshape(-1, PIXELS)
    return flat * (_LENGTH / np.maximum(np.linalg.norm(flat, axis=1, keepdims=True), 1e-9))


def _blend(places: Floats) -> Floats:
    """The weights that read a picture's rows at `places`, between pixels."""
    return np.maximum(1 - np.abs(places[:, :, None] - _PLACES), 0)


def _along_rows(pictures: Floats, places: Floats) -> Floats:
    """Each row of each picture read at its own `places`, with blank paper beyond the edges."""
    padded = np.pad(pictures, ((0, 0), (0, 0), (1, 2))).ravel()
    places = np.clip(places - _PLACES[0] + 1, 0, SIDE + 1)
    whole = np.floor(places)
    at = whole.astype(np.intp) + np.arange(0, padded.size, SIDE + 3).reshape(-1, SIDE, 1)
    left = padded.take(at)
    return left + (padded[1:].take(at) - left) * (places - whole)
