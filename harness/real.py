"""Real data that may be measured on but not shipped."""

from plainfit import ROOT

REAL = ROOT.parent / "shared" / "real"
