"""Two texts put in the same terms, so that their facts can be set against each other."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from symvec.compare.reading import Mention, Reading
from symvec.syntax.semantics.extraction import Fact

ORDERINGS = {"before", "cause", "condition", "above", "behind"}


class Evidence(NamedTuple):
    """One conflict. Its ``sign`` says how it was found, and so how much it weighs."""

    kind: str
    sign: str
    first: str
    second: str


class Side:
    """One text of a pair. A word that has a counterpart goes by the same term on both sides."""

    def __init__(self, reading: Reading, renamed: dict[str, str]) -> None:
        self.reading = reading
        self._renamed = renamed
        self.mentions = {renamed.get(name, name): uses for name, uses in reading.mentions.items()}
        self.facts = [
            Fact(renamed.get(head, head), role, renamed.get(word, word))
            for head, role, word in reading.facts
        ]
        self.bigrams = dict.fromkeys(pairwise(["", *self.terms(reading.order), ""]))
        self.links = defaultdict[str, set[str]](set)
        for head, _, word in self.facts:
            self.links[head].add(word)
            self.links[word].add(head)

    def terms(self, names: Iterable[str]) -> list[str]:
        """Return some of the reading's own terms as both sides know them."""
        return [self._renamed.get(name, name) for name in names]

    def first(self, name: str) -> Mention:
        """Return the first use of a term."""
        return self.mentions[name][0]

    def word(self, name: str) -> str:
        """Return a term as this text has it."""
        return self.first(name).word if name in self.mentions else name

    def are_close(self, one: str, other: str) -> bool:
        """Tell whether two terms share a fact or a neighbour."""
        return other in self.links[one] or not self.links[one].isdisjoint(self.links[other])

    def phrase(self, *facts: Fact) -> str:
        """Put facts in words: "dog chased cat"."""
        text, last = "", ""
        for head, role, name in sorted(facts, key=lambda fact: fact.role != "agent"):
            link = role if role in ORDERINGS else self.first(name).preposition
            words = [self.word(head), link, self.word(name)]
            if role in ("agent", "modifier"):
                words = [self.word(name), self.word(head)]
            elif role in ("more", "less"):
                words = [self.word(name), "has", role]
            joined = " ".join(filter(None, words))
            text += joined.removeprefix(last) if words[0] == last else f", {joined}"
            last = words[0] if words[0] == last else words[-1]
        return text.removeprefix(", ")
