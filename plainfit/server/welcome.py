"""Say where the app is, and open it."""

import os
import threading
import webbrowser

import streamlit as st

from plainfit.server import internals


def address(host: str, port: int) -> str:
    scheme, path = "https" if st.get_option("server.sslCertFile") else "http", st.get_option("server.baseUrlPath")
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}/{path.strip('/')}".rstrip("/")


def announce() -> None:
    host = st.get_option("server.address")
    url = address("localhost" if host in (None, "0.0.0.0", "::") else host, st.get_option("server.port"))
    print(f"  Plainfit is running at {url}\n  Keep this window open. To stop, press Ctrl+C here.", flush=True)
    # Streamlit takes a Linux with no display for headless, but one may still name a browser, as WSL does.
    if not st.get_option("server.headless") or ("BROWSER" in os.environ and not internals.is_set("server.headless")):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()  # it may wait for the browser
