"""`plainfit` with no subcommand: start the app."""

import argparse

from plainfit import ROOT


def serve(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="plainfit",
        description="Start the app on this computer only, and open the browser.",
        epilog="Other options go to Streamlit. To fit a line in the terminal, see `plainfit fit --help`.",
        allow_abbrev=False,
    )
    parser.add_argument("--room", action="store_true", help="let people on the local network join with a code")
    parser.add_argument("--port", "--server.port", type=int, help="the port to serve on (default: 8501)")
    options, rest = parser.parse_known_args(arguments)
    if rest and not rest[0].startswith("-"):
        parser.error(f"to fit a file, use: plainfit fit {rest[0]}")
    flags = [f"--server.port={options.port}"] if options.port else []
    if options.room:
        from plainfit.workshop.room.launch import prepare

        flags = prepare(options.port or 8501)

    from plainfit.server import internals  # slow, and --help does without

    internals.run_streamlit(str(ROOT / "app.py"), [*flags, *rest])
