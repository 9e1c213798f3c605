import pytest

from pipeline.agreement import with_agreement
from pipeline.edits import Edit, Step, apply


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("케익을 샀다", "케익", "케이크", "케이크를 샀다"),
        ("'케익'이라고 했다", "케익", "케이크", "'케이크'라고 했다"),
        ("기구가 밝혔다", "기구", "IBM", "IBM이 밝혔다"),
        ("본부(청사)는 닫았다", "(청사)", "", "본부는 닫았다"),
        ("본청(청사)는 닫았다", "(청사)", "", "본청은 닫았다"),
        ('"그렇다"고 했다', "그렇다", "그럼", '"그럼"고 했다'),
        ("케익이민", "케익", "케이크", "케이크이민"),
    ],
)
def test_the_next_particle_agrees_with_the_new_word_as_it_is_said(text, old, new, expected):
    start = text.index(old)
    edit = Edit(start, start + len(old), new, Step.RESTYLE, "test")
    assert apply(text, [with_agreement(text, edit, before=text[:start])]) == expected
