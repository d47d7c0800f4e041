import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlcore import analyse


def disputes(seed, rows=300):
    chance = np.random.default_rng(seed)
    claim, evidence = chance.normal(50_000, 15_000, rows), chance.normal(0, 1, rows)
    merit = evidence + claim / 30_000 + chance.normal(0, 0.4, rows)
    return {
        "claim": claim,
        "evidence": evidence,
        "result": np.array(["Lost", "Settled", "Won"])[np.digitize(merit, [1.2, 2.2])],
    }


def test_predictions_agree_with_scikit_learn_on_scaled_inputs():
    known, new = disputes(0), disputes(1)
    analysis = analyse(known, ["claim", "evidence"], "result")
    points = [np.column_stack([each["claim"], each["evidence"]]) for each in (known, new)]
    theirs = make_pipeline(StandardScaler(), KNeighborsClassifier(analysis.k)).fit(points[0], known["result"])
    ours, shares = analysis.predict(new), theirs.predict_proba(points[1]).max(axis=1)
    assert ours.vote_share.tolist() == pytest.approx(shares)
    assert (ours.prediction == theirs.predict(points[1]))[shares > 0.5].all()
    assert analysis.accuracy == pytest.approx(np.mean(ours.prediction == new["result"]), abs=0.06)
    assert analysis.mistakes.sum() == 300 and np.trace(analysis.mistakes) == round(300 * analysis.accuracy)
    assert not analysis.warnings


def test_tuning_does_not_flatter_noise():
    accuracies, warned = [], []
    for seed in range(30):
        data = disputes(seed, 120) | {"result": np.random.default_rng(seed + 99).permutation(["Won", "Lost"] * 60)}
        analysis = analyse(data, y="result", model="neighbours")
        accuracies.append(analysis.accuracy)
        warned.append(analysis.verdict.level == "don't rely on it")
    assert np.mean(accuracies) < 0.52 and np.mean(warned) >= 0.95


def test_an_input_that_settles_the_answer_is_leakage():
    data = disputes(2)
    data["award"] = np.select([data["result"] == "Won", data["result"] == "Settled"], [data["claim"].clip(9), 5])
    assert analyse(data, ["evidence", "award"], "result").warnings[0].code == "leakage"


def test_errors_by_group():
    data = disputes(3, 600)
    data["court"] = np.array(["North", "South", "West"] * 200)
    data["result"][::3] = np.random.default_rng(0).choice(["Won", "Settled", "Lost"], 200)
    analysis = analyse(data, ["claim", "evidence"], "result", "court")
    assert [warning.code for warning in analysis.warnings] == ["group_bias"]
    assert max(analysis.groups("court"), key=lambda group: group.mean).label == "North"


def test_close_votes_and_far_cases_are_flagged():
    found = analyse(disputes(0), y="result").predictions(
        disputes(1) | {"claim": np.append(1e6, disputes(1)["claim"][1:])}
    )
    assert found.extrapolating[0]
    assert (found.flags["the vote was close"] == (found.columns["vote_share"] < 0.7)).all()


def test_unrelated_columns_are_not_chosen_to_find_neighbours():
    a, b, junk = np.random.default_rng(0).normal(0, 1, (3, 300))
    table = {"a": a, "junk": junk, "b": b, "paid": np.array(["no", "part", "yes"])[np.digitize(a + b, [-0.5, 0.5])]}
    assert set(analyse(table, y="paid").request.x) == {"a", "b"}
