"""What must hold on every lesson, whatever its controls are set to."""

import json
import random
import re
from functools import cache

import pytest
from altair.vegalite.v6.schema.core import load_schema
from jsonschema import Draft7Validator, ValidationError

from plainfit import catalogue
from plainfit.kit.controls import Slider, Steps
from plainfit.kit.lesson import Settings
from tests.support import open_page, words_on

ADDRESSES = [entry.address for entry in catalogue.PATH]
VEGA_LITE = Draft7Validator(load_schema() | {"$ref": "#/definitions/TopLevelLayerSpec"})
NONSENSE = re.compile(r"\de[-+]?\d|\b(nan|inf|None)\b|too large to write|−\$?0(?![.,\d])|\{\w+\}")


def assert_sensible(app):
    assert not app.exception, (app.query_params, app.exception[0].message)
    assert not NONSENSE.search(words_on(app)), (app.query_params, NONSENSE.search(words_on(app)))
    assert "could not be used" not in words_on(app)
    for chart in app.get("vega_lite_chart"):
        assert_valid(re.sub(r"-?\d+\.\d+(e[-+]?\d+)?", "0.5", chart.proto.spec))


@cache
def assert_valid(spec):
    """Pages skip Altair's validation, and a browser draws nothing, silently, for a spec that would fail it."""
    VEGA_LITE.validate(json.loads(spec))


def follow_link(app, query):
    app.query_params.clear()
    app.query_params.update(query)
    assert_sensible(app.run())


def random_value(control, chance):
    if isinstance(control, Slider):
        step = control.step or (1 if isinstance(control.low, int) else 0.01)
        return min(control.low + step * chance.randint(0, round((control.high - control.low) / step)), control.high)
    return chance.choice([*(control.stops if isinstance(control, Steps) else control.extremes()), control.default])


@pytest.mark.parametrize("address", ADDRESSES)
def test_every_control_at_both_ends(address):
    lesson = catalogue.lesson(address)
    app, tried = open_page(address), set()
    for part in lesson.parts:
        follow_link(app, {"part": part})
        shown = [control for control in lesson.controls if f"{address}.{control.key}" in app.session_state]
        tried.update(shown)
        for control in shown:
            for value in control.extremes():
                follow_link(app, {"part": part, control.key: control.write(value)})
    assert tried, "no control was found"


@pytest.mark.parametrize("address", ADDRESSES)
def test_random_settings_give_a_sensible_page_and_the_same_facts_by_name(address):
    lesson, chance = catalogue.lesson(address), random.Random(0)
    names = lesson.facts(Settings()).keys()
    app = open_page(address)
    for _ in range(12):
        settings = Settings()
        for control in lesson.by_key.values():
            settings[control] = random_value(control, chance)
        assert lesson.read(settings.to_query()) == (settings, [])
        follow_link(app, settings.to_query())
        facts = lesson.facts(settings)
        assert facts.keys() == names
        assert not NONSENSE.search(" ".join(facts.values())), settings.to_query()


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_bad_link_falls_back_and_says_so(address):
    app = open_page(address, part="nowhere")
    assert "could not be used" in words_on(app)
    assert "part" not in app.query_params


def test_the_schema_refuses_a_broken_chart():
    spec = json.loads(open_page("start").get("vega_lite_chart")[0].proto.spec)
    spec["layer"][0]["mark"]["colour"] = "red"
    with pytest.raises(ValidationError):
        assert_valid(json.dumps(spec))
