"""An explanation as SVG. Ink is ``currentColor``, so the drawing follows the page's theme."""

import textwrap
from collections.abc import Mapping, Sequence

from symvec.core import InputError
from symvec.core.drawing import escape

MAX_DRAWN = 100  # rows of facts
_ROW = 20
_CHARACTER = 6.6  # pixels across
_GAP = 30  # between the two columns
_BAR = 200  # the length of a cosine of 1
_ZERO = 150
_BLUE, _GREEN, _RED = "#3d8bd4", "#2a9d68", "#d9534f"
_VERDICTS = {"agree": ("=", _GREEN), "conflict": ("≠", _RED)}


def _text(x: float, y: float, text: str, anchor: str = "start", fill: str = "currentColor") -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{fill}">{escape(text)}</text>'


def _bars(parts: Mapping[str, float], top: int, total: str) -> list[str]:
    shapes = []
    for row, (name, value) in enumerate({**parts, total: sum(parts.values())}.items()):
        y = top + row * _ROW
        fill = "currentColor" if name == total else _RED if value < 0 else _BLUE
        left, length = _ZERO + min(value, 0) * _BAR, abs(value) * _BAR
        shapes += [
            _text(0, y, name),
            f'<rect x="{left:.0f}" y="{y - 11}" width="{length:.0f}" height="13" fill="{fill}" '
            'opacity="0.75"/>',
            _text(left + length + 6, y, f"{round(value, 2) + 0:+.2f}"),
        ]
    bottom = top + len(parts) * _ROW + 6
    return [*shapes, f'<path d="M{_ZERO} {top - 15}V{bottom}" stroke="currentColor"/>']


def draw_explanation(
    texts: Sequence[str],
    parts: Mapping[str, float],
    rows: Sequence[tuple[str, str, str]],
    total: str = "cosine",
) -> str:
    """Draw the two texts, their facts row by row with a verdict, and a bar for each part."""
    if len(rows) > MAX_DRAWN:
        cause = f"{len(rows):,} rows of facts are too many to draw (limit {MAX_DRAWN})"
        raise InputError(f"{cause}: print it")
    characters = max([28, *(len(fact) for _, *facts in rows for fact in facts)])
    column = characters * _CHARACTER
    lefts = (0, column + _GAP)
    headings = [textwrap.wrap(text, characters, max_lines=4, placeholder=" …") for text in texts]
    shapes = []
    for left, lines in zip(lefts, headings, strict=True):
        shapes += [_text(left, 14 + 16 * row, line) for row, line in enumerate(lines)]
    y = 8 + 16 * max(map(len, headings))
    width = 2 * column + _GAP
    shapes.append(f'<path d="M0 {y}H{width:.0f}" stroke="currentColor" opacity="0.4"/>')
    for verdict, *facts in rows:
        y += _ROW
        sign, fill = _VERDICTS.get(verdict, ("", "currentColor"))
        shapes += [_text(x, y, fact, fill=fill) for x, fact in zip(lefts, facts, strict=True)]
        shapes.append(_text(column + _GAP / 2, y, sign, "middle", fill))
    top = y + 2 * _ROW
    shapes += _bars(parts, top, total)
    title = escape(f"The facts and the {total} of: {' | '.join(map(' '.join, headings))}")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" '
        f'height="{top + len(parts) * _ROW + 10}" role="img" aria-label="{title}" '
        f'font-family="sans-serif" font-size="13" style="max-width:none">{"".join(shapes)}</svg>'
    )
