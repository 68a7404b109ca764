"""Links lead to the same place in a live notebook as on the site."""

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from book._tools import chapters, links
from book._tools.build import written_pages

PAGE = "book/symbols/codes"


def test_a_link_to_a_section_is_spelled_for_each_reader():
    on_site = "[a](pca.ipynb#what-does-a-component-mean), [b](#sharing-the-dimensions)"
    live = "[a](pca.ipynb#What-does-a-component-mean?), [b](#Sharing-the-dimensions)"
    assert links.for_jupyterlab(on_site, PAGE) == links.for_jupyterlab(live, PAGE) == live
    assert links.for_site(live) == on_site


def test_other_links_are_left_alone():
    text = "[a](../reference/api.md#symvec.words.PCA) [b](https://example.org/page#Top)"
    assert links.for_site(text) == links.for_jupyterlab(text, PAGE) == text


@pytest.mark.parametrize(
    ("address", "fault"),
    [
        ("pca.ipynb#no-such-section", "no heading"),
        ("pca.ipynb#summary", "should end in #Summary"),
        ("random_projection.ipynb#the-johnsonlindenstrauss-lemma", "cannot follow"),
    ],
)
def test_each_kind_of_fault_is_noticed(address, fault):
    (found,) = links.faults(f"[here]({address})", PAGE)
    assert fault in found


def test_the_link_to_the_next_chapter_is_made_once_and_what_follows_it_is_kept():
    notebook = new_notebook(cells=[new_markdown_cell("# Title")])
    links.link_up(notebook, PAGE)
    notebook.cells[-1].source += "\n\nAn afterthought."
    links.link_up(notebook, PAGE)
    links.link_up(notebook, PAGE)
    sources = [cell.source for cell in notebook.cells]
    assert sources == ["# Title", "An afterthought.", "**Next:** [Principal components](pca.ipynb)"]


@pytest.mark.parametrize("page", written_pages())
def test_the_links_of_each_page_are_current(page):
    script = chapters.ROOT / f"{page}.py"
    text = (script if script.exists() else script.with_suffix(".md")).read_text("utf-8")
    remedy = f"execute {page} --prose" if script.exists() else "pages"
    assert list(links.faults(text, page)) == [], f"Run: python -m book._tools {remedy}"
    if script.exists() or page.startswith("book/start"):
        assert text.endswith(f"{links.next_link(page)}\n"), "It should link to the next page."
