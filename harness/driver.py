"""Start the app on loopback and drive it in headless Chromium."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from plainfit import ROOT

LAPTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}
STREAMLIT = [sys.executable, "-m", "streamlit", "run"]
IDLE = """() => document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'
    && document.querySelector('[data-testid=stMain] [data-testid=stElementContainer]')
    && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]')
    && [...document.querySelectorAll('[data-testid=stVegaLiteChart]')]
        .every(chart => !chart.checkVisibility() || chart.querySelector('svg.marks, canvas'))"""


def find_chromium():
    names = [os.environ.get("PLAINFIT_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(command=(*STREAMLIT, str(ROOT / "app.py")), *, cwd=ROOT, env=None, stdout=subprocess.DEVNULL, port=None):
    """Run a server on `port`, or on a free one. Yields its process, with `.url` and `.port`."""
    port = port or free_port()
    settings = {"STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_HEADLESS": "true", **(env or {})}
    server = subprocess.Popen(command, cwd=cwd, env=os.environ | settings, stdout=stdout)
    server.url, server.port = f"http://127.0.0.1:{port}", port
    try:
        deadline = time.monotonic() + 120
        while not _answers(server.url):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.02)
        yield server
    finally:
        server.kill()
        server.wait()


def _answers(url):
    try:
        urllib.request.urlopen(f"{url}/_stcore/health", timeout=5).close()
    except OSError:
        return False
    return True


@contextmanager
def launch():
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=quiet)
        yield browser
        browser.close()


def run_async(work):
    """On a thread of its own, because Playwright keeps an event loop running on the main one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def settle(page):
    """Wait until the script has finished and every chart is drawn."""
    for _ in range(2):  # a run that is about to start still looks idle the first time
        page.wait_for_timeout(250)
        page.wait_for_function(IDLE, timeout=90_000)
    assert page.locator("[data-testid=stException]").count() == 0


def marks(page, kind="symbol"):
    """How many marks the charts drew: "symbol", "line", "rule", "rect", "area" or "text"."""
    return page.locator(f"[data-testid=stVegaLiteChart] .mark-{kind}.role-mark > *").count()
