import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from mlcore.teaching.handwriting.network import Network, train

SIZES = st.lists(st.integers(2, 5), min_size=2, max_size=5)


def problem(sizes, seed, rows=7):
    """A network in double precision with no number at zero, and some examples."""
    chance, shaped = np.random.default_rng(seed), Network.untrained(sizes)
    weights, biases = ([chance.normal(0, 0.6, a.shape) for a in arrays] for arrays in (shaped.weights, shaped.biases))
    return Network(weights, biases), chance.normal(size=(rows, sizes[0])), chance.integers(sizes[-1], size=rows)


def numbers(network):
    return [*network.weights, *network.biases]


@given(SIZES, st.integers(0, 1000))
def test_every_gradient_matches_a_numerical_one(sizes, seed):
    network, inputs, labels = problem(sizes, seed)
    stepped = network.copy()
    stepped.learn(inputs, labels, rate=1)

    def cost_with(array, place, nudge):
        before = array[place]
        array[place] += nudge
        shares = network.probabilities(inputs)[np.arange(len(labels)), labels]
        array[place] = before
        return -np.log(shares).mean()

    for array, after in zip(numbers(network), numbers(stepped), strict=True):
        slopes = [(cost_with(array, at, 1e-6) - cost_with(array, at, -1e-6)) / 2e-6 for at in np.ndindex(array.shape)]
        assert (array - after).ravel() == pytest.approx(slopes, abs=1e-7)


def test_a_step_matches_scikit_learn():
    network, inputs, labels = problem([6, 5, 4, 3], seed=0, rows=20)
    peer = MLPClassifier((5, 4), solver="sgd", momentum=0, alpha=0, learning_rate_init=0.3)
    peer.partial_fit(inputs, labels, classes=range(3))
    peer.coefs_, peer.intercepts_ = network.copy().weights, network.copy().biases
    peer.partial_fit(inputs, labels)
    network.learn(inputs, labels, rate=0.3)
    for ours, theirs in zip(numbers(network), [*peer.coefs_, *peer.intercepts_], strict=True):
        assert ours == pytest.approx(theirs, abs=1e-12)
    assert network.probabilities(inputs) == pytest.approx(peer.predict_proba(inputs), abs=1e-12)
    assert network.accuracy(inputs, labels) == peer.score(inputs, labels)


def test_with_no_hidden_layer_it_is_logistic_regression():
    chance = np.random.default_rng(0)
    labels = chance.integers(3, size=320)
    inputs = chance.normal(size=(320, 3)) + np.eye(3)[labels]
    network = Network.untrained([3, 3])
    list(train(network, inputs, labels, rate=0.3, passes=100))
    peer = LogisticRegression(C=1e9).fit(inputs, labels).predict_proba(inputs)
    assert network.probabilities(inputs) == pytest.approx(peer, abs=0.01)
    assert log_loss(labels, network.probabilities(inputs)) == pytest.approx(log_loss(labels, peer), abs=1e-4)


@given(SIZES, st.sampled_from([0, 1, 1e6]))
def test_confidence_is_shared_out_whatever_the_input(sizes, scale):
    network, inputs, _ = problem(sizes, seed=0)
    shares = network.probabilities(scale * inputs)
    assert (shares >= 0).all()
    assert shares.sum(axis=1) == pytest.approx(1)


def test_parameters_are_counted():
    assert Network.untrained([400, 128, 26]).parameters == 400 * 128 + 128 + 128 * 26 + 26
    assert Network.untrained([400, 26]).parameters == 401 * 26


@pytest.mark.parametrize("rows", [1, 33, 2560, 2600])
def test_training_reports_the_end_of_every_pass_and_repeats_exactly(rows):
    (first, inputs, labels), (second, *_) = (problem([3, 4, 2], seed=1, rows=rows) for _ in range(2))
    shown = list(train(first, inputs, labels, rate=0.1, passes=3))
    assert [count for count in shown if count % rows == 0] == [rows, 2 * rows, 3 * rows]
    list(train(second, inputs, labels, rate=0.1, passes=3))
    assert all(map(np.array_equal, numbers(first), numbers(second)))


def test_weights_that_blow_up_stop_the_training():
    network, inputs, labels = problem([3, 8, 8, 2], seed=1, rows=200)
    with pytest.raises(FloatingPointError):
        list(train(network, inputs, labels, rate=1e9, passes=5))
