"""Released names that now live elsewhere. Programs and pickles that use them keep working.

Their table is ``moved.json``. There ``"a.b"`` is the module ``symvec.a.b`` and ``"a.b:c"`` is a
name in it. An old module is the same object as its successor, so a name that left it is listed
under the successor. Nothing else in the package knows the old names.
"""

import importlib
import importlib.util
import json
import pkgutil
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

MOVED: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
_LOST_SOMETHING = {old.rpartition(":" if ":" in old else ".")[0] for old in MOVED}


def _short(module: str) -> str:
    return module.removeprefix("symvec.")


def moved_names(module: str) -> list[str]:
    """Return the names that have left a module."""
    prefix = f"{_short(module)}:"
    return [old.removeprefix(prefix) for old in MOVED if old.startswith(prefix)]


class _ForwardingModule(ModuleType):
    """A module that looks in ``MOVED`` for what it does not have."""

    def __getattr__(self, name: str) -> Any:
        module = _short(self.__name__)
        present = MOVED.get(f"{module}:{name}") or MOVED.get(f"{module}.{name}")
        if present is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return pkgutil.resolve_name(f"symvec.{present}")


class _ForwardingLoader(SourceFileLoader):
    """Loads a module that has lost some names."""

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _ForwardingModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        if self.is_package(self.name):  # for ``import *``
            names = [*vars(module).get("__all__", ()), *moved_names(self.name)]
            vars(module)["__all__"] = names


class _AliasLoader(Loader):
    """Puts a module's successor in its place."""

    def __init__(self, present: str) -> None:
        self.present = present

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self.present)

    def get_code(self, name: str) -> CodeType:
        """Serve ``python -m``."""
        spec: Any = importlib.util.find_spec(self.present)
        return spec.loader.get_code(self.present)


class MovedFinder(MetaPathFinder):
    """Lets ``import`` find the names in ``MOVED``."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Answer only for modules that have moved or have lost a name."""
        if not name.startswith("symvec."):
            return None
        if _short(name) in MOVED:
            present = f"symvec.{MOVED[_short(name)]}"
            return ModuleSpec(name, _AliasLoader(present), origin=present)
        spec = PathFinder.find_spec(name, path) if _short(name) in _LOST_SOMETHING else None
        if spec is not None and spec.origin is not None:
            spec.loader = _ForwardingLoader(name, spec.origin)
        return spec
