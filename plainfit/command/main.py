"""The `plainfit` command. Each half imports only what it needs, so that both start quickly."""

import io
import sys

from mlcore import InputError


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.argv[1:2] in (["fit"], ["compare"], ["audit"]):
        from plainfit.command.answer import answer

        sys.exit(answer(sys.argv[1:]))
    from plainfit.command.serve import serve

    try:
        serve(sys.argv[1:])
    except InputError as refusal:
        sys.exit(str(refusal))
