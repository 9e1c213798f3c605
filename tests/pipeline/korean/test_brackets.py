import pytest

from pipeline.korean.brackets import LONGEST_BRACKET, bracket_pairs, outermost


@pytest.mark.parametrize(
    ("text", "enclosed"),
    [
        ("협회(회장 오다운(45))와 [단독]", ["(회장 오다운(45))", "[단독]"]),
        ("소설 《바다》와 <산>", ["《바다》", "<산>"]),
        ("협회（회장)와 [사진)", ["（회장)", "[사진)"]),
        ("[안건 1) 예산]", ["[안건 1) 예산]"]),
        ("(열렸다. 안건은 1) 예산", []),
        ("p<0.05이고 3 > 2", []),
        ("(" + "가" * LONGEST_BRACKET + ")", []),
    ],
)
def test_brackets_pair_up(text, enclosed):
    assert [text[start:end] for start, end in outermost(bracket_pairs(text))] == enclosed
