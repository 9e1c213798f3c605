import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.edits import apply
from pipeline.phrasing import BREATH_BREAK, QUOTATION_BREAK, with_breaks, with_pauses
from pipeline.speak import speak

OPENING = "한빛시가 올해 들어 새로 문을 연 도서관 열두 곳의"
CLOSING = "주말 이용자는 지난해 같은 기간의 절반에도 미치지 못했습니다."


def phrased(text):
    return apply(text, with_pauses(text, speak(text)).edits)


@pytest.mark.parametrize(
    "marked",
    [
        '한도윤 장관은^ "다음 달에 대책을 내겠다"고 말했습니다.',
        "그는^ “아직 늦지 않았다”며^ “끝까지 함께 가자”라고 했습니다.",
        "주민들은^ '더는 기다릴 수 없다'며^ 시청을 찾았습니다.",
        '한빛시장^ "내년에 지하철 개통"',
        '주민들이^ "피해를 모두 갚으라"며 낸 소송입니다.',
        '그는^ "다시는 오지 않겠다"며 웃었습니다.',
        '그는 "가장 나쁜 상황"을 걱정했습니다.',
        "시는 '함께 걷는 우리 동네'라는 행사를 엽니다.",
        '시민들의 "더는 못 참겠다"는 말이 이어졌습니다.',
        '그는 "아니다"라고 답했습니다.',
    ],
)
def test_direct_speech_is_set_off_but_a_quoted_term_is_not(marked):
    assert phrased(marked.replace("^", "")) == marked.replace("^", ",")


@pytest.mark.parametrize(
    "middle",
    [
        "장서는 크게 늘었지만^",
        "운영 시간을 연장했고^",
        "운영 시간을 연장한 뒤^",
        "운영 시간을 연장하고 있는 가운데^",
        "개관 사십 년 뒤",
        "연례 운영 보고",
        "서가를 둘러보면서 느낀",
        "조용하고 쾌적한 열람실의",
        "신속하고 실질적인 지원과",
        "낡은 서가를 교체해 줄 사업과",
        "새 단장을 마무리하고 난 건물의",
        "주민들을 초대해 여는 행사의",
        "책을 고를 때 필요한 안내판의",
        "책을 고르는데 중요한 안내판의",
        "책을 정리하는데 사용할 수레의",
        "서가가 아담하면서도 쾌적한 건물의",
        "'책을 읽으며 걷는 길' 행사의",
        "서가를 정리하며 기다려왔는데^",
        "별관을 개방해 운영 중이고^",
        "예산이 있다면 모르지만^",
        "운영 시간을 연장했고 예산도 늘렸지만^",
        "장서 점검이 꼼꼼하고 체계적으로 끝난 건물의",
        "소식을 방송을 통해 먼 곳에서 접한 이들의",
        "낡은 서가를 모두 교체하는 한편^",
    ],
)
def test_a_long_sentence_breathes_only_at_the_end_of_a_clause(middle):
    marked = f"{OPENING} {middle} {CLOSING}"
    assert phrased(marked.replace("^", "")) == marked.replace("^", ",")


def test_a_short_sentence_is_said_in_one_breath():
    text = "도서관의 장서는 크게 늘었지만 이용자는 오히려 줄었습니다."
    assert phrased(text) == text


def test_ssml_has_a_break_on_either_side_of_a_quotation_and_at_a_breath():
    marked = f'시는,^ "{OPENING} 장서는 늘었지만,~ 이용자는 줄었다"고^ 밝혔습니다.'
    speech = marked.replace("^", "").replace("~", "")
    assert with_breaks(speech) == marked.replace("^", QUOTATION_BREAK).replace("~", BREATH_BREAK)


WORDS = [
    "시는",
    "늘었지만",
    "3.5%",
    "12",
    "A·B",
    '"대책을',
    '내겠다"며',
    "(잠정)",
    "하며,",
    "△",
    "도서관을",
    "통해",
    "…",
]


@given(st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join))
def test_pauses_add_only_single_commas(text):
    speech = phrased(text)
    assert speech.replace(",", "") == apply(text, speak(text).edits).replace(",", "")
    assert ",," not in speech.replace(" ", "")
