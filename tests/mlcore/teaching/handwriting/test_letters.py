import string

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from mlcore import InputError
from mlcore.teaching.handwriting.letters import drawing, pen
from mlcore.teaching.handwriting.letters.alphabet import LETTERS, SCRIBBLES
from mlcore.teaching.handwriting.letters.pixels import photograph, tidy

POINT = st.lists(st.floats(0, 1), min_size=2, max_size=2)


def seen(strokes):
    return tidy(photograph(strokes)[None])[0]


def likeness(first, second):
    return first @ second / np.linalg.norm(first) / np.linalg.norm(second)


def test_the_writer_makes_whole_alphabets_that_repeat_only_with_the_seed():
    letters = pen.write(7, seed=1)
    assert string.ascii_uppercase == LETTERS
    assert letters.y.tolist() == 7 * list(range(26))
    assert np.linalg.norm(letters.inputs, axis=1) == pytest.approx(8, abs=1e-4)
    assert np.array_equal(letters.inputs, pen.write(7, seed=1).inputs)
    assert len(np.unique(np.vstack([letters.inputs, pen.write(7, seed=0).inputs]), axis=0)) == 2 * 7 * 26


def test_an_l_is_photographed_the_right_way_round():
    picture = photograph(drawing.sample("L"))
    assert picture.sum(axis=0).argmax() < 4
    assert picture.sum(axis=1).argmax() > 16
    assert not picture[:14, 6:].any()


@given(st.sampled_from([*LETTERS, *SCRIBBLES]), st.floats(0.05, 1), st.floats(0, 0.5))
def test_size_and_place_on_the_pad_make_no_difference(name, size, shift):
    strokes = drawing.sample(name)
    assert likeness(seen([size * stroke + shift for stroke in strokes]), seen(strokes)) > 0.999


@pytest.mark.parametrize("letter", "EHOT")
def test_tidying_centres_a_letter_and_stands_it_upright(letter):
    upright = drawing.sample(letter)
    leaning = [stroke @ [[1, 0], [-0.35, 1]] for stroke in upright]
    assert ndimage.center_of_mass(seen(leaning).reshape(20, 20)) == pytest.approx((9.5, 9.5), abs=0.3)
    assert likeness(photograph(leaning).ravel(), photograph(upright).ravel()) < 0.8
    assert likeness(seen(leaning), seen(upright)) > 0.9


@pytest.mark.parametrize("sent", [[], [[[0.5, 0.5]]], [[[0, 0], [0, 0]], [[1, 1]]]])
def test_nothing_or_only_dots_is_blank(sent):
    assert not seen(drawing.read_strokes(sent)).any()


@given(st.lists(st.lists(POINT, min_size=1, max_size=8), max_size=4))
def test_any_drawing_gives_400_ordinary_numbers(sent):
    pixels = seen(drawing.read_strokes(sent))
    assert pixels.shape == (400,)
    assert ((pixels >= 0) & (pixels <= 8.001)).all()


@pytest.mark.parametrize(
    "sent",
    [None, "", {}, [[]], [1], [[0.1, 0.2]], [[[0, 0, 0]]], [[[0, 0], [1]]], [[["a", 0]]], [[[None, 0]]], [[[2, 0]]]],
)
def test_anything_but_strokes_is_refused(sent):
    with pytest.raises(InputError, match="could not be read"):
        drawing.read_strokes(sent)


def test_the_pad_holds_so_much_ink_and_no_more():
    zigzag = [[place % 2, place / drawing.MOST_POINTS] for place in range(drawing.MOST_POINTS)]
    assert photograph(drawing.read_strokes([zigzag]))[2:-2, 2:-2].min() == 1
    with pytest.raises(InputError, match="more ink"):
        drawing.read_strokes([zigzag, [[0, 0]]])
