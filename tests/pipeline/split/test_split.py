import json
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.split import Piece, TextLostError, check_nothing_lost, split

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/split.jsonl").read_bytes().splitlines()]
FRAGMENTS = [*"\"'“”‘’()[]<>.?!…\n\r\u2028 \t▲1A", "했다", "합니다", "정부는", "고", "2024. 3.", "그러나", ". ", "\n\n"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_sentences_end_where_a_reader_would_end_them(case):
    assert [piece.text for piece in split(case["input"])] in case["accept"]


@pytest.mark.parametrize("body", ["", " \n\r\n\t"])
def test_a_blank_body_has_no_sentences(body):
    assert split(body) == []


def test_a_piece_has_its_offsets_and_its_paragraph():
    assert split(" 비가 온다. 길이\r\n막힌다.\n\n내일은 갠다.") == [
        Piece(1, 7, 0, "비가 온다."),
        Piece(8, 16, 0, "길이 막힌다."),
        Piece(18, 25, 1, "내일은 갠다."),
    ]


@pytest.mark.parametrize("text", ["비가", "비가 왔다."])
def test_the_guard_refuses_sentences_that_lose_or_change_a_character(text):
    with pytest.raises(TextLostError):
        check_nothing_lost("비가 온다.", [Piece(0, 6, 0, text)])


@given(st.one_of(st.text(), st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join)))
def test_pieces_are_the_body_in_order(body):
    pieces = split(body)
    assert "".join("".join(body[piece.start : piece.end].split()) for piece in pieces) == "".join(body.split())
    assert all(piece.text.split() == body[piece.start : piece.end].split() != [] for piece in pieces)
    assert all(one.end <= other.start and other.paragraph - one.paragraph in (0, 1) for one, other in pairwise(pieces))


@pytest.mark.parametrize("unit", ["가", " ", ".", "1. ", '"가 ', "“", "(", "가는\n", "다."])
@pytest.mark.timeout(30)
def test_a_huge_hostile_body_is_split_with_nothing_lost(unit):
    body = "시작 " + unit * (100_000 // len(unit)) + " 끝."
    pieces = split(body)
    assert (pieces[0].start, pieces[-1].end) == (0, len(body))


@pytest.mark.parametrize(
    "sentences",
    [
        ["그는 .281/.350/.447을 기록했다.", "홈런은 9개다."],
        ["동구와 서구. 남구. 북구, 중구는 맑겠다.", "바람도 약하겠다."],
        ["행사는 7.3.(금) / 시청에서 열린다.", "누구나 온다."],
    ],
)
def test_the_stops_of_averages_weekdays_and_lists_end_no_sentence(sentences):
    assert [piece.text for piece in split(" ".join(sentences))] == sentences


def test_a_body_that_lost_its_spaces_lost_them_in_every_paragraph():
    pieces = split("한빛시의 한 시장.손님이 뜸합니다.\n\n값이 올랐습니다.상인도 걱정입니다.")
    assert [piece.text for piece in pieces[:2]] == ["한빛시의 한 시장.", "손님이 뜸합니다."]


@pytest.mark.parametrize(
    "sentences",
    [
        ['"버스가 오지 않아요"', "장을 본 주민은 한숨을 쉬었다."],
        ['"버스가 오지 않는다"던 주민이 떠났다.'],
        ["그가 별세했다.", "향년 91세.", "유족은 조문을 사양했다."],
        ["절차를 다시 밟았습니다.", "고 대표는 말을 아꼈습니다."],
        ["값이 올랐다.(월 3만 원→4만 원)", "다만 할인은 남는다."],
    ],
)
def test_sentences_that_a_crawler_glued_are_parted(sentences):
    assert [piece.text for piece in split("".join(sentences))] == sentences


@pytest.mark.parametrize("soundbite", ['"아직 걱정할 때는 아니고‥"', "“살기 좋은 동네(가 되지 않을까)”"])
def test_a_soundbite_that_trails_off_is_parted_from_the_narration(soundbite):
    assert split(f"{soundbite}당국은 지켜보고 있습니다.")[0].text == soundbite
