"""On a real server, an upload is shown only to its owner and leaves memory after they do."""

import json
import time
import urllib.request
from pathlib import Path

from harness import uploads
from harness.driver import STREAMLIT, run_async, serve
from harness.visitor import visit

APP = [*STREAMLIT, str(Path(__file__).with_name("watched_app.py")), "--server.disconnectedSessionTTL=1"]


def held(url):
    with urllib.request.urlopen(f"{url}/held", timeout=60) as reply:
        found = json.load(reply)
    return uploads.tags_in(str(found["tables"])), found["files"]


def comes_to_hold(url, owners):
    deadline = time.monotonic() + 60
    while (found := held(url)) != ({*map(uploads.tag, owners)}, 0) and time.monotonic() < deadline:
        time.sleep(0.3)
    return found == ({*map(uploads.tag, owners)}, 0)


async def come_and_go(url):
    async with visit(url, "your-data") as stayer:
        await stayer.upload(*uploads.spreadsheet(1, 200))
        async with visit(url, "your-data") as leaver:
            await leaver.upload(*uploads.spreadsheet(2, 200))
            await leaver.open("your-data", part="export")
            assert uploads.tags_in((await leaver.open("your-data")).markup) == {uploads.tag(2)}
            assert comes_to_hold(url, [1, 2])
        assert comes_to_hold(url, [1])
        assert uploads.tags_in((await stayer.send()).markup) == {uploads.tag(1)}


def test_an_upload_is_freed_after_its_visitor_leaves_even_if_nobody_else_comes():
    with serve(APP) as server:
        run_async(come_and_go(server.url))
        assert comes_to_hold(server.url, [])
