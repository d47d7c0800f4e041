"""Seeded makers of the made-up tables. Each module's `tables()` maps a file name to its contents."""

import importlib
import pkgutil


def files() -> dict[str, str]:
    """The CSV text of every made-up table, by file name."""
    makers = (module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))
    return {
        f"{name}.csv": table.to_csv(index=False, lineterminator="\n")
        for maker in makers
        for name, table in importlib.import_module(f"{__name__}.{maker}").tables().items()
    }
