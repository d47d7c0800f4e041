"""The real app, with an address that tells how many uploads are still in memory."""

import gc

import streamlit as st
from starlette.responses import JSONResponse
from starlette.routing import Route

from mlcore.table import Table
from plainfit.router import main
from plainfit.server.lifespan import lifespan


async def held(request):
    """The headings of every table in memory, and the number of files that Streamlit holds. It collects no garbage."""
    tables = [list(each.columns) for each in gc.get_objects() if type(each) is Table]
    files = sum(map(len, st.runtime.get_instance().uploaded_file_mgr.file_storage.values()))
    return JSONResponse({"tables": tables, "files": files})


app = st.App(main, lifespan=lifespan, routes=[Route("/held", held)])
