"""Every published figure, measured beside its peer in one run: `python run.py benchmark`."""
