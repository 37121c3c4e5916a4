import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtside.base import links
from courtside.base.errors import InputError
from courtside.base.files import csv_text
from courtside.base.stats import proportion


@given(st.dictionaries(st.text(), st.text() | st.integers(-9, 9)))
def test_a_link_holds_its_data(data):
    assert links.unpack(links.pack(data)) == data


def test_a_link_that_is_cut_or_altered_anywhere_is_refused():
    link = links.pack({"plays": list(range(40))})
    cut = [link[:length] for length in range(len(link))]
    altered = [link[:at] + ("w" if link[at] < "a" else "A") + link[at + 1 :] for at in range(len(link))]
    for damaged in cut + altered:
        with pytest.raises(InputError, match="damaged"):
            links.unpack(damaged)


def test_a_link_that_expands_beyond_the_limit_is_refused():
    with pytest.raises(InputError, match="more than 200 kB"):
        links.unpack(links.pack({"note": " " * 5_000_000}))


def test_text_in_a_sheet_is_never_a_formula_and_numbers_stay_numbers():
    text = csv_text([["=1+1", " @x", "-Ana", "Bo; Cy", -3]])
    assert list(csv.reader(io.StringIO(text))) == [["'=1+1", "' @x", "'-Ana", "Bo; Cy", "-3"]]


def test_wilsons_interval_matches_scipys():
    from scipy.stats import binomtest

    expected = binomtest(13, 200).proportion_ci(method="wilson")
    assert proportion(13, 200)[1:] == pytest.approx(tuple(expected), abs=1e-4)
