"""The README's figures are those of the recorded runs, and its examples run."""

import re
from pathlib import Path

import pytest

from symvec import io

README = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
TEXT = " ".join(README.split())
ROWS = {
    "scorer+minilm": "`PairScorer` on MiniLM",
    "frames+minilm": "`frames` on MiniLM",
    "minilm": "all-MiniLM-L6-v2",
    "scorer": "`PairScorer`, offline",
    "frames": "`frames`",
    "roles": "`roles`",
    "tree-dep": "`tree-dep`, the paper's Tree-LSTM",
    "mean": "untrained mean of our word vectors",
    "cross-encoder": "nli-deberta-v3-xsmall, a cross-encoder*",
}


def results(name):
    return io.read_record(name)["results"]


@pytest.mark.parametrize("name", ROWS)
def test_the_table(name):
    row = results("pairs")["whole"].get(name) or results("pairs")["sample"][name]
    cells = [f"{row[key]:.3f}" for key in ("sts3k", "paws", "sts14", "sick")]
    for keys in ("swap_obj swap_att", "replace_rel replace_att replace_obj"):
        cells.append(", ".join(f"{row[key]:.2f}" for key in keys.split()))
    assert "| STS3k | PAWS | STS 2014 | SICK | swapped: object, attribute | replaced" in README
    assert f"| {ROWS[name]} | {' | '.join(cells)} |" in README


def test_the_facts_and_the_search():
    verbs = results("propbank")["test"]["facts"]["raw text"]["verbs"]
    assert f"F1 {verbs['f1']:.2f} against PropBank's" in TEXT
    assert f"is {results('speed-search')['ratio']:.0f} times as fast as that cross-encoder" in TEXT


def test_reading_back():
    web, captions = (results("frames-reading")[name]["short"]["f1"] for name in ("ewt", "sick"))
    assert f"F1 {web:.2f} on web text and {captions:.2f} on captions" in TEXT


def test_the_speed_of_encoding():
    ratios = results("speed-encode")["peer_ratio"]
    assert f"encodes {ratios['batches']['frames']:.2f} times as many" in TEXT


def test_the_speed_of_the_tree_lstm_is_the_range_over_all_processors():
    files = io.project_file("results").glob("speed-tree-lstm*.json")
    ratios = [ratio for file in files for ratio in results(file.stem)["peer_ratio"].values()]
    assert f"{min(ratios):.1f} to {max(ratios):.1f} times as fast" in TEXT


def test_the_parser_and_the_reverse_dictionary():
    assert f"LAS {100 * results('parser')['test']['LAS']:.1f}" in TEXT
    top_ten = results("lookup")["everyday"]["lookup"]["top_10"]
    assert f"top ten for {top_ten:.0%}" in TEXT


def test_the_examples_run_and_give_what_their_comments_say():
    names = {}
    for code in re.findall(r"```python\n(.*?)```", README, re.DOTALL):
        exec(code, names)
    assert ", ".join(map(str, names["encoder"].describe(names["vector"]))) in README
    assert names["h"][names["forest"].roots].shape == (2, 300)
    (conflict,) = names["scorer"].compare("How do I enable it?", "How do I disable it?").conflicts
    assert f"# {conflict}" in README
