import numpy as np
import pytest

import symvec
from symvec.encoders.streaming import check_is_text, encode_file


def encoded(text, folder):
    (folder / "in.txt").write_text(text, encoding="utf-8")
    encode_file(symvec.load("mean"), folder / "in.txt", folder / "out.npy", "text")
    return np.load(folder / "out.npy")


@pytest.mark.parametrize(
    "text",
    [
        "id,text\n1,A dog barks.\n2,It rains.",
        "1,A dog barks.\n2,It rains.",
        '"a","A dog barks, loudly."\n"b","It rains."',
        "doc1, A dog barks.\ndoc2, It rains.",
        "review;stars\nA dog barks.;4\nIt rains.;2",
        "A dog barks.\tgood\nIt rains.\tbad",
        'My export\n\nkey,body\nx,"A dog barks."\ny,"It rains."',
        "| n | body |\n|---|---|\n| 1 | A dog barks. |",
        '{"body": "A dog barks."}\n{"body": "It rains."}',
        "Sentence\nA dog barks.\nIt rains.",
        'id,text\n1,"A dog\nbarks\nand\nbarks."',
    ],
)
def test_a_table_is_encoded_with_a_warning(text, tmp_path):
    with pytest.warns(symvec.InputWarning, match="looks like a table.*column of texts alone"):
        assert len(encoded(text, tmp_path)) == text.count("\n") + 1


@pytest.mark.filterwarnings("error::symvec.InputWarning")
@pytest.mark.parametrize(
    "text",
    [
        "Yes, it rains; we stay.\nNo, it snows; we go.",
        "I paid 1,250 pounds.\nThey paid 12,000,000.",
        '"Stop," she said.\n"Why," he asked,',
        "In 1990, it rained.\nIn 1991, it snowed.",
        "\tA dog barks.\n\tIt rains.",
        "Call, text, or write.\nIt rains.",
        "dog\ncat\ntext",
    ],
)
def test_prose_is_no_table(text, tmp_path):
    assert len(encoded(text, tmp_path)) == text.count("\n") + 1


def test_a_files_name_is_not_taken_for_a_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my notes").touch()
    (tmp_path / "book").mkdir()
    for name in ("my notes", "missing.txt", "some/where/Table.CSV"):
        with pytest.raises(symvec.InputError, match="names a file.*symvec encode"):
            check_is_text(name)
    for text in ("book", "Node.js", "She opened notes.txt", "A dog barks. " * 1000, ""):
        check_is_text(text)
