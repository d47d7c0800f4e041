"""What the pages share: navigation, controls, charts, exports, the room and the command."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import altair

    from mlcore.analysis.result import Result

# Read when NumPy loads. On small matrices its threads mostly wait for each other, and take cores from other visitors.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_HERE = Path(__file__).resolve().parent
# A wheel carries app.py, pages/ and data/ inside the package; a clone has them beside it.
ROOT = _HERE / "_app" if (_HERE / "_app").is_dir() else _HERE.parent


def chart(result: "Result") -> "altair.LayerChart":
    """The main picture of anything that `mlcore` returns, for a notebook."""
    from plainfit.report import notebook  # slow to import, and the app has no need of it

    return notebook.chart(result)
