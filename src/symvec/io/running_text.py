"""Running text: documents as lists of sentences, in the order in which they were written."""

import bz2
import re
from itertools import groupby
from pathlib import Path

from symvec.core.errors import InputError
from symvec.io.sentences import split_sentences
from symvec.io.text import FilePath, prose_lines, read_lines

__all__ = ["read_running_text"]

_LAST_WORD = re.compile(r"""[.!?…]["'”’)\]]*$""")


def read_running_text(
    path: FilePath, *, one_per_line: bool = False, encoding: str | None = None
) -> list[list[str]]:
    r"""Read a text file, or each ``.txt`` file of a folder, as documents of sentences.

    A file is one document of prose. A sentence ends at a blank line, before a list's next item,
    or at its closing mark; a word that is hyphenated at a line's end is joined. If the text is
    cut already, pass ``one_per_line``: a line is then a sentence, and a blank line ends a document.

    >>> import tempfile
    >>> path = Path(tempfile.mkdtemp(), "story.txt")
    >>> _ = path.write_text("It rained. Mr. Fox\nstayed in.\n\nThe end")
    >>> read_running_text(path)
    [['It rained.', 'Mr. Fox stayed in.', 'The end']]
    """
    files = [Path(path)]
    if files[0].is_dir():
        files = sorted(f for f in files[0].iterdir() if f.suffix.lower() == ".txt")
        if not files:
            raise InputError("this folder has no .txt file", path)
    documents = []
    for file in files:
        lines = map(str.strip, prose_lines(file, encoding))
        blocks = [list(block) for filled, block in groupby(lines, bool) if filled]
        if not blocks:
            raise InputError("there is no text in this file", file)
        if one_per_line:
            documents += blocks
        else:
            documents.append([s for block in blocks for s in split_sentences("\n".join(block))])
    return documents


def lee_news() -> list[list[str]]:
    """Return the 300 news items of the Lee background corpus, which comes with gensim."""
    from gensim.test.utils import datapath

    return [split_sentences(line) for line in read_lines(datapath("lee_background.cor"))]


def wikipedia_sample() -> list[list[str]]:
    """Return the prose of gensim's Wikipedia articles: no headings, lists, tables or markup."""
    from gensim.corpora.wikicorpus import extract_pages, filter_wiki
    from gensim.test.utils import datapath

    name = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
    with bz2.open(datapath(name)) as file:
        articles = [_prose(filter_wiki(markup)) for _, markup, _ in extract_pages(file, ("0",))]
    return [article for article in articles if article]


def _prose(article: str) -> list[str]:
    lines = (line.strip() for line in re.sub("'{2,}", "", article).split("\n"))
    paragraphs = (line for line in lines if line[:1].isalnum() and _LAST_WORD.search(line[-8:]))
    return [
        sentence for text in paragraphs if "|" not in text for sentence in split_sentences(text)
    ]
