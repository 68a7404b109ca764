"""Align two texts, and gather the evidence that they conflict."""

from collections.abc import Iterator
from itertools import permutations

from symvec.compare.polarity import polar
from symvec.compare.reading import Reading
from symvec.compare.sides import Evidence, Side
from symvec.compare.structure import structural
from symvec.compare.wording import by_wording
from symvec.syntax.alignment.quantities import Quantity
from symvec.syntax.alignment.words import align, term


def _are_rivals(one: Quantity, other: Quantity, first: Side, second: Side) -> bool:
    """Tell whether two numbers measure or count the same thing."""
    if one.measure or other.measure:
        return one.measure == other.measure or one.value == other.value
    ours, (theirs,) = term(one.counted), second.terms([term(other.counted)])
    counted = [(first, ours), (second, theirs)]
    are_things = all(name in s.mentions and s.first(name).tag == "NOUN" for s, name in counted)
    return ours == theirs or not are_things


def _quantities(first: Side, second: Side) -> Iterator[Evidence]:
    """Find a number on each side that the other lacks. One more number is only one more detail."""
    ours, theirs = (
        [found for found in one.quantities if not any(map(found.equals, other.quantities))]
        for one, other in permutations((first.reading, second.reading))
    )
    for one in ours:
        if rival := next((q for q in theirs if _are_rivals(one, q, first, second)), None):
            theirs.remove(rival)
            yield Evidence("quantity", "quantity", one.text, rival.text)


def find_conflicts(first: Reading, second: Reading) -> tuple[list[Evidence], float]:
    """Return the conflicts, and the share of the two texts' terms that have a counterpart."""
    if first.text > second.text:  # one order for both, so that a tie falls the same way
        found, overlap = find_conflicts(second, first)
        return [e._replace(first=e.second, second=e.first) for e in found], overlap
    alike, opposite = align(first.mentions, second.mentions)
    sides = Side(first, {}), Side(second, alike | opposite)
    found = [
        *structural(*sides, shared=set(alike.values())),
        *polar(*sides, opposed=list(opposite.values())),
        *_quantities(*sides),
    ] or list(by_wording(*sides))
    terms = len(first.mentions) + len(second.mentions)
    return list(dict.fromkeys(found)), 2 * (len(alike) + len(opposite)) / max(terms, 1)
