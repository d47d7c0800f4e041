"""A first chart does not wait for a library that it has no use for."""

import subprocess
import sys

import pytest

from plainfit import ROOT


@pytest.mark.parametrize(("address", "part"), [("land", "vote"), ("ball", "line")])
def test_a_page_with_a_component_opens_without_pandas(address, part):
    script = f"""
import sys
from tests.support import open_page
assert open_page({address!r}, part={part!r}).get("bidi_component")
print("pandas" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "False"
