"""Signatures as a reader wants them: types as the source names them, and defaults as values."""

import ast
import importlib.util
import inspect
import re
import textwrap
from functools import cache
from pathlib import Path

_LONGEST_DEFAULT = 200  # characters


def written(member: object) -> tuple[str, str] | None:
    """Return the arguments of a function or class, and what it returns.

    They are read from the source, since Python would spell out aliases such as ``ArrayLike``.
    """
    is_class = inspect.isclass(member)
    function = member.__init__ if is_class else member
    try:
        definition = _parsed(function)
    except (OSError, TypeError):  # a record's __init__ has no source
        return (_fields(member), "") if is_class and inspect.get_annotations(member) else None
    if not isinstance(definition, ast.FunctionDef):
        return None
    arguments = definition.args
    values = {name: one.default for name, one in inspect.signature(function).parameters.items()}
    positional = [*arguments.posonlyargs, *arguments.args]
    with_default = positional[len(positional) - len(arguments.defaults) :]
    for names, defaults in [
        (with_default, arguments.defaults),
        (arguments.kwonlyargs, arguments.kw_defaults),
    ]:
        for place, one in enumerate(names):
            defaults[place] = _as_value(defaults[place], values.get(one.arg))
    for names in (arguments.posonlyargs, arguments.args):
        names[:] = [one for one in names if one.arg not in ("self", "cls")]
    returns = ast.unparse(definition.returns) if definition.returns and not is_class else ""
    return f"({ast.unparse(arguments)})", returns.replace("'", "")


def _parsed(member: object) -> ast.stmt:
    return ast.parse(textwrap.dedent(inspect.getsource(member))).body[0]


def _as_value(default: ast.expr | None, value: object) -> ast.expr | None:
    """Replace the name of a constant by its value, if that is short and plain."""
    if not isinstance(default, ast.Name | ast.Attribute) or len(repr(value)) > _LONGEST_DEFAULT:
        return default
    try:
        ast.literal_eval(repr(value))
    except (SyntaxError, ValueError):
        return default
    return ast.parse(repr(value), mode="eval").body


def _fields(record: type) -> str:
    fields = [line for line in _parsed(record).body if isinstance(line, ast.AnnAssign)]
    defaults = getattr(record, "_field_defaults", vars(record))
    for field in fields:
        field.value = _as_value(field.value, defaults.get(field.target.id, ...))
    return f"({', '.join(map(ast.unparse, fields))})"


def type_names(text: str) -> list[str]:
    """Return what may be the names of types in a signature."""
    return re.findall(r"(?<![\w.])[A-Z]\w*[a-z]\w*", text)


@cache
def meaning(name: str, module: str) -> tuple[str, str, str] | None:
    """Follow a type's name from a module that uses it to the module of the package that defines it.

    Returns that module, what an alias stands for (nothing, for a class), and its comment or the
    first line of its docstring.
    """
    path = Path(importlib.util.find_spec(module).origin)
    stub = path.with_suffix(".pyi")  # a layer that loads lazily lists its names there
    source = (stub if stub.exists() else path).read_text(encoding="utf-8")
    for node in ast.parse(source).body:
        for line in node.body if isinstance(node, ast.If) else [node]:
            if isinstance(line, ast.ClassDef) and line.name == name:
                return module, "", (ast.get_docstring(line) or "").partition("\n")[0]
            if isinstance(line, ast.ImportFrom) and name in [one.name for one in line.names]:
                origin = importlib.util.resolve_name("." * line.level + line.module, module)
                return meaning(name, origin) if origin.startswith("symvec") else None
            if _assigned_name(line) == name:
                comment = source.splitlines()[line.end_lineno - 1].partition("  # ")[2]
                value = line.value
                is_quoted = isinstance(value, ast.Constant)
                return module, value.value if is_quoted else ast.unparse(value), comment
    return None


def _assigned_name(line: ast.stmt) -> str | None:
    if isinstance(line, ast.Assign):
        return ast.unparse(line.targets[0])
    return ast.unparse(line.target) if isinstance(line, ast.AnnAssign) else None
