"""Agents and patients, scored against the roles that PropBank's annotators marked."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from symvec.core import InputError
from symvec.io.propbank import Annotated, annotated_sentences
from symvec.syntax import normalize

Triple = tuple[str, str, str]
_ROLES = {"ARG0": "agent", "ARG1": "patient"}
_CLAUSES = ("ccomp", "xcomp", "advcl", "csubj")
_PARTS = {"verbs": ("VERB", True), "verbs, exact": ("VERB", False), "nouns": ("NOUN", True)}


class Overlap(NamedTuple):
    """How well the roles that were found match the ``marked`` ones.

    >>> Overlap.of(right=3, found=4, marked=6)
    Overlap(precision=0.75, recall=0.5, f1=0.6, marked=6)
    """

    precision: float
    recall: float
    f1: float
    marked: int

    @classmethod
    def of(cls, right: int, found: int, marked: int) -> "Overlap":
        """Compute the scores from three counts."""
        return cls(right / max(found, 1), right / marked, 2 * right / (found + marked), marked)


def _is_passive(sentence: Annotated, verb: int) -> bool:
    below = {sentence.tree.relations[word] for word in sentence.tree.dependents()[verb]}
    return "aux:pass" in below or (sentence.penn_tags[verb] == "VBN" and "aux" not in below)


def compared(
    sentence: Annotated, facts: Iterable[Sequence[str]], tag: str, lenient: bool
) -> tuple[set[Triple], set[Triple]]:
    """Return the triples that were found and those that were marked, for predicates of one tag."""
    tree = sentence.tree
    words = [normalize(word).lower() for word in tree.words]
    predicates = [word for word in sentence.arguments if tree.tags[word] == tag]
    marked: set[Triple] = set()
    clauses: set[Triple] = set()
    counted_as: dict[Triple, Triple] = {}
    for predicate in predicates:
        head, arguments = words[predicate], sentence.arguments[predicate]
        has_no_agent = "ARG0" not in arguments.values() and not _is_passive(sentence, predicate)
        for word, label in arguments.items():
            if (role := _ROLES.get(label)) is None:
                continue
            triple = head, role, words[word]
            is_below = tree.heads[word] == predicate + 1 and tree.relations[word] in _CLAUSES
            (clauses if is_below or tree.tags[word] in ("VERB", "AUX") else marked).add(triple)
            conjuncts = [i for i in tree.dependents()[word] if tree.relations[i] == "conj"]
            for other in (word, *conjuncts) if lenient else ():
                for name in (role, "agent") if has_no_agent else (role,):
                    counted_as[head, name, words[other]] = triple
    heads = {words[predicate] for predicate in predicates}
    given = {(head.lower(), role, word.lower()) for head, role, word in facts}
    found = {fact if fact in marked else counted_as.get(fact, fact) for fact in given}
    found = {fact for fact in found if fact[0] in heads and fact[1] in _ROLES.values()}
    return found - (clauses - marked), marked


def propbank(
    label: Callable[[list[Any]], Iterable[Iterable[Sequence[str]]]],
    split: str = "test",
    *,
    trees: bool = False,
) -> dict[str, Overlap]:
    """Score ``agent`` against PropBank's ARG0, and ``patient`` against its ARG1.

    ``label`` gets raw sentences, or with ``trees`` their gold trees. For each it returns triples
    of predicate, role and the argument's head word, as ``syntax.facts`` does. Only the predicates
    that PropBank marks are scored, and no argument that is a clause. Tune on ``"dev"``.

    ``verbs`` and ``nouns`` forgive two differences of convention. PropBank marks only the first
    word of "Ann and Bob", and it makes the door of "the door opened" an ARG1, where either role
    passes here. ``verbs, exact`` forgives neither.

    >>> from symvec import syntax
    >>> label = lambda texts: map(syntax.facts, syntax.parse(texts))
    >>> propbank(label, "dev")["verbs"].f1 > 0.8  # doctest: +SKIP
    True
    """
    sentences = list(annotated_sentences(split))
    given = [sentence.tree if trees else sentence.text for sentence in sentences]
    labelled = [list(facts) for facts in label(given)]
    if len(labelled) != len(sentences):
        raise InputError(f"the function gave {len(labelled)} results for {len(given)} sentences")
    scores = {}
    for name, (tag, lenient) in _PARTS.items():
        pairs = [
            compared(s, facts, tag, lenient) for s, facts in zip(sentences, labelled, strict=True)
        ]
        right = sum(len(found & marked) for found, marked in pairs)
        scores[name] = Overlap.of(
            right, *(sum(map(len, side)) for side in zip(*pairs, strict=True))
        )
    return scores
