"""The parts of `execute` that keep a stored notebook true without running it."""

import tomllib

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from book._tools import chapters, live
from book._tools.captions import carry_outputs


def stored_cell():
    figure = {"image/png": "", "text/plain": "[Figure: Old.]"}
    outputs = [
        new_output("display_data", figure, metadata={"image/png": {"alt": "Old."}}),
        new_output("display_data", {"text/html": '<p class="symvec-caption">Old.</p>'}),
    ]
    return new_code_cell('plots.show(draw(1), "Old.")', outputs=outputs, execution_count=2)


def test_a_new_caption_reaches_the_stored_outputs():
    cell = new_code_cell('plots.show(  # a comment\n    draw(1), "A " "& B."\n)')
    carry_outputs(stored_cell(), cell)
    picture, caption = cell.outputs
    assert picture.data["text/plain"] == "[Figure: A & B.]"
    assert picture.metadata["image/png"]["alt"] == "A & B."
    assert caption.data["text/html"].endswith(">A &amp; B.</p>")


@pytest.mark.parametrize("source", ['plots.show(draw(2), "Old.")', 'plots.show(draw(1), f"{x}")'])
def test_changed_code_has_to_be_run(source):
    with pytest.raises(ValueError, match="has to be executed"):
        carry_outputs(stored_cell(), new_code_cell(source))


def test_each_solution_is_a_closed_section_that_the_next_exercise_ends():
    cells = [
        new_markdown_cell("## Exercises\n\n**1.** Why?"),
        new_markdown_cell("Because.", metadata={"tags": ["solution"]}),
        new_markdown_cell("**2.** How?"),
    ]
    notebook = new_notebook(cells=live.with_headings(live.with_headings(cells)))
    live.fold(notebook)
    assert [cell.source for cell in notebook.cells] == [
        *("## Exercises", "### Exercise 1", "**1.** Why?"),
        *("#### Solution", "Because.", "### Exercise 2", "**2.** How?"),
    ]
    assert notebook.metadata.colab["collapsed_sections"] == [notebook.cells[3].metadata.id]


def test_the_installing_cell_moves_ahead_of_all_other_code():
    late = new_code_cell(metadata={"tags": ["setup"]})
    notebook = new_notebook(cells=[new_markdown_cell("# Title"), new_code_cell("draw()"), late])
    cells = chapters.code_cells(chapters.standardize(notebook))
    assert [cell.source for cell in cells] == [chapters.setup_source(notebook), "draw()"]


@pytest.mark.parametrize(
    ("code", "missing", "extra"),
    [
        ("AutoModel.from_pretrained(name)", "transformers", "minilm"),
        ("import sentence_transformers", "sentence_transformers", "sentence-transformers"),
        ("symvec.PairScorer(base=name)", "sentence_transformers", "sentence-transformers"),
        ("symvec.PairScorer(verifier=name)", "sentence_transformers", "sentence-transformers"),
    ],
)
def test_a_chapter_that_needs_a_model_installs_its_library(monkeypatch, code, missing, extra):
    project = tomllib.loads((chapters.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert extra in project["optional-dependencies"]
    notebook = new_notebook(cells=[new_code_cell(code, metadata={"tags": ["needs-model"]})])
    source = chapters.setup_source(notebook)
    assert max(map(len, source.splitlines())) <= 100
    calls = []
    monkeypatch.setattr("importlib.util.find_spec", lambda name: name != missing)
    monkeypatch.setattr("subprocess.check_call", calls.append)
    exec(source.replace("REPOSITORY = ", 'REPOSITORY = "here" or '), {})
    assert [call[-1] for call in calls] == [f"symvec[{extra}] @ git+here"]
