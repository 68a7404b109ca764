"""Files as bytes and as lines of text: the one place that knows encodings and compression."""

import codecs
import gzip
import io
import json
import os
import re
import sys
import warnings
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from typing import Any

from symvec.core.errors import MAX_LINE, InputError, InputWarning

FilePath = str | os.PathLike[str]

_BLOCK = 1 << 16
_HEAD_LINES = 20  # by which a file of trees or markup is known
_CODE_PAGES = ["cp1252", "cp1251", "gb18030", "cp932", "cp949"]  # on a tie, the first is taken
_NOT_TEXT = {
    rb"PK\x03\x04|PK\x05\x06": (
        "this is a zip archive, a workbook or a Word file: unpack it, or save it as CSV or text"
    ),
    rb"\xd0\xcf\x11\xe0": "this is an Excel or Word file: save it as CSV or plain text",
    rb"(?:\xef\xbb\xbf)?\s*\{\\rtf": "this is rich text (RTF): save it as plain text",
    rb"%PDF-": "this is a PDF, not text",
    rb"\x89PNG|\xff\xd8\xff": "this is a picture, not text",
    rb"PAR1\x15": "this is a Parquet file: save it as CSV or JSON Lines",
    rb"(?s).{257}ustar(?:\x00|  \x00)": "this is a tar archive: unpack it",
    rb"\xfd7zXZ": "this is an xz archive: unpack it",
    rb"BZh[1-9]1AY": "this is a bzip2 archive: unpack it",
    rb"\x28\xb5\x2f\xfd": "this is a Zstandard archive: unpack it",
    rb"7z\xbc\xaf|Rar!\x1a|\x1f\x8b": "this is an archive: unpack it",
}
_UNDECODED = re.compile("[\ud800-\udfff]")
_JSON = re.compile(r"\ufeff?\s*[{\[]")
_CONLLU_ROW = re.compile(r"1(?:-\d+)?(?:\t[^\t]+){4}\t(?:_|[^\t=]+=[^\t]+)\t[\d_]+(?:\t[^\t]+){3}")
_ROOT_LABEL = re.compile(r"\((?:ROOT|TOP|S)\s*\([A-Z]+\s")
_MARKUP = re.compile(r"<(?:\?xml\s|!doctype\s|html[\s>]|table[\s>])", re.IGNORECASE)
_SET_ENCODING = "set the encoding option"


def option(name: str, value: object) -> str:
    """Spell an option for a message that is read both in Python and on the command line."""
    if isinstance(value, bool):
        return f"{name}={value} (--{'' if value else 'no-'}{name})"
    shown = f'"{value}"' if isinstance(value, str) else value
    return f"{name}={shown} (--{name})"


def excerpt(text: str) -> str:
    """Quote text in a message, cut short if it is long."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def warn(path: FilePath, what: str, places: Sequence[object] = (), unit: str = "line") -> None:
    """Report what was left out or repaired in a file, and the first places where."""
    where = ", ".join(map(str, places[:10]))
    if len(places) > 10:
        where += f" and {len(places) - 10:,} more"
    if len(places) > 1:
        unit = "entries" if unit == "entry" else f"{unit}s"
    message = f"{path}, {unit} {where}: {what}" if places else f"{path}: {what}"
    warnings.warn(message, InputWarning, stacklevel=3)


@contextmanager
def open_bytes(path: FilePath) -> Iterator[io.BufferedReader]:
    """Open a file, or standard input for ``-``, unpacking gzip. A fault is an ``InputError``."""
    try:
        with ExitStack() as stack:
            is_stdin = os.fspath(path) == "-"
            source: Any = sys.stdin.buffer if is_stdin else stack.enter_context(open(path, "rb"))
            file = io.BufferedReader(source, _BLOCK)  # so that a peek into a pipe sees a block
            stack.callback(file.detach)
            if file.peek().startswith(b"\x1f\x8b"):
                file = io.BufferedReader(gzip.GzipFile(fileobj=file), _BLOCK)
            for signature, cause in _NOT_TEXT.items():
                if re.match(signature, file.peek()):
                    raise InputError(cause, path)
            yield file
    except FileNotFoundError:
        raise InputError("there is no such file", path) from None
    except IsADirectoryError:
        raise InputError("this is a folder, not a file", path) from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError("the gzip file is cut short or damaged", path) from None
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror or error}", path) from None


def marked_encoding(head: bytes) -> str | None:
    """Return the encoding of a file that begins with a byte-order mark, or is UTF-16 or UTF-32."""
    name = json.detect_encoding(head)
    return None if name == "utf-8" else name.removesuffix("-sig")


def _unmarked_encoding(block: bytes, path: FilePath) -> str:
    """Return UTF-8 if the text is that, or else the code page that charset-normalizer finds."""
    with suppress(UnicodeError):
        codecs.utf_8_decode(block, "strict", len(block) < MAX_LINE)  # else it may be cut short
        return "utf-8"
    from charset_normalizer import from_bytes

    telling = b"\n".join(line for line in block.splitlines() if not line.isascii())
    found = from_bytes(telling, cp_isolation=_CODE_PAGES, preemptive_behaviour=False)
    best = [name for one in found if not found[0] < one for name in one.could_be_from_charset]
    if not best:
        return "utf-8"  # so that the line of the first bad byte is named
    name = min(best, key=_CODE_PAGES.index)
    warn(path, f"not UTF-8, so read as {name}; if that is wrong, {_SET_ENCODING}")
    return name


def check_encoding(encoding: str, path: FilePath) -> None:
    """Refuse a name that is not a text encoding's."""
    try:
        "a".encode(encoding)
    except (LookupError, UnicodeError):
        raise InputError(f"{encoding!r} is not a known text encoding", path) from None


