import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.correct.guard import guard
from pipeline.edits import Edit, Step, apply
from pipeline.korean.sounds import sound_alike


def verdict(marked):
    """The guard's answer to the one edit written as {old>new}."""
    left, old, new, right = re.fullmatch(r"(.*)\{(.*)>(.*)\}(.*)", marked).groups()
    return guard(left + old + right, Edit(len(left), len(left) + len(old), new, Step.CORRECT, "misspelling"))


REFUSED = {
    "changes-more-than-hangul": ["{13>18}명이 왔다.", "{KTX>KTS}를 탔다.", "끝났다{.>?}", "1{ >}2위", "왔다{>,} 갔다"],
    "changes-number": [
        "{삼천>사천} 명이 왔다.",
        "{세>네} 명이 다쳤다.",
        "3{천>만} 원이다.",
        "5{일>월}에 연다.",
        "{사흘>나흘} 걸렸다.",
        "돈 {삼천>삼촌} 원",
    ],
    "changes-polarity": [
        "문제가 {있다>없다}.",
        "문제가 {없다>있다}.",
        "그는 {>안 }왔다.",
        "그는 {못 >}왔다.",
        "{불법>법} 행위다.",
        "{유죄>무죄} 판결이다.",
    ],
    "changes-too-much": [
        "값이 {올랐다>내려왔다}.",
        "그 {큰 >}집이다.",
        "{정부는>국회는} 답했다.",
        "다시 짤 {판>수} 있다.",
    ],
    "changes-name": [
        "{금새롬>금세롬} 씨가 말했다.",
        "{김성율>김성률} 교수가 말했다.",
        "{나희안>나희한}(34)은 웃었다.",
        "{오지은>오지는} 우승했다.",
        "{누리메세지테크>누리메시지테크}가 상장했다.",
        "빵집 '{조은날>좋은날}'이 열었다.",
        "걸그룹 {레져>레저}가 나왔다.",
        "가구 업체 {쇼파는>소파는} 상장했다.",
        "카페 {오랫만은>오랜만은} 붐빈다.",
        "{마싯는집식당이>맛있는집식당이} 열었다.",
        "우승자는 {방석우다>방석이다}.",
        "아들 토머스 {래몬을>레몬을} 만났다.",
        "가수 제니퍼 {휴스톤은>휴스턴은} 웃었다.",
        "{오정은은>오정은} 우승했다.",
        "{광주>광양}에 비가 왔다.",
        "{케이츠>케이크}(Cates)가 왔다.",
        "어제 {이 전>이전} 장관이 왔다.",
        "{어제 은>어제은} 위원장이 왔다.",
        "{우리의식탁은>우리의 식탁은} 문을 열었다.",
        "염전은 {폐염>폐렴}(廢鹽)됐다.",
        "{참조은나라는>참좋은나라는} 문을 열었다.",
        "새 공격수 {레져가>레저가} 왔다.",
    ],
    "changes-dialect": ['그는 "날이 {마이>많이} 춥심더"라고 했다.', '"그라면 안 {되유>돼유}. 천천히 해유"'],
    "changes-house-style": [
        "{김씨는>김 씨는} 갔다.",
        "{3만여명이>3만여 명이} 왔다.",
        "{첫승을>첫 승을} 거뒀다.",
        "{축소.은폐>축소. 은폐} 의혹",
    ],
    "changes-permitted-spacing": [
        "{프로야구>프로 야구} 개막",
        "불이 {꺼져 갔다>꺼져갔다}.",
        "{먹을만하다>먹을 만하다}",
    ],
}


@pytest.mark.parametrize(("reason", "marked"), [(reason, case) for reason, cases in REFUSED.items() for case in cases])
def test_a_harmful_edit_is_refused_with_its_reason(reason, marked):
    assert verdict(marked) == reason


@pytest.mark.parametrize(
    "marked",
    [
        "그는 오지 {안았다>않았다}.",
        "돈이 {업써서>없어서} 못 갔다.",
        "결과를 {발켣따>밝혔다}.",
        "새 {계힉을>계획을} 짰다.",
        "징역 {4녀늘>4년을} 받았다.",
        "{라스베가스에>라스베이거스에} 갔다.",
        "{일본와>일본과} 겨뤘다.",
        "{하교길>하굣길} 학생들이 모였다.",
        "{7년만에>7년 만에} 이겼다.",
        "원인을 {파악중이다>파악 중이다}.",
        "{내가방>내 가방} 어디 있어?",
        "{학교앞에>학교 앞에} 모였다.",
        "일찍 {일어 났다>일어났다}.",
        "업체 {괸계자가>관계자가} 답했다.",
        "떠나기 {전 까지>전까지} 일했다.",
        "{사흘 이 전에>사흘 이전에} 냈다.",
        "{끝났다.그래서>끝났다. 그래서} 갔다.",
        "어제 {만난사람은>만난 사람은} 없다.",
        "{먹을수>먹을 수} 있다.",
        "{학교에서 >}학교에서 만났다.",
        '{학교은>학교는} "억수로 덥심더"라고 했다.',
    ],
)
def test_a_real_mistake_gets_through(marked):
    assert verdict(marked) is None


@pytest.mark.parametrize(
    ("written", "heard"),
    [("국민", "궁민"), ("같이", "가치"), ("좋다", "조타"), ("연락", "열락"), ("없이", "업씨"), ("협력", "혐녁")],
)
def test_a_word_sounds_like_its_pronunciation(written, heard):
    assert sound_alike(written, heard)
    assert not sound_alike(written, heard[:-1] + "몬")


@pytest.mark.parametrize(("one", "other"), [("의견", "이견"), ("도는", "또는"), ("아가", "아까")])
def test_words_that_a_listener_tells_apart_do_not_sound_alike(one, other):
    assert not sound_alike(one, other)


TEXT = st.text("가나다삼천안않 019aZ.,%'\"ㅏ韓\n", max_size=12)


@given(TEXT, TEXT, TEXT, TEXT)
def test_an_accepted_edit_changes_only_hangul_and_spaces(left, old, new, right):
    text, edit = left + old + right, Edit(len(left), len(left) + len(old), new, Step.CORRECT, "spelling")
    result = text if guard(text, edit) else apply(text, [edit])
    assert re.sub("[가-힣ㅏ ]", "", result) == re.sub("[가-힣ㅏ ]", "", text)
    assert re.findall("[0-9]+|[aZ]+", result) == re.findall("[0-9]+|[aZ]+", text)
