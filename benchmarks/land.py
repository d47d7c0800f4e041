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
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.controls import TIMES, Times, slider_only, time_part
from benchmarks.figure import Figure, duration, race
from benchmarks.peers import serve_peer
from harness.driver import serve
from harness.visitor import Visitor, percentile, visit
from plainfit.lessons.land import LESSON
from plainfit.lessons.land.controls import PLOTS, K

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


async def _against_a_slider(url: str, peer_url: str, parts: Iterable[str], **link: str) -> tuple[Times, float]:
    chance, times, floor = random.Random(0), {}, []
    async with visit(peer_url) as peer:
        for part in parts:
            floor += await slider_only(peer, chance)
            times |= (await time_part(url, LESSON.address, part, chance, **link))[0]
    return times, median(floor)


def _every_control(url: str, peer_url: str) -> Iterator[Figure]:
    largest = {"k": str(K.high), "plots": str(PLOTS.stops[-1])}
    for start, parts, link in (("from the defaults", LESSON.parts, {}), ("survey at its largest", ["survey"], largest)):
        times, floor = asyncio.run(_against_a_slider(url, peer_url, parts, **link))
        typical = {name: median(moves) for name, moves in times.items()}
        worst = max(typical, key=typical.__getitem__)
        rows = {f"median of {len(typical)}": median(typical.values()), f"slowest, {worst}": typical[worst]}
        for which, seconds in rows.items():
            ours, theirs = f"{duration(seconds)} ({seconds / floor:.1f}×)", f"Only a slider: {duration(floor)}"
            yield Figure(f"Land, {start}: {which}", ours, theirs, f"within {TIMES}×", seconds <= TIMES * floor)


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
    with serve() as server, serve_peer("slider_only", our_settings=True) as peer:
        yield from _every_control(server.url, peer.url)
