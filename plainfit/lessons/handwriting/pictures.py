"""Grids of numbers as small pictures: letters, hidden units and weights."""

import base64
import io
from collections.abc import Sequence
from html import escape
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor

from mlcore.arrays import Floats
from mlcore.teaching.handwriting.letters import drawing
from mlcore.teaching.handwriting.letters.pixels import SIDE
from mlcore.words import count, percent
from plainfit.kit import palette, style
from plainfit.lessons.handwriting.results import Reading

_SHEET = Path(__file__).with_suffix(".css")
_GUESSES = 5
_STRIPE_GAIN = 1.5  # stripes cover half the area, so they need more strength to look as heavy


def apply_style() -> None:
    style.add(_SHEET)


def png(strengths: Floats, colour: str) -> str:
    """An image address. 1 is solid `colour`, and 0 or less is clear, which suits both themes."""
    colours = np.broadcast_to(ImageColor.getrgb(colour), (*strengths.shape, 3))
    dots = np.dstack([colours, 255 * np.clip(strengths, 0, 1)]).astype(np.uint8)
    file = io.BytesIO()
    Image.fromarray(dots).save(file, "png", compress_level=1)
    return _address("png", file.getvalue())


def _address(kind: str, image: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"


def _image(grid: Floats, colour: str, alt: str) -> str:
    """The grid, with its largest number at full strength. Negative numbers lie over it in stripes."""
    strengths = grid / (np.abs(grid).max() or 1)
    image = f'<img src="{png(strengths, colour)}" alt="{escape(alt)}">'
    if grid.min() < 0:
        image += f'<img class="pf-against" src="{png(-_STRIPE_GAIN * strengths, palette.DATA)}" alt="">'
    return image


def tiles(
    rows: Floats, names: Sequence[str], *, colour: str, alt: str, large: bool = False, traced: bool = False
) -> str:
    """Markup for rows of 400 numbers, each a 20 × 20 picture over its name. `traced` draws that letter on top."""
    figures = (
        f"<figure>{_image(row.reshape(SIDE, SIDE), colour, '')}{_tracing(name) if traced else ''}"
        f"<figcaption>{escape(name)}</figcaption></figure>"
        for row, name in zip(rows, names, strict=True)
    )
    return f'<div class="pf-tiles{" pf-large" * large}" role="img" aria-label="{escape(alt)}">{"".join(figures)}</div>'


def _tracing(letter: str) -> str:
    """The letter as a mask, because `st.html` removes SVG and an image could not take the theme's text colour."""
    path = "".join("M" + " ".join(f"{x:.3f},{y:.3f}" for x, y in stroke) for stroke in drawing.sample(letter))
    pen = 'fill="none" stroke="#000" stroke-width=".02" stroke-linejoin="round"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="{path}" {pen}/></svg>'
    return f'<i style="mask-image:url({_address("svg+xml", svg.encode())})"></i>'


def journey(reading: Reading) -> str:
    """Markup for a drawing on its way through the network: pixels, hidden units, guesses."""
    pixels = _image(reading.pixels.reshape(SIDE, SIDE), palette.DATA, "The drawing as 20 by 20 pixels")
    layers = "".join(map(_layer, reading.hidden))
    guesses = "".join(
        f'<li><b>{letter}</b><i style="--share:{share:.3f}"></i><span>{percent(share)}</span></li>'
        for letter, share in reading.guesses[:_GUESSES]
    )
    stages = {
        f"{reading.pixels.size} pixels, tidied": f'<div class="pf-pixels">{pixels}</div>',
        count(sum(map(len, reading.hidden)), "hidden unit"): f'<div class="pf-layers">{layers}</div>',
        "Its top guesses": f'<ol class="pf-guesses">{guesses}</ol>',
    }
    figures = (f"<figure><figcaption>{name}</figcaption>{picture}</figure>" for name, picture in stages.items())
    return f'<div class="pf-journey">{"".join(figures)}</div>'


def _layer(signals: Floats) -> str:
    grid = signals.reshape(min(len(signals), 16 if len(signals) <= 128 else 32), -1)
    return _image(grid, palette.MODEL, f"A hidden layer with {np.count_nonzero(signals)} of {len(signals)} units on")
