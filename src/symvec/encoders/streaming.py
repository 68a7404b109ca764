"""Files of any length in constant memory: from sentences to a ``.npy`` file, and its rows back."""

import itertools
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from symvec.core import InputError
from symvec.encoders.base import Coverage, SentenceEncoder
from symvec.encoders.search import CHUNK
from symvec.io.atomic import replacing
from symvec.io.brackets import iter_brackets
from symvec.io.conllu import iter_conllu
from symvec.io.text import excerpt, prose_lines, warn
from symvec.syntax.conversion import (
    Sentence,
    checked_item,
    relations_not_known,
    warn_of_unknown_relations,
)

SUFFIXES = {".conllu": "conllu", ".conll": "conllu", ".mrg": "brackets", ".ptb": "brackets"}
# In prose a space follows a comma, unless it is within a number, and no line opens with an ID.
_ROW = re.compile(r"""\S\t+\S|(?!(?<=\d),\d{3}\b)[,;|](?!\W*(\s|$))|^\W*\w*\d+\W*[,;|] |^[|{]""")
_HEADER = re.compile(r"(?i)(.*[,;|\t])?\W*(id|texts?|sentences?\d?)\W*([,;|\t].*)?(?<![.!?])")
_FILE_NAME = re.compile(
    r"(?i)\S+\.(txt|[ct]sv|jsonl?|md|conllu?|mrg|ptb|gz|np[yz]|pdf|docx?|xlsx?)"
)


def check_is_text(argument: str) -> None:
    """Refuse a file's name where a command takes the text itself."""
    if os.path.isfile(argument) or _FILE_NAME.fullmatch(argument):
        raise InputError(
            f"{excerpt(argument)} names a file, and the text itself is wanted here, in quotes. To "
            "describe a file's lines, run symvec encode --from frames on it, and give the .npy file"
        )


def _texts(path: Path, encoding: str | None) -> Iterator[str]:
    """Yield a file's lines, with a warning if the first few look like a table's."""
    lines = prose_lines(path, encoding)
    head = list(itertools.islice(lines, 20))
    filled = [line[:1000] for line in head if line.strip()]
    rows = sum(bool(_ROW.search(line)) for line in filled)
    if len(filled) > 1 and (rows > 0.6 * len(filled) or _HEADER.fullmatch(filled[0])):
        cause = "this looks like a table, but whole lines are encoded, with any header and IDs"
        warn(path, f"{cause}: save the column of texts alone, one text a line")
    yield from itertools.chain(head, lines)


_READERS: dict[str, Callable[[Path, str | None], Iterable[Sentence]]] = {
    "text": _texts,
    "conllu": iter_conllu,
    "brackets": iter_brackets,
}


def format_of(path: Path) -> str:
    """Go by the file's name: whatever is not named as trees is text, one item a line."""
    return SUFFIXES.get(Path(path.name.lower().removesuffix(".gz")).suffix, "text")


def _items(path: Path, kind: str, encoding: str | None, universal: bool) -> Iterator[Sentence]:
    unknown: set[str] = set()
    for number, item in enumerate(_READERS[kind](path, encoding), 1):
        try:
            item = checked_item(item, number, universal)
        except InputError as error:
            raise InputError(error.cause, path, number if kind == "text" else None) from None
        if universal and kind == "conllu":
            unknown |= relations_not_known([item])
        yield item
    warn_of_unknown_relations(unknown)


def _write_header(file: BinaryIO, rows: int, dim: int) -> None:
    """NumPy pads the header so that the row count can be filled in afterwards."""
    file.seek(0)
    header = {"descr": "<f4", "fortran_order": False, "shape": (rows, dim)}
    np.lib.format.write_array_header_1_0(file, header)


def check_output(path: Path, out: Path) -> None:
    """Refuse a place for the results of ``path`` that cannot or must not be written."""
    if out.is_dir() or not out.parent.is_dir():
        raise InputError("the output must be a file in a folder that exists", out)
    if out.is_file() and path.is_file() and out.samefile(path):
        raise InputError("the output would replace the input", out)


def encode_file(
    encoder: SentenceEncoder, path: Path, out: Path, kind: str, encoding: str | None = None
) -> Coverage:
    """Write one row for each line or tree to the ``.npy`` file ``out``, whole or not at all."""
    check_output(path, out)
    items = _items(path, kind, encoding, encoder.expects_universal_dependencies)
    coverage = Coverage()
    with replacing(out) as file:
        _write_header(file, 0, encoder.dim)
        while chunk := list(itertools.islice(items, CHUNK)):
            file.write(encoder.encode_chunk(chunk, coverage).astype("<f4", copy=False).tobytes())
        _write_header(file, coverage.sentences, encoder.dim)
    return coverage


def stored_vectors(
    path: Path, dim: int, numbers: Sequence[int] | None = None
) -> Iterator[tuple[int, np.ndarray]]:
    """Return the rows of a ``.npy`` file with these numbers, from 1, or else all of them."""
    try:
        rows = np.atleast_2d(np.lib.format.open_memmap(path, "r"))
    except ValueError as error:
        raise InputError(f"this is not a whole array of NumPy ({error})", path) from None
    if rows.dtype.kind != "f" or rows.shape[1:] != (dim,):
        found = f"it holds {rows.dtype} in the shape {rows.shape}"
        raise InputError(f"{found}, not this model's vectors of {dim} numbers", path)
    present = range(1, len(rows) + 1)
    if absent := [number for number in numbers or () if number not in present]:
        raise InputError(f"it has {len(rows):,} rows, from 1, and no row {absent[0]}", path)
    return ((number, np.array(rows[number - 1])) for number in numbers or present)


def described(encoder: Any, vectors: Iterable[tuple[int, np.ndarray]]) -> Iterator[tuple[int, Any]]:
    """Yield the facts of each numbered vector, and put its number before any warning."""
    for number, vector in vectors:
        with warnings.catch_warnings(record=True, action="always") as caught:
            facts = encoder.describe(vector)
        for warning in caught:
            warnings.warn(f"row {number}: {warning.message}", warning.category, stacklevel=2)
        yield number, facts
