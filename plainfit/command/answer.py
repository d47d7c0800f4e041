"""`plainfit fit`, `compare` and `audit`: files in, and the report or one refusal out."""

import argparse
import json
import re
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from mlcore import InputError
from mlcore.analysis import saved_choices
from mlcore.analysis.choices import Choices
from mlcore.analysis.predictions import Quote
from mlcore.analysis.result import Result
from mlcore.analysis.run import run
from mlcore.table import Table, loosely
from mlcore.words import listing, quoted
from plainfit.command import files
from plainfit.command.advice import how_to_apply, how_to_reread, how_to_settle
from plainfit.command.options import chosen, parse
from plainfit.report.sections import Report
from plainfit.report.terminal import terminal

_ABOUT_BEST = "\n\nTo search every column for a closer fit that can still be read, give just --y and --best."


def answer(arguments: list[str]) -> int:
    options = parse(arguments)
    pa.set_memory_pool(pa.system_memory_pool())  # so that NumPy can reuse what Arrow frees
    try:
        text, stream, status = _run(options), sys.stdout, 0
    except InputError as refusal:
        text, stream, status = f"{refusal}{how_to_settle(refusal)}", sys.stderr, 1
    except BrokenPipeError:
        raise
    except OSError as error:
        text, stream, status = f"{error.filename}: {error.strerror}.", sys.stderr, 1
    # A cell must not be able to send commands to the terminal.
    print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text), file=stream)
    return status


def _run(options: argparse.Namespace) -> str:
    files.check_names(options)
    choices = chosen(
        options, saved_choices.from_toml(files.contents(options.choices)) if options.choices else Choices()
    )
    table = choices.reading.read(files.contents(options.file))
    if options.choices:
        saved_choices.check_columns(choices, table)
    result = run(table, choices.request)
    report = Report(result, options.file.name, choices.coverage)
    quotes = [result.predictor.quote(case, choices.coverage) for case in _cases(result, options.at)]
    if not options.json or options.report:
        report = replace(report, quotes=[result.predictor.estimate(each) for each in quotes])
    _write_files(report, options)
    if not options.json:
        more = _ABOUT_BEST * result.could_search
        advice = partial(how_to_apply, request=result.request)
        return terminal(replace(report, how_to_apply=advice, how_to_reread=how_to_reread(table.source))) + more
    predictions = {"predictions": [_as_json(each) for each in quotes]} if quotes else {}
    return json.dumps(result.to_dict() | predictions, indent=2, allow_nan=False)


def _cases(analysis: Result, pairs: list[tuple[str, str]]) -> list[dict[str, str]]:
    """Naming an input a second time starts another case."""
    cases: list[dict[str, str]] = []
    pairs = [_resplit(analysis.table, *pair) for pair in pairs]
    inputs = analysis.inputs_given([name for name, _ in pairs])
    for typed_name, value in pairs:
        name = analysis.table.column(typed_name).name
        if name not in inputs and name in analysis.columns_tried:
            continue
        if name not in inputs:
            raise InputError(
                f"{quoted(name)} is not an input. The line uses {listing(map(quoted, inputs))}.", option="x"
            )
        if not cases or name in cases[-1]:
            cases.append({})
        cases[-1][name] = value
    for case in cases:
        if lacking := [name for name in inputs if name not in case]:
            raise InputError(f"A prediction also needs {listing(map(quoted, lacking))}.", option="at")
    return cases


def _resplit(table: Table, name: str, value: str) -> tuple[str, str]:
    """An equals sign may be in the column's name or, as in "4 = Agree", in the value."""
    known = set(map(loosely, table.columns))
    pieces = f"{name}={value}".split("=")
    splits = (("=".join(pieces[:at]), "=".join(pieces[at:])) for at in range(len(pieces) - 1, 0, -1))
    return next((split for split in splits if loosely(split[0]) in known), (name, value))


def _as_json(quote: Quote) -> dict[str, Any]:
    found = quote.predictions
    columns = {**found.columns, "extrapolating": found.extrapolating}
    first = {name: values.tolist()[0] for name, values in columns.items()}
    return {name: value if value == value else None for name, value in first.items()} | {
        "notes": found.notes()[0],
        "case": quote.case,
    }


def _write_files(report: Report, options: argparse.Namespace) -> None:
    """All are made before any is written, so that a refusal changes nothing."""
    made = {options.report: _export(report, options.report)} if options.report else {}
    if options.predict:
        from plainfit.report.cells import predictions_csv

        analysis = report.result.predictor
        try:
            table = analysis.read_new_cases(files.contents(options.predict[0]), dict(options.read_new))
            made[options.predict[1]] = predictions_csv(table, analysis.predictions(table, report.coverage))
        except InputError as refusal:
            refusal.args = (f"{options.predict[0].name}: {refusal}",)
            refusal.option = "read_new" if refusal.option == "readings" else None
            raise
    for path, data in made.items():
        files.write(path, data)


def _export(report: Report, path: Path) -> bytes:
    if path.suffix.lower() == files.WORKBOOK:
        from plainfit.report.workbook import workbook

        return workbook(report.result.predictor, report.source)
    from plainfit.report.memo import memo

    return memo(report)
