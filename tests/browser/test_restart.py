"""A workshop outlasts its process."""

import asyncio
import re
from contextlib import AsyncExitStack

import websockets
from playwright.sync_api import expect

from harness.driver import PHONE, run_async
from harness.live_room import present, serve_room
from harness.visitor import new_cookie, visit
from plainfit.workshop import reading

POLL = next(step for step in reading.ready_made("60").steps if step.options)
PEOPLE = 24


async def vote_until_killed(server, trainer, cookies):
    """The server is killed once half have had their vote acknowledged. Returns those votes."""
    acknowledged = {}

    async def vote(place, phone):
        await asyncio.sleep(place * 0.01)
        if "Your vote is in" in (await phone.click(f"vote-{POLL.number}-{place % 3}")).markup:
            acknowledged[cookies[place]] = "ABC"[place % 3]
        if len(acknowledged) == PEOPLE // 2:
            server.kill()

    async with AsyncExitStack() as tabs:
        presenter = await tabs.enter_async_context(
            visit(server.url, "workshop", cookie=trainer, order=60, step=POLL.number)
        )
        await presenter.click("present", key=server.key)
        arrivals = (visit(server.url, "workshop", cookie=cookie, room=server.code) for cookie in cookies)
        phones = [await tabs.enter_async_context(arrival) for arrival in arrivals]
        outcomes = await asyncio.gather(*map(vote, range(PEOPLE), phones), return_exceptions=True)
    assert all(outcome is None or isinstance(outcome, websockets.ConnectionClosed) for outcome in outcomes)
    return acknowledged


async def vote_shown(url, cookie):
    async with visit(url, "workshop", cookie=cookie) as phone:
        return re.search(r"Your vote is in: (\w)", phone.run.markup)[1]


def test_a_hard_kill_during_voting_loses_no_acknowledged_vote(tmp_path):
    with serve_room(saved_in=tmp_path) as first:
        trainer, *cookies = (new_cookie(first.url) for _ in range(PEOPLE + 1))
        acknowledged = run_async(vote_until_killed(first, trainer, cookies))
    assert len(acknowledged) >= PEOPLE // 2
    with serve_room(saved_in=tmp_path, port=first.port) as second:
        assert (second.code, second.key) == (first.code, first.key)
        assert {cookie: run_async(vote_shown(second.url, cookie)) for cookie in acknowledged} == acknowledged
    with serve_room("--new", saved_in=tmp_path, port=first.port) as fresh:
        assert fresh.code != first.code
        assert first.code not in "".join(file.read_text() for file in tmp_path.iterdir())


def test_screens_say_that_the_app_is_away_and_rejoin_by_themselves(visit, tmp_path):
    with serve_room(saved_in=tmp_path) as room:
        projector = present(visit(f"workshop?order=60&step={POLL.number}", url=room.url), room.key)
        phone = visit(f"workshop?room={room.code}", url=room.url, viewport=PHONE)
        phone.get_by_role("button", name=POLL.choices[0]).click()
        expect(phone.get_by_text("Your vote is in: A")).to_be_visible()
        expect(phone.locator(".pf-away")).to_be_hidden()
    for page in (projector, phone):
        expect(page.get_by_test_id("stDialog")).to_be_attached()
        expect(page.locator(".pf-away")).to_be_in_viewport(ratio=1)
        assert "internet" not in page.locator("body").inner_text()
    with serve_room(saved_in=tmp_path, port=room.port):
        expect(phone.locator(".pf-away")).to_be_hidden()
        phone.get_by_role("button", name=POLL.choices[1]).click()
        expect(projector.locator(".pf-options small")).to_have_text(["0 votes, 0%", "1 vote, 100%", "0 votes, 0%"])

        projector.get_by_role("button", name="Leave").click()
        projector.get_by_role("button", name="End the workshop").click()
        projector.get_by_role("button", name="Delete the answers and end").click()
        expect(phone.locator("h1")).to_have_text("The workshop has ended")
        expect(projector.get_by_role("button", name="Start presenting")).to_be_visible()
        assert not list(tmp_path.iterdir())
