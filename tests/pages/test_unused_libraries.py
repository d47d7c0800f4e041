"""These screens do not wait for a library that only another part of their lesson, or none, needs."""

import subprocess
import sys

import pytest

from plainfit import ROOT


@pytest.mark.parametrize(
    ("address", "part", "library"),
    [("bias", "compas", "pandas"), ("rules", "series", "scipy.optimize"), ("search", "compare", "chardet")],
)
def test_a_part_opens_without(address, part, library):
    script = f"""
import sys
from tests.support import open_page
open_page({address!r}, part={part!r})
print({library!r} in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "False"
