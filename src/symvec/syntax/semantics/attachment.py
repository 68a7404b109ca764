"""Rules that give each phrase one place, however it was worded or parsed."""

from symvec.syntax.semantics.graph import NOUNS, Arc, Graph
from symvec.syntax.semantics.word_lists import (
    CONVERSES,
    MAGNITUDES,
    ORDERINGS,
    PREPOSITION_ROLES,
    SWITCHING_VERBS,
    SYMMETRIC_PREPOSITIONS,
)

_COMPLEX = {*ORDERINGS, *CONVERSES, *PREPOSITION_ROLES, *SYMMETRIC_PREPOSITIONS}
_PARTS = ("flat", "compound", "amod", "nummod", "det", "poss", "case", "appos", "conj")


def letter_as_name(graph: Graph) -> None:
    """In "A merged with B" and "A sued B", the first word is no article: a verb follows it."""
    for arc in graph.arcs("det") if "b" in graph.words or "c" in graph.words else ():
        verb = arc.dependent + 1
        if graph.words[arc.dependent] != "a" or verb > arc.head or graph.find(verb, "nsubj", "cop"):
            continue
        is_past = graph.words[verb].endswith("ed") and graph.stems[verb] in graph.lexicon.verbs
        is_letter = arc.head == verb + 1 and len(graph.words[arc.head]) == 1
        if (arc.head == verb or is_letter) and (is_past or graph.tags[verb] == "VERB"):
            graph.tags[verb] = "VERB"
            graph.tags[arc.dependent] = "PROPN"
            graph.move(arc, verb, "nsubj")
            graph.remove(arc.head, "amod", verb)
            graph.add(verb, "obj", arc.head)


def complex_preposition(graph: Graph) -> None:
    """ "In front of the house" is one phrase, whose noun is the house."""
    for arc in graph.arcs("nmod"):
        noun, word = arc.head, arc.dependent
        marker = f"{graph.markers[noun]} {graph.words[noun]} {graph.markers[word]}"
        if marker in _COMPLEX:
            graph.remove(*arc)
            graph.words[noun], graph.stems[noun] = graph.words[word], graph.stems[word]
            graph.markers[noun] = marker
            for label in _PARTS:
                for part in graph.find(word, label):
                    graph.move(Arc(word, label, part), noun)


def phrase_after_verb(graph: Graph) -> None:
    """In "stole a watch from him" and "rose from 5 to 9", the last phrase belongs to the verb.

    Whether it hangs from the verb or from the noun before it is a parser's commonest doubt,
    and a passive moves that noun away. So all such phrases go to the verb.
    """
    for arc in graph.arcs("nmod"):
        noun, verb = arc.head, graph.parents[arc.head]
        if graph.markers[arc.dependent] in ("", "of", "than") or not 0 <= verb < noun:
            continue
        has_own = graph.words[noun] in graph.lexicon.events and graph.find(noun, "poss", "nmod")[1:]
        if graph.tags[verb] == "VERB" and noun in graph.find(verb, "obj", "obl") and not has_own:
            graph.move(arc, verb, "obl")
        elif graph.markers[noun] in ("from", "to") and noun in graph.find(verb, "nmod"):
            graph.move(arc, verb)  # "flights from Boston to Denver"


def agent_after_infinitive(graph: Graph) -> None:
    """In "was asked to leave by him", he does the asking."""
    for verb, _, infinitive in graph.arcs("xcomp", "advcl"):
        bare = graph.markers[infinitive] and not graph.find(infinitive, "nsubj", "aux")
        if verb in graph.passives and bare and not graph.marked(verb, "by"):
            for arc in graph.marked(infinitive, "by"):
                graph.move(arc, verb)


def two_word_preposition(graph: Graph) -> None:
    """ "Out of" and "next to" are one preposition each, wherever their first word was hung."""
    for noun, _, last in graph.arcs("case"):
        first = last - 1
        if first >= 0 and (marker := f"{graph.words[first]} {graph.words[last]}") in _COMPLEX:
            if graph.find(first, "cop") or graph.parents[noun] == first:
                continue
            graph.markers[noun] = marker
            graph.remove(graph.parents[first], "advmod", first)


def magnitude(graph: Graph) -> None:
    """In "8 million", what takes part is the 8, and "million" modifies it."""
    for head, _, number in graph.arcs("compound", "nummod"):
        if graph.words[head] in MAGNITUDES and graph.tags[number] == "NUM":
            graph.exchange(head, number)


def amount(graph: Graph) -> None:
    """In "from 5% to 9%" and "$5", what takes part is the number, and its sign modifies it."""
    for sign, _, number in graph.arcs("nummod"):
        if graph.tags[sign] == "SYM" or graph.words[sign] == "percent":
            graph.exchange(sign, number)


def end_of_range(graph: Graph) -> None:
    """In "from 12 to 30 degrees", the goal is 30, as the source is 12."""
    ends = [arc for arc in graph.arcs("nummod") if graph.markers[arc.head] in ("from", "to")]
    if ends and {"from", "to"} <= set(graph.markers):
        for unit, _, number in ends:
            if graph.tags[unit] == "NOUN":
                graph.exchange(unit, number)


def stranded_preposition(graph: Graph) -> None:
    """In "who was she hired by?", the preposition goes with the question word."""
    for arc in graph.arcs("obl"):
        verb, preposition = arc.head, arc.dependent
        if graph.tags[preposition] != "ADP":
            continue
        for label in ("obl", "obj", "nsubj"):
            fronted = [word for word in graph.find(verb, label) if word < verb]
            if fronted[label == "nsubj" :] and not graph.markers[fronted[0]]:
                graph.remove(*arc)
                graph.relabel(Arc(verb, label, fronted[0]), "obl")
                graph.markers[fronted[0]] = graph.words[preposition]
                break


def particle(graph: Graph) -> None:
    """In "turn on the lamp" and "turn the lamp on", "on" is no preposition: it tells how."""
    for arc in graph.arcs("obl", "nmod"):
        verb, word = arc.head, arc.dependent
        if graph.tags[word] == "ADP":
            verb = verb if arc.label == "obl" else graph.parents[verb]
            if verb >= 0 and verb not in graph.find(graph.parents[verb], "relcl"):
                graph.move(arc, verb, "particle")
        elif graph.stems[verb] in SWITCHING_VERBS and graph.markers[word] in ("on", "off"):
            follows_verb = graph.find(word, "case") == [verb + 1]
            if follows_verb and not graph.find(verb, "obj"):
                graph.relabel(arc, "obj")
                graph.add(verb, "particle", verb + 1)


def unmarked_passive(graph: Graph) -> None:
    """ "YouTube acquired by Google" is a passive with no auxiliary; "prices rose by 4%" is not."""
    for verb, _, word in graph.arcs("obl"):
        if graph.markers[word] != "by" or graph.find(verb, "obj", "aux"):
            continue
        form = graph.words[verb]
        is_participle = form.endswith(("ed", "en")) or form != graph.stems[verb]
        if graph.is_measure(word):
            graph.passives.discard(verb)
        elif is_participle and graph.tags[verb] not in NOUNS and not form.endswith(("ing", "s")):
            graph.passives.add(verb)
    for verb in list(graph.passives):  # no headline starts like "he paid by card"
        has_pronoun = any(graph.tags[word] == "PRON" for word in graph.find(verb, "nsubj"))
        if has_pronoun and not graph.find(verb, "aux", "cop"):
            graph.passives.remove(verb)
