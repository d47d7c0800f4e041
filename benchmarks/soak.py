"""A hundred people for ten minutes, all over the app, on a server that starts cold.

Each simulated person opens a random part of a random page, gives random values to 5 to 15 of its controls (the row of
parts included), waiting 0 to 4 seconds before each, and then closes the tab and starts again. One in ten always goes
to your-data and uploads a new file of 100 to 20,000 rows, whose name and headings carry a tag of its own.

An error is an exception on a page, a lost connection, a wait of two minutes, or an upload that is not shown. The
longest wait of all, training included, has a row of its own. Data is crossed if any run carries another file's tag.
Memory is the resident size of the server and its trainer, read every second; it has
levelled off if the highest reading in the last fifth of the run is within 5% of the highest in the fifth before.
Set SOAK_SECONDS for a shorter run.
"""

import asyncio
import itertools
import os
import random
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import Any

import psutil

from benchmarks.controls import RETRAINING, path
from benchmarks.figure import Figure, duration
from harness import uploads
from harness.driver import serve
from harness.visitor import Run, percentile, visit
from plainfit import catalogue

PEOPLE, UPLOADERS, MEAN_WAIT = 100, 10, 2
SECONDS = float(os.environ.get("SOAK_SECONDS", 600))
MOST_BYTES, MOST_GROWTH = 1e9, 0.05


@dataclass
class _Log:
    waits: list[float] = field(default_factory=list)  # of moves, apart from retraining
    memory: list[int] = field(default_factory=list)
    runs: int = 0
    uploads: int = 0
    errors: int = 0
    crossed: int = 0
    longest: tuple[float, str] = (0, "")  # seconds, and where

    def inspect(self, run: Run, address: str, own_tag: str = "") -> None:
        self.longest = max(self.longest, (run.seconds, address))
        sent = b"".join(element.proto.SerializeToString() for element in run.elements).decode("latin-1")
        self.runs += 1
        self.crossed += bool(uploads.tags_in(sent) - {own_tag})


async def _one_tab(url: str, owner: int | None, chance: random.Random, log: _Log, until: float) -> None:
    address = chance.choice(list(catalogue.PAGES)) if owner is None else catalogue.YOUR_DATA.address
    is_lesson, own_tag = address != catalogue.WORKSHOP.address, ""
    query = {"part": chance.choice(list(catalogue.lesson(address).parts))} if is_lesson else {}
    async with visit(url, path(address), **query) as visitor:
        log.inspect(visitor.run, address)
        if owner is not None:
            own_tag, file = uploads.tag(owner), uploads.spreadsheet(owner, round(100 * 200 ** chance.random()))
            log.inspect(await visitor.upload(*file), address, own_tag)
            if f"fee {own_tag}" not in visitor.run.markup:
                raise RuntimeError(f"The upload {file[0]} was not shown.")
            log.uploads += 1
        for _ in range(chance.randint(5, 15)):
            await asyncio.sleep(chance.uniform(0, 2 * MEAN_WAIT))
            if time.monotonic() > until or not visitor.run.controls():
                return
            control = chance.choice(visitor.run.controls())
            log.inspect(run := await visitor.move(control, chance), address, own_tag)
            if control.key not in RETRAINING:
                log.waits.append(run.seconds)


async def _soak(server: Any) -> _Log:
    log, owners, process = _Log(), itertools.count(), psutil.Process(server.pid)
    for entry in catalogue.PATH:
        catalogue.lesson(entry.address)  # imported here before any clock starts
    until = time.monotonic() + SECONDS

    async def person(number: int) -> None:
        chance = random.Random(number)
        while time.monotonic() < until:
            try:
                await _one_tab(server.url, next(owners) if number < UPLOADERS else None, chance, log, until)
            except Exception as error:
                log.errors += 1
                print(f"Person {number}: {error!r}", file=sys.stderr)
                await asyncio.sleep(MEAN_WAIT)

    async def watch_memory() -> None:
        while time.monotonic() < until:
            log.memory.append(sum(each.memory_info().rss for each in (process, *process.children())))
            await asyncio.sleep(1)

    await asyncio.gather(watch_memory(), *map(person, range(PEOPLE)))
    return log


def measure() -> Iterator[Figure]:
    with serve() as server:
        log = asyncio.run(_soak(server))
    work = f"{PEOPLE} people for {SECONDS / 60:g} minutes ({log.runs:,} runs, {log.uploads} uploads): errors"
    yield Figure(work, str(log.errors), target="0", met=not log.errors)
    yield Figure("Runs that showed someone else's data", str(log.crossed), target="0", met=not log.crossed)
    size = len(log.memory)
    peaks = [max(log.memory[size * fifth // 5 : size * (fifth + 1) // 5]) for fifth in range(5)]
    yield Figure(
        "Server's memory: the peak in each fifth of the run",
        ", ".join(f"{peak / 1e6:,.0f}" for peak in peaks) + " MB",
        target="levels off under 1 GB",
        met=max(peaks) < MOST_BYTES and peaks[-1] <= (1 + MOST_GROWTH) * peaks[-2],
    )
    waits = f"median {duration(median(log.waits))}, 95th percentile {duration(percentile(log.waits, 0.95))}"
    yield Figure("A move during the soak, retraining aside", waits)
    yield Figure(f"The longest wait during the soak, on {log.longest[1]}", duration(log.longest[0]))
