"""What the pages share: navigation, controls, charts, exports, the room and the command."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent
# A wheel carries app.py, pages/ and data/ inside the package; a clone has them beside it.
ROOT = _HERE / "_app" if (_HERE / "_app").is_dir() else _HERE.parent
