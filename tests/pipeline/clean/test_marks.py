import pytest

from pipeline import converter

STORY = "한빛시가 새 도서관을 열었다."


def prepared(body):
    script = converter.prepare("개관", body)
    return [sentence.text for sentence in script.sentences], [removal.reason for removal in script.removed]


@pytest.mark.parametrize(
    "caption", ["아이들이 [새 책]을 읽는다. 한빛시 제공", "문을 열었다. " * 8 + "끝났다.", "전경 " * 300]
)
def test_a_marked_caption_of_any_length_is_removed_and_recorded(caption):
    sentences, reasons = prepared(f"![{caption}]()\n{STORY}")
    assert sentences == [STORY]
    assert "caption" in reasons


def test_a_marked_heading_is_removed_and_recorded():
    sentences, reasons = prepared(f"{STORY}\n## 낡은 청사를 고쳐\n주민이 반겼다.")
    assert sentences == [STORY, "주민이 반겼다."]
    assert "subhead" in reasons


@pytest.mark.parametrize("form", ["## {}", "**{}**"])
def test_a_marked_sentence_is_read_without_its_marks(form):
    assert prepared(f"{form.format(STORY)}\n\n주민이 반겼다.")[0] == [STORY, "주민이 반겼다."]
