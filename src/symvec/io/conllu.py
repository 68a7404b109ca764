"""Dependency trees in CoNLL-U, the format of Universal Dependencies."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from operator import itemgetter

from symvec.core.errors import MAX_WORDS, InputError
from symvec.core.trees import DependencyTree
from symvec.io.atomic import replacing
from symvec.io.text import FilePath, excerpt, iter_lines, warn

_COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
_NEEDED = ["ID", "FORM", "HEAD", "DEPREL", "UPOS"]
_UD_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_UD_RELATIONS = (
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse "
    "dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan "
    "parataxis punct reparandum root vocative xcomp"
)
UD_TAGS = frozenset(_UD_TAGS.split())
UD_RELATIONS = frozenset(_UD_RELATIONS.split())  # each may have a subtype, as in nsubj:pass

# The format forbids a sentence without words, and a word without a tag or a relation. The
# writer fills such gaps, and names them after this key in the last column for the reader.
_FILLED = "\tFilledIn="
_NO_SENTENCE = f"1\t_\t_\tX\t_\t_\t0\troot\t_{_FILLED}Word"
_NO_WORD = re.compile(r"\d+[-.][1-9]\d*")  # a multiword token's range, or an empty node
_UNWRITABLE = re.compile("[\t\n\r\0\ud800-\udfff]")


@dataclass
class _Sentence:
    number: int
    line: int = 0
    comments: dict[str, str] = field(default_factory=dict)
    rows: list[tuple[str, int, str, str]] = field(default_factory=list)

    def add(self, identifier: str, word: str, head: str, relation: str, tag: str) -> None:
        expected = len(self.rows) + 1
        if identifier != str(expected):
            if _NO_WORD.fullmatch(identifier):
                return
            hint = "; is a blank line missing above?" if identifier == "1" else ""
            raise InputError(f"word {expected} is due, but the ID is {excerpt(identifier)}{hint}")
        if expected > MAX_WORDS:
            raise InputError(f"the sentence is over the limit of {MAX_WORDS:,} words")
        if not head.isdecimal() or len(head) > 9:
            hint = "; the file has not been parsed" if head == "_" else ""
            raise InputError(f"the head of word {expected} is {excerpt(head)}, not a number{hint}")
        if not word:
            raise InputError(f"word {expected} is empty")
        self.rows.append((word, int(head), relation or "_", tag or "_"))

    def join_roots(self) -> bool:
        roots = [i for i, row in enumerate(self.rows) if row[1] == 0]
        for i in roots[1:]:
            self.rows[i] = (self.rows[i][0], roots[0] + 1, "parataxis", self.rows[i][3])
        return len(roots) > 1

    def tree(self, path: FilePath) -> DependencyTree:
        words, heads, relations, tags = zip(*self.rows, strict=True) if self.rows else [()] * 4
        try:
            return DependencyTree(words, heads, relations, tags)
        except InputError as error:
            name = f" ({self.comments['sent_id']})" if "sent_id" in self.comments else ""
            cause = f"in sentence {self.number}{name}, {error.cause}"
            raise InputError(cause, path, self.line) from None


def _cells(line: str, count: int) -> list[str]:
    """Split a row, even if its tabs became spaces or a spreadsheet added empty columns."""
    if line.count("\t") == count - 1:
        return line.split("\t")
    cells = line.rstrip("\t").split("\t") if "\t" in line else line.split()
    if len(cells) != count:
        raise InputError(f"a row has {count} columns between tabs, but this has {len(cells)}")
    return cells


def _sentences(path: FilePath, encoding: str | None) -> Iterator[_Sentence]:
    sentence = _Sentence(1)
    count = len(_COLUMNS)
    pick = itemgetter(*map(_COLUMNS.index, _NEEDED))
    for number, line in enumerate(chain(iter_lines(path, encoding), [""]), 1):
        if not (line := line.lstrip()):
            # Comments alone are an empty sentence only if they say that they are one.
            if sentence.rows or sentence.comments.keys() & {"text", "sent_id"}:
                yield sentence
                sentence = _Sentence(sentence.number + 1)
            sentence.line = 0
            continue
        sentence.line = sentence.line or number
        try:
            if line == _NO_SENTENCE:
                sentence.comments.setdefault("text", "")
                continue
            if line[0] != "#":
                identifier, word, head, relation, tag = pick(_cells(line, count))
                filled = line.partition(_FILLED)[2]
                relation = "_" if "Relation" in filled else relation
                sentence.add(identifier, word, head, relation, "_" if "Tag" in filled else tag)
                continue
            key, _, value = (part.strip() for part in line[1:].partition("="))
            if key == "global.columns":
                names = value.split()
                if missing := [name for name in _NEEDED if name not in names]:
                    raise InputError(f"the columns lack {', '.join(missing)}")
                count = len(names)
                pick = itemgetter(*map(names.index, _NEEDED))
            elif key in ("text", "sent_id"):
                sentence.comments[key] = value
        except InputError as error:
            raise InputError(error.cause, path, number) from None


def iter_conllu(path: FilePath, encoding: str | None = None) -> Iterator[DependencyTree]:
    """Yield the trees of a CoNLL-U file one at a time. See ``read_conllu``."""
    joined = []
    for sentence in _sentences(path, encoding):
        if sentence.join_roots():
            joined.append(sentence.line)
        yield sentence.tree(path)
    if joined:
        warn(path, "a sentence has several roots; the later ones now depend on the first", joined)


def read_conllu(path: FilePath, *, encoding: str | None = None) -> list[DependencyTree]:
    """Read one tree for each sentence, with ``.words``, ``.heads``, ``.relations`` and ``.tags``.

    Multiword ranges (``2-3``) and empty nodes (``8.1``) are not words. Where a sentence has
    several roots, the later ones become ``parataxis`` dependents of the first, with a warning.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "owls.conllu")
    >>> _ = path.write_text("1 Owls _ NOUN _ _ 2 nsubj _ _\\n2 hoot _ VERB _ _ 0 root _ _")
    >>> read_conllu(path)
    [DependencyTree(['Owls', 'hoot'], [2, 0])]
    """
    return list(iter_conllu(path, encoding))


def _row(number: int, word: str, tag: str, head: int, relation: str) -> str:
    filled = []
    if tag == "_":
        tag = "X"
        filled.append("Tag")
    if relation == "_":
        relation = "dep" if head else "root"
        filled.append("Relation")
    last = _FILLED + ",".join(filled) if filled else "\t_"
    return f"{number}\t{word}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_{last}"


def _objection(word: str, tag: str, head: int, relation: str) -> str | None:
    """Say why UD's validator rejects a word, if it does."""
    if word != word.strip() or re.search(r"\s\s", word):
        return f"the word {excerpt(word)} has stray white space"
    if not unicodedata.is_normalized("NFC", word):
        return f"the word {excerpt(word)} has decomposed accents"
    if tag != "_" and tag not in UD_TAGS:
        return f"{excerpt(tag)} is not one of UD's tags"
    if relation == "_":
        return None
    universal = re.fullmatch("([a-z]+)(?::[a-z]+)?", relation)
    if not universal or universal[1] not in UD_RELATIONS:
        return f"{excerpt(relation)} is not one of UD's relations"
    if (universal[1] == "root") != (head == 0):
        return f"{excerpt(word)} has head {head}, and yet the relation {excerpt(relation)}"
    return None


