import pytest

import symvec
from symvec.syntax.alignment.quantities import quantities
from symvec.syntax.alignment.words import align, term


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("twenty-five, 1,250 and 2.50", [25, 1250, 2.5]),
        ("two hundred and five thousand or 1.5 million", [205_000, 1_500_000]),
        ("a dozen eggs for $5k", [12, 5000]),
        ("from -5 to minus three in 1990-95", [-5, -3, 1990, 95]),
        ("the 3rd and the fourth", [3, 4]),
        ("version 3.11.2 at 5:30", ["3.11.2", "5:30"]),
        ("no one is one of the tenants", []),
    ],
)
def test_numbers_are_read_by_value(text, values):
    assert [found.value for found in quantities(text)] == values


@pytest.mark.parametrize(
    ("text", "are_equal"),
    [
        ("1 kg, 1000g", True),
        ("5 miles, 8 km", True),
        ("40%, forty per cent", True),
        ("40, $40", True),
        ("100 m, 101 m", False),
        ("5 m, 5 min", False),
        ("5 am, 5 pm", False),
    ],
)
def test_numbers_are_compared_with_their_units(text, are_equal):
    first, second = quantities(text)
    assert first.equals(second) == second.equals(first) == are_equal


def test_a_term_has_at_most_one_counterpart_and_the_same_word_comes_first():
    found = align(["dog", "puppy", "big", "cat"], ["puppy", "large", "tax"])
    assert found == ({"puppy": "puppy", "large": "big"}, {})
    assert term("four") == term("4.0") != term("40")


def test_explain_uses_this_alignment():
    explain = symvec.load("frames").explain
    found = explain("Take 2.5 mg.", "Take 25 mg.")
    assert found.conflict == [(("mg", "modifier", "2.5"), ("mg", "modifier", "25"))]
    found = explain("Take four pills.", "Take 4 pills.")
    assert (len(found.agree), found.conflict) == (2, [])
