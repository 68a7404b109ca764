"""Citations. Each is a plain Markdown link, so that it reads as well in a live notebook."""

import re
from functools import cache
from urllib.parse import quote

from pybtex.database import Entry, parse_file
from pybtex.richtext import Text

from book._tools.chapters import ROOT

CITATION = re.compile(r"\[([^\[\]]*)\]\([^()\s]*bibliography\.md#([^)\s]*)\)")
PAGE = ROOT / "book" / "reference" / "bibliography.md"

_HEAD = """\
# Bibliography

<!-- Written by `python -m book._tools pages`: edit the files in book/references. -->

The works that this book cites, by first author. Their BibTeX entries are in `book/references/`.
"""


@cache
def entries() -> dict[str, Entry]:
    """Return the entries of all files in ``book/references`` by key."""
    files = sorted(ROOT.glob("book/references/*.bib"))
    return {key: entry for file in files for key, entry in parse_file(file).entries.items()}


def fault(text: str, key: str) -> str | None:
    """Say what is wrong with a citation, if anything is."""
    if key not in entries():
        return f"the citation {key!r} is not in book/references"
    if (year := entries()[key].fields["year"]) not in text:
        return f"the citation {text!r} lacks the year of {key}, {year}"
    return None


def page(anchor: str = "###### {}\n\n") -> str:
    """Return the bibliography as Markdown. Outside Sphinx only a heading can be an anchor."""
    works = [anchor.format(key) + _reference(entry) for key, entry in sorted(entries().items())]
    return _HEAD + "\n" + "\n\n".join(works) + "\n"


def point_at(text: str, folder: str) -> str:
    """Return the text with its citations leading to the bibliography in this folder."""
    return CITATION.sub(lambda match: f"[{match[1]}]({folder}/bibliography.md#{match[2]})", text)


def _plain(latex: str) -> str:
    return re.sub(r"([*_\[\]<>$`])", r"\\\1", str(Text.from_latex(latex)))


def _reference(entry: Entry) -> str:
    names = [
        _plain(" ".join(p.bibtex_first_names + p.prelast_names + p.last_names))
        for p in entry.persons["author"]
    ]
    authors = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    authors = authors.replace(" and others", " et al.")
    fields = {name.lower(): value for name, value in entry.fields.items()}
    venue = [f"*{_plain(fields[name])}*" for name in ("journal", "booktitle") if name in fields]
    details = ("volume", "pages", "howpublished", "publisher", "school", "institution", "note")
    venue += [_plain(fields[name]) for name in details if name in fields]
    title = _plain(fields["title"])
    address = fields.get("url")
    if "doi" in fields:
        address = "https://doi.org/" + quote(fields["doi"], safe="/():;")
    if address:
        title = f"[{title}](<{address}>)"
    stop = "" if fields["title"].endswith("?") else "."
    place = f" {', '.join(venue)}." if venue else ""
    return f"**{authors}** ({fields['year']}). {title}{stop}{place}"
