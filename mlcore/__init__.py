"""Plainfit's arithmetic: arrays, frames and bytes in, typed results out."""

from mlcore.errors import Ambiguous, InputError

__all__ = ["Ambiguous", "InputError"]
