import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.correct.tagger.tags import WRITABLE, Action
from training.tagger.labels import UNKNOWN, can_express, label

phrases = st.lists(st.text("가나닭", min_size=1, max_size=4), min_size=1, max_size=4).map(" ".join)


def followed(wrong, right):
    """What the labels make of `wrong`, or None where they do not say."""
    packed, labels = label(["앞 문장", wrong], ["앞문장", right])
    text = ""
    for at in range(packed.starts[1], len(packed.codes)):
        old, new, action = chr(packed.codes[at]), WRITABLE[labels.syllables[at]], labels.actions[at]
        if action == UNKNOWN and old not in "\0.3":
            return None
        written = {Action.DELETE: "", Action.REPLACE: new, Action.APPEND: old + new, Action.PREPEND: new + old}
        spaced = packed.spaced[at] or text.endswith(" ")
        text = text.rstrip(" ") + (" " if spaced != labels.respaced[at] else "") + written.get(action, old)
    return text.rstrip("\0 ")


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("오느른 맑다.", "오늘은 맑다."),
        ("갈수 있다", "갈 수 있다"),
        ("공개 했다", "공개했다"),
        ("3년만에 왔다", "3년 만에 왔다"),
        ("학교에에 갔ㅇ다", "학교에 갔다"),
        ("비가 옵다", "비가 옵니다"),
        ("새 자거", "새 자전거"),
        ("새 전거", "새 자전거"),
        ("새 ㅈ자전거", "새 자전거"),
        ("행사를 치루어", "행사를 치러"),
    ],
)
def test_tags_replace_insert_delete_and_respace(wrong, right):
    assert followed(wrong, right) == right


@given(phrases, phrases)
def test_labels_lead_to_the_right_letters_or_teach_nothing(wrong, right):
    result = followed(wrong, right)
    assert result is None or result.replace(" ", "") == right.replace(" ", "")


def test_a_missing_word_teaches_nothing():
    assert followed("비가 온다", "비가 아주 많이 온다") is None


def test_no_tag_is_taught_for_digits_or_latin_letters():
    packed, labels = label(["A팀 3명"], ["B팀 4명"])
    assert {labels.actions[at] for at, code in enumerate(packed.codes) if chr(code) in "A3"} == {UNKNOWN}


def test_a_change_that_no_tag_can_make_does_not_teach_its_spaces():
    wrong, right = "인정한 걸로 안다", "인정한 것으로 안다"
    assert not can_express(wrong, right)
    assert not label([wrong], [right])[1].respaced.any()
