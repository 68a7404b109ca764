"""Why two sentences' vectors are near or far."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from symvec.core.drawing import inline
from symvec.encoders.frames.drawing import draw_explanation
from symvec.syntax.alignment.words import align, term
from symvec.syntax.normalising import has_digit
from symvec.syntax.semantics.extraction import Fact

FactPair = tuple[Fact, Fact]
_HEADINGS = {
    "agree": "agree",
    "conflict": "conflict",
    "only_first": "only in the first",
    "only_second": "only in the second",
}


@dataclass(frozen=True)
class Explanation:
    """What ``FramesEncoder.explain`` finds. The ``parts`` add up to the ``cosine``.

    ``agree`` and ``conflict`` hold pairs, with a fact of each sentence. Two facts agree if they
    have one role and like words. They conflict if they differ by an opposite or a number, relate
    the same two words otherwise, or give one word's role to another that both sentences name.
    A negation that only one sentence has is in ``only_first`` or ``only_second``, with the other
    facts that have no counterpart.

    >>> from symvec import load
    >>> found = load("frames").explain("The dog chased the cat.", "The cat was chased by the dog.")
    >>> len(found.agree), found.conflict, found.cosine == sum(found.parts.values())
    (2, [], True)
    """

    first: str
    second: str
    cosine: float
    parts: dict[str, float]
    agree: list[FactPair]
    conflict: list[FactPair]
    only_first: list[Fact]
    only_second: list[Fact]

    def _rows(self) -> list[tuple[str, str, str]]:
        """Return a verdict, and the facts of the first and of the second sentence, as text."""
        return [
            *(("agree", str(one), str(other)) for one, other in self.agree),
            *(("conflict", str(one), str(other)) for one, other in self.conflict),
            *(("only_first", str(fact), "") for fact in self.only_first),
            *(("only_second", "", str(fact)) for fact in self.only_second),
        ]

    def __str__(self) -> str:
        lines = [f"cosine {self.cosine:.3f}"]
        lines += [f"  {name:<9}{value + 0:+.3f}" for name, value in self.parts.items()]
        listed = defaultdict(list)
        for verdict, one, other in self._rows():
            listed[verdict].append(" | ".join(dict.fromkeys(filter(None, (one, other)))))
        for verdict, facts in listed.items():
            lines += [_HEADINGS[verdict], *(f"  {fact}" for fact in facts)]
        return "\n".join(lines)

    def as_dict(self) -> dict[str, Any]:
        """Return the same as plain data, for JSON."""
        return {
            **vars(self),
            "agree": [[fact._asdict() for fact in pair] for pair in self.agree],
            "conflict": [[fact._asdict() for fact in pair] for pair in self.conflict],
            "only_first": [fact._asdict() for fact in self.only_first],
            "only_second": [fact._asdict() for fact in self.only_second],
        }

    def svg(self) -> str:
        """Draw a bar for each part, and the two sentences' facts side by side."""
        return draw_explanation((self.first, self.second), self.parts, self._rows())

    def _repr_html_(self) -> str:
        return inline(self.svg)


def _numbers(terms: Iterable[str], shared: set[str]) -> list[str]:
    return [name for name in terms if name not in shared and has_digit(name)]


def explain(texts: list[str], parts: dict[str, float], facts: list[list[Fact]]) -> Explanation:
    """Pair off the facts of two sentences: first those that agree, then those that conflict."""
    first, second = map(list, facts)
    ours, theirs = (
        dict.fromkeys(term(word) for fact in side for word in (fact.head, fact.dependent))
        for side in facts
    )
    alike, opposite = align(ours, theirs)
    shared = set(alike.values())
    clashing = opposite | dict(zip(_numbers(theirs, shared), _numbers(ours, shared), strict=False))

    def in_terms(fact: Fact, same: dict[str, str]) -> Fact:
        head, dependent = term(fact.head), term(fact.dependent)
        return Fact(same.get(head, head), fact.role, same.get(dependent, dependent))

    def pair_off(key: Any, same: dict[str, str] = alike) -> list[FactPair]:
        waiting = defaultdict(list)
        for fact in reversed(second):
            waiting[key(in_terms(fact, same))].append(fact)
        waiting.pop(None, None)
        keyed = ((fact, key(in_terms(fact, {}))) for fact in first)
        pairs = [(fact, waiting[name].pop()) for fact, name in keyed if waiting.get(name)]
        for side, left in enumerate((first, second)):
            paired = {pair[side] for pair in pairs}
            left[:] = [fact for fact in left if fact not in paired]
        return pairs

    def is_shared(fact: Fact) -> bool:
        return fact.head in shared and fact.dependent in shared

    agree = pair_off(lambda fact: fact)
    conflict = pair_off(lambda fact: fact, alike | clashing)
    conflict += pair_off(lambda fact: frozenset((fact.head, fact.dependent)))
    conflict += pair_off(lambda fact: (fact.head, fact.role) if is_shared(fact) else None)
    conflict += pair_off(lambda fact: (fact.role, fact.dependent) if is_shared(fact) else None)
    cosine = sum(parts.values())
    return Explanation(texts[0], texts[1], cosine, parts, agree, conflict, first, second)
