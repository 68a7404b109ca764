"""A program written against a release keeps working: its names, arguments and flags are held."""

import json
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

from symvec.moved import MOVED
from tests.released import flags, parameters

LISTS = sorted((Path(__file__).parent / "fixtures" / "released").glob("*.jsonl"))
RELEASED = [json.loads(line) for path in LISTS for line in path.read_text("utf-8").splitlines()]
NAMES = [(name, signature) for name, signature in RELEASED if name.startswith("symvec")]
FLAGS = [(flag, settings) for flag, settings in RELEASED if not flag.startswith("symvec")]


def breaks(old, new):
    """Say how a call that fitted the parameters ``old`` could fail with ``new``."""
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    found = []
    for place, (name, kind, default) in enumerate(old):
        if name not in now:
            found.append(f"{name} is gone")
            continue
        new_place, new_kind, new_default = now.pop(name)
        if kind != "KEYWORD_ONLY" and (new_place, new_kind) != (place, kind):
            found.append(f"{name} has moved")
        if default not in (None, new_default):
            found.append(f"the default of {name} has changed")
    needed = [name for name, (_, kind, default) in now.items() if not default and "VAR" not in kind]
    return found + [f"{name} is new and has no default" for name in needed]


@pytest.mark.parametrize(
    ("later", "fault"),
    [
        (lambda a, b=1, c=2, *, d=3: 0, []),
        (lambda a: 0, ["b is gone"]),
        (lambda a, *, b=1: 0, ["b has moved"]),
        (lambda a, b=2: 0, ["the default of b has changed"]),
        (lambda a, b=1, *, c: 0, ["c is new and has no default"]),
    ],
)
def test_each_kind_of_break_is_seen(later, fault):
    assert breaks(parameters(lambda a, b=1: 0), parameters(later)) == fault


def test_every_released_name_takes_its_released_arguments():
    faults = []
    for name, signature in NAMES:
        try:
            value = pkgutil.resolve_name(name)
        except (ImportError, AttributeError):
            faults.append(f"{name} is gone: add it to symvec/moved.json")
            continue
        if signature is not None:
            faults += [f"{name}: {fault}" for fault in breaks(signature, parameters(value))]
    assert len(NAMES) > 500
    assert faults == []


def test_every_released_flag_means_what_it_did():
    now = flags()
    for flag, was in FLAGS:
        present = now[flag]
        assert present["default"] == was["default"], flag
        assert present["required"] <= was["required"], flag
        assert not present["choices"] or set(was["choices"]) <= set(present["choices"]), flag
    commands = {flag.split()[0] for flag, _ in FLAGS}
    new = now.keys() - dict(FLAGS).keys()
    assert not [flag for flag in new if flag.split()[0] in commands and now[flag]["required"]]


def test_every_row_of_the_table_leads_to_its_successor():
    for old, present in MOVED.items():
        assert pkgutil.resolve_name(f"symvec.{old}") is pkgutil.resolve_name(f"symvec.{present}")


@pytest.mark.parametrize(
    "program",
    [
        "from symvec.io import *; parse",
        "import symvec.io.pairs as m; m.read_pairs",
        "import symvec; symvec.io.dictionary.read_dictionary",
        "from symvec.io import catalog, parsing",
        "import pickle; pickle.loads(b'csymvec.io.tables\\nLayout\\n.')",
    ],
)
def test_each_way_to_spell_an_old_import_works_in_a_new_process(program):
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_moved_script_still_runs():
    command = [sys.executable, "-m", "symvec.io.parser_training", "--help"]
    assert "STAGE" in subprocess.check_output(command, text=True)
