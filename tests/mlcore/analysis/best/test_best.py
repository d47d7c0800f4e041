import json
import re

import numpy as np
import pandas as pd
import pytest

from mlcore import InputError, analyse
from mlcore.analysis.best.gain import gain, preview, searching
from mlcore.analysis.run import run
from mlcore.models.request import Request
from mlcore.reading.frames import as_table
from plainfit.report.memo import memo
from plainfit.report.sections import Report


def matters(rows=800, seed=0):
    """The hourly rate differs by office, and one column is noise."""
    chance = np.random.default_rng(seed)
    hours, office = chance.uniform(5, 200, rows).round(1), chance.choice(["Bath", "Leeds", "York"], rows)
    rate = np.select([office == "Bath", office == "Leeds"], [200, 350], 500)
    fee = (9_000 + hours * rate + chance.normal(0, 1_500, rows)).round()
    won = chance.logistic(size=rows) < 3 * np.cos(hours / 35)
    return pd.DataFrame({"Hours": hours, "Office": office, "Room": chance.normal(size=rows), "Fee": fee, "Won": won})


def noise(rows, seed):
    chance = np.random.default_rng(seed)
    return chance, {
        f"c{at}": chance.normal(size=rows) if at % 5 else chance.choice(list("abc"), rows) for at in range(50)
    }


@pytest.fixture(scope="module")
def fees():
    return analyse(matters(), ["Hours", "Office", "Room"], "Fee", best=True)


@pytest.fixture(scope="module")
def wins():
    return analyse(matters(), ["Hours", "Room"], "Won", best=True)


def test_it_finds_the_columns_and_the_pair_and_no_more(fees):
    found = json.loads(json.dumps(fees.to_dict(), allow_nan=False))
    assert (found["x"], found["pairs"], found["log_y"]) == (["Hours", "Office"], [["Hours", "Office"]], False)
    assert found["shapes"] == {"Hours": "straight", "Office": "labels"}
    assert found["verdicts"]["predict"] == "usable"


def test_its_score_and_ranges_come_true_on_new_rows(fees):
    new = matters(4_000, seed=1)
    found = fees.predict(new)
    assert (new.Fee - found.prediction).abs().mean() == pytest.approx(fees.unseen.miss, rel=0.08)
    assert fees.unseen.miss == pytest.approx(1_500 * np.sqrt(2 / np.pi), rel=0.1)
    assert new.Fee.between(found.low, found.high).mean() == pytest.approx(0.9, abs=0.03)


def test_a_chance_follows_a_bend_and_its_range_holds_the_truth(wins):
    hours = np.linspace(10, 195, 50)
    found, truth = wins.predict({"Hours": hours, "Room": 0 * hours}), 1 / (1 + np.exp(-3 * np.cos(hours / 35)))
    assert np.abs(found.chance - truth).mean() < 0.04
    assert ((found.low < truth) & (truth < found.high)).mean() > 0.75
    assert wins.to_dict()["shapes"]["Hours"] == "bend"


def test_a_power_law_gets_logarithms():
    chance = np.random.default_rng(0)
    assets = chance.lognormal(15, 2, 400)
    found = analyse({"Assets": assets, "Fee": assets**0.7 * chance.lognormal(0, 0.4, 400)}, y="Fee", best=True)
    assert (found.to_dict()["log_y"], found.to_dict()["shapes"]) == (True, {"Assets": "logarithm"})
    assert "budget" in found.summary()


@pytest.mark.parametrize("seed", range(6))
def test_pure_noise_has_no_pattern(seed):
    chance, table = noise(rows := (60, 300)[seed % 2], seed)
    y = (chance.normal(size=rows), chance.lognormal(0, 1.5, rows), chance.random(rows) < 0.3)[seed % 3]
    found = analyse(table | {"y": y}, y="y", best=True)
    assert (found.to_dict()["x"], found.verdict.level) == ([], "don't rely on it")
    assert "no pattern" in found.sentence
    assert found.predict(table).iloc[:, 1].nunique() == 1
    assert memo(Report(found, "noise"))


