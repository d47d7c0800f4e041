"""On a real server, an upload is shown only to its owner, touches no disk, and leaves memory after they do."""

import json
import time
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
import websockets
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

from harness import uploads
from harness.driver import STREAMLIT, free_port, run_async, serve
from harness.visitor import new_cookie, visit
from plainfit import ROOT

APP = [*STREAMLIT, str(Path(__file__).with_name("watched_app.py")), "--server.disconnectedSessionTTL=1"]


@pytest.fixture(scope="module")
def url():
    with serve(APP, env={"PYTHONPATH": str(ROOT)}) as server:
        yield server.url


def report(url):
    with urllib.request.urlopen(f"{url}/held", timeout=60) as reply:
        return json.load(reply)


def soon(condition):
    deadline = time.monotonic() + 30
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.3)
    return met


def comes_to_hold(url, owners):
    def holds():
        found = report(url)
        return (uploads.tags_in(str(found["tables"])), found["files"]) == ({*map(uploads.tag, owners)}, 0)

    return soon(holds)


def is_served(address):
    try:
        urllib.request.urlopen(address, timeout=60).close()
    except urllib.error.HTTPError:
        return False
    return True


def test_an_upload_is_freed_after_its_visitor_leaves_even_if_nobody_else_comes(url):
    async def come_and_go():
        async with visit(url, "your-data", cookie=new_cookie(url)) as stayer:
            await stayer.upload(*uploads.spreadsheet(1, 200))
            async with visit(url, "your-data") as leaver:
                await leaver.upload(*uploads.spreadsheet(2, 200))
                await leaver.open("your-data", part="export")
                assert uploads.tags_in((await leaver.open("your-data")).markup) == {uploads.tag(2)}
                assert comes_to_hold(url, [1, 2])
            assert comes_to_hold(url, [1])
            assert uploads.tags_in((await stayer.send()).markup) == {uploads.tag(1)}

    run_async(come_and_go())
    assert comes_to_hold(url, [])


def test_a_large_upload_touches_no_disk_and_its_last_download_goes_with_it(url):
    async def upload_and_download():
        async with visit(url, "your-data") as visitor:
            name, contents = uploads.spreadsheet(3, 40_000)
            assert len(contents) > 1024**2
            await visitor.upload(name, contents)
            run = await visitor.open("your-data", part="export")
            address = await visitor.download(run.of_kind("download_button")[0])
            assert is_served(address)
            return address

    address = run_async(upload_and_download())
    assert report(url)["done"] == []
    assert soon(lambda: not is_served(address))


def test_forgetting_a_file_frees_it_and_its_download_while_the_tabs_stay_open(url):
    async def forget():
        cookie = new_cookie(url)
        async with visit(url, "your-data", cookie=cookie) as tab:
            await tab.upload(*uploads.spreadsheet(4, 200))
            async with visit(url, "your-data", cookie=cookie) as other:
                for part in ("predict", "export"):
                    await other.open("your-data", **dict(parse_qsl(tab.query)) | {"part": part})
                address = await other.download(other.run.of_kind("download_button")[0])
                assert is_served(address) and comes_to_hold(url, [4])
                (button,) = (each for each in tab.run.of_kind("button") if each.proto.label == "Forget my file")
                await tab.send(WidgetState(id=button.proto.id, trigger_value=True))
                assert not is_served(address)
                assert not uploads.tags_in((await other.next_run()).markup)
                assert comes_to_hold(url, [])

    run_async(forget())


def test_another_sites_page_is_refused_before_any_address_is_looked_up(url):
    stream = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    for origin in ("https://elsewhere.invalid", f"http://127.0.0.1:{free_port()}", "null"):
        with pytest.raises(websockets.InvalidStatus, match="403"), connect(stream, origin=origin, proxy=None):
            pass
    with connect(stream, origin=url, proxy=None):
        assert report(url)["done"] == []


def test_each_browser_gets_a_private_cookie_named_for_the_port(url):
    with urllib.request.urlopen(urllib.request.Request(url, headers={"Accept": "text/html"})) as reply:
        cookie = reply.headers["Set-Cookie"]
    assert cookie.startswith(f"plainfit-{url.rpartition(':')[2]}=")
    assert {"HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    assert new_cookie(url) != new_cookie(url)
