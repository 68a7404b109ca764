"""Conflicts of role and of attachment: both texts have the words, but relate them otherwise.

Facts that merely differ are no conflict. One fact out of place is more often the parser's error
than the writer's meaning, so each test here asks for a second clue.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from symvec.compare.sides import ORDERINGS, Evidence, Side
from symvec.syntax.semantics.extraction import Fact

_PARTIES = {"agent", "patient", "source", "goal", "more", "less", *ORDERINGS}
_DIRECTED = ({"source", "goal"}, {"more", "less"})
_ACTING = ({"agent", "patient"}, {"agent", "goal"})
# What stands on the two sides of these words can change places.
_TWO_WAY = {
    *(",", "and", "or", "nor", "but", "while", "as", "vs", "versus"),
    *("near", "next", "beside", "adjacent"),
}
_ANY = ""  # stands for a verb that has no counterpart

Slot = tuple[str, str, bool]  # a term, a role, and whether that term is the head


def _slots(side: Side, other: Side, shared: set[str]) -> dict[Slot, dict[str, Fact]]:
    """Map each slot to the shared terms that fill it, each with the fact that says so."""
    slots = defaultdict[Slot, dict[str, Fact]](dict)
    for fact in side.facts:
        head, role, word = fact
        role = "oblique" if role == "setting" else role
        if head in shared and word in shared:
            slots[head, role, True][word] = slots[word, role, False][head] = fact
        elif word in shared and head not in other.mentions and role in ("agent", "patient"):
            slots[_ANY, role, True][word] = fact
    return slots


def _replacements(first: Side, second: Side, shared: set[str]) -> dict[tuple[str, str], list]:
    """Map two terms to each slot that has the one in the first text and the other in the second."""
    ours, theirs = _slots(first, second, shared), _slots(second, first, shared)
    found = defaultdict(list)
    for slot, fillers in ours.items():
        if others := theirs.get(slot):
            for old in [name for name in fillers if name not in others]:
                for new in [name for name in others if name not in fillers]:
                    found[old, new].append((slot, fillers[old], others[new]))
    return found


def _exchanges(first: Side, second: Side, shared: set[str]) -> Iterator[Evidence]:
    """Find words that have taken one another's slots, and a word that has moved far."""
    replaced, told = _replacements(first, second, shared), set[Fact]()
    leaving = {old: places for (old, _), places in replaced.items()}
    arriving = {new for _, new in replaced}
    for (old, new), places in replaced.items():
        (anchor, role, is_head), ours, theirs = places[0]
        # Two words have swapped, or more have each moved on by one slot.
        if returns := replaced.get((new, old)) or (old in arriving and leaving.get(new)):
            _, our_other, their_other = returns[0]
            kind = "role" if {role, our_other.role} & _PARTIES else "attachment"
            phrases = first.phrase(ours, our_other), second.phrase(theirs, their_other)
            if told.isdisjoint((ours, our_other)):
                told |= {ours, our_other}
                yield Evidence(kind, "exchange", *phrases)
        elif anchor and not (first.are_close(anchor, new) or second.are_close(anchor, old)):
            is_quality = first.first(anchor).tag in ("ADJ", "NUM")
            if role == "agent" or (role == "modifier" and (is_head or is_quality)):
                kind = "role" if role == "agent" else "attachment"
                yield Evidence(kind, "move", first.phrase(ours), second.phrase(theirs))


def _is_turned_compound(head: str, word: str, first: Side, second: Side) -> bool:
    """Tell "chocolate milk" from "milk chocolate". Keywords and names may come in any order."""
    if not (first.reading.is_prose and second.reading.is_prose):
        return False
    if (word, head) not in first.bigrams or (head, word) not in second.bigrams:
        return False
    return {side.first(name).tag for side in (first, second) for name in (head, word)} == {"NOUN"}


def _reversals(first: Side, second: Side, shared: set[str]) -> Iterator[Evidence]:
    """Find the same two words in opposed roles, or in the opposite order."""
    ours, theirs = set(first.facts), set(second.facts)
    roles = defaultdict(list)
    for head, role, word in second.facts:
        roles[head, word].append(role)
    filled = [{fact[:2] for fact in facts} for facts in (ours, theirs)]
    for fact in first.facts:
        head, role, word = fact
        if head not in shared or word not in shared:
            continue
        is_compound = role == "modifier" and _is_turned_compound(head, word, first, second)
        others = [Fact(word, role, head)] if role in ORDERINGS or is_compound else []
        for other in roles.get((head, word), ()):
            # "The bus parked" may say what "the bus was parked" does, unless there is a driver.
            has_both = (head, other) in filled[0] and (head, role) in filled[1]
            if {role, other} in _DIRECTED or (has_both and {role, other} in _ACTING):
                others.append(Fact(head, other, word))
        for reverse in others:
            if fact not in theirs and reverse in theirs and reverse not in ours:
                kind = "attachment" if is_compound else "role"
                yield Evidence(kind, "reversal", first.phrase(fact), second.phrase(reverse))


def _crossings(first: Side, second: Side) -> Iterator[tuple[str, str, str, str]]:
    """Yield p, x, q, y where the first text has "p x" and "q y", and the second "p y" and "q x"."""
    ours, theirs = first.bigrams, second.bigrams
    after, before = defaultdict(list), defaultdict(list)
    for left, right in ours:
        if (left, right) not in theirs:
            after[left].append(right)
            before[right].append(left)
    gained = dict.fromkeys(pair for pair in theirs if pair not in ours)
    for p, y in gained:
        for x, q in product(after.get(p, ()), before.get(y, ())):
            if p < q and (q, x) in gained:
                yield p, x, q, y


def _reorderings(first: Side, second: Side, shared: set[str]) -> Iterator[Evidence]:
    """Find two words of one class that have changed places, if the facts have changed too.

    This needs no tree, and so it catches an exchange that the parser has blurred.
    """
    changed = set(first.facts) ^ set(second.facts)
    touched = {name for h, _, d in changed if h in shared and d in shared for name in (h, d)}
    two_way = _TWO_WAY | {d for _, role, d in (*first.facts, *second.facts) if role == "partner"}
    crossings = list(_crossings(first, second))
    if len(crossings) == 1 and "" in crossings[0]:  # a phrase has moved to the front or the end
        return
    for p, x, q, y in crossings:
        if touched.isdisjoint((p, x, q, y)) or not two_way.isdisjoint((p, x, q, y)):
            continue
        for pair in ((x, y), (p, q)):
            tags = {first.first(name).tag for name in pair} if shared.issuperset(pair) else set()
            if len(tags) == 1 or tags == {"NOUN", "PROPN"}:
                one, other = sorted(pair, key=list(first.mentions).index)
                ours = f"{first.word(one)} ... {first.word(other)}"
                theirs = f"{second.word(other)} ... {second.word(one)}"
                yield Evidence("attachment", "order", ours, theirs)
                return


def structural(first: Side, second: Side, shared: set[str]) -> list[Evidence]:
    """Return the conflicts of the surest sort that there is."""
    found = list(_exchanges(first, second, shared))
    return (
        [evidence for evidence in found if evidence.sign == "exchange"]
        or list(_reversals(first, second, shared))
        or list(_reorderings(first, second, shared)) + found
    )
