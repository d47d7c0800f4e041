"""Write data/made_up/ again: `python -m data.make`."""

from pathlib import Path

from data.make import files

for name, text in files().items():
    (Path(__file__).parents[1] / "made_up" / name).write_text(text, encoding="utf-8", newline="")
