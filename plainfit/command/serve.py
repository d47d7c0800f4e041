"""`plainfit` with no subcommand: start the app."""

import argparse
import os
import re

from plainfit import ROOT

# .streamlit/config.toml pins these, but Streamlit would let the environment overrule it.
_PINNED = re.compile(
    r"STREAMLIT_(THEME_(BASE|\w*FONT|FONT_FACES)|BROWSER_GATHER\w+|SERVER_(ENABLE_(CORS|XSRF|AGENT|STATIC)|CORS)\w*)"
)


def serve(arguments: list[str]) -> None:
    options, flags = _read(arguments)
    for name in list(filter(_PINNED.fullmatch, os.environ)):
        del os.environ[name]

    import streamlit as st  # slow, and --help does without

    from plainfit.server import internals, ports
    from plainfit.workshop.room import storage

    script = str(ROOT / "app.py")
    internals.read_settings(script, flags)
    storage.delete_expired()
    # Phones rejoin at the port they had, so a saved room takes its own and anything else leaves that one free.
    saved = storage.ports()
    wanted = options.port or st.get_option("server.port")
    port = ports.choose(
        wanted,
        exactly=bool(options.port) or internals.is_set("server.port"),
        preferred=saved if options.room else set(range(2**16)) - saved,
    )
    if options.room:
        from plainfit.workshop.room.launch import prepare

        if port != wanted and wanted in saved:
            print(f"\n  Port {wanted} is in use, so this is not the room that is saved there.")
        flags = [*prepare(port, options.room_url, resume=not options.new), *flags]
    internals.run_streamlit(script, [f"--server.port={port}", *flags])


def _read(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Our own options, and those for Streamlit."""
    parser = argparse.ArgumentParser(
        prog="plainfit",
        description="Start the app on this computer only, and open the browser.",
        epilog="Other options go to Streamlit. To work in the terminal, see `plainfit fit --help`. "
        "To add the search lesson's language model, see `plainfit download --help`.",
        allow_abbrev=False,
    )
    parser.add_argument("--room", action="store_true", help="let people on the local network join with a code")
    parser.add_argument("--new", action="store_true", help="start the room afresh, and delete the one that was saved")
    parser.add_argument("--room-url", metavar="URL", help="the address at which people reach the room")
    parser.add_argument("--port", "--server.port", type=int, help="the port to serve on (default: 8501, if it is free)")
    options, rest = parser.parse_known_args(arguments)
    if rest and not rest[0].startswith("-"):
        parser.error(f"to fit a file, use: plainfit fit {rest[0]}")
    if (options.new or options.room_url) and not options.room:
        parser.error("--new and --room-url need --room")
    return options, rest
