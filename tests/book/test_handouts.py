"""The notebooks that a teacher hands out."""

import subprocess
import sys

import nbformat
import pytest

from book._tools import chapters
from book._tools.handouts import write_handouts


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    out = tmp_path_factory.mktemp("handouts")
    command = [sys.executable, "-m", "book._tools", "handouts", "--out", out]
    subprocess.run(command, cwd=chapters.ROOT, check=True)
    return out


def test_each_solution_gives_way_to_an_empty_cell_and_all_else_stays(handouts):
    for script in chapters.scripts():
        whole = nbformat.read(script.with_suffix(".ipynb"), 4)
        handout = nbformat.read(handouts / script.parent.name / f"{script.stem}.ipynb", 4)
        headings = [cell for cell in whole.cells if cell.source == "#### Solution"]
        solutions = [cell for cell in whole.cells if "solution" in chapters.tags(cell)]
        blanks = [cell for cell in handout.cells if cell.source == "# Your solution"]
        assert len(blanks) == len(headings)
        kept = [cell for cell in handout.cells if cell not in blanks]
        assert kept == [cell for cell in whole.cells if cell not in headings + solutions]


def test_no_script_brings_the_solutions_back(handouts):
    assert {path.suffix for path in handouts.rglob("*.*")} == {".ipynb", ".md"}
    assert "jupytext" not in nbformat.read(handouts / "symbols/pca.ipynb", 4).metadata
    assert (handouts / "reference/bibliography.md").exists()


def test_no_cell_that_stays_needs_a_name_from_a_solution(handouts):
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821", "--no-cache"]
    done = subprocess.run([*command, handouts], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_book_itself_is_never_overwritten():
    with pytest.raises(SystemExit, match="within the book"):
        write_handouts(chapters.ROOT / "book")
