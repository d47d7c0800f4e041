"""The letter network: real handwriting, the speed of a pass, and what visitors wait for."""

import time
import warnings
from collections.abc import Iterator
from functools import partial
from statistics import median

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from benchmarks.figure import Figure, best_time, duration, race, skipped
from harness.driver import LAPTOP, find_chromium, launch, serve, settle
from harness.real import REAL
from mlcore.arrays import Floats
from mlcore.teaching.handwriting.letters import pen
from mlcore.teaching.handwriting.letters.alphabet import LETTERS
from mlcore.teaching.handwriting.letters.pixels import PIXELS, tidy
from mlcore.teaching.handwriting.network import BATCH, Network, train
from mlcore.words import percent
from plainfit.kit.lesson import Settings
from plainfit.lessons.handwriting import results

PASSES = 3
RECIPE = results.recipe(Settings())


def measure() -> Iterator[Figure]:
    yield from _passes()
    if (REAL / "letters.npz").exists():
        yield _real_handwriting()
    else:
        yield skipped("Read held-out real capitals", "real data (letters.npz)")
    if find_chromium():
        yield from _waits()
    else:
        yield skipped("Waiting for the network in a browser", "Chromium")


def _real_handwriting() -> Figure:
    letters = np.load(REAL / "letters.npz")
    inputs, labels = tidy(letters["images"][letters["is_test"]] / 255), letters["labels"][letters["is_test"]]
    network, linear = (
        results.trained(recipe).network.accuracy(inputs, labels)
        for recipe in (RECIPE, results.linear_recipe(Settings()))
    )
    work = f"Read {len(labels):,} held-out real capitals, trained on made-up ones"
    return Figure(work, percent(network, 1), f"Linear model: {percent(linear, 1)}", "85%", network >= 0.85)


def _passes() -> Iterator[Figure]:
    letters = pen.write(RECIPE.examples // len(LETTERS), seed=1)

    def ours() -> None:
        network = Network.untrained([PIXELS, *RECIPE.hidden, len(LETTERS)])
        list(train(network, letters.inputs, letters.y, rate=RECIPE.rate, passes=PASSES))

    def theirs(**options: object) -> float:
        peer = MLPClassifier(RECIPE.hidden, max_iter=PASSES, random_state=0, **options)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return best_time(partial(peer.fit, letters.inputs, letters.y)) / PASSES

    with threadpool_limits(1):  # as in the app. The peers may use every core
        a_pass, products = best_time(ours) / PASSES, _products(letters.inputs)
    work = f"One pass over {RECIPE.examples:,} letters"
    alike = theirs(solver="sgd", batch_size=BATCH, momentum=0, alpha=0, learning_rate_init=RECIPE.rate)
    yield race(work, a_pass, "MLPClassifier, same method and batches", alike, times=2)
    yield race(work, a_pass, "MLPClassifier, its defaults (Adam, batches of 200)", theirs(), times=2)
    yield Figure("The first layer's two matrix products alone, on one core", duration(products))


def _products(inputs: Floats) -> float:
    weights = Network.untrained([PIXELS, *RECIPE.hidden, len(LETTERS)]).weights[0]
    batches = np.array_split(inputs, len(inputs) // 200)
    return best_time(lambda: all((batch.T @ (batch @ weights)).size for batch in batches))


def _waits() -> Iterator[Figure]:
    with serve() as server, launch() as browser:
        first, other = (browser.new_page(viewport=LAPTOP) for _ in range(2))
        start = time.perf_counter()
        first.goto(f"{server.url}/handwriting?part=draw")
        first.wait_for_selector(".pf-guesses")
        usable = time.perf_counter() - start
        first.wait_for_selector(".pf-takeaway")
        finished = f"Fully trained: {duration(time.perf_counter() - start)}"
        work = "First guess at a letter (after at least one pass), on a server just started"
        yield Figure(work, duration(usable), finished, "3 s", usable <= 3)

        def click(button: str, answer: str) -> float:
            start = time.perf_counter()
            other.get_by_role("button", name=button).dispatch_event("click")
            other.wait_for_function("words => document.body.textContent.includes(words)", arg=answer)
            return time.perf_counter() - start

        def typical_click() -> float:
            turns = [("Show me a solution", "all a unit does"), ("Try the impossible one", "No setting")]
            return median(click(*turn) for turn in 4 * turns)

        other.goto(f"{server.url}/handwriting")
        settle(other)
        idle = typical_click()
        first.goto(f"{server.url}/handwriting?part=draw&layers=3&units=256&passes=20")
        first.get_by_text("Training: pass").wait_for()
        busy = typical_click()
        if not first.get_by_text("Training: pass").count():
            raise RuntimeError("Training ended before the clicks were timed.")
        yield Figure("A click while someone trains the largest network", duration(busy), f"Idle: {duration(idle)}")
