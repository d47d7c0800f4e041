"""What starts and stops with the server."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from plainfit.server import housekeeping, internals, system, warm_up, welcome

_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # more than a run makes, so most are gone before the collector looks at them


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    internals.check()
    internals.keep_uploads_off_the_disk()
    system.allow_open_files()
    system.share_one_heap()
    gc.freeze()  # the libraries loaded so far never become garbage, and skipping them shortens every collection
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    warm_up.loader.start()
    sweeper = asyncio.create_task(housekeeping.sweep())
    welcome.announce()
    yield
    sweeper.cancel()
