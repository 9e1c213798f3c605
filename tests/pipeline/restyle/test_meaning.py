import random

from pipeline import converter
from pipeline.edits import Edit, Step
from pipeline.restyle import Restyler, guard

# A parenthesis of each kind, in a sentence.
FRAMES = [
    ("한빛기금({})은 투자를 늘렸다.", ["HBF", "한기", "이사장 한도윤", "123450", "사진", "3.2%", "약 30억원"]),
    ("한도윤({}) 의원이 법정에 나왔다.", ["45", "새빛당", "서울", "왼쪽", "韓道潤"]),
    ("블랙아이스({})가 생겼다.", ["도로에 얇게 끼는 얼음", "Black Ice", "살얼음"]),
    ("수출은 3일({}) 8억 유로에 이르렀다.", ["현지시간", "수", "3월 3일"]),
    ("매출은 8억 유로({})였다.", ["약 1조원", "12%", "10일 기준"]),
    ("판매가 늘었다({}).", ["표 참조", "한빛시 제공", "2020년"]),
    ('그는 "({}) 받았다"고 말했다.', ["돈을", "웃음"]),
    ("신작 '봄날'({}) 흥행", ["2012", "Spring"]),
]
SIGNS = ["-3%", "+2.5%", "△4억원"]
NEGATIONS = ["아님", "없음", "하지 않음", "미확정", "비공개", "불구속"]
QUALIFIERS = ["일부", "잠정", "제외", "적자", "가명", "무죄", "취소", "사망", "예정", "미만", "별도"]
FORMS = ["{word}", "{note}, {word}", "{word}·{note}", "{note} {word}", "{word} {note}"]


def pairs(count):
    """A sentence, and the same one with a sign, a negation or a qualifier in its parenthesis."""
    chance = random.Random(7)
    for _ in range(count):
        frame, notes = chance.choice(FRAMES)
        note, word = chance.choice(notes), chance.choice([*SIGNS, *NEGATIONS, *QUALIFIERS])
        yield frame.format(note), frame.format(chance.choice(FORMS).format(note=note, word=word))


def speech(bodies):
    scripts = converter.convert(bodies, [Step.RESTYLE, Step.SPEAK], {Step.RESTYLE: Restyler()})
    return [script.sentences[0].speech for script in scripts]


def test_a_sign_a_negation_or_a_qualifier_in_a_parenthesis_always_changes_the_speech():
    plain, qualified = zip(*pairs(1500), strict=True)

    assert [
        text for text, old, new in zip(qualified, speech(plain), speech(qualified), strict=True) if old == new
    ] == []


def test_the_guard_lets_no_engine_delete_one():
    def deletion(text):
        return Edit(text.index("("), text.index(")") + 1, "", Step.RESTYLE, "gloss")

    assert [text for _, text in pairs(1500) if not guard(text, deletion(text))] == []
