"""Rules for joined words: who shares a role, how far a negation reaches, and who is rejected."""

from itertools import product, takewhile

from symvec.syntax.semantics.graph import FAN_OUT, Arc, Graph
from symvec.syntax.semantics.word_lists import REJECTING

_ARGUMENTS = ("nsubj", "obj", "iobj", "obl", "nmod")


def _is_joined_by(graph: Graph, words: list[int], *conjunctions: str) -> bool:
    return any(graph.words[cc] in conjunctions for word in words for cc in graph.find(word, "cc"))


def _join_like_with_like(graph: Graph, verb: int, word: int) -> None:
    """A bare word is joined to a verb: make it a verb too, or join it to the noun before it."""
    nouns = [noun for noun in graph.find(verb, "obj", "obl") if verb < noun < word]
    is_verb = graph.stems[word] in graph.lexicon.verbs or graph.words[word].endswith(("ed", "ing"))
    if nouns and not is_verb and graph.tags[word] not in ("ADJ", "ADV"):
        graph.move(Arc(verb, "conj", word), max(nouns))
        graph.tags[word] = graph.tags[max(nouns)]
    elif not nouns and graph.tags[word] == "NOUN" and not graph.find(word, "det", "case"):
        graph.tags[word] = "VERB"


def stray_conjunct(graph: Graph) -> None:
    """Mend the parser's slips with "and": "pears" goes with "apples", not with "bought"."""
    for arc in graph.arcs("conj"):
        first, word = arc.head, arc.dependent
        above, subjects = graph.parents[first], graph.find(word, "nsubj")
        if first in graph.find(above, "conj") and not graph.find(first, *_ARGUMENTS, "cop", "cc"):
            graph.move(arc, first := above)  # a list is flat
        if graph.words[word] == "respectively":
            graph.remove(first, "conj", word)
            for other in graph.find(word, "obl"):
                graph.move(Arc(word, "obl", other), first, "conj")
                _join_like_with_like(graph, first, other)
        elif subjects and graph.words[0] == "not" and not graph.is_predicate(first):
            graph.remove(first, "conj", word)  # "Not the dog but the cat broke it"
            graph.move(Arc(word, "nsubj", subjects[0]), first, "conj")
            graph.add(word, "nsubj", first)
        elif graph.tags[first] == "VERB" and not graph.find(word, "nsubj", "obj", "cop", "aux"):
            _join_like_with_like(graph, first, word)


def alternative(graph: Graph) -> None:
    """What follows "rather than" or "instead of" is negated, and takes no part."""
    words = graph.words
    for last in range(1, len(words)) if "instead" in words or "rather" in words else ():
        word = last
        while last - 1 <= word <= last:
            word = graph.parents[word]
        is_split = words[last] == "than" and graph.tags[word] == "VERB"  # "rather walk than drive"
        is_split = is_split and "rather" in words[max(last - FAN_OUT, 0) : last]
        if word > last and (is_split or f"{words[last - 1]} {words[last]}" in REJECTING):
            for label in ("conj", "obl", "nmod", "advcl", "acl"):
                graph.remove(graph.parents[word], label, word)
            for label in ("case", "mark"):
                graph.relabel_below(word, label, "dep")
            graph.add(
                word, "negation", last - 1 if words[last - 1] in ("rather", "instead") else last
            )


def contrast(graph: Graph) -> None:
    """In "not apples but pears" and "pears, not apples", only the pears keep the role."""
    if not (graph.arcs("conj") and graph.arcs("negation")):
        return
    for arc in graph.arcs(*_ARGUMENTS):
        verb, label, first = arc
        joined = graph.conjuncts(first)
        if len(joined) < 2 or graph.tags[first] == "VERB":
            continue
        negated = [word for word in joined if graph.find(word, "negation")]
        if not negated and first > verb and _is_joined_by(graph, joined, "but"):
            for negation in graph.find(verb, "negation"):  # "did not buy apples but pears"
                graph.move(Arc(verb, "negation", negation), first)
                negated = [first]
        if first in negated and _is_joined_by(graph, joined, "or"):  # "no cough or fever"
            before_but = takewhile(lambda word: not _is_joined_by(graph, [word], "but"), joined)
            negated += before_but
        kept = [word for word in joined if word not in negated]
        if not kept:  # the first one's negation will go to the verb
            for word in joined[1:] if label in ("nsubj", "obj") else ():
                graph.relabel_below(word, "negation", "dep")
        elif negated:
            graph.remove(*arc)
            graph.add(verb, label, kept[0])
            graph.markers[kept[0]] = graph.markers[kept[0]] or graph.markers[first]
            for word in joined[1:]:
                graph.remove(first, "conj", word)
                if word in kept:
                    graph.add(kept[0], "conj", word)
                elif not graph.find(word, "negation"):
                    graph.add(word, "negation", graph.find(negated[0], "negation")[0])


def reach_of_negation(graph: Graph) -> None:
    """In "he does not smoke or drink", both verbs are negated. After "and", only the first is."""
    for first, _, negation in graph.arcs("negation"):
        others = graph.find(first, "conj")
        for place, word in enumerate(others):
            has_own = any(own > first for own in graph.find(word, "nsubj", "aux", "cop"))
            if has_own or _is_joined_by(graph, [word], "and", "but"):
                break
            if _is_joined_by(graph, others[place:], "or") and not graph.find(word, "negation"):
                graph.add(word, "negation", negation)


def respectively(graph: Graph) -> None:
    """In "Ann and Bob chose tea and milk respectively", tea goes with Ann alone."""
    if "respectively" not in graph.words:
        return
    adverb = graph.words.index("respectively")
    firsts = sorted({arc.head for arc in graph.arcs("conj")}, key=lambda word: abs(word - adverb))
    lists = [graph.conjuncts(first) for first in firsts[:4]]
    alike = [other for other in lists[1:] if len(other) == len(lists[0])]
    if alike:
        earlier, later = sorted([lists[0], alike[0]])
        for first, second in product(earlier, later):
            for role in ("modifier", "setting"):
                graph.remove(first, role, second)
        for first, second in zip(earlier, later, strict=True):
            graph.add(first, "modifier", second)
        graph.remove(graph.parents[adverb], "modifier", adverb)
