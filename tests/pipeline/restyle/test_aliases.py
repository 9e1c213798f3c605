import pytest

from pipeline import converter
from pipeline.edits import Step
from pipeline.restyle import Restyler


def script_of(body):
    [script] = converter.convert([body], [Step.SPLIT, Step.RESTYLE], {Step.RESTYLE: Restyler()})
    return [sentence.text for sentence in script.sentences]


@pytest.mark.parametrize(
    ("first", "second", "spoken"),
    [
        ("시는 건물관리체계(BMS)를 샀다.", "BMS는 싸다.", "시는 건물관리체계, BMS를 샀습니다."),
        ("시는 건물관리체계(BMS)를 샀다.", "값은 싸다.", "시는 건물관리체계를 샀습니다."),
        ("가람문화재단(이하 가문재)이 섰다.", "가문재는 작다.", "가람문화재단, 가문재가 섰습니다."),
        ("'땅 꺼짐'(싱크홀)이 생겼다.", "싱크홀은 깊다.", "'땅 꺼짐', 즉 싱크홀이 생겼습니다."),
        ("BMS(건물관리체계)를 샀다.", "값은 싸다.", "건물관리체계, BMS를 샀습니다."),
        ("철강, 건물관리체계(BMS), 선박을 판다.", "BMS는 싸다.", "철강, 건물관리체계 BMS, 선박을 팝니다."),
        ("철강, BMS(건물관리체계) 등을 판다.", "값은 싸다.", "철강, BMS 등을 팝니다. BMS는 건물관리체계를 뜻합니다."),
        ("AI(인공지능)가 답했다.", "AI는 빠르다.", "AI가 답했습니다."),
        ("UV(A)는 피부를 태운다.", "값은 싸다.", "UVA는 피부를 태웁니다."),
        ("석유수출국기구(OPEC)가 모였다.", "오펙은 감산했다.", "석유수출국기구, OPEC이 모였습니다."),
        ("유럽연합(EU)이 모였다.", "이유는 모른다.", "유럽연합이 모였습니다."),
        # The listener would hear one name twice.
        ("새빛가온 컴퍼니(이하 가온)가 왔다.", "가온은 크다.", "새빛가온 컴퍼니가 왔습니다."),
        ("루미나(LUMINA)가 왔다.", "LUMINA는 셋이다.", "루미나가 왔습니다."),
        ("케이지비(KGB)가 왔다.", "KGB는 없다.", "케이지비가 왔습니다."),
        ("모임 SOLUM(솔룸)이 왔다.", "SOLUM은 작다.", "모임 SOLUM이 왔습니다."),
    ],
)
def test_another_name_is_said_if_the_listener_will_need_it(first, second, spoken):
    assert script_of(f"{first} {second}")[0] == spoken


def test_an_acronym_that_came_before_its_definition_is_introduced():
    assert script_of("BMS가 왔다. 건물관리체계(BMS)는 싸다.")[1] == "건물관리체계, BMS는 쌉니다."


def test_an_alias_is_introduced_once():
    script = script_of("건물관리체계(BMS)가 왔다. 건물관리체계(BMS)는 싸다. BMS는 작다.")

    assert script[:2] == ["건물관리체계, BMS가 왔습니다.", "건물관리체계는 쌉니다."]


def test_a_definition_is_said_if_the_article_returns_to_the_term():
    first = "섬망(의식이 흐려지는 증세)이 왔다."

    assert script_of(f"{first} 그는 쉬었다.")[0] == "섬망이 왔습니다."
    assert script_of(f"{first} 섬망은 흔하다.")[0] == "섬망, 즉 의식이 흐려지는 증세가 왔습니다."


def test_the_head_of_a_body_is_named_if_the_article_goes_on_to_use_the_surname():
    first = "형사2부(재판장 한도윤)가 선고했다."

    assert script_of(f"{first} 형은 무겁다.")[0] == "형사2부가 선고했습니다."
    assert script_of(f"{first} 한 부장판사는 꾸짖었다.")[0] == "형사2부가 선고했습니다. 형사2부 재판장은 한도윤입니다."


def test_a_short_form_used_late_in_its_own_sentence_is_introduced():
    middle = "값과 성능을 따지고 " * 7

    [spoken] = script_of(f"시는 건물관리체계(BMS)를 놓고 {middle}끝내 BMS를 샀다.")

    assert spoken.startswith("시는 건물관리체계, BMS를 놓고")


def test_an_acronym_is_explained_later_if_its_first_definition_was_not_said():
    script = script_of("시는 건물관리체계(BMS)를 샀다. 군도 BMS(건물관리체계)를 샀다.")
    assert script == ["시는 건물관리체계를 샀습니다.", "군도 건물관리체계, BMS를 샀습니다."]
