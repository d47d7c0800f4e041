"""`plainfit fit`: files in, and the report or one refusal out."""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

import pyarrow as pa

from mlcore import InputError, analyse, read_table
from mlcore.analysis.base import Analysis
from mlcore.reading.limits import MOST_BYTES
from mlcore.words import listing, quoted
from plainfit.command.options import how_to_settle, parse
from plainfit.command.report import report
from plainfit.report import summary


def fit(arguments: list[str]) -> int:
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
    table = read_table(
        _contents(options.file),
        encoding=options.encoding,
        delimiter="\t" if options.delimiter == "tab" else options.delimiter,
        sheet=options.sheet,
        header_row=options.header_row,
        readings=dict(options.read),
        keep_rows=options.keep_row,
        drop_rows=options.drop_row,
    )
    analysis = analyse(
        table,
        options.x,
        options.y,
        options.group,
        options.degree,
        not options.through_zero,
        log_x=options.log_x,
        log_y=options.log_y,
        held_back=options.held_back,
        shuffle=options.shuffle,
    )
    quotes = [summary.quote(analysis, case, options.coverage) for case in _cases(analysis, options.at)]
    _write_files(analysis, options, quotes)
    if not options.json:
        return report(analysis, quotes, options.coverage)
    result = analysis.to_dict()
    if quotes:
        result["predictions"] = [_as_json(each) for each in quotes]
    return json.dumps(result, indent=2, allow_nan=False)


def _cases(analysis: Analysis, pairs: list[tuple[str, str]]) -> list[dict[str, str]]:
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


def _as_json(quote: summary.Quote) -> dict[str, Any]:
    found = quote.predictions
    columns = {**found.columns, "extrapolating": found.extrapolating}
    return {name: values.tolist()[0] for name, values in columns.items()} | {"notes": found.notes()[0]}


def _write_files(analysis: Analysis, options: argparse.Namespace, quotes: list[summary.Quote]) -> None:
    new_cases, predictions = options.predict or (None, None)
    for output in filter(None, (options.report, predictions)):
        if output.exists() and any(output.samefile(source) for source in filter(None, (options.file, new_cases))):
            raise InputError(f"{output} is a file being read. Choose another name to write to.")
    if options.report:
        options.report.write_bytes(_export(analysis, options, quotes[0] if quotes else None))
    if new_cases and predictions:
        from plainfit.report.cells import predictions_csv

        table = read_table(_contents(new_cases))
        predictions.write_bytes(predictions_csv(table, analysis.predictions(table, options.coverage)))


def _export(analysis: Analysis, options: argparse.Namespace, quote: summary.Quote | None) -> bytes:
    ending = options.report.suffix.lower()
    if ending == ".xlsx":
        from plainfit.report.workbook import workbook

        return workbook(analysis, options.file.name)
    if ending in (".html", ".htm"):
        from plainfit.report.memo import memo

        return memo(analysis, options.file.name, options.coverage, quote)
    raise InputError("The report's name must end in .html for a memo, or .xlsx for a workbook.", option="report")
