"""How long other people wait while one person uploads a million rows, searches them, or trains the largest network.

Two simulated bystanders each move a control ten times a second: K on land, and the shuffle on a your-data sample, which
runs the same analysis code as the upload. Their moves are timed before the job, and for as long as it runs. The upload
is timed from its first byte to the finished page with its verdict. A job must show progress, and a bystander counts
as frozen by any wait of over a second.
"""

import asyncio
import random
from collections.abc import Awaitable, Iterator
from statistics import median

from benchmarks.figure import Figure, duration
from harness import uploads
from harness.driver import serve
from harness.visitor import Run, Visitor, visit
from plainfit.lessons.handwriting.controls import LAYERS, UNITS

ROWS = 1_000_000
FROZEN_SECONDS = 1
_GAP, _IDLE_SECONDS = 0.1, 3


async def _waits_during(job: Awaitable[Run | None], bystanders: dict[str, Visitor]) -> tuple[Run | None, list[float]]:
    running, times = asyncio.ensure_future(job), []

    async def keep_moving(key: str, visitor: Visitor) -> None:
        chance = random.Random(0)
        while not running.done():
            times.append((await visitor.move(visitor.run.widget(key), chance)).seconds)
            await asyncio.sleep(_GAP)

    await asyncio.gather(*(keep_moving(*each) for each in bystanders.items()))
    return await running, times


async def _jobs(url: str) -> list[Figure]:
    file, figures = uploads.spreadsheet(0, ROWS), []
    largest = {LAYERS.key: LAYERS.high, UNITS.key: UNITS.stops[-1]}
    async with visit(url, "land") as on_land, visit(url, "your-data") as on_data, visit(url, "your-data") as worker:
        bystanders = {"land.k": on_land, "your-data.shuffle": on_data}
        _, idle = await _waits_during(asyncio.sleep(_IDLE_SECONDS), bystanders)
        jobs = {
            f"uploads {ROWS:,} rows": lambda: worker.upload(*file),
            "finds the best line for them": lambda: worker.click("find the best"),
            "trains the largest network": lambda: worker.open("handwriting", part="train", **largest),
        }
        for name, job in jobs.items():
            run, waits = await _waits_during(job(), bystanders)
            if "pf-takeaway" not in run.markup:
                raise RuntimeError(f"The visitor who {name} got no result.")
            figures.append(
                Figure(
                    f"Others' moves while one person {name} ({duration(run.seconds)}, "
                    f"{'with' if run.showed_progress else 'without'} progress shown)",
                    f"median {duration(median(waits))}, longest {duration(max(waits))}",
                    f"No job: median {duration(median(idle))}",
                    f"progress; longest under {FROZEN_SECONDS} s",
                    run.showed_progress and max(waits) < FROZEN_SECONDS,
                )
            )
    return figures


def measure() -> Iterator[Figure]:
    with serve() as server:
        yield from asyncio.run(_jobs(server.url))
