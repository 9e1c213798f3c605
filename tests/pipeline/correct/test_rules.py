import pytest

from pipeline.correct.rules import endings, grammar, omissions, slips, spacing
from pipeline.edits import apply

MODULES = slips, grammar, endings, omissions, spacing
RULES = [rule for module in MODULES for family in module.RULES.values() for rule in family]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.example)
def test_each_rule_mends_its_example_and_the_guard_lets_it(corrected, rule):
    wrong, right = rule.example.split(" → ")
    assert apply(wrong, rule.edits(wrong, "test")) == right
    assert corrected(wrong) == right
    assert corrected(right) == right


@pytest.mark.parametrize(
    "text",
    [
        "콩 한 되를 샀다.",
        "쓰되 아껴 쓴다.",
        "되도록 일찍 온다.",
        "돼지 두 마리를 키운다.",
        "강아지 안고 산책한다.",
        "아버지를 안았다.",
        "선율이 곱다.",
        "법률과 비율을 따진다.",
        "우리 팀으로서 최선이다.",
        "쌀로써 떡을 빚는다.",
        "누가 쓰던 것인지 모른다.",
        "누구나 알던 노래다.",
        "가든 말든 자유다.",
        "여러분들께.",
        "불을 꺼야 한다.",
        "우리 집 고양이예요.",
        "새 친구요.",
        "옷을 벗다가 빼앗겼다.",
        "전문가가 논의의 틀을 짰다.",
        "이용자 추이가 뚜렷하다.",
        "회사원ㄱ씨가 웃었다ㅋㅋ",
        "빨리 빨리 가자.",
        "실수가 있었다.",
        "비가 오는데 우산이 없다.",
        "떠난 지 사흘이 됐다.",
        "웃을 뿐이다.",
        "장사가 안된다.",
        "안보는 경제다.",
        "안가에서 만났다.",
        "뜻을 같이했다.",
        "무좀 약을 발랐다.",
        "꽃게 값이 올랐다.",
        "퇴근하고 한잔하자.",
        "더부살이를 했다.",
        "잘사는 나라다.",
        "안타나 볼넷이 필요하다.",
        "지금은 한밤중이다.",
        "관객 3만에 그쳤다.",
        "새 별채로 옮겼다.",
        "별의 적색편이가 크다.",
        "두 아들의 이름은 도율, 준율이다.",
        "가업을 이어 잇고 싶다.",
        "하루 하루 매우 매우 바빴다.",
        "한 걸음 한 걸음 나아갔다.",
        "전 전 장관이 말했다.",
        "환자 절반이 완전 관해 상태다.",
        "안전을 위해 위해 요소를 없앴다.",
        "식품 위해 요소를 살폈다.",
        "깃발은 흰색 바탕으로 만들었다.",
        "경험을 성장 토대로 삼았다.",
        '그는 "차이가 크다"고 했다.',
        '그는 "곧 끝내겠습니다"며 웃었다.',
        "비교적 투자할 만한 곳이다.",
        "분기 실적 발표하고 물러났다.",
        "금리를 인하한 뒤 우승을 축하했다.",
        "적을 이기기 위해 뛰었다.",
        "성적은 나쁘진 않았다.",
        "그게 가장 큰 문제겠다.",
        "공부하고 하고 싶은 일을 찾았다.",
        "아이는 하하하 웃었다.",
        "서류를 검토했고 3일 결론을 냈다.",
        "공원에서는 지 모 씨가 길을 안내한다.",
        "늦어진 데 대해 사과했다.",
        "기금은 낡은 다리를 고치는 데 사용할 수 있다.",
        "새 장비를 샀는데 사용할 수 있는 사람이 없다.",
        "다들 권하는데 사용하기 어렵다.",
        "마감은 17일일 것이다.",
        "마감은 17일일까?",
        '그는 "친구 통해 들었다"고 했다.',
        "구호는 ‘아이들 위한 도시’였다.",
    ],
)
def test_a_right_sentence_that_looks_like_a_fault_stays(corrected, text):
    assert corrected(text) == text


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("학교은 문을 닫았다.", "학교는 문을 닫았다."),
        ("사람가 많다.", "사람이 많다."),
        ("친구과 함께 갔다.", "친구와 함께 갔다."),
        ("마을으로 갔다.", "마을로 갔다."),
        ("그날은 휴일였다.", "그날은 휴일이었다."),
        ('그는 "좋은 생각"라고 했다.', '그는 "좋은 생각"이라고 했다.'),
        ("'별빛 마을'는 인기다.", "'별빛 마을'은 인기다."),
        ("이율은 3.5%을 넘었다.", "이율은 3.5%를 넘었다."),
        ("점수는 17를 넘었다.", "점수는 17을 넘었다."),
        ("값은 7억 원로 올랐다.", "값은 7억 원으로 올랐다."),
        ("원인은 과속였다.", "원인은 과속이었다."),
        ("새 SNS을 열었다.", "새 SNS를 열었다."),
    ],
)
def test_a_particle_agrees_with_what_is_said_before_it(corrected, wrong, right):
    assert corrected(wrong) == right