def test_a_held_back_rows_outcome_plays_no_part_in_its_prediction():
    known = matters(300)
    first = analyse(known, ["Hours", "Office", "Room"], "Fee", best=True).model
    held = first.folds == 0
    known.loc[held, "Fee"] += 3_000 * (known.Room[held] > 0)
    second = analyse(known, ["Hours", "Office", "Room"], "Fee", best=True).model
    assert second.held_out.predicted[held] == pytest.approx(first.held_out.predicted[held])
    assert second.held_out.predicted[~held] != pytest.approx(first.held_out.predicted[~held])


@pytest.mark.parametrize("named", [True, False])
def test_copies_and_a_clients_rows_cannot_pass_for_a_pattern(named):
    chance = np.random.default_rng(3)
    client = np.repeat(np.arange(60), 10)
    table = {name: chance.normal(size=60)[client] for name in "abcdey"}
    if named:
        table |= {"Client": [f"C{each}" for each in client], "y": table["y"] + chance.normal(0, 0.2, 600)}
    found = analyse(table, y="y", best=True)
    assert not found.importance
    assert all(len(set(found.model.folds[client == each])) == 1 for each in range(60))


def test_a_series_is_scored_on_later_rows_from_earlier_ones():
    days = pd.date_range("2005-01-01", periods=4_500)
    level = np.random.default_rng(0).normal(size=4_500).cumsum() + 500 + 20 * (days.day_of_week == 5)
    found = analyse({"Day": days, "Calls": level}, y="Calls", best=True)
    assert found.model.held_rows.min() == 2_250
    assert "weekday of Day" in found.to_dict()["shapes"]


def test_ids_restatements_and_giveaways_are_set_aside_even_if_asked_for():
    known = matters().drop(columns="Won")
    known = known.assign(**{"Matter ID": np.argsort(np.argsort(known.Fee)), "Log fee": np.log(known.Fee), "Firm": "A"})
    found = analyse(known, [name for name in known if name != "Fee"], "Fee", best=True).to_dict()
    assert set(found["set_aside"]) == {"Matter ID", "Log fee", "Firm"}
    assert found["x"] == ["Hours", "Office"]
    known = matters().assign(Damages=lambda frame: frame.Room.where(frame.Won))
    assert "gives the answer away" in analyse(known, y="Won", best=True).set_aside["Damages"]


def test_personal_columns_are_pointed_out_before_and_after():
    known = matters().assign(Q7=np.resize(["Female", "Male"], 800))
    known["Fee"] += 4_000 * (known.Q7 == "Male")
    plain = analyse(known, "Hours", "Fee")
    best = preview(plain.table, Request(y="Fee", **searching(plain.table, plain.request).changes))
    said = gain(plain, best)
    assert said.worthwhile and "“Q7”" in said.caution and "“Q7”" in best.inputs_note
    size = plain.cases.outcome.unit.apart
    assert said.sentence.endswith(
        f"would cut the typical miss from {size(plain.unseen.miss)} to {size(best.unseen.miss)}."
    )
    assert "Q7" not in analyse(known, y="Fee", group="Q7", best=True).importance


def test_blanks_are_information_and_rare_labels_are_pooled():
    known = matters()
    known.loc[:99, "Room"], known.loc[:99, "Fee"] = np.nan, known.Fee[:100] + 20_000
    known.loc[100:105, "Office"] = list("uvwxyz")
    found = analyse(known, ["Hours", "Office", "Room"], "Fee", best=True)
    new = found.predict(
        {"Hours": [50] * 4 + [None], "Office": ["York", "York", "u", "z", "York"], "Room": [None, 0, 0, 0, 0]}
    )
    assert len(found.cases) == len(known)
    assert new.prediction[0] - new.prediction[1] == pytest.approx(20_000, rel=0.1)
    assert new.prediction[2] == new.prediction[3]
    assert (new.extrapolating[0], new.extrapolating[4]) == (False, True)


def test_beyond_the_data_it_stays_level_and_says_so(fees):
    found = fees.predict({"Hours": [matters().Hours.max(), 1e4, 1e12, -1e6], "Office": ["York"] * 4})
    assert found.prediction[0] == found.prediction[1] == found.prediction[2] and found.prediction[3] > 0
    assert found.extrapolating.tolist()[1:] == [True] * 3


