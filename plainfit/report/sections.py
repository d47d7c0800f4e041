"""The one list of sections that the page, the terminal and the memo all show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mlcore.analysis.blocks import Section, Text
from mlcore.analysis.result import Result
from mlcore.checks.findings import Finding, Remedy
from mlcore.words import count, quoted
from plainfit.report import receipt

_MOST_LISTED = 12


@dataclass(frozen=True)
class Report:
    result: Result
    source: str  # whose data it is
    coverage: float = 0.9
    quotes: Sequence[Section] = ()  # an estimate for each typed case
    how_to_apply: Callable[[Remedy], str] = lambda remedy: ""

    def sections(self) -> list[Section]:
        result = self.result
        return [
            self.verdict,
            *self.quotes,
            result.answer,
            *(result.by_group(result.request.group) if result.request.group else ()),
            Section("Warnings", [*map(self._listed, result.warnings)] or [Text("No warnings.")], None, self.checks),
            *result.validity(self.coverage),
            self.questions,
            self.making,
        ]

    @property
    def verdict(self) -> Section:
        verdict = self.result.verdict
        return Section("", [Text(verdict.reason, verdict.tone, verdict.lead)])

    def _listed(self, warning: Finding) -> Text:
        remedy = self.how_to_apply(warning.remedy) if warning.remedy else ""
        words = " ".join(filter(None, [warning.message, receipt.rows_concerned(warning)]))
        return Text("\n".join(filter(None, [words, remedy])), "item", f"{warning.title}.")

    @property
    def checks(self) -> list[Text]:
        """Those that gave no warning."""
        card = self.result.report_card
        return [Text(card.passed_line, "small"), Text(card.not_run_line, "small")]

    @property
    def questions(self) -> Section:
        return Section("Ask before relying on it", [Text(each, "item") for each in self.result.questions])

    @property
    def making(self) -> Section:
        result, table = self.result, self.result.table
        names = [*result.columns_used[:-1][:_MOST_LISTED], result.columns_used[-1]]
        lines = [
            f"Used {count(len(result.cases), 'row')}. {receipt.opening(table)}",
            " ".join(f"{quoted(name)}: {receipt.kind(table.column(name))}." for name in names),
            " ".join(map(receipt.left_out, result.left_out)) or "No rows were left out.",
            result.method,
        ]
        return Section("How it was made", [Text(each, "small") for each in lines])
