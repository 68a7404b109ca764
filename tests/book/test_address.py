"""One command puts the repository's address everywhere, and changes nothing else."""

import pytest

from book._tools import chapters
from book._tools.address import set_address


def contents(root):
    files = [root / "_config.yml", root / "book/start/run.md"]
    files += [*root.glob("book/*/*.ipynb"), *chapters.scripts(root)]
    return {path: path.read_text("utf-8") for path in files}


def test_the_address_reaches_every_chapter_and_can_be_taken_back(checkout):
    before, old = contents(checkout), chapters.settings(checkout)["repository"]
    set_address("https://github.com/OWNER/NAME.git/", "live", checkout)
    new = {"url": "https://github.com/OWNER/NAME", "branch": "live"}
    assert chapters.settings(checkout)["repository"] == new
    for path, text in contents(checkout).items():
        assert path.suffix == ".yml" or text.count(new["url"]) >= 1, path
        assert "(../reference/bibliography.md#" not in text, path
    cited = "(https://github.com/OWNER/NAME/blob/live/book/reference/bibliography.md#plate1995)"
    assert cited in contents(checkout)[checkout / "book/start/notation.ipynb"]
    steps = "```sh\ngit clone https://github.com/OWNER/NAME\ncd NAME\nmake lab\n```"
    assert steps in contents(checkout)[checkout / "book/start/run.md"]
    set_address(old["url"], old["branch"], checkout)
    assert contents(checkout) == before


@pytest.mark.parametrize("url", ["OWNER/NAME", "git@github.com:OWNER/NAME", 'https://a"b'])
def test_what_is_no_address_is_refused(checkout, url):
    before = contents(checkout)
    with pytest.raises(SystemExit, match="is not an address"):
        set_address(url, root=checkout)
    assert contents(checkout) == before
