import pytest

from pipeline.korean.names import Evidence, evidence_at, looks_like_name, person_at


@pytest.mark.parametrize(
    ("text", "name", "evidence"),
    [
        ("도윤(45)은 웃었다.", "도윤", Evidence.CERTAIN),
        ("한도윤 씨가 웃었다.", "한도윤", Evidence.CERTAIN),
        ("한도윤 군은 웃었다.", "한도윤", Evidence.CERTAIN),
        ("한가을이 웃었다.", "한가을", Evidence.CERTAIN),
        ("한도윤 전 국토교통부장관은 웃었다.", "한도윤", Evidence.TITLED),
        ("한도윤에게 물었다.", "한도윤", Evidence.SHAPE),
    ],
)
def test_a_name_comes_with_the_strength_of_its_evidence(text, name, evidence):
    assert person_at(text, 0) == (len(name), evidence)


@pytest.mark.parametrize("text", ["배추가 비싸다.", "반도체 수출", "정상화했다.", ""])
def test_a_noun_is_no_name(text):
    assert person_at(text, 0) is None


def test_the_particle_is_not_part_of_the_name():
    assert evidence_at("한가을이 웃었다.", 0, 2) is Evidence.CERTAIN
    assert evidence_at("한가을이 웃었다.", 0, 3) is Evidence.NONE


def test_the_shape_of_a_word_alone_tells_most_names_from_nouns():
    assert all(map(looks_like_name, ["한도윤", "도윤", "김모", "마르타", "나오키"]))
    assert not any(map(looks_like_name, ["반도체", "배추"]))
