"""The repository's address: one setting, which buttons, first cells and links follow."""

import re
from pathlib import Path

import jupytext

from book._tools import bibliography, chapters

_ADDRESS = re.compile(r"(https|file)://[\w./~:%+-]+")
_IN_SCRIPT = re.compile(r'^REPOSITORY = ".*"$', re.MULTILINE)
_FIRST_STEPS = re.compile(r"^(git clone .*\ncd .*\n)?make lab$", re.MULTILINE)
_SETTING = re.compile(r'^repository:\n  url: ".*"\n  branch: ".*"$', re.MULTILINE)


def set_address(url: str, branch: str = "main", root: Path = chapters.ROOT) -> None:
    """Write the address into ``_config.yml``, "Run this book" and each chapter, outputs kept."""
    url = url.rstrip("/")
    if url.startswith("https://github.com/"):
        url = url.removesuffix(".git")
    if url and not _ADDRESS.fullmatch(url):
        raise SystemExit(f"{url!r} is not an address such as https://github.com/OWNER/NAME.")
    if not re.fullmatch(r"[\w./-]+", branch):
        raise SystemExit(f"{branch!r} is not the name of a branch.")
    config = root / "_config.yml"
    setting = f'repository:\n  url: "{url}"\n  branch: "{branch}"'
    text, found = _SETTING.subn(setting, config.read_text(encoding="utf-8"))
    if not found:
        raise SystemExit("_config.yml needs `repository:`, then `url:` and `branch:` in quotes.")
    config.write_text(text, encoding="utf-8")
    name = url.rpartition("/")[2].removesuffix(".git")
    steps = f"git clone {url}\ncd {name}\nmake lab" if url else "make lab"
    run = root / "book" / "start" / "run.md"
    run.write_text(_FIRST_STEPS.sub(steps, run.read_text(encoding="utf-8")), encoding="utf-8")
    # Colab opens a notebook without its neighbours, so a citation needs the whole address.
    on_github = url.startswith("https://github.com/")
    folder = f"{url}/blob/{branch}/book/reference" if on_github else "../reference"
    for script in chapters.scripts(root):
        code = bibliography.point_at(script.read_text(encoding="utf-8"), folder)
        script.write_text(_IN_SCRIPT.sub(f'REPOSITORY = "{url}"', code, count=1), encoding="utf-8")
        if (stored := script.with_suffix(".ipynb")).exists():
            notebook = chapters.standardize(jupytext.read(stored), root)
            for cell in notebook.cells:
                cell.source = bibliography.point_at(cell.source, folder)
            chapters.write_notebook(notebook, stored)
