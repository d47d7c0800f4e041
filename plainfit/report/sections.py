"""The one list of sections that the page, the terminal and the memo all show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from mlcore.analysis.blocks import Offer, Section, Text
from mlcore.analysis.result import Result
from mlcore.analysis.set_aside import left_out
from mlcore.checks.findings import Finding, Remedy
from mlcore.words import count, listing, quoted
from plainfit.report import receipt

_MOST_LISTED = 12
_USES = {"predict": "predicting", "explain": "explaining", "groups": "evenness across groups"}


@dataclass(frozen=True)
class Report:
    result: Result
    source: str  # whose data it is
    coverage: float = 0.9
    quotes: Sequence[Section] = ()  # an estimate for each typed case
    how_to_apply: Callable[[Remedy], str] = lambda remedy: f"To try in Plainfit: {remedy.label}."
    how_to_reread: Sequence[str] = ()  # the file, where something about it was assumed

    def sections(self) -> list[Section]:
        result, about = self.result, [*self.result.about_the_file, *self.how_to_reread]
        sections = [
            self.verdict,
            *[Section("About the file", [Text(each, "item") for each in about])] * bool(about),
            *[Section("", [Text(result.inputs_note, "info")])] * bool(result.inputs_note),
            *self.quotes,
            result.answer,
            *result.further,
            *(result.by_group(result.request.group) if result.request.group else ()),
            Section("Warnings", [*map(self._listed, result.warnings)] or [Text("No warnings.")], None, self.checks),
            *result.validity(self.coverage),
            self.questions,
            self.making,
        ]
        return list(map(self._spelled_out, sections))

    @property
    def verdict(self) -> Section:
        verdict = self.result.verdict
        overall = Text(verdict.reason, verdict.tone, verdict.lead)
        answers = self.result.answers
        repeated = [each.words for each in answers] == [verdict.reason]
        return Section("", [overall, *(replace(each, style="item") for each in answers if not repeated)])

    def _spelled_out(self, section: Section) -> Section:
        """With its offers in words, for a reader who has no buttons."""
        lead, detail = (
            [Text(self.how_to_apply(each.remedy)) if isinstance(each, Offer) else each for each in blocks]
            for blocks in (section.lead, section.detail)
        )
        return replace(section, lead=lead, detail=detail)

    def _listed(self, warning: Finding) -> Text:
        remedy = self.how_to_apply(warning.remedy) if warning.remedy else ""
        words = " ".join(filter(None, [warning.message, receipt.rows_concerned(warning)]))
        return Text("\n".join(filter(None, [words, remedy])), "item", f"{warning.title}.")

    def counts_against(self, warning: Finding) -> str:
        return f"It counts against {listing(_USES[use] for use in self.result.report_card.harms(warning))}."

    @property
    def checks(self) -> list[Text]:
        """Those that gave no warning."""
        card = self.result.report_card
        return [Text(each, "small") for each in (card.passed_line, card.unsure_line, card.not_run_line)]

    @property
    def questions(self) -> Section:
        return Section(self.result.questions_title, [Text(each, "item") for each in self.result.questions])

    @property
    def making(self) -> Section:
        result, table = self.result, self.result.table
        names = [*result.columns_used[:-1][:_MOST_LISTED], result.columns_used[-1]]
        lines = [
            f"Used {count(len(result.cases), 'row')}. {receipt.opening(table)}",
            " ".join(f"{quoted(name)}: {receipt.kind(table.column(name))}." for name in names),
            " ".join(map(left_out, result.left_out)) or "No rows were left out.",
            result.method,
        ]
        return Section("How it was made", [Text(each, "small") for each in lines])
