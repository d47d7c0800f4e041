"""The options of the commands that ask a question of a file."""

import argparse
from collections.abc import Callable
from pathlib import Path

from mlcore import InputError
from mlcore.analysis.choices import Choices
from mlcore.models.calendar import CYCLES
from mlcore.models.request import MODELS
from mlcore.reading.ways import READINGS


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected COL=VALUE, not {text!r}")
    return name, value


def _fit_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--x", action="append", metavar="COL", help="an input; repeat for several (default: chosen for you)")
    add("--y", metavar="COL", help="the column to predict (default: chosen for you)")
    add("--best", action="store_true", help="search the columns (or those in --x) for the most accurate readable model")
    add("--group", metavar="COL", help="compare the misses across this column's groups")
    add("--at", action="append", default=[], type=_pair, metavar="COL=VALUE", help="predict a case; give every input")
    add("--predict", nargs=2, type=Path, metavar=("NEW", "OUT"), help="write NEW, with predictions, to OUT (.csv)")
    add("--read-new", action="append", default=[], type=_pair, metavar="COL=HOW", help="settle a doubt about NEW alone")
    add("--coverage", type=float, help="how often a range should hold (default: 0.9)")

    add = parser.add_argument_group("yes or no").add_argument
    add("--event", metavar="LABEL", help="the answer to give the chance of (default: the one that reads as yes)")
    add("--cutoff", type=float, metavar="CHANCE", help="flag a case from this chance up (default: 0.5)")
    add("--model", choices=MODELS, help="neighbours for a vote of similar rows (default: logistic)")

    add = parser.add_argument_group("the line").add_argument
    add("--degree", type=int, help="2 or more for a curve")
    add("--log-x", action="store_true", help="use logarithms of the inputs")
    add("--log-y", action="store_true", help="use the logarithm of the outcome")
    add("--season", action="append", choices=CYCLES, help="allow for a cycle in a column of dates")
    add("--through-zero", action="store_false", dest="intercept", help="fit no intercept")
    add("--held-back", type=float, metavar="SHARE", help="share of rows unseen at a time (default: 0.2)")
    add("--shuffle", type=int, metavar="N", help="which random draw holds rows back")


class _Groups(argparse.Action):
    """The second `--group` is crossed with the first."""

    def __call__(self, parser: argparse.ArgumentParser, options: argparse.Namespace, value: object, *_: object) -> None:
        if "crossed" in options:
            parser.error("give --group at most twice")
        setattr(options, "crossed" if "group" in options else "group", value)


def _group_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--group", action=_Groups, metavar="COL", help="the groups; give it twice to cross two columns")
    add("--reference", metavar="LABEL", help="the group that the others are set against (default: the largest)")
    add("--event", metavar="LABEL", help="the answer to count, for an outcome that is not an amount")


def _compare_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--y", metavar="COL", help="the amount, or the yes or no, to compare")
    _group_options(parser)
    add("--allow-for", action="append", metavar="COL", help="compare rows alike in this; repeat for several")
    add("--log-y", action="store_true", help="give gaps in per cent, from the logarithm of the outcome")
    add("--degree", type=int, help="2 or more to allow for amounts with curves")


def _audit_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--score", metavar="COL", help="their predictions: amounts, scores, chances or decisions")
    add("--outcome", dest="y", metavar="COL", help="what really happened, if that is known")
    _group_options(parser)
    add("--cutoff", type=float, metavar="N", help="a score this high or higher is a flag")


# Each command's question, description and own options. An option's name is that of the choice that it makes.
_COMMANDS: dict[str, tuple[str, str, Callable[[argparse.ArgumentParser], None]]] = {
    "fit": ("predict", "Fit a line to a spreadsheet, and say whether to trust it.", _fit_options),
    "compare": ("compare", "Compare groups: the raw gap, and the gap among rows that are alike.", _compare_options),
    "audit": ("audit", "Check someone's predictions as they stand, overall and by group.", _audit_options),
}
_NEEDS = {"compare": ("y", "group"), "audit": ("score",)}  # too weighty to be guessed


def parse(arguments: list[str]) -> argparse.Namespace:
    """`arguments` start with the command's name. Only the choices that were made appear in the result."""
    question, description, add_own = _COMMANDS[arguments[0]]
    parser = argparse.ArgumentParser(
        prog=f"plainfit {arguments[0]}", description=description, argument_default=argparse.SUPPRESS
    )
    parser.set_defaults(question=question, at=[], predict=None, report=None, choices=None, json=False)
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV, TSV or text file, or a workbook")
    add_own(parser)
    add("--choices", type=Path, metavar="FILE", help="start from choices that were saved under Your data")
    add("--settled", action="append", metavar="WHAT", help="what an earlier remedy decided, so that none undoes it")
    add("--json", action="store_true", help="print the result as JSON")
    add("--report", type=Path, metavar="OUT", help="write a memo (.html) or, for a fit, a workbook (.xlsx)")

    add = parser.add_argument_group("reading the file").add_argument
    ways = f"HOW is {', '.join(READINGS)}, or an answer that a question offered"
    add("--read", action="append", dest="readings", type=_pair, metavar="COL=HOW", help=ways)
    add("--sheet", metavar="NAME")
    add("--encoding", metavar="NAME", help="such as cp1251")
    add("--delimiter", choices=[",", ";", "|", "tab", "space"], metavar="MARK", help=", or ; or | or tab or space")
    add("--header-row", type=int, metavar="N", help="0 if there is none")
    add("--keep-row", action="append", dest="keep_rows", type=int, metavar="N", help="use a row that was left out")
    add("--drop-row", action="append", dest="drop_rows", type=int, metavar="N", help="leave a row out")
    options = parser.parse_args(arguments[1:])
    if not options.choices and (lacking := [f"--{name}" for name in _NEEDS.get(question, ()) if name not in options]):
        parser.error(f"{' and '.join(lacking)} must be given")
    return options


def chosen(options: argparse.Namespace, start: Choices) -> Choices:
    """`start`, overruled by the options."""
    made = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in vars(options).items()
        if name in {*vars(start), *vars(start.reading), *vars(start.request)}
    }
    if options.choices and start.request.question != options.question:
        command = next(name for name, (question, *_) in _COMMANDS.items() if question == start.request.question)
        raise InputError(f"{options.choices} holds the choices for another question. Use: plainfit {command}")
    made["readings"] = {**start.reading.readings, **dict(made.get("readings", ()))}
    if "delimiter" in made:
        made["delimiter"] = {"tab": "\t", "space": " "}.get(options.delimiter, options.delimiter)
    return start.but(**made)
