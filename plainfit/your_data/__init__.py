"""What does your spreadsheet say?"""

from mlcore import InputError
from mlcore.words import count
from plainfit.kit.lesson import Lesson, Settings
from plainfit.your_data.bench import Bench
from plainfit.your_data.controls import CONTROLS, SAMPLE, as_choices

PARTS = {
    "line": "The fit",
    "checks": "Warnings",
    "predict": "Predict",
    "groups": "Groups",
    "export": "Take it away",
    "receipt": "Receipt",
}


def facts(settings: Settings) -> dict[str, str]:
    """About the sample, never about an upload."""
    bench = Bench.of_sample(settings[SAMPLE])
    bench.choose(**as_choices(settings))
    try:
        analysis = bench.result()
    except InputError as refusal:
        return {"verdict": str(refusal), "sentence": str(refusal), "rows": "no rows"}
    return {"verdict": analysis.verdict.line, "sentence": analysis.sentence, "rows": count(len(analysis.cases), "row")}


LESSON = Lesson("your-data", PARTS, CONTROLS, facts)
