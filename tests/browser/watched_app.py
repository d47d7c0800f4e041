"""The real app, with an address that tells what it holds and what it has done. It can ask nothing of the outside."""

import gc
import tempfile

import streamlit as st
from starlette.responses import JSONResponse
from starlette.routing import Route
from streamlit import net_util

from app import MIDDLEWARE
from mlcore.table import Table
from plainfit.router import main
from plainfit.server import lockers
from plainfit.server.lifespan import lifespan

lockers.SECONDS_KEPT = 3
done = []
net_util.get_external_ip = net_util.get_internal_ip = lambda: done.append("looked up an address")
tempfile.SpooledTemporaryFile.rollover = lambda file: done.append("wrote a temporary file")


async def held(request):
    """The headings of every table in memory, and the number of files that Streamlit holds. It collects no garbage."""
    tables = [list(each.columns) for each in gc.get_objects() if type(each) is Table]
    files = sum(map(len, st.runtime.get_instance().uploaded_file_mgr.file_storage.values()))
    return JSONResponse({"tables": tables, "files": files, "done": done})


app = st.App(main, lifespan=lifespan, middleware=MIDDLEWARE, routes=[Route("/held", held)])
