"""What folds a chapter's solutions and dull code in JupyterLab and Colab.

Both can close a section, so each solution gets a heading, and so does the exercise that ends it.
These headings are tagged ``live``: they are made afresh each time, and the site leaves them out.
"""

import re

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_markdown_cell

_EXERCISE = re.compile(r"\*\*(\d+)\.")
_FIRST_EXERCISE = re.compile(r"(.*^## Exercises\n.*?)\s*^(\*\*1\..*)", re.DOTALL | re.MULTILINE)
_SOLUTION = "#### Solution"


def _has(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def opens_solution(cell: NotebookNode) -> bool:
    """Say whether this is the heading under which a solution is folded."""
    return _has(cell, "live") and cell.source == _SOLUTION


def with_headings(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Return the cells with a heading before each exercise and each solution."""
    written = []
    for cell in cells:
        if cell.cell_type == "markdown" and (parts := _FIRST_EXERCISE.fullmatch(cell.source)):
            written += [new_markdown_cell(part.strip()) for part in parts.groups()]
        elif not _has(cell, "live"):
            written.append(cell)
    headed, in_exercises, in_solution = [], False, False
    for cell in written:
        text = cell.source if cell.cell_type == "markdown" else ""
        in_exercises = in_exercises or "## Exercises" in text
        heading = None
        if _has(cell, "solution"):
            heading = None if in_solution else _SOLUTION
        elif in_exercises and (number := _EXERCISE.match(text)):
            heading = f"### Exercise {number[1]}"
        elif in_solution and not text.startswith("#"):
            heading = "### After the solution"
        if heading:
            headed.append(new_markdown_cell(heading, metadata={"tags": ["live"]}))
        headed.append(cell)
        in_solution = _has(cell, "solution")
    return headed


def fold(notebook: NotebookNode) -> None:
    """Set the metadata by which JupyterLab and Colab close solutions and hide code."""
    closed = []
    for cell in notebook.cells:
        if _has(cell, "hide-input"):
            cell.metadata.update(from_dict({"jupyter": {"source_hidden": True}}), cellView="form")
        if opens_solution(cell):
            cell.metadata.update({"jp-MarkdownHeadingCollapsed": True, "id": cell.id})
            closed.append(cell.id)
    notebook.metadata.colab = {"collapsed_sections": closed}
