"""The first few inputs of every fuzzer. Each raises on anything but a sound result or an InputError."""

import pytest

from tests.fuzz.__main__ import PARSERS, attempt


@pytest.mark.parametrize("parser", PARSERS)
def test_a_parser_gives_a_result_or_a_message(parser):
    for seed in range(200):
        attempt(parser, seed)
