"""Layers and styles that several parts share."""

from pathlib import Path

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.fees.model import Examples
from plainfit.kit import chart, palette, style
from plainfit.kit.chart import Axis, Layer
from plainfit.lessons.fees.subjects import Subject

_SHEET = Path(__file__).with_name("style.css")


def apply_style() -> None:
    style.add(_SHEET)


def sweep(axis: Axis, degree: int) -> Floats:
    """Enough places along the axis to draw a model of this degree."""
    left, right = axis.domain or (0, 1)
    return np.linspace(left, right, 2 if degree <= 1 else 40 + 10 * degree)


def seen(subject: Subject, examples: Examples, label: str = "") -> Layer:
    label = label or subject.cases(len(examples))
    size = 90 if len(examples) <= 20 else 45
    return chart.dots(examples.x, examples.y, label=label, size=size, opacity=0.9, tip=subject.tips(examples))


def unseen(subject: Subject, examples: Examples, label: str, shape: str = "diamond") -> Layer:
    tips = subject.tips(examples)
    return chart.dots(examples.x, examples.y, label=label, colour=palette.UNSEEN, shape=shape, opacity=0.6, tip=tips)
