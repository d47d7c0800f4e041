"""The values that Streamlit's controls can take, in the form that a browser sends them."""

import random
from collections.abc import Sequence
from typing import Any

from streamlit.proto.WidgetStates_pb2 import WidgetState

_KINDS = ("slider", "number_input", "checkbox", "radio", "selectbox", "button_group", "multiselect")
_TRIES = 50
_OPEN_END = 5  # steps offered by a number box that has no upper limit


def changeable(kind: str, proto: Any) -> bool:
    if kind not in _KINDS or proto.disabled or proto.form_id:
        return False
    return kind in ("slider", "number_input", "checkbox") or len(proto.options) > 1


def default(kind: str, proto: Any) -> Any:
    """The value on show before anyone has touched it."""
    if kind in ("checkbox", "number_input"):
        return proto.value if proto.set_value else proto.default
    if kind in ("radio", "selectbox"):
        return proto.raw_value if proto.set_value else proto.options[proto.default]
    if kind == "slider" and not proto.options:
        return list(proto.value if proto.set_value else proto.default)
    if proto.set_value:
        return list(proto.raw_value if kind == "slider" else proto.raw_values)
    return [_options(kind, proto)[int(place)] for place in proto.default]


def fresh(kind: str, proto: Any, tried: Sequence[Any], chance: random.Random) -> Any:
    """A random value outside `tried`, or failing that any but the last."""
    for avoided in (tried, tried[-1:]):
        for _ in range(_TRIES):
            if (value := _random(kind, proto, chance)) not in avoided:
                return value
    raise ValueError(f"“{proto.label}” has only one value.")


def state(kind: str, proto: Any, value: Any) -> WidgetState:
    if isinstance(value, list):
        numeric = kind == "slider" and not proto.options
        return WidgetState(id=proto.id, **{"double_array_value" if numeric else "string_array_value": {"data": value}})
    field = {"checkbox": "bool_value", "number_input": "double_value"}.get(kind, "string_value")
    return WidgetState(id=proto.id, **{field: value})


def _options(kind: str, proto: Any) -> list[str]:
    return [option.content for option in proto.options] if kind == "button_group" else list(proto.options)


def _random(kind: str, proto: Any, chance: random.Random) -> Any:
    if kind == "checkbox":
        return chance.random() < 0.5
    if kind == "number_input":
        return _stop(
            proto, min(proto.max, proto.min + _OPEN_END * proto.step) if proto.max > 1e15 else proto.max, chance
        )
    if kind == "slider" and not proto.options:
        return sorted(_stop(proto, proto.max, chance) for _ in proto.default)
    options = _options(kind, proto)
    if kind in ("radio", "selectbox"):
        return chance.choice(options)
    if kind == "multiselect" or (kind == "button_group" and proto.click_mode == proto.MULTI_SELECT):
        return [option for option in options if chance.random() < 0.5]
    return [chance.choice(options)]


def _stop(proto: Any, highest: float, chance: random.Random) -> float:
    steps = round((highest - proto.min) / proto.step)
    return min(round(proto.min + proto.step * chance.randint(0, steps), 10), highest)
