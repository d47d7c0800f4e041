"""The `plainfit` command. Each subcommand imports only what it needs, so that all start quickly."""

import io
import os
import sys

from mlcore import InputError

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports them


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its old code page, which has no minus sign.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except InputError as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except MemoryError:
        sys.exit("There is not enough memory for this. Use fewer rows or columns.")
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it exits
        sys.exit(_PIPE_CLOSED if isinstance(error, BrokenPipeError) else f"{error.strerror or error}.")
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    if arguments[:1] in (["fit"], ["compare"], ["audit"]):
        from plainfit.command.answer import answer

        return answer(arguments)
    if arguments[:1] == ["download"]:
        from plainfit.command.download import download

        return download(arguments[1:])
    from plainfit.command.serve import serve

    serve(arguments)
    return 0
