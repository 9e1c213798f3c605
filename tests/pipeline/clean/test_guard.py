import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.clean.draft import Draft
from pipeline.clean.guard import Reason, edit, guard
from pipeline.edits import apply


@pytest.mark.parametrize(
    ("text", "reason", "replacement", "refusal"),
    [
        ("하도윤 기자", Reason.BYLINE, "", None),
        ("▲", Reason.BULLET, ", ", None),
        ("&lt;", Reason.CHARACTER, "<", None),
        ("&lt;", Reason.CHARACTER, ">", "writes-text"),
        ("3명", Reason.CHARACTER, "", "writes-text"),
        ("*", Reason.FOOTNOTE, "활착률:", "writes-text"),
        ("▲", Reason.BULLET, "또", "writes-text"),
        ("비가 온다.", Reason.SUBHEAD, "", "drops-sentence"),
        ("비가 온다.", Reason.MARKUP, "", "drops-too-much"),
        ("제보해 주세요. 비가 온다.", Reason.PROMOTION, "", "drops-sentence"),
        ("가" * 401, Reason.CAPTION, "", "drops-too-much"),
    ],
)
def test_the_guard_allows_only_tidying_and_the_loss_of_furniture(text, reason, replacement, refusal):
    assert guard(text, edit(0, len(text), reason, replacement)) == refusal


def test_a_refused_edit_leaves_the_text_and_becomes_a_flag():
    draft = Draft("비가 온다.").revised([edit(0, 6, Reason.SUBHEAD)])
    assert (draft.text, [flag.reason for flag in draft.flags]) == ("비가 온다.", ["drops-sentence"])


SPANS = st.tuples(st.integers(0, 12), st.integers(0, 4), st.sampled_from(["", " ", ", "]))


@given(st.lists(st.lists(st.tuples(SPANS, st.sampled_from([Reason.TAG, Reason.WHITESPACE])), max_size=5), max_size=5))
def test_the_edits_of_all_passes_turn_the_raw_body_into_the_draft(passes):
    body = "abcdefghijklmnop"
    draft = Draft(body)
    for spans in passes:
        draft = draft.revised(
            edit(start, start + size, reason, replacement)
            for (start, size, replacement), reason in spans
            if start + size <= len(draft.text)
        )
        assert apply(body, draft.edits) == draft.text
