"""A body in the shapes that content systems and data frames give it."""

import json

import pytest

PARAGRAPHS = ["도서관을 열었다.", "3 <b 5라며 붐볐다."]
RUNS = [[{"type": "text", "text": text[:2], "bold": True}, {"type": "text", "text": text[2:]}] for text in PARAGRAPHS]


@pytest.mark.parametrize(
    "body",
    [
        [{"text": text} for text in PARAGRAPHS],
        [{"id": text[0], "type": "paragraph", "text": text} for text in PARAGRAPHS],
        [{"type": "text", "content": PARAGRAPHS[0]}, {"type": "image", "url": "a.jpg"}, PARAGRAPHS[1]],
        [{"type": "paragraph", "children": runs} for runs in RUNS],
        {"type": "doc", "content": [{"type": "paragraph", "content": runs} for runs in RUNS]},
        {"blocks": [{"type": "paragraph", "data": {"text": text}} for text in PARAGRAPHS]},
        {"ops": [{"insert": "도서"}, {"insert": "\n\n".join(PARAGRAPHS)[2:]}]},
        str(PARAGRAPHS),
        str(PARAGRAPHS).replace(", ", "\n "),
        json.dumps([{"text": text} for text in PARAGRAPHS]),
        "\\n\\n".join(PARAGRAPHS),
        "\\r\\n\\r\\n".join(PARAGRAPHS),
        "_x000D_\n_x000D_\n".join(PARAGRAPHS),
    ],
)
def test_paragraphs_in_any_shape_are_one_article(one, body):
    record = one(id="1", embargo="2035-01-05", body=body)
    assert (record.id, record.embargo_until.year, record.body) == ("1", 2035, "\n\n".join(PARAGRAPHS))


@pytest.mark.parametrize("body", ["C:\\new 폴더에 있다.", "줄바꿈은 '\\n'으로 쓴다.", "['오늘의 책'] 소개한다. ['끝']"])
def test_text_that_only_looks_escaped_is_kept(one, body):
    assert one(body=body).body == body


def test_a_block_whose_text_is_not_found_refuses_the_article(one):
    assert "'copy'" in one(body=[{"type": "paragraph", "text": "열었다."}, {"type": "quote", "copy": "붐볐다."}]).cause


def test_a_page_of_results_under_the_name_content_is_not_one_body(read):
    page = {"content": [{"id": "1", "text": "열었다."}, {"id": "2", "text": "닫았다."}]}
    assert [record.id for record in read("a.json", json.dumps(page))] == ["1", "2"]
