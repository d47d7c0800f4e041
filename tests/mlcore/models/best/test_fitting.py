import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression

from mlcore.models.best.additive import Additive, Feature
from mlcore.models.best.fitting import Fit
from mlcore.models.best.pieces import Design, ways_to_measure
from mlcore.models.best.scales import Amounts, Chances
from mlcore.models.best.search import search
from mlcore.table import Column


def inputs_and_total(seed, rows=500):
    chance = np.random.default_rng(seed)
    values = [chance.normal(size=rows), chance.lognormal(size=rows), chance.integers(4, size=rows).astype(float)]
    total = np.sin(2 * values[0]) + np.log(values[1]) * (1 + (values[2] == 1))
    values[0][chance.random(rows) < 0.1] = np.nan
    return chance, values, total


def fitted(values, y, scale):
    design = Design(values)
    inputs = [ways_to_measure(design, place, place == 2, 9)[-1] for place in range(3)]
    pieces = [piece for each in inputs for piece in (each.main, *each.bends, *each.blanks)]
    fit = Fit(design, y, scale).learn(pieces, 3).learn(pieces, 25, last=True)
    variances = np.repeat([fit.variances[each] for each in pieces], [each.width for each in pieces])
    return fit, design.matrix(pieces)[1:].T * np.sqrt(variances)


def test_chances_agree_with_scikit_learns_ridge_at_the_same_penalties():
    chance, values, total = inputs_and_total(0)
    y = (total / 3 + chance.logistic(size=len(total)) > 0).astype(float)
    fit, columns = fitted(values, y, Chances())
    theirs = LogisticRegression(C=1, tol=1e-10, max_iter=1_000).fit(columns, y)
    assert fit.total == pytest.approx(theirs.decision_function(columns), abs=1e-4)


def test_a_pieces_evidence_is_its_bayes_factor():
    chance, values, total = inputs_and_total(1, rows=120)
    fit, columns = fitted(values, total + chance.normal(size=len(total)), Amounts())
    step, found = fit.step(last=True), {}
    fit.earning(lambda evidence: found.update(evidence) or evidence)

    def log_likelihood(own):
        covariance = own @ own.T + np.diag(1 / step.weights) + 1e5
        return stats.multivariate_normal(cov=covariance).logpdf(step.residuals + fit.total - fit.level)

    for piece, span in fit.spans.items():
        without = np.delete(columns, np.arange(span.start - 1, span.stop - 1), axis=1)
        assert found[piece] == pytest.approx(2 * (log_likelihood(columns) - log_likelihood(without)), abs=0.02)


@pytest.mark.parametrize("seed", range(4))
def test_the_readable_tables_are_the_fitted_model_and_zero_for_the_typical_case(seed):
    chance, values, total = inputs_and_total(seed)
    fit = search(values, [False, False, True], total + chance.normal(0, 0.3, len(total)), [Amounts()])
    columns = [Column("a", "number", values[0]), Column("b", "number", values[1])]
    columns.append(Column("c", "category", values[2], labels="wxyz"))
    typical = {"a": np.array([0.1]), "b": np.array([1.3]), "c": np.array([2.0])}
    additive = Additive(fit, [*map(Feature, columns)], typical)
    assert "b with c" in [shape.name for shape in additive.shapes]
    assert additive.total(dict(zip("abc", values, strict=True))) == pytest.approx(fit.total)
    assert [shape.at(typical)[0] for shape in additive.shapes] == pytest.approx([0] * len(additive.shapes), abs=1e-12)
