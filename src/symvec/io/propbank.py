"""PropBank's semantic roles on the English Web Treebank, as Universal Propositions stores them."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from symvec.core import DependencyTree
from symvec.core.checks import check_choice
from symvec.io.datasets import folder
from symvec.io.text import iter_lines


class Annotated(NamedTuple):
    """A sentence, its gold tree, and each predicate's arguments. Words are numbered from 0."""

    text: str
    tree: DependencyTree
    penn_tags: list[str]
    arguments: dict[int, dict[int, str]]


def annotated_sentences(split: str) -> Iterator[Annotated]:
    """Yield the sentences of ``dev`` or ``test``, but for those whose roles are marked as lost."""
    check_choice(("dev", "test"), split=split)
    path = folder("propbank") / f"en_ewt-up-{split}.conllu"
    for filled, block in groupby(iter_lines(path, "utf-8"), bool):
        lines = list(block)
        if not filled or any(line.startswith("# propbank") for line in lines):
            continue
        text = next(line for line in lines if line.startswith("# text = ")).partition(" = ")[2]
        rows = [cells for line in lines if (cells := line.split("\t"))[0].isdigit()]
        _, words, _, tags, penn_tags, _, heads, relations, _, _, senses, *roles = zip(
            *rows, strict=True
        )
        predicates = [word for word, sense in enumerate(senses) if sense != "_"]
        arguments = {
            predicate: {word: role for word, role in enumerate(column) if role not in ("_", "V")}
            for predicate, column in zip(predicates, roles, strict=False)
        }
        tree = DependencyTree(words, list(map(int, heads)), relations, tags)
        yield Annotated(text, tree, list(penn_tags), arguments)
