"""What a release offers to programs: its names, their signatures, and the commands' flags.

The names are those in an ``__all__``, and those that the docs and the chapters use.
Run with a release first on ``PYTHONPATH``, this prints the list that ``test_released.py`` holds
every later release to.
"""

import argparse
import importlib
import inspect
import json
import pkgutil
import re
from pathlib import Path

import symvec
from symvec.cli import build_parser


def parameters(function):
    """Return each parameter's name, kind and default. A default that is no plain value is "..."."""
    found = []
    for parameter in inspect.signature(function).parameters.values():
        default = parameter.default
        plain = isinstance(default, str | int | float | tuple | None)
        shown = None if default is parameter.empty else repr(default) if plain else "..."
        found.append([parameter.name, parameter.kind.name, shown])
    return found


def members(cls):
    """Return the public methods and properties that the package gives a class."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("symvec")]
    names = {name for base in ours for name in vars(base)}
    return sorted(name for name in names if name in ("__init__", "__call__") or name[0] != "_")


def exported():
    """Yield each module with each name of its ``__all__``."""
    inner = [info.name for info in pkgutil.walk_packages(symvec.__path__, "symvec.")]
    for place in ("symvec", *(name for name in inner if not name.endswith("__main__"))):
        for name in getattr(importlib.import_module(place), "__all__", ()):
            yield place, name


def dotted_names(text):
    """Yield the full names that a page spells out, imports, or takes from what it imports."""
    yield from re.findall(r"\bsymvec(?:\.\w+)+", text)
    for place, listed in re.findall(r"from (symvec[\w.]*) import (\([^)]*\)|.*)", text):
        for name, alias in re.findall(r"(\w+)(?: as (\w+))?", listed.partition("#")[0]):
            yield f"{place}.{name}"
            for rest in re.findall(rf"(?<![\w.]){alias or name}((?:\.\w+)+)", text):
                yield f"{place}.{name}{rest}"


def documented():
    """Yield each module with each name of it that the docs or a chapter use."""
    root = Path(symvec.__file__).parents[2]
    pages = [*root.glob("*.md"), *root.glob("book/[!_]*/*.md"), *root.glob("book/[!_]*/*.py")]
    for dotted in sorted({name for page in pages for name in dotted_names(page.read_text())}):
        place = "symvec"
        for name in dotted.split(".")[1:]:
            try:
                value = pkgutil.resolve_name(f"{place}.{name}")
            except (ImportError, AttributeError):  # a file's name, such as words.csv
                break
            if not inspect.ismodule(value):
                yield place, name
                break
            place += f".{name}"


def names():
    """Map each name on offer, and each of its methods, to its parameters or to ``None``."""
    found = {}
    for place, name in (*exported(), *documented()):
        value = pkgutil.resolve_name(f"{place}:{name}")
        is_function = callable(value) and not inspect.isclass(value)
        found[f"{place}:{name}"] = parameters(value) if is_function else None
        for member in members(value) if inspect.isclass(value) else ():
            method = getattr(value, member)
            found[f"{place}:{name}.{member}"] = parameters(method) if callable(method) else None
    return found


def flags():
    """Map each command's arguments to their default, their choices and whether they are needed."""
    actions = build_parser()._actions
    (commands,) = [action for action in actions if isinstance(action, argparse._SubParsersAction)]
    return {
        f"{command} {flag}": {
            "default": action.default,
            "choices": list(action.choices or ()),
            "required": action.required,
        }
        for command, parser in commands.choices.items()
        for action in parser._actions
        for flag in action.option_strings or [action.dest]
    }


if __name__ == "__main__":
    for key, value in {**names(), **flags()}.items():
        print(json.dumps([key, value]))
