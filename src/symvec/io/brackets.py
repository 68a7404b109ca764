"""Labelled trees in the brackets of the Penn Treebank."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from symvec.core.errors import MAX_DEPTH, MAX_WORDS, InputError
from symvec.core.trees import Tree, brackets
from symvec.io.atomic import replacing
from symvec.io.text import FilePath, excerpt, iter_lines, warn

_TOKEN = re.compile(r"[()]|[^()\s]+", re.ASCII)  # ASCII, so that a no-break space is text
_COMMENT = ("#", ";", "%", "*x*")
_TRACE = "-NONE-"
_EMPTY = "-NIL-"
_UNPARSED = "SENTENCE_SKIPPED_OR_UNPARSABLE"  # the Stanford parser's; Berkeley's writes (())
_PENN = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LCB-": "{",
    "-RCB-": "}",
    "-LSB-": "[",
    "-RSB-": "]",
    "\\/": "/",
    "\\*": "*",
}
# Whatever else would not survive is written as its code point: a space is -U+0020-.
_CODE = r"-U\+00[0-7][0-9A-F]-"
_IN_WORD = re.compile(rf"{_CODE}|-[LR][RCS]B-|\\[/*]")
_IN_LABEL = re.compile(_CODE)
_UNSAFE_IN_WORD = re.compile(r"[()\s\0]|-(?=U\+|NIL|[LR][RCS]B)|\\(?=[/*])", re.ASCII)
_UNSAFE_IN_LABEL = re.compile(r"[()\s\0]|-(?=U\+|NIL)", re.ASCII)


def _unescape(text: str, escapes: re.Pattern[str]) -> str:
    if "-" not in text and "\\" not in text:
        return text
    if text == _EMPTY:
        return ""
    return escapes.sub(lambda found: _PENN.get(found[0]) or chr(int(found[0][3:7], 16)), text)


def _escape(text: str, unsafe: re.Pattern[str]) -> str:
    named = {"(": "-LRB-", ")": "-RRB-"} if unsafe is _UNSAFE_IN_WORD else {}
    escaped = unsafe.sub(lambda found: named.get(found[0], f"-U+{ord(found[0]):04X}-"), text)
    return escaped or _EMPTY


class _Builder:
    """Takes tokens, and keeps the open brackets on a stack of its own."""

    def __init__(self) -> None:
        self.labels: list[str | None] = []
        self.children: list[list[Tree | None]] = []  # None stands for what was pruned
        self.words = 0
        self.hollow = ""  # a bracket with nothing in it: a fault, unless the whole parse failed

    def open(self) -> None:
        if not self.labels:
            self.words = 0
            self.hollow = ""
        elif self.labels[-1] is None and len(self.labels) > 1:
            raise InputError("an inner bracket has no label; is a ')' missing before it?")
        if len(self.labels) == MAX_DEPTH:
            raise InputError(f"brackets are nested beyond the limit of {MAX_DEPTH:,}")
        self.labels.append(None)
        self.children.append([])

    def text(self, token: str) -> None:
        if not self.labels:
            raise InputError(f"{excerpt(token)} is outside all brackets")
        if self.labels[-1] is not None:
            self.words += 1
            if self.words > MAX_WORDS:
                raise InputError(f"the tree is over the limit of {MAX_WORDS:,} words")
            self.children[-1].append(Tree(_unescape(token, _IN_WORD)))
        elif self.children[-1]:
            raise InputError(f"the bracket around {excerpt(token)} has no label")
        else:
            self.labels[-1] = token

    def close(self) -> Tree | None:
        """Close a bracket, and return the tree if that was its last."""
        if not self.labels:
            raise InputError("a ')' closes no bracket")
        label, below = self.labels.pop(), self.children.pop()
        if not below:
            self.hollow = self.hollow or f"({label or ''})"
        if self.hollow and self.words:
            raise InputError(f"the bracket {excerpt(self.hollow)} holds no word")
        kept = [child for child in below if child is not None]
        node = None
        if kept and label is None:
            node = kept[0] if len(kept) == 1 else Tree("", kept)
        elif kept and label and label != _TRACE:
            node = Tree(_unescape(label, _IN_LABEL), kept)
        if self.labels:
            self.children[-1].append(node)
            return None
        return node or Tree("")


def iter_brackets(path: FilePath, encoding: str | None = None) -> Iterator[Tree]:
    """Yield the trees of a file of brackets one at a time. See ``read_brackets``."""
    builder = _Builder()
    start = 0
    failed = []
    for number, line in enumerate(iter_lines(path, encoding), 1):
        if not builder.labels and line.lstrip().startswith(_COMMENT):
            continue
        try:
            for token in _TOKEN.findall("()" if line.strip() == _UNPARSED else line):
                if token == "(":
                    start = start if builder.labels else number
                    builder.open()
                elif token != ")":
                    builder.text(token)
                elif (tree := builder.close()) is not None:
                    if not tree.children:
                        failed.append(start)
                    yield tree
        except InputError as error:
            began = f" (the tree begins on line {start})" if builder.labels else ""
            raise InputError(error.cause + began * (start < number), path, number) from None
    if builder.labels:
        raise InputError(f"the tree that begins here lacks {len(builder.labels)} ')'", path, start)
    if failed:
        warn(path, "a failed parse, kept as a tree with no words", failed)


def read_brackets(path: FilePath, *, encoding: str | None = None) -> list[Tree]:
    """Read Penn Treebank brackets, each tree on one line or on many.

    An outer bracket without a label is dropped. Traces (``-NONE-``) are pruned, with the
    phrases that they leave empty. In words, ``-LRB-`` and its kin become the marks they name.
    A failed parse, such as ``(())``, gives a tree with no words and a warning.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "run.mrg")
    >>> _ = path.write_text("( (S (NP (-NONE- *)) (VP (VB Run) (RB home))) )")
    >>> read_brackets(path)
    [(S (VP (VB Run) (RB home)))]
    """
    return list(iter_brackets(path, encoding))


def write_brackets(trees: Iterable[Tree], path: FilePath) -> None:
    """Write one tree on each line, escaped so that it reads back the same.

    The file appears whole or not at all.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "step.mrg")
    >>> write_brackets([Tree("S", ["2", ")", "stir"])], path)
    >>> path.read_text().strip(), read_brackets(path)[0].words
    ('(S 2 -RRB- stir)', ['2', ')', 'stir'])
    """
    label = partial(_escape, unsafe=_UNSAFE_IN_LABEL)
    word = partial(_escape, unsafe=_UNSAFE_IN_WORD)
    with replacing(path) as file:
        for number, tree in enumerate(trees, 1):
            if not tree.words:
                file.write(b"(())\n")
                continue
            if not tree.children:
                raise InputError(f"tree {number} is a bare word: put a label above it", path)
            file.write(f"{brackets(tree, label, word)}\n".encode())
