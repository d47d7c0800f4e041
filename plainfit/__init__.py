"""What the pages share: navigation, controls, charts, exports, the room and the command."""

import os
from pathlib import Path

# Read when NumPy loads. On small matrices its threads mostly wait for each other, and take cores from other visitors.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_HERE = Path(__file__).resolve().parent
# A wheel carries app.py, pages/ and data/ inside the package; a clone has them beside it.
ROOT = _HERE / "_app" if (_HERE / "_app").is_dir() else _HERE.parent
