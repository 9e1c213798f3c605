from hypothesis import given
from hypothesis import strategies as st

from pipeline.draft import Draft, narrowed
from pipeline.edits import Edit, Step, apply


@given(st.text("가나다 ", max_size=12), st.data())
def test_a_draft_is_always_its_source_with_its_edits(source, data):
    draft = Draft(source, source)
    for _ in range(3):
        start = data.draw(st.integers(0, len(draft.text)))
        edit = Edit(
            start, data.draw(st.integers(start, len(draft.text))), data.draw(st.text("가라 ")), Step.CORRECT, ""
        )
        revised = draft.revised([edit])
        assert revised.text in (draft.text, apply(draft.text, [edit]))
        assert apply(source, revised.edits) == revised.text
        draft = revised


@given(st.text("가나 ", max_size=6), st.text("가나 ", max_size=6))
def test_a_narrowed_edit_does_the_same_and_repeats_no_letter_at_either_end(old, new):
    edit = narrowed(old, Edit(0, len(old), new, Step.CORRECT, ""))
    assert apply(old, [edit] if edit else []) == new
    if edit and edit.replacement and edit.start < edit.end:
        assert old[edit.start] != edit.replacement[0]
        assert old[edit.end - 1] != edit.replacement[-1]


@given(
    st.lists(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4), st.sampled_from(["", " ", ", "])), max_size=4))
)
def test_the_merged_edits_of_all_passes_turn_the_source_into_the_draft(passes):
    draft = Draft("abcd efgh ijkl mnop", "abcd efgh ijkl mnop")
    for steps in passes:
        edits, end = [], 0
        for gap, size, replacement in steps:
            start, end = end + gap, end + gap + size
            edits.append(Edit(start, end, replacement, Step.CLEAN, "tag"))
        draft = draft.merged([edit for edit in edits if edit.end <= len(draft.text)])
        assert apply(draft.source, draft.edits) == draft.text
