import csv
import tracemalloc

import pytest

from symvec import InputError, InputWarning
from symvec.compare.table import score_table
from symvec.io.tables.text_pairs import stream_text_pairs

SWAP = ["The dog chased the cat.", "The cat chased the dog."]


@pytest.fixture
def scored(scorer, tmp_path):
    def score(text, **layout):
        (tmp_path / "in.csv").write_text(text, "utf-8")
        score_table(scorer, tmp_path / "in.csv", tmp_path / "out.csv", **layout)
        with (tmp_path / "out.csv").open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    return score


@pytest.mark.parametrize(
    "form",
    [
        "{},{}",
        "a;b\n{};{}\n",
        "id\tquestion1\tquestion2\tis_duplicate\n7\t{}\t{}\t0",
        'My pairs\n\nsentence1,sentence2\r\n"{}", "{}"\r\n,\r\n',
        "sep=;\nquery;document\n{};{}",
    ],
)
def test_each_form_gives_the_same_score(scorer, scored, form):
    (row,) = scored(form.format(*SWAP))
    assert float(row["score"]) == pytest.approx(scorer.predict(SWAP), abs=1e-4)
    assert row["conflicts"] == "role: dog chased cat | cat chased dog"
    assert set(SWAP) < set(row.values())


def test_no_cell_becomes_a_formula_and_no_column_is_lost(scored):
    (row,) = scored("a,b,score,=note\n=SUM(A1),-5,-0.5,@home")
    assert list(row.values())[:4] == ["'=SUM(A1)", "'-5", "-0.5", "'@home"]
    assert list(row)[2:5] == ["score", "'=note", "symvec_score"]


def test_a_row_that_lacks_a_text_is_kept(scored):
    with pytest.warns(InputWarning, match=r"1 of 2 rows empty.*rows 2"):
        rows = scored("a,b\nIt rains.,It rains.\nIt rains.,")
    assert [row["score"] for row in rows] == ["1.0000", "0.0000"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n" + "x y,z\n" * 1500 + "one, two,three", "line 1502: the row has 3 cells"),
        ("a,b\nx,y\nx," + "y " * 10_001, "line 3: a text is over the limit"),
        ("He ran.,She ran.,It ran.\nWe ran.,You ran.,I ran.", "more than two columns hold text"),
        ('{"a": "x", "b": "y"}', "JSON"),
    ],
    ids=["cells", "limit", "columns", "json"],
)
def test_a_bad_table_is_refused_and_nothing_is_written(scored, tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        scored(text)
    assert not (tmp_path / "out.csv").exists()


def test_a_long_table_is_read_whole_in_flat_memory(tmp_path):
    def peak(count):
        lines = (f'{n},"Row {n},\nin two lines.",Another text.\n' for n in range(count))
        (tmp_path / "in.csv").write_text("id,a,b\n" + "".join(lines))
        tracemalloc.start()
        rows = stream_text_pairs(tmp_path / "in.csv")[2]
        assert all(row.cell(0) == str(n) for n, row in zip(range(count), rows, strict=True))
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    assert peak(120_000) < 1.3 * peak(60_000)