def _decoded(file: io.BufferedReader, path: FilePath, encoding: str | None) -> Iterator[str]:
    """Yield blocks of text. The encoding is told from the first block in which it matters."""
    block = file.read(_BLOCK)
    encoding = encoding or marked_encoding(block)
    while not encoding and block and block.isascii():
        yield block.decode()
        block = file.read(_BLOCK)
    if not encoding:
        block += file.readline(MAX_LINE)
        encoding = _unmarked_encoding(block, path)
    check_encoding(encoding, path)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
    fault = InputError(f"the text is not valid {encoding.lower()}: mend it, or {_SET_ENCODING}")
    for data in chain([block], iter(lambda: file.read(_BLOCK), b""), [b""]):
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeError:
            raise InputError(f"here or below, {fault.cause}") from None
        if undecoded := _UNDECODED.search(text):
            yield text[: undecoded.start()]
            raise fault
        yield text


def _with_line_feeds(blocks: Iterable[str]) -> Iterator[str]:
    """Make every line end a line feed, even one that falls between two blocks."""
    held = ""
    for block in chain(blocks, [None]):
        text = held + (block or "")
        cut = len(text) if block is None else max(len(text.rstrip("\r")), len(text) - 2)
        text, held = text[:cut], text[cut:]
        yield text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _split(blocks: Iterable[str], long_json: bool) -> Iterator[str]:
    """Yield lines, and stop at an overlong one without reading all of it."""
    pieces: list[str] = []
    length = 0
    for block in blocks:
        for count, piece in enumerate(block.split("\n")):
            if count:
                yield "".join(pieces).removeprefix("\ufeff")  # joined files have marks inside
                pieces, length = [], 0
            pieces.append(piece)
            length += len(piece)
            if "\0" in piece:
                cause = f"a zero byte, so this is not text; if it is UTF-16, {_SET_ENCODING}"
                raise InputError(cause)
            if length > MAX_LINE and not (long_json and _JSON.match(pieces[0] + pieces[1])):
                raise InputError(f"the line is over the limit of {MAX_LINE:,} characters")
    if last := "".join(pieces).removeprefix("\ufeff"):
        yield last


def decode_lines(
    file: io.BufferedReader, path: FilePath, encoding: str | None = None, long_json: bool = False
) -> Iterator[str]:
    """Yield the lines of a file that is open already. See ``iter_lines``."""
    number = 1
    try:
        for line in _split(_with_line_feeds(_decoded(file, path, encoding)), long_json):
            yield line
            number += 1
    except InputError as error:
        raise InputError(error.cause, path, None if error.path else number) from None


def iter_lines(
    path: FilePath, encoding: str | None = None, *, long_json: bool = False
) -> Iterator[str]:
    """Yield each line without its ending, blank lines too, in constant memory.

    A line feed, a carriage return or both end a line; a form feed or U+2028 is text. Unless
    ``encoding`` is given, it is worked out. The file may be compressed with gzip. With
    ``long_json``, a line of JSON may be of any length.
    """
    with open_bytes(path) as file:
        yield from decode_lines(file, path, encoding, long_json)


def _not_prose(head: Sequence[str]) -> str | None:
    """Say what the first lines of a file are, if they are trees or markup."""
    lines = [line for line in head if line.strip() and not line.startswith(("#", ";", "%", "*x*"))]
    text = "\n".join(lines).lstrip()
    is_nested = text.startswith("(") and re.search(r"\([^\s()]*\s*\(", text)
    if _ROOT_LABEL.match(text) or is_nested and not re.search(r"\)\s*[^\s()]", text):
        return "these are bracketed trees, not text: use read_brackets (--format brackets)"
    if lines and _CONLLU_ROW.fullmatch(lines[0]):
        return "these are CoNLL-U trees, not text: use read_conllu (--format conllu)"
    if _MARKUP.match(text):
        return "this is HTML or XML: save it as plain text or CSV"
    return None


def prose_lines(
    path: FilePath, encoding: str | None = None, *, long_json: bool = False
) -> Iterator[str]:
    """Yield lines as ``iter_lines`` does, but refuse trees or markup, whatever the name."""
    lines = iter_lines(path, encoding, long_json=long_json)
    head = list(islice(lines, _HEAD_LINES))
    if cause := _not_prose(head):
        raise InputError(cause, path)
    yield from chain(head, lines)


def read_lines(path: FilePath, *, encoding: str | None = None) -> list[str]:
    r"""Read a text file as one string for each line, blank lines too, so that rows stay aligned.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "lines.txt")
    >>> _ = path.write_bytes("A café.\r\n\r\nTea".encode("utf-16"))
    >>> read_lines(path)
    ['A café.', '', 'Tea']
    """
    lines = list(iter_lines(path, encoding))
    if cause := _not_prose(lines[:_HEAD_LINES]):
        warn(path, cause)
    return lines
