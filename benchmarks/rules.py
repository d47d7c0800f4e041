"""The tagger against written rules on real recipe lines."""

from collections.abc import Iterator

from scipy.stats import binomtest

from benchmarks.figure import Figure, best_time, duration, skipped
from harness.real import REAL
from harness.recipe_lines import held_out
from mlcore.teaching.rules.recipes import examples, rule, tagger
from mlcore.teaching.rules.recipes.marking import all_right, mark
from mlcore.words import percent
from plainfit.lessons.rules.controls import EXAMPLES


def measure() -> Iterator[Figure]:
    lines = examples.make(EXAMPLES.default)
    yield Figure(f"Train the tagger on {len(lines):,} lines", duration(best_time(lambda: tagger.train(lines))))
    if not (path := REAL / "ingredients.csv").exists():
        yield skipped("Read held-out real recipe lines", "real data (ingredients.csv)")
        return
    readers = tagger.train(lines).read, rule.patched, rule.first_try
    real_lines = held_out(path)
    marks = [mark(read, real_lines) for read in readers]
    ours, patched, first = (all_right(each).share for each in marks)
    yield Figure(
        f"Held-out real recipe lines with one amount ({len(real_lines):,}): quantity, unit and name all right",
        percent(ours, 1),
        f"Patched rule: {percent(patched, 1)}; first rule: {percent(first, 1)}",
        "beat the patched rule",
        ours > patched,
    )
    yield from _details(*marks[:2])


def _details(ours, patched):
    tagged, ruled = (" / ".join(percent(share, 1) for share in marks.mean(axis=0)) for marks in (ours, patched))
    yield Figure("The same lines, by field: quantity / unit / name", tagged, f"Patched rule: {ruled}")
    wins, losses = (
        int((one.all(axis=1) & ~other.all(axis=1)).sum()) for one, other in ((ours, patched), (patched, ours))
    )
    chance = binomtest(wins, wins + losses).pvalue
    yield Figure(
        "The same lines, right for one reader only", f"{wins} (sign test p = {chance:.1g})", f"Patched rule: {losses}"
    )
