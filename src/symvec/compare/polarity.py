"""Conflicts of negation and of opposites. The two cancel: "not possible" is "impossible"."""

from collections.abc import Iterator

from symvec.compare.reading import Mention
from symvec.compare.sides import Evidence, Side

# Where one thing is with respect to another. Two lines exclude each other.
_PLACES = """on, on top of, atop, upon, onto, in, inside, inside of, into, within
    under, beneath, below, underneath
    next to, beside, near, alongside, close to, adjacent to
    behind
    in front of
    outside, outside of, out of, off, off of, away from"""
_PLACE = {word: row for row in _PLACES.splitlines() for word in row.strip().split(", ")}


def _negated(side: Side) -> list[tuple[str, Mention]]:
    return [(name, use) for name, uses in side.mentions.items() for use in uses if use.scope]


def _is_denied(name: str, use: Mention, side: Side, other: Side) -> bool:
    """Tell whether the other text asserts the very thing that this use of a term denies."""
    around = set(side.terms(use.neighbours))

    def likeness(candidate: Mention) -> tuple[int, bool]:
        return len(around.intersection(other.terms(candidate.neighbours))), bool(candidate.scope)

    match = max(other.mentions.get(name, ()), key=likeness, default=None)
    if match is None or match.scope:
        return False
    common = likeness(match)[0]
    if around and match.neighbours and not common:
        return False
    theirs = set(other.terms(match.neighbours))
    asserted = (rival for rival in side.mentions[name] if not rival.scope)
    return all(len(theirs.intersection(side.terms(r.neighbours))) < common for r in asserted)


def _negations(side: Side, other: Side, opposites: list[str]) -> Iterator[tuple[str, str]]:
    """Yield this text's negations that conflict. Take from ``opposites`` those that one cancels."""
    theirs = [(name, other.terms(use.scope)) for name, use in _negated(other)]
    for name, use in _negated(side):
        scope = side.terms(use.scope)
        if any(head != name and (head in scope or name in reach) for head, reach in theirs):
            continue  # "not a good idea" and "an idea that is not good"
        cancelled = [word for word in opposites if word in scope]
        if cancelled and name not in dict(theirs):
            opposites.remove(cancelled[0])
        elif _is_denied(name, use, side, other):
            yield f"not {use.word}", other.word(name)


def _is_converse(name: str, first: Side, second: Side) -> bool:
    """Tell whether an opposite is said from the other party's view: "buy from" and "sell to"."""
    ours, theirs = ({w: role for h, role, w in side.facts if h == name} for side in (first, second))
    roles = [{ours[word], theirs[word]} for word in ours if word in theirs]
    if first.links[name] == second.links[name] and ours and theirs and not roles:
        return True  # "A is to the left of B", and "B is to the right of A"
    is_scale = {"more"} in roles or {"less"} in roles  # the facts have turned the scale already
    return is_scale or any("agent" in pair and len(pair) == 2 for pair in roles)


def polar(first: Side, second: Side, opposed: list[str]) -> Iterator[Evidence]:
    """Yield the conflicts, given the terms that stand for a word and its opposite."""
    opposites = [name for name in opposed if not _is_converse(name, first, second)]
    denials = list(_negations(first, second, opposites))
    denials += [pair[::-1] for pair in _negations(second, first, opposites)]
    if first.reading.text.endswith("?") == second.reading.text.endswith("?"):  # no is an answer
        yield from (Evidence("negation", "negation", *pair) for pair in denials)
    for name in opposites:
        ours, theirs = first.links[name], second.links[name]
        sign = "opposite" if ours & theirs or not (ours and theirs) else "loose opposite"
        yield Evidence("opposite", sign, first.word(name), second.word(name))
    for name, uses in first.mentions.items():
        here, there = (
            {_PLACE[use.preposition]: use for use in found if use.preposition in _PLACE}
            for found in (uses, second.mentions.get(name, ()))
        )
        is_thing = uses[0].tag != "PRON"
        if here and there and is_thing and here.keys().isdisjoint(there):
            places = (next(iter(found.values())) for found in (here, there))
            yield Evidence("opposite", "place", *(f"{u.preposition} {u.word}" for u in places))
