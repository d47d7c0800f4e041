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

from mlcore import InputError, read_table
from mlcore.analysis.choices import Choices
from mlcore.analysis.predictions import Quote
from mlcore.analysis.result import Result
from mlcore.analysis.run import run
from mlcore.reading.limits import MOST_BYTES
from mlcore.words import listing, quoted
from plainfit.command.options import chosen, how_to_apply, how_to_settle, parse
from plainfit.report.sections import Report
from plainfit.report.terminal import terminal


def answer(arguments: list[str]) -> int:
    options = parse(arguments)
    pa.set_memory_pool(pa.system_memory_pool())  # so that NumPy can reuse what Arrow frees
    try:
        text, stream, status = _run(options), sys.stdout, 0
    except InputError as refusal:
        text, stream, status = f"{refusal}{how_to_settle(refusal)}", sys.stderr, 1
    except OSError as error:
        text, stream, status = f"{error.filename}: {error.strerror}.", sys.stderr, 1
    # A cell must not be able to send commands to the terminal.
    print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text), file=stream)
    return status


def _contents(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)  # enough to be refused


def _run(options: argparse.Namespace) -> str:
    choices = chosen(options, Choices())
    result = run(choices.reading.read(_contents(options.file)), choices.request)
    report = Report(result, options.file.name, choices.coverage)
    quotes = [result.predictor.quote(case, choices.coverage) for case in _cases(result, options.at)]
    if not options.json or options.report:
        report = replace(report, quotes=[result.predictor.estimate(each) for each in quotes])
    _write_files(report, options)
    if not options.json:
        return terminal(replace(report, how_to_apply=partial(how_to_apply, request=result.request)))
    predictions = {"predictions": [_as_json(each) for each in quotes]} if quotes else {}
    return json.dumps(result.to_dict() | predictions, indent=2, allow_nan=False)


def _cases(analysis: Result, pairs: list[tuple[str, str]]) -> list[dict[str, str]]:
    """Naming an input a second time starts another case."""
    cases: list[dict[str, str]] = []
    inputs = analysis.request.x
    for typed_name, value in pairs:
        name = analysis.table.column(typed_name).name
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


def _as_json(quote: Quote) -> dict[str, Any]:
    found = quote.predictions
    columns = {**found.columns, "extrapolating": found.extrapolating}
    return {name: values.tolist()[0] for name, values in columns.items()} | {"notes": found.notes()[0]}


def _write_files(report: Report, options: argparse.Namespace) -> None:
    new_cases, predictions = options.predict or (None, None)
    for output in filter(None, (options.report, predictions)):
        if output.exists() and any(output.samefile(source) for source in filter(None, (options.file, new_cases))):
            raise InputError(f"{output} is a file being read. Choose another name to write to.")
    if options.report:
        options.report.write_bytes(_export(report, options.report))
    if new_cases and predictions:
        from plainfit.report.cells import predictions_csv

        table = read_table(_contents(new_cases))
        predictions.write_bytes(predictions_csv(table, report.result.predictor.predictions(table, report.coverage)))


def _export(report: Report, path: Path) -> bytes:
    ending = path.suffix.lower()
    if ending == ".xlsx":
        from plainfit.report.workbook import workbook

        return workbook(report.result.predictor, report.source)
    if ending in (".html", ".htm"):
        from plainfit.report.memo import memo

        return memo(report)
    raise InputError("The report's name must end in .html for a memo, or .xlsx for a workbook.", option="report")
