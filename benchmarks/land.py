"""Moving K on the land page, alone and in a crowd, against the same page written the usual way.

Simulated visitors speak the browser's protocol over loopback, on the same machine as the server. A move is timed from
the request to the last message of the rerun. Every server is fresh, and has had one visitor make one move.

Alone: 30 moves to different random values of K, taking turns between the three servers. In a crowd: everyone arrives
at once, and each makes five moves, after waits of 0 to 4 seconds. "Our settings" are no forced garbage collection, no
file watcher and no delay on the socket. The page's other controls have no counterpart in the usual app; they are
timed on every part, by the method of `benchmarks.controls`.
"""

import asyncio
import random
from collections.abc import Iterator
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.controls import time_part
from benchmarks.figure import Figure, duration, race
from benchmarks.peers import serve_peer
from harness.driver import serve
from harness.visitor import Visitor, percentile, visit
from plainfit.lessons.land import LESSON

MOVES = 30
CROWD, USUAL_CROWD, CROWD_MOVES, MEAN_WAIT = 100, 40, 5, 2
_BREATH = 0.05  # lets a server finish tidying up before another is timed

Site = tuple[str, str]  # a server's address, and the page


async def _move_k(visitor: Visitor, chance: random.Random) -> float:
    return (await visitor.move(visitor.run.sliders(sidebar=True)[0], chance)).seconds


async def _person(site: Site, moves: int, mean_wait: float, seed: int) -> list[float]:
    chance, times = random.Random(seed), []
    async with visit(*site) as visitor:
        for _ in range(moves):
            await asyncio.sleep(chance.uniform(0, 2 * mean_wait))
            times.append(await _move_k(visitor, chance))
    return times


async def _alone(*sites: Site) -> list[float]:
    async with AsyncExitStack() as tabs:
        visitors = [(await tabs.enter_async_context(visit(*site)), random.Random(0), []) for site in sites]
        for _ in range(1 + MOVES):
            for visitor, chance, times in visitors:
                await asyncio.sleep(_BREATH)
                times.append(await _move_k(visitor, chance))
    return [median(times[1:]) for _, _, times in visitors]


async def _crowd(site: Site, people: int) -> float:
    await _person(site, 1, 0, seed=people)
    everyone = await asyncio.gather(*(_person(site, CROWD_MOVES, MEAN_WAIT, seed) for seed in range(people)))
    return percentile([seconds for one in everyone for seconds in one], 0.95)


def _every_control(url: str) -> Iterator[Figure]:
    chance, times = random.Random(0), {}
    for part in LESSON.parts:
        times |= asyncio.run(time_part(url, LESSON.address, part, chance))[0]
    typical = {name: median(moves) for name, moves in times.items()}
    worst, slowest = max(typical, key=typical.__getitem__), max(times, key=lambda name: max(times[name]))
    yield Figure(f"A control on land: median of {len(typical)}", duration(median(typical.values())))
    yield Figure(f"The slowest of them: {worst}", duration(typical[worst]))
    yield Figure(f"Slowest single move: {slowest}", duration(max(times[slowest])))


def measure() -> Iterator[Figure]:
    with (
        serve() as server,
        serve_peer("usual_app", our_settings=False) as usual,
        serve_peer("usual_app", our_settings=True) as tuned,
    ):
        ours, theirs, theirs_tuned = asyncio.run(_alone((server.url, "land"), (usual.url, ""), (tuned.url, "")))
        yield race("Move K on land, one person", ours, "Usual app", theirs, times=10)
        yield race("Move K on land, one person", ours, "Usual app with our settings", theirs_tuned, times=3)
    with serve() as server:
        ours = asyncio.run(_crowd((server.url, "land"), CROWD))
    with serve_peer("usual_app", our_settings=False) as usual:
        theirs = asyncio.run(_crowd((usual.url, ""), USUAL_CROWD))
    work = f"{CROWD} people each moving K every {MEAN_WAIT} s, 95th percentile"
    yield race(work, ours, f"Usual app with {USUAL_CROWD} people", theirs, times=50)
    with serve() as server:
        yield from _every_control(server.url)
