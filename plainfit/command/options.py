"""The options of `plainfit fit`."""

import argparse
import shlex
from dataclasses import replace
from pathlib import Path

from mlcore import Ambiguous, InputError
from mlcore.checks.findings import Remedy
from mlcore.models.request import Request
from mlcore.reading.columns import READINGS

_MOST_ROWS_TO_TYPE = 12
_FLAGS = {"readings": "--read COL=HOW", "drop_rows": "--drop-row"}  # where not named after the option


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected COL=VALUE, not {text!r}")
    return name, value


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="plainfit fit", description="Fit a line to a spreadsheet, and say whether to trust it."
    )
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV, TSV or text file, or a workbook")
    add("--x", action="append", metavar="COL", help="an input; repeat for several (default: chosen for you)")
    add("--y", metavar="COL", help="the column to predict (default: chosen for you)")
    add("--group", metavar="COL", help="compare the misses across this column's groups")
    add("--at", action="append", default=[], type=_pair, metavar="COL=VALUE", help="predict a case; give every input")
    add("--json", action="store_true", help="print the result as JSON")
    add("--report", type=Path, metavar="OUT", help="write a memo (.html) or a workbook (.xlsx)")
    add(
        "--predict",
        nargs=2,
        type=Path,
        metavar=("NEW", "OUT"),
        help="write the cases in NEW, with predictions, to OUT (.csv)",
    )
    add("--coverage", type=float, default=0.9, help="how often a range should hold (default: 0.9)")

    add = parser.add_argument_group("the line").add_argument
    add("--degree", type=int, default=1, help="2 or more for a curve")
    add("--log-x", action="store_true", help="use logarithms of the inputs")
    add("--log-y", action="store_true", help="use the logarithm of the outcome")
    add("--through-zero", action="store_true", help="fit no intercept")
    add("--held-back", type=float, default=0.2, metavar="SHARE", help="share of rows unseen at a time (default: 0.2)")
    add("--shuffle", type=int, default=0, metavar="N", help="which random draw holds rows back")

    add = parser.add_argument_group("reading the file").add_argument
    add("--read", action="append", default=[], type=_pair, metavar="COL=HOW", help=f"HOW is {', '.join(READINGS)}")
    add("--sheet", metavar="NAME")
    add("--encoding", metavar="NAME", help="such as cp1251")
    add("--delimiter", choices=[",", ";", "|", "tab"], metavar="MARK", help=", or ; or | or tab")
    add("--header-row", type=int, metavar="N", help="0 if there is none")
    add("--keep-row", action="append", default=[], type=int, metavar="N", help="use a row that was taken for a total")
    add("--drop-row", action="append", default=[], type=int, metavar="N", help="leave a row out")
    return parser.parse_args(arguments)


def how_to_apply(remedy: Remedy, request: Request) -> str:
    """The options for the model with the remedy applied."""
    after = replace(request, **remedy.changes)
    if len(after.without_rows) > _MOST_ROWS_TO_TYPE:
        return ""
    if after.without_rows:
        return f"{remedy.label}: add {' '.join(f'--drop-row {row}' for row in after.without_rows)}"
    pairs = [
        *(("--x", name) for name in after.x),
        ("--y", after.y),
        *[("--degree", str(after.degree))] * (after.degree > 1),
    ]
    switches = {"--log-x": after.log_x, "--log-y": after.log_y, "--through-zero": not after.intercept}
    # A name that starts with a dash would be taken for an option.
    words = [f"{flag}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}" for flag, value in pairs]
    return f"{remedy.label}: fit with {' '.join([*words, *filter(switches.get, switches)])}"


def how_to_settle(refusal: InputError) -> str:
    if isinstance(refusal, Ambiguous):
        flags = (f"--read {shlex.quote(f'{refusal.column}={name}')}" for name in refusal.readings)
        return f" Settle it with {' or '.join(flags)}."
    if not refusal.option:
        return ""
    return f" See {_FLAGS.get(refusal.option, '--' + refusal.option.replace('_', '-'))}."
