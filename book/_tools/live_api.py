"""The API page as a live notebook opens it: plain Markdown, with every name that is linked to.

The site's build keeps only the page's opening, and makes the rest afresh for all public names.
"""

import inspect
import pkgutil
import re
from pathlib import Path

from book._tools import api, chapters, signatures

PAGE = chapters.ROOT / "book" / "reference" / "api.md"
_MARK = "<!-- The rest is written by `python -m book._tools pages`: edit the docstrings. -->"
_NOTE = """\
This copy, for live notebooks, has the names that the chapters link to. For any other, type
`help(symvec.core.cosine)` or the like in a cell. The built book has them all."""


def opening(text: str) -> str:
    """Return the part of the page that is written by hand."""
    return text.partition(_MARK)[0].rstrip() + "\n"


def page() -> str:
    """Return the page, with a heading for each name that some page of the book links to."""
    sources = [*chapters.scripts(), *chapters.ROOT.glob("book/*/*.md")]
    names = {name for path in sources for name in api.LINK.findall(_text(path))}
    entries = map(_entry, sorted(names, key=lambda name: name.lower().rpartition(".")))
    return "\n\n".join([opening(_text(PAGE)) + "\n" + _MARK, _NOTE, *entries]) + "\n"


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _entry(name: str) -> str:
    value = pkgutil.resolve_name(name)
    parts = [f"## {name}"]
    if callable(value) and (signature := signatures.written(value)):
        arrow = f" -> {signature[1]}" if signature[1] else ""
        parts.append(f"`{name.rpartition('.')[2]}{signature[0]}{arrow}`")
    parts.append(_markdown(inspect.getdoc(value) or ""))
    if inspect.isclass(value):
        parts.append("\n".join(_member(*member) for member in api.members(value)))
    return "\n\n".join(filter(None, parts))


def _member(name: str, member: object) -> str:
    signature = signatures.written(member)
    summary = _markdown(inspect.getdoc(member).partition("\n")[0])
    return f"- `{name}{signature[0] if signature else ''}`: {summary}"


def _markdown(docstring: str) -> str:
    """Fence a docstring's examples and indented blocks, which Markdown would run together."""
    docstring = re.sub(r":math:`(.+?)`", r"$\1$", docstring, flags=re.DOTALL)
    docstring = re.sub(r":[a-z]+:`~?", "`", docstring)  # a cross-reference becomes plain code
    blocks = []
    for block in re.split(r"\n\n(?! )", docstring):
        if block.startswith(">>>"):
            blocks.append(f"```pycon\n{block}\n```")
        elif block.startswith(".. math::"):
            blocks.append(f"$$\n{block.removeprefix('.. math::').strip()}\n$$")
        elif re.search(r"^ {2,}\S", block, re.MULTILINE) and not block.startswith("- "):
            blocks.append(f"```text\n{block.replace('``', '')}\n```")
        else:
            blocks.append(block.replace("``", "`"))
    return "\n\n".join(blocks)
