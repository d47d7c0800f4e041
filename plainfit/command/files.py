"""The files that a command reads and writes."""

import argparse
import os
import shutil
from pathlib import Path

from mlcore import InputError
from mlcore.reading.limits import MOST_BYTES

WORKBOOK, MEMOS = ".xlsx", (".html", ".htm")
_NOT_TEXT = (WORKBOOK, ".xlsm", ".xlsb", ".xls", ".ods", ".numbers", *MEMOS)


def contents(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)  # enough to be refused


def _same(first: Path, second: Path) -> bool:
    return first.samefile(second) if first.exists() and second.exists() else first.resolve() == second.resolve()


def check_names(options: argparse.Namespace) -> None:
    """Refuse, before any work is done, to write over a file that is in use or under a name that would mislead."""
    new_cases, predictions = options.predict or (None, None)
    for output in filter(None, (options.report, predictions)):
        if any(_same(output, source) for source in filter(None, (options.file, new_cases, options.choices))):
            raise InputError(f"{output} is a file being read. Choose another name to write to.")
    if options.report and predictions and _same(options.report, predictions):
        raise InputError(f"--report and --predict cannot both write to {predictions}. Give each a name of its own.")
    if options.report and options.report.suffix.lower() not in (WORKBOOK, *MEMOS):
        raise InputError("The report's name must end in .html for a memo, or .xlsx for a workbook.", option="report")
    if predictions and predictions.suffix.lower() in _NOT_TEXT:
        raise InputError(f"Predictions are written as CSV, which Excel opens. Use {predictions.with_suffix('.csv')}.")


def write(path: Path, data: bytes) -> None:
    """If this fails, any old file is left whole."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be swapped for another
            path.write_bytes(data)
        else:
            _swap(path.resolve(), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path} could not be written: {error.strerror}.") from None


def _swap(path: Path, data: bytes) -> None:
    draft = path.with_name(f".plainfit-{os.getpid()}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # refuses a file that is read-only, or open in Excel
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
