"""The benchmarks' visitor really changes what it says it changes. A move that the app ignored would look quick."""

import random
from urllib.parse import parse_qsl

from harness.driver import run_async, serve
from harness.visitor import visit

PARTS = (("land", "vote"), ("ball", "tower"), ("ball", "drop"), ("income", "beyond"), ("income", "cause"))


async def kinds_moved(url):
    chance, kinds = random.Random(0), set()
    for address, part in PARTS:
        async with visit(url, address, part=part) as visitor:
            for control in visitor.run.controls():
                name = control.key.removeprefix(f"{address}.")
                if name != "part":
                    before = dict(parse_qsl(visitor.query, keep_blank_values=True)).get(name)
                    await visitor.move(control, chance)
                    assert dict(parse_qsl(visitor.query, keep_blank_values=True)).get(name) != before, control.key
                    kinds.add(control.kind)
    return kinds


def test_every_move_reaches_the_address_bar():
    with serve() as server:
        assert run_async(kinds_moved(server.url)) >= {"slider", "selectbox", "button_group", "radio", "checkbox"}
