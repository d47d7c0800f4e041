import os

import pytest
from playwright.sync_api import expect

from harness.driver import LAPTOP, find_chromium, launch, serve, settle

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        reason = "Chromium was not found on PATH or in PLAINFIT_CHROMIUM"
        (pytest.fail if os.environ.get("PLAINFIT_REQUIRE_BROWSER") else pytest.skip)(reason)
    with launch() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def server(browser):
    with serve() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Open an address as a new visitor. The test fails if a page throws, or asks anything of another origin."""
    contexts, faults = [], []

    def open_address(address="", *, viewport=LAPTOP, url=server.url, **options):
        context = browser.new_context(viewport=viewport, **options)
        contexts.append(context)
        page = context.new_page()
        own = (f"{url}/", f"{url.replace('http', 'ws', 1)}/", "data:", "blob:")
        for event in ("request", "websocket"):
            page.on(event, lambda request: request.url.startswith(own) or faults.append(request.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(f"{url}/{address}")
        settle(page)
        return page

    yield open_address
    for context in contexts:
        context.close()
    assert not faults
