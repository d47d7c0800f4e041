import os
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from mlcore import InputError
from mlcore.teaching.handwriting.letters import drawing, pixels
from mlcore.teaching.handwriting.letters.alphabet import LETTERS
from mlcore.teaching.handwriting.trainer import SLICES_A_TURN, Recipe, first_examples, unseen_letters
from mlcore.words import percent
from plainfit import ROOT
from plainfit.kit.lesson import Settings
from plainfit.lessons.handwriting import LESSON, results
from plainfit.lessons.handwriting.draw import STROKES
from tests.support import open_page, real, words_on


@pytest.fixture(scope="module")
def default():
    return results.trained(results.recipe(Settings()))


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    return words_on(app)


def test_the_default_network_reads_real_handwriting(default):
    letters = np.load(real("letters.npz"))
    held_out = letters["is_test"]
    assert default.network.accuracy(pixels.tidy(letters["images"][held_out] / 255), letters["labels"][held_out]) >= 0.85


def test_the_default_network_reads_every_sample(default):
    guesses = [results.read(default.network, drawing.sample(letter)).guesses[0][0] for letter in LETTERS]
    assert "".join(guesses) == LETTERS


def test_no_new_letter_was_studied(default):
    studied = {row.tobytes() for row in first_examples(default.written)}
    assert len(studied) == 26_000
    assert studied.isdisjoint(row.tobytes() for row in unseen_letters().inputs)


def test_a_unit_set_by_hand_shows_its_sums():
    app = open_page("handwriting")
    assert "Ann only 1 + 0 − 0.5 = 0.5 1 Yes (wrong)" in words_on(app)
    assert "gets 2 of 4" in words_on(app)
    assert "gets 4 of 4" in press(app, "Show me a solution")
    assert "No setting gets them all" in press(app, "Try the impossible one")
    assert "gets 4 of 4" in press(open_page("handwriting", pattern="either", bias=5), "Show me a solution")
    assert "Both 1 + 1 − 0.5 = 1.5 0.82 Yes (right)" in words_on(open_page("handwriting", activation="smooth"))


def test_exactly_one_is_learned_only_with_a_hidden_layer():
    app = open_page("handwriting", part="learn")
    assert "gets 4 of 4" in words_on(app)
    assert "More passes will never fix it" in press(app, "A pattern it cannot learn")
    assert "gets 4 of 4 right. Two hidden units" in press(app, "Add a hidden layer")


def test_a_scribble_is_confidently_read_as_a_letter():
    app = open_page("handwriting", part="draw")
    assert "It reads R" in words_on(app)
    assert "training letters are made up" in words_on(app)
    verdict = re.search(r"It reads [A-Z], and is (?:over )?(\d+)% sure. It is a", press(app, "Show it a scribble"))
    assert int(verdict[1]) >= 90


def test_a_misread_sample_is_called_wrong():
    app = open_page("handwriting", part="draw", examples=26, passes=1, rate=0.001)
    assert "That is wrong: the sample is the letter R" in words_on(app)
    assert "learned next to nothing" in words_on(app)


def test_a_drawing_is_in_neither_the_link_nor_another_visit():
    mine = open_page("handwriting", part="draw", drawing="own")
    mine.session_state[STROKES] = drawing.sample("K")
    assert "It reads K" in words_on(mine.run())
    assert set(mine.query_params) == {"part", "drawing"}
    assert "Nothing to read yet" in words_on(open_page("handwriting", part="draw", drawing="own"))


def test_training_is_diagnosed(default):
    app = open_page("handwriting", part="train")
    assert f"It reads {percent(default.unseen[-1])} of new made-up letters" in words_on(app)
    assert not re.search("memorised|struggles|next to nothing|blew up", words_on(app))
    assert "memorised" in press(app, "One example of each letter")
    assert re.search("next to nothing|blew up", press(app, "Learn too fast"))
    assert "struggles" in words_on(open_page("handwriting", part="train", units=2, passes=1))


def test_a_run_that_blows_up_keeps_its_last_usable_network():
    run = results.trained(Recipe(520, (16, 16), 1e9, 3))
    assert run.blew_up
    assert run.failed
    assert np.isfinite(run.network.probabilities(first_examples(26))).all()


def test_the_comparison_waits_for_the_reveal_and_agrees_with_the_facts():
    facts = LESSON.facts(Settings())
    hidden, shown = (words_on(open_page("handwriting", part="box", reveal=reveal)) for reveal in (False, True))
    assert (facts["linear_parameters"], facts["parameters"]) == ("10,426", "54,682")
    assert "10,426" in hidden
    assert "54,682" in hidden
    assert facts["accuracy"] not in hidden
    assert f"reads {facts['accuracy']} and the linear model {facts['linear_accuracy']}. Is that gain" in shown
    assert "buys little or nothing" in words_on(open_page("handwriting", part="box", reveal=True, units=4))


def test_a_long_run_does_not_hold_up_a_short_one_and_resumes_where_it_was_left():
    long, started, finished = Recipe(26, (3,), 0.1, 10**9), threading.Event(), threading.Event()

    def watch_until_finished(so_far):
        started.set()
        if finished.is_set():
            raise InterruptedError(so_far.shown)

    with ThreadPoolExecutor(1) as visitor:
        waiting = visitor.submit(results.trained, long, watch_until_finished)
        try:
            assert started.wait(60)
            assert len(results.trained(Recipe(130, (5,), 0.1, 2)).unseen) == 3
            assert not waiting.done()
        finally:
            finished.set()
    with pytest.raises(InterruptedError) as resumed:
        results.trained(long, watch_until_finished)
    assert resumed.value.args[0] == waiting.exception().args[0] + 26 * SLICES_A_TURN


def test_visitors_with_the_same_settings_share_one_run():
    recipe = Recipe(520, (7,), 0.1, 5)
    with ThreadPoolExecutor(4) as visitors:
        runs = list(visitors.map(results.trained, 4 * [recipe]))
    assert len({run.unseen for run in runs}) == 1
    assert len(runs[0].unseen) == 6
    assert results.trained(recipe, watch=pytest.fail).unseen == runs[0].unseen


def test_a_head_start_finishes_with_nobody_waiting():
    recipe = Recipe(130, (6,), 0.1, 4)
    results.head_start(recipe)
    for _ in range(6000):
        if results._run(recipe).finished:
            break
        time.sleep(0.01)
    assert len(results.trained(recipe, watch=pytest.fail).unseen) == 5


def test_the_app_multiplies_matrices_on_one_thread():
    script = (
        "import app, numpy, threadpoolctl\n"
        "print(max((pool['num_threads'] for pool in threadpoolctl.threadpool_info()"
        " if pool['internal_api'] == 'openblas'), default=1))"
    )
    unset = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=unset, text=True).strip() == "1"


def test_training_runs_in_its_own_process_and_recovers_if_that_is_killed():
    recipe = Recipe(130, (7,), 0.1, 2)
    results.trained(results.recipe(Settings()))  # so that no head start is under way
    trainer = results._trainer()
    trainer.kill()
    trainer.wait()
    with pytest.raises(InputError, match="interrupted"):
        results.trained(recipe)
    assert len(results.trained(recipe).unseen) == 3


def test_a_network_too_small_to_learn_is_not_blamed_on_the_learning_rate():
    words = words_on(open_page("handwriting", part="train", units=2, examples=2600, passes=8, layers=3))
    assert "Layers of 2 units are too small" in words
    assert "rate is too" not in words
