import pytest

from training.textfiles import read_lines


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "cp949", "utf_16"])
def test_a_short_file_whose_utf_8_is_also_valid_cp949_is_read_as_it_was_saved(tmp_path, encoding):
    text = "pattern\n^광고 문의.*$\n\\[광고\\]\n"
    (path := tmp_path / "short.csv").write_bytes(text.encode(encoding))

    assert [line for _, line in read_lines(path)] == text.splitlines()
