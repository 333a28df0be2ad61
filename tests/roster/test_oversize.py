"""Files made to be too much are refused by a process with 300 MB. The benchmark has more, and times them."""

import sys

import pytest

from benchmarks.oversize import answer


@pytest.mark.skipif(sys.platform != "linux", reason="The cap on memory is Linux's.")
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("workbook that understates its size", "damaged"),
        ("workbook of one long text, often", "too big"),
        ("note of 20 MB", "A note can have at most"),
        ("note of 9 MB", "at most 600,000 values"),
        ("5etools copies", "characters of text"),
        ("Fight Club nested tags", "never closed"),
    ],
)
def test_a_file_that_is_too_much_is_refused_under_a_cap(name, cause):
    assert cause in answer(name)