def write_conllu(trees: Iterable[DependencyTree], path: FilePath) -> None:
    """Write trees as CoNLL-U that reads back the same. The file appears whole or not at all.

    It passes the checks of format (level 2) in UD's validator, or a warning says why not.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "owls.conllu")
    >>> write_conllu([DependencyTree(["Owls", "hoot"], [2, 0])], path)
    >>> read_conllu(path)[0].heads
    [2, 0]
    """
    rejected: dict[int, str] = {}
    with replacing(path) as file:
        for number, tree in enumerate(trees, 1):
            for cell in chain(tree.words, tree.relations, tree.tags):
                if not cell or _UNWRITABLE.search(cell):
                    cause = f"sentence {number} has {excerpt(cell)}, which CoNLL-U cannot hold"
                    raise InputError(cause, path)
            rows = []
            words = zip(tree.words, tree.tags, tree.heads, tree.relations, strict=True)
            for i, columns in enumerate(words, 1):
                rows.append(_row(i, *columns))
                if objection := _objection(*columns):
                    rejected.setdefault(number, objection)
            comments = [f"# sent_id = {number}", f"# text = {' '.join(tree.words) or '_'}"]
            file.write("\n".join([*comments, *(rows or [_NO_SENTENCE]), "", ""]).encode())
    if rejected:
        cause = f"written, but UD's validator will reject it: {rejected[min(rejected)]}"
        warn(path, cause, list(rejected), "sentence")
