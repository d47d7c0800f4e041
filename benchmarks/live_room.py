"""A hundred simulated phones in a room on loopback: every step change, every vote, and the cost of waiting."""

import asyncio
import json
import random
import re
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from typing import Any

import psutil
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.figure import Figure, duration
from harness.live_room import serve_room
from harness.visitor import Visitor, new_cookie, percentile, visit
from plainfit.workshop import reading
from plainfit.workshop.order import CONTEST, SURVEY, Step

PEOPLE = 100
ORDER = "120"
_WELCOME_SECONDS = 5
_IDLE_SECONDS = 10
_VOTING_SECONDS = 2


async def _advance(presenter: Visitor, phones: list[Visitor], step: Step) -> float:
    """Press Next. Returns the time by which 95% of the phones had been sent the whole of the new screen."""
    pressed = time.perf_counter()
    *runs, _ = await asyncio.gather(*(phone.next_run(pressed) for phone in phones), presenter.click("next"))
    if not all(f"Step {step.number} of" in run.markup for run in runs):
        raise RuntimeError(f"A phone was not sent step {step.number}.")
    return percentile([run.seconds for run in runs], 0.95)


async def _miscounted(presenter: Visitor, phones: list[Visitor], step: Step, chance: random.Random) -> int:
    """Everyone votes and then votes again. Returns how far the projector's tally is from their last votes."""

    async def vote_twice(phone: Visitor) -> int:
        for _ in range(2):
            await asyncio.sleep(chance.uniform(0, _VOTING_SECONDS / 2))
            option = chance.randrange(len(step.options))
            await phone.click(f"vote-{step.number}-{option}")
        return option

    last_votes = await asyncio.gather(*map(vote_twice, phones))
    await presenter.catch_up()
    shown = [int(votes) for votes in re.findall(r"(\d+) votes?,", presenter.run.markup)]
    return sum(
        abs(votes - last_votes.count(option)) for option, votes in zip(range(len(step.options)), shown, strict=True)
    )


async def _enter(phone: Visitor, step: Step, chance: random.Random) -> None:
    """Draw a line, or add a point."""
    if step.page == CONTEST:
        heights = [chance.uniform(2.5, 4), chance.uniform(4.5, 6.5)]
        events = _make_trigger_id(phone.run.widget(f"line-{step.number}").proto.id, "events")
        await phone.send(
            WidgetState(id=events, json_trigger_value=json.dumps([{"event": "heights", "value": heights}]))
        )
        return
    kilometres = chance.uniform(1, 40)
    typed = {"x": kilometres, "y": 2 * kilometres + chance.uniform(0, 20)}
    await phone.click("add-point", **{f"point-{step.number}-{axis}": f"{value:.1f}" for axis, value in typed.items()})


async def _workshop(server: Any) -> list[Figure]:
    order, chance, process = reading.ready_made(ORDER), random.Random(0), psutil.Process(server.pid)
    async with AsyncExitStack() as open_tabs:

        async def arrive(**query: str) -> Visitor:
            cookie = new_cookie(server.url)
            return await open_tabs.enter_async_context(visit(server.url, "workshop", cookie=cookie, **query))

        presenter = await arrive(order=ORDER)
        await presenter.click("present", key=server.key)
        phones = await asyncio.gather(*(arrive(room=server.code) for _ in range(PEOPLE)))
        await presenter.catch_up()
        await asyncio.sleep(_WELCOME_SECONDS)

        changes, miscounted = {}, []
        for step in order.steps[1:]:
            changes[f"step {step.number}"] = await _advance(presenter, phones, step)
            if step.options:
                miscounted.append(await _miscounted(presenter, phones, step, chance))
            if step.page in (CONTEST, SURVEY):
                await asyncio.gather(*(_enter(phone, step, chance) for phone in phones))
                await presenter.catch_up()
                if f"<b>{PEOPLE}</b>" not in presenter.run.markup:
                    raise RuntimeError(f"The projector does not show everyone's entry in step {step.number}.")
            if step.has_reveal:
                changes[f"the reveal of step {step.number}"] = await _advance(presenter, phones, step)

        before = sum(process.cpu_times()[:2])
        await asyncio.sleep(_IDLE_SECONDS)
        idle = (sum(process.cpu_times()[:2]) - before) / _IDLE_SECONDS
        memory = process.memory_info().rss

    slowest, usual = max(changes, key=changes.__getitem__), percentile(list(changes.values()), 0.5)
    reach = f"A step change reaches 95 of {PEOPLE} phones"
    return [
        Figure(f"{reach}: median of {len(changes)}", duration(usual), target="2 s", met=usual <= 2),
        Figure(f"{reach}: slowest ({slowest})", duration(changes[slowest]), target="2 s", met=changes[slowest] <= 2),
        Figure(
            f"Votes lost or counted twice, of {2 * PEOPLE * len(miscounted):,} cast",
            str(sum(miscounted)),
            target="0",
            met=not any(miscounted),
        ),
        Figure(f"Server's processor use with {PEOPLE} idle followers", f"{idle:.1%} of a core"),
        Figure("Server's memory after the whole workshop", f"{memory / 1e6:.0f} MB"),
    ]


def measure() -> Iterator[Figure]:
    with serve_room() as server:
        yield from asyncio.run(_workshop(server))
