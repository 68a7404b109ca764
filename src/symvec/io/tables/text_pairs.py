"""A table of two texts a row, which need have no score, read as it comes."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from symvec.core.errors import InputError
from symvec.io.tables.delimited import SAMPLE, Row, given_delimiter, guess_delimiter, split_rows
from symvec.io.tables.json_rows import is_json
from symvec.io.tables.pairs import FIRST_NAMES, SECOND_NAMES
from symvec.io.tables.table import Columns, Layout, Table, read_table
from symvec.io.text import FilePath, option, prose_lines, warn


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _is_other_header(rows: Sequence[Row], path: FilePath) -> bool:
    """A header has short names, above rows that have sentences."""
    first, *rest = (max(len(cell.split()) for cell in row.cells) for row in rows)
    has_a_stop = any(cell.endswith((".", "?", "!")) for cell in rows[0].cells)
    is_header = first <= 2 < max(rest, default=0) and not has_a_stop
    if is_header:
        cause = f"taken for a header; if it is a pair, set {option('header', False)}"
        warn(path, cause, [rows[0].line])
    return is_header


_LAYOUT = Layout(
    {"first": [*FIRST_NAMES, "a", "query"], "second": [*SECOND_NAMES, "b", "document"]},
    lambda row: sum(map(_is_text, row.cells)) > 1,
    _is_other_header,
    other_words=("label", "category", "genre", "dataset"),
)


def _names_both(row: Row) -> bool:
    return len(_LAYOUT.named(row.cells)) == 2


def _text_columns(table: Table) -> list[int]:
    missing = [role for role in _LAYOUT.roles if role not in table.chosen]
    free = (i for i in table.free_columns() if not table.is_other(i))
    texts = [i for i in free if 2 * sum(map(_is_text, table.values(i))) > len(table.values(i))]
    if missing and len(texts) != len(missing):
        few = len(texts) < len(missing)
        raise table.unclear(f"{'fewer' if few else 'more'} than two columns hold text")
    chosen = table.chosen | dict(zip(missing, texts, strict=False))
    return [chosen["first"], chosen["second"]]


def stream_text_pairs(
    path: FilePath,
    columns: Columns | None = None,
    delimiter: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> tuple[list[str], list[int], Iterator[Row]]:
    """Return the columns' names, the two that hold the texts, and the rows of a CSV or TSV file.

    The layout is worked out from the first rows.
    """
    lines = prose_lines(path, encoding)
    head = list(islice(lines, 5 * SAMPLE))
    if is_json(head):
        raise InputError("this is JSON: save the pairs as CSV or TSV", path)
    if delimiter is None:
        mark = guess_delimiter(head, path, _names_both, _LAYOUT.is_data)
    else:
        mark = given_delimiter(delimiter)
    rows = split_rows(chain(head, lines), mark, path, sample=head)
    later = next((row for row in rows if row.line > SAMPLE), None)
    table = read_table(head[: later and later.line - 1], path, _LAYOUT, columns, mark, header)
    width = len(table.names or max((row.cells for row in table.rows), key=len))

    def checked_rows() -> Iterator[Row]:
        for row in chain(table.rows, [later] if later else [], rows):
            if any(row.cells[width:]):
                cause = f"the row has {len(row.cells)} cells, but the table has {width} columns"
                raise InputError(f"{cause}: put quotes around a cell with {mark!r}", path, row.line)
            if row.cells != table.names:  # files that were joined repeat their header
                yield row

    names = table.names or [f"column_{number}" for number in range(1, width + 1)]
    return names, _text_columns(table), checked_rows()
