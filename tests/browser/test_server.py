"""What the server process must do to hold a full room."""

import asyncio
import sys
from contextlib import AsyncExitStack

import pytest

from harness.driver import run_async, serve
from harness.visitor import visit
from plainfit import ROOT

MAC_LIMIT = 256
STINGY = f"""
import resource, streamlit.web.cli
resource.setrlimit(resource.RLIMIT_NOFILE, ({MAC_LIMIT}, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
streamlit.web.cli.main(["run", {str(ROOT / "app.py")!r}])
"""


async def charts_seen(url, people):
    async with AsyncExitStack() as tabs:
        visitors = await asyncio.gather(*(tabs.enter_async_context(visit(url, "land")) for _ in range(people)))
        return [len(visitor.run.of_kind("vega_lite_chart")) for visitor in visitors]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_hundred_people_get_in_on_a_computer_that_allows_few_open_files():
    with serve([sys.executable, "-c", STINGY]) as server:
        assert run_async(charts_seen(server.url, 100)) == [1] * 100
