"""The `plainfit` command. Each half imports only what it needs, so that both start quickly."""

import io
import sys

from mlcore import InputError


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.argv[1:2] == ["fit"]:
        from plainfit.command.fit import fit

        sys.exit(fit(sys.argv[2:]))
    from plainfit.command.serve import serve

    try:
        serve(sys.argv[1:])
    except InputError as refusal:
        sys.exit(str(refusal))