def test_the_build_up_adds_up_exactly(fees, wins):
    new = matters(25, seed=2)
    assert fees.build_up(new).sum(axis=1).tolist() == pytest.approx(fees.predict(new).prediction.tolist(), rel=1e-12)
    assert wins.build_up(new).sum(axis=1).tolist() == pytest.approx(wins.predict(new).chance.tolist(), rel=1e-12)
    for found in (fees, wins):
        for _, case in new.iterrows():
            quote = found.quote({name: str(case[name]) for name in found.request.x}, 0.9)
            rows = found.estimate(quote).detail[1].rows
            shown = [[float(re.sub(r"[^\d.-]", "", cell.replace("−", "-")) or 0) for cell in row[3:]] for row in rows]
            assert shown[0][1] + sum(step for step, _ in shown) == pytest.approx(shown[-1][1], abs=1e-9)


def test_one_typing_mistake_does_not_bend_the_model_and_is_named():
    known = matters()
    known.loc[5, "Fee"] = 1e10
    found = analyse(known, ["Hours", "Office"], "Fee", best=True)
    assert (known.Fee - found.predict(known).prediction).abs().median() < 1_300
    assert [(each.code, each.rows.tolist()) for each in found.warnings] == [("influential_rows", [6])]


def test_a_large_table_reports_progress_and_keeps_a_rare_events_true_rate():
    chance, shares = np.random.default_rng(0), []
    risk = chance.normal(size=90_000)
    table = {"Risk": risk, "Lost": chance.logistic(size=90_000) < risk - 5}
    found = run(as_table(table), Request(y="Lost", best=True), shares.append)
    assert len(shares) > 4 and shares == sorted(shares) and shares[-1] <= 1
    assert found.predict({"Risk": [0, 2]}).chance.tolist() == pytest.approx(1 / (1 + np.exp([5, 3])), rel=0.12)
    assert found.scored.predicted.mean() == pytest.approx(table["Lost"].mean(), rel=0.1)


def test_the_memo_has_a_picture_for_each_input_and_pair_and_keeps_text_as_text():
    found = analyse(matters().rename(columns={"Office": "<b>"}), ["Hours", "<b>"], "Fee", best=True)
    markup = memo(Report(found, "matters")).decode()
    assert markup.count("<figure>") == 3 and "<b><b>" not in markup and "&lt;b&gt;" in markup


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [(10, {"y": "Fee"}, "too few rows"), (99, {"y": "Office"}, "two labels"), (99, {"y": "Fee", "degree": 2}, "shape")],
)
def test_refusals_name_their_cause(rows, options, cause):
    with pytest.raises(InputError, match=cause):
        analyse(matters(rows), best=True, **options)


def test_sharp_rules_on_pairs_are_found_though_columns_come_twice():
    chance = np.random.default_rng(0)
    minutes, abroad = chance.normal(200, 50, (2, 3_000))
    calls, plan = chance.poisson(2, 3_000), chance.random(3_000) < 0.15
    left = ((calls > 3) & (minutes < 190)) | (plan & (abroad > 230))
    table = {"Minutes": minutes, "Charge": 0.17 * minutes, "Abroad": abroad, "Calls": calls, "Plan": plan}
    found = analyse(table | {"Left": left ^ (chance.random(3_000) < 0.02)}, y="Left", best=True).to_dict()
    assert {frozenset(each) for each in found["pairs"]} >= {
        frozenset({"Minutes", "Calls"}),
        frozenset({"Abroad", "Plan"}),
    }
    assert "Charge" not in found["x"] and found["brier"] < 0.03


def test_an_input_that_is_too_good_is_questioned_and_the_rest_stay_on_offer():
    known = matters().drop(columns="Won")
    known["Levy"] = 0.2 * known.Fee + np.random.default_rng(0).normal(0, 90, 800)
    found = analyse(known, y="Fee", best=True)
    (warning,) = found.warnings
    assert warning.code == "leakage"
    assert warning.remedy.changes == {"x": ("Hours", "Office", "Room"), "settled": ("x=Levy",)}
