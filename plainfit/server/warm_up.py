"""Load the libraries behind a first chart while the browser is still loading its own."""

import importlib
import threading

_MODULES = ("plainfit.kit.page", "plainfit.kit.vega", "scipy.spatial")


def _load() -> None:
    for name in _MODULES:
        importlib.import_module(name)


loader = threading.Thread(target=_load, name="warm-up")


def wait() -> None:
    """Two threads that import one package at once can each be handed half of it."""
    if loader.is_alive():
        loader.join()
