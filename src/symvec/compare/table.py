"""Score a table of text pairs of any length in constant memory."""

import csv
import io
import re
from itertools import islice
from pathlib import Path
from typing import Any

from symvec.compare.scorer import CHUNK, PairScorer
from symvec.core import InputError
from symvec.core.progress import progress_bar
from symvec.encoders.base import Coverage
from symvec.encoders.streaming import check_output
from symvec.io.atomic import replacing
from symvec.io.tables.text_pairs import stream_text_pairs
from symvec.io.text import warn
from symvec.syntax.normalising import checked_text

ADDED = ("score", "similarity", "conflicts")


def _as_text(cell: str, may_be_number: bool = False) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula."""
    is_number = may_be_number and re.fullmatch(r"-\d*\.?\d+", cell)
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) and not is_number else cell


def _checked(text: str, path: Path, line: int) -> str:
    try:
        return checked_text(text, line)
    except InputError as error:
        raise InputError(error.cause.replace(f"sentence {line}", "a text"), path, line) from None


def score_table(scorer: PairScorer, path: Path, out: Path, **layout: Any) -> int:
    """Copy a table to ``out``, whole or not at all, with three more columns. Return its length."""
    check_output(path, out)
    names, columns, rows = stream_text_pairs(path, **layout)
    added = [f"symvec_{name}" if name in map(str.lower, names) else name for name in ADDED]
    coverage = Coverage()
    with replacing(out) as file, progress_bar(desc="comparing", unit=" pairs") as bar:
        text = io.TextIOWrapper(file, "utf-8", newline="", write_through=True)
        writer = csv.writer(text, "excel-tab" if out.suffix.lower() == ".tsv" else "excel")
        writer.writerow([*map(_as_text, names), *added])
        while chunk := list(islice(rows, CHUNK)):
            firsts, seconds = ([_checked(r.cell(i), path, r.line) for r in chunk] for i in columns)
            comparisons = scorer._compare_chunk(firsts, seconds, coverage)
            for row, found in zip(chunk, comparisons, strict=True):
                cells = [_as_text(row.cell(i), i not in columns) for i in range(len(names))]
                conflicts = "; ".join(map(str, found.conflicts))
                writer.writerow(
                    [*cells, f"{found.score:.4f}", f"{found.similarity:.4f}", conflicts]
                )
            bar.update(len(chunk))
        text.detach()
    if report := coverage.report("row"):
        warn(path, report)
    return coverage.sentences
