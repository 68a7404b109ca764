"""The files that set the project up on other machines agree with one another."""

import json
import os
import subprocess
from pathlib import Path

import yaml

from symvec.io import datasets

ROOT = Path(__file__).parents[1]


def text(name):
    return (ROOT / name).read_text("utf-8")


def test_binder_takes_the_pinned_torch():
    (pin,) = [line for line in text(".ci/constraints.txt").split() if line.startswith("torch==")]
    assert f"{pin}+cpu" in text(".binder/requirements.txt").split()


def test_binder_starts_on_one_thread():
    command = [ROOT / ".binder/start", "printenv", "OMP_NUM_THREADS"]
    assert subprocess.check_output(command, env=os.environ | {"OMP_NUM_THREADS": "8"}) == b"1\n"


def test_binder_and_make_lab_open_the_first_page():
    first = yaml.safe_load(text("_toc.yml"))["root"] + ".ipynb"
    workspace = json.loads(text(".binder/workspace.json"))["data"]
    assert workspace[f"notebook:{first}"]["data"]["path"] == first
    assert first in text("Makefile")


def test_make_says_what_to_install_when_no_python_fits(tmp_path):
    command = ["make", "setup", f"VENV={tmp_path / 'venv'}", "PYTHON=false"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode and "Python 3.11, 3.12 or 3.13 is needed" in done.stdout
    assert not list(tmp_path.iterdir())


def test_the_notice_holds_wordnets_licence_word_for_word():
    with (datasets.folder("wordnet") / "data.noun").open() as file:
        head = [line for line in file.readlines(5000) if line.startswith("  ")]
    licence = " ".join(word for line in head for word in line.split()[1:])
    assert "Princeton" in licence and licence in " ".join(text("NOTICE").split())
