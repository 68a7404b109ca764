"""Rules for comparison, time, cause and position: each has one direction, however it is put."""

from symvec.syntax.semantics.graph import NOUNS, Arc, Graph
from symvec.syntax.semantics.word_lists import (
    CONVERSES,
    LESSENING,
    LINKING_ADVERBS,
    ORDERING_VERBS,
    ORDERINGS,
    PLACING_VERBS,
)

_REACH = 8  # words between a comparative and its "than", or levels up to its clause


def _clause_of(graph: Graph, word: int) -> int | None:
    """Return the nearest word at or above this one that has a subject."""
    for _ in range(_REACH):
        if word < 0:
            break
        if graph.find(word, "nsubj"):
            return word
        word = graph.parents[word]
    return None


def _scale(graph: Graph, than: int) -> tuple[int, bool] | None:
    """Return the word that names what is compared, and whether the first party has less of it."""
    lexicon = graph.lexicon
    for word in range(than - 1, max(than - _REACH, -1), -1):
        text = graph.words[word]
        if text in LESSENING or text in ("more", "as"):
            scale = word + 1 if graph.tags[word + 1] in ("ADJ", "ADV") else word
            adjective = graph.words[scale].removesuffix("ly")
            is_low = scale != word and adjective in lexicon.low_poles
            return scale, is_low != (text in LESSENING)
        if text in lexicon.comparatives:
            return word, lexicon.comparatives[text] in lexicon.low_poles
    return None


def _first_party(graph: Graph, clause: int, than: int) -> list[int]:
    """It is the subject, unless a preposition says otherwise: "higher in Paris than in Lyon"."""
    if graph.tags[than + 1 : than + 2] == ["ADP"]:
        for arc in graph.marked(clause, graph.words[than + 1]):
            graph.remove(*arc)
            return [arc.dependent]
    return graph.find(clause, "nsubj")


def comparison(graph: Graph) -> None:
    """ "A is taller than B", "B is shorter than A" and "B is not as tall as A" all put A higher."""
    for second, _, than in graph.arcs("case", "mark"):
        if graph.words[than] not in ("than", "as") or graph.tags[second] == "NUM":
            continue
        above = graph.parents[second]
        clause, found = _clause_of(graph, above), _scale(graph, than)
        if clause is None or found is None:
            continue
        scale, is_less = found
        labels = ["less", "more"] if is_less else ["more", "less"]
        if graph.words[than] == "as":
            if graph.words[scale - 1] != "as" or graph.words[scale] in ("well", "far", "soon"):
                continue
            labels = labels[::-1] if graph.find(clause, "negation") else ["partner", "partner"]
            graph.relabel_below(clause, "negation", "dep")
        for label in ("obl", "nmod", "advcl"):
            graph.remove(above, label, second)
        for word in range(max(scale - 1, 0), scale + 1):
            if word == scale or graph.words[word] in ("more", "as", *LESSENING):
                graph.remove(graph.parents[word], "advmod", word)
                graph.remove(graph.parents[word], "amod", word)
                graph.remove(graph.parents[word], "obj", word)
        parties = _first_party(graph, clause, than), graph.find(second, "nsubj") or [second]
        for label, words in zip(labels, parties, strict=True):
            for word in words:
                graph.add(scale, label, word)
        graph.relabel_below(second, "nsubj", "dep")
        if parties[0] == graph.find(clause, "nsubj"):
            graph.relabel_below(clause, "nsubj", "dep")


def _marker(graph: Graph, arc: Arc) -> str:
    """Return a phrase's preposition, but for an "over" or an "under" that tells of no place."""
    marker, head = graph.markers[arc.dependent], arc.head
    if marker in ("over", "under"):
        is_action = graph.tags[head] in ("VERB", "ADJ") or graph.is_event(head)
        if graph.is_time(arc.dependent) or (is_action and graph.stems[head] not in PLACING_VERBS):
            return ""
    return marker


def _order(graph: Graph, first: int, marker: str, second: int) -> None:
    objects = graph.find(first, "obj"), graph.find(second, "obj")
    if graph.stems[first] == graph.stems[second] and all(objects):  # "add flour, then add eggs"
        first, second = objects[0][0], objects[1][0]
    if marker in CONVERSES:
        graph.add(second, CONVERSES[marker], first)
    else:
        graph.add(first, ORDERINGS[marker], second)


def _alike(graph: Graph, first: int, second: int) -> bool:
    return graph.is_being(first) == graph.is_being(second)


def ordered_parties(graph: Graph) -> None:
    """In "Ann arrived before Bob" and "the cup hangs above the shelf", two parties are ordered."""
    for arc in graph.arcs("obl", "advcl"):
        verb, marker = arc.head, _marker(graph, arc)
        role = ORDERINGS.get(marker) or CONVERSES.get(marker)
        is_elliptic = graph.tags[arc.dependent] == "AUX" or graph.stems[arc.dependent] == "do"
        seconds = graph.find(arc.dependent, "nsubj") if is_elliptic else [arc.dependent]
        firsts = graph.find(verb, "nsubj") or graph.find(verb, "obj")
        if role not in ("before", "above", "behind") or not firsts or not seconds:
            continue
        first, second = firsts[0], seconds[0]
        if graph.tags[second] not in NOUNS or graph.is_predicate(second):
            continue
        if role == "before" and not _alike(graph, first, second):
            continue
        if role != "before" and graph.find(verb, "obj"):
            first = graph.find(verb, "obj")[0]
        elif role == "before":
            graph.relabel_below(verb, "nsubj", "partner")
            graph.add(verb, "partner", second)
        else:
            graph.relabel_below(verb, "nsubj", "dep")
        graph.remove(*arc)
        graph.relabel_below(arc.dependent, "nsubj", "dep")
        _order(graph, first, marker, second)


def ordered_events(graph: Graph) -> None:
    """ "She ate before she left" and "she left after she ate" both put the eating first."""
    for arc in graph.arcs("advcl", "acl", "obl", "nmod"):
        marker = _marker(graph, arc)
        if marker in ORDERINGS or marker in CONVERSES:
            graph.remove(*arc)
            _order(graph, arc.head, marker, arc.dependent)


def linking_adverb(graph: Graph) -> None:
    """ "She ate and then left" puts the eating first; "it rained, so we left" gives a cause."""
    for first, _, second in graph.arcs("conj", "parataxis", "advcl"):
        for label in ("advmod", "mark", "cc"):
            for word in graph.find(second, label):
                is_degree = word + 1 == second and graph.tags[second] == "ADJ"  # "so tired"
                if graph.words[word] in LINKING_ADVERBS and first < second and not is_degree:
                    graph.remove(second, label, word)
                    graph.remove(first, "advcl", second)
                    _order(graph, second, LINKING_ADVERBS[graph.words[word]], first)


def ordering_verb(graph: Graph) -> None:
    """ "The storm preceded the flood" says "before" with a verb, and "followed" says "after"."""
    for verb, _, second in graph.arcs("obj"):
        marker = ORDERING_VERBS.get(graph.stems[verb])
        if graph.stems[verb] == "follow" and not graph.is_being(second):
            marker = "after"
        for first in graph.find(verb, "nsubj"):
            if marker and not graph.is_being(first):
                graph.remove(verb, "nsubj", first)
                graph.remove(verb, "obj", second)
                _order(graph, first, marker, second)
