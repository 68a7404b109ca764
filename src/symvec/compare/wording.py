"""Conflicts that show in the word order alone. Short queries need them: they parse badly."""

from collections.abc import Iterator

from symvec.compare.sides import Evidence, Side
from symvec.syntax.alignment.thesaurus import thesaurus

_LONGEST = 30  # words


def by_wording(first: Side, second: Side) -> Iterator[Evidence]:
    """Compare two texts that are the same but for one opposite, or a swap around "to"."""
    ours, theirs = first.reading.order, second.reading.order
    if len(ours) != len(theirs) or len(ours) > _LONGEST:
        return
    places = [i for i, word in enumerate(ours) if word != theirs[i]]
    old, new = ([words[i] for i in places] for words in (ours, theirs))
    if len(places) == 1 and thesaurus().are_listed_antonyms(*old, *new):
        yield Evidence("opposite", "opposite", first.word(*old), second.word(*new))
    elif old == new[::-1] and places[1:] and ours[places[0] + 1 : places[-1]] == ["to"]:
        texts = (" to ".join(map(first.word, words)) for words in (old, new))
        yield Evidence("role", "reversal", *texts)