@pytest.mark.parametrize(
    "text",
    [
        "전문가 사과 마을 어린이 먹는 모은 지을",
        "낙찰가 상승이 이어졌다.",
        "한빛대 조소과 학생이다.",
        "산림정책연구과 홍길동 과장이 말했다.",
        "진입로 공사를 한다.",
        "소방차 출동로 확보 훈련을 했다.",
        "마을 돌봄지원가 양성 과정이다.",
        "주소는 시청로 12-3이다.",
        "낡은 전선로 교체를 마쳤다.",
        "종로3가 골목과 형사2과 사무실",
        "배우 오하은 씨와 노가을",
        "OPEC은 감산했다.",
        "신제품 X9을 내놨다.",
        "내년에 실험로 가동을 시작한다.",
        "구글의 산제이 쿠마르가 왔다.",
        "한보을 장관이 왔다.",
        '"잘 다녀오세요"이 시장은 손을 흔들었다.',
        "'새해 목표'이 같은 흐름은 이어진다.",
    ],
)
def test_the_end_of_a_noun_or_a_name_is_not_taken_for_a_particle(corrected, text):
    assert corrected(text) == text


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("한도는 최소 최소 3억원이다.", "한도는 최소 3억원이다."),
        ("접수는 17일일부터 받는다.", "접수는 17일부터 받는다."),
        ("공장은 2031년년에 문을 연다.", "공장은 2031년에 문을 연다."),
        ("정부는 정부는 답하지 않았다.", "정부는 답하지 않았다."),
        ("시는 부산 새 공장을 짓고 부산 새 공장을 짓고 문을 연다.", "시는 부산 새 공장을 짓고 문을 연다."),
        ("오랜 경험 바탕으로 책을 썼다.", "오랜 경험을 바탕으로 책을 썼다."),
        ("새 법안 둘러싼 다툼이 커졌다.", "새 법안을 둘러싼 다툼이 커졌다."),
        ("수출 호조 힘입어 흑자를 냈다.", "수출 호조에 힘입어 흑자를 냈다."),
        ('그는 "곧 끝낼 것"고 했다.', '그는 "곧 끝낼 것"이라고 했다.'),
    ],
)
def test_what_is_certainly_doubled_or_missing_is_mended(corrected, wrong, right):
    assert corrected(wrong) == right


@pytest.mark.parametrize(
    "text", ['그는 "세잔은 사과를 즐겨 그렸다"고 적었다.', "그 선수는 실수가 없다.", "강원도산지 3일 오전에 눈이 온다."]
)
def test_no_space_is_put_into_a_name_or_a_noun(corrected, text):
    assert corrected(text) == text


def test_the_noun_de_is_set_apart_before_a_verb_of_using(corrected):
    assert corrected("기금은 다리를 고치는데 사용할 수 있다.") == "기금은 다리를 고치는 데 사용할 수 있다."
