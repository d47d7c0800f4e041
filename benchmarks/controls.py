"""Every control on every part of every page but land, against a page with only a slider.

A simulated visitor opens a part at its defaults and gives one control seven random values, none twice while untried
ones remain. Controls that appear along the way are timed too. A move is timed from the request to the last message
of the rerun, and a control's time is the median of its moves. The server starts cold and nothing is warmed but what
opening the part needs, so the slowest single move, usually a first visit to some setting, has a row of its own.
The slider-only page has Plainfit's server settings, and is timed between one part and the next.

Retraining means the five settings of the letter network and the number of examples for the recipe tagger. Those
are timed apart, over two moves each. Refitting a line or replaying gradient descent is not counted as retraining.
Text boxes and buttons are not timed.
"""

import asyncio
import random
from collections.abc import Iterator
from statistics import median
from urllib.parse import parse_qsl

from benchmarks.figure import Figure, duration
from benchmarks.peers import serve_peer
from harness.driver import serve
from harness.visitor import Element, Run, Visitor, visit
from plainfit import catalogue
from plainfit.lessons.handwriting.controls import NETWORK
from plainfit.lessons.rules.controls import EXAMPLES

MOVES = 7
TIMES = 10
RETRAINING = {*(f"handwriting.{control.key}" for control in NETWORK), f"rules.{EXAMPLES.key}"}
_RETRAINING_MOVES = 2

Times = dict[str, list[float]]


def _controls(run: Run) -> dict[str, Element]:
    return {control.key: control for control in run.controls() if not control.key.endswith(".part")}


async def time_part(url: str, address: str, part: str, chance: random.Random, **link: str) -> tuple[Times, Times]:
    """The moves of each ordinary control, and of each that retrains, by name."""
    ordinary: Times = {}
    retraining: Times = {}
    async with visit(url, path(address), part=part, **link) as visitor:
        found_at = dict.fromkeys(_controls(visitor.run), visitor.query)
    waiting = list(found_at)
    for key in waiting:
        async with visit(url, path(address), **dict(parse_qsl(found_at[key]))) as visitor:
            times, moves = (retraining, _RETRAINING_MOVES) if key in RETRAINING else (ordinary, MOVES)
            control = _controls(visitor.run).get(key)
            for _ in range(moves if control else 0):
                run = await visitor.move(control, chance)
                times.setdefault(
                    f"“{control.proto.label}” ({key.rpartition('.')[2]}) on {address}?part={part}", []
                ).append(run.seconds)
                for new in _controls(run).keys() - found_at.keys():
                    found_at[new] = visitor.query
                    waiting.append(new)
    return ordinary, retraining


def path(address: str) -> str:
    return "" if address == catalogue.START.address else address


async def slider_only(visitor: Visitor, chance: random.Random) -> list[float]:
    return [(await visitor.move(visitor.run.sliders()[0], chance)).seconds for _ in range(MOVES)]


async def time_pages(url: str, peer_url: str, addresses: list[str]) -> tuple[Times, Times, float]:
    """Also the slider-only page's median."""
    chance, ordinary, retraining, floor = random.Random(0), {}, {}, []
    async with visit(peer_url) as peer:
        for address in addresses:
            for part in catalogue.lesson(address).parts:
                floor += await slider_only(peer, chance)
                quick, slow = await time_part(url, address, part, chance)
                ordinary |= quick
                retraining |= slow
    return ordinary, retraining, median(floor)


def measure() -> Iterator[Figure]:
    addresses = [entry.address for entry in catalogue.PATH if entry.address != "land"]
    with serve() as server, serve_peer("slider_only", our_settings=True) as peer:
        ordinary, retraining, floor = asyncio.run(time_pages(server.url, peer.url, addresses))

    def against_floor(work: str, seconds: float) -> Figure:
        ours, theirs = f"{duration(seconds)} ({seconds / floor:.1f}×)", f"Only a slider: {duration(floor)}"
        return Figure(work, ours, theirs, f"within {TIMES}×", seconds <= TIMES * floor)

    typical = {name: median(moves) for name, moves in ordinary.items()}
    worst, over = max(typical, key=typical.__getitem__), sum(each > TIMES * floor for each in typical.values())
    yield against_floor(f"A control on another page: median of {len(typical)}", median(typical.values()))
    yield against_floor(f"The slowest of them: {worst}", typical[worst])
    yield Figure(f"Controls beyond {TIMES}× the slider-only page", str(over), target="0", met=not over)
    for work, times in (("Slowest single move", ordinary), ("Slowest retraining", retraining)):
        name, moves = max(times.items(), key=lambda entry: max(entry[1]))
        yield Figure(f"{work}: {name}", duration(max(moves)))
