import random

import pytest

from pipeline import converter
from pipeline.converter import convert
from pipeline.edits import Step
from pipeline.facts import NO_FACTS
from pipeline.restyle import Restyler
from pipeline.restyle.parentheses.relations import SHIPPED, Relation
from pipeline.restyle.parentheses.series import contexts
from pipeline.restyle.tokens import parentheses


def script_of(body):
    [script] = converter.convert([body], [Step.SPLIT, Step.RESTYLE], {Step.RESTYLE: Restyler()})
    return [sentence.text for sentence in script.sentences]


# None of these is among the classifier's examples.
@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("리스크(위험)가", Relation.GLOSS),
        ("이석증(귀 안의 돌이 제자리를 벗어나는 병)은", Relation.GLOSS),
        ("해당 학교(한빛중)가", Relation.REFERENT),
        ("냉장고(업소용)를", Relation.KIND),
        ("세 도시(목포, 여수, 순천)의", Relation.MEMBERS),
        ("오다운(새빛당) 의원이", Relation.AFFILIATION),
        ("『물의 기억』(새봄출판)은", Relation.SOURCE),
        ("한도윤 전 사령관(중장)이", Relation.POST),
        ("한도윤(62) 가온대 교수", Relation.AGE),
        ("수영장(여름에만 운영)은", Relation.FACT),
    ],
)
def test_the_shipped_classifier_tells_plain_cases_apart(text, relation):
    [ctx] = contexts(text, parentheses(text), NO_FACTS, SHIPPED, takes_follow_up=True)

    assert max(ctx.chances, key=ctx.chances.get) is relation


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("목포(-0.2%)와 여수(-0.1%)는 내렸다.", "목포와 여수는 내렸습니다. 목포는 -0.2%, 여수는 -0.1%입니다."),
        ("목포(0.2%)와 여수(-0.1%)는 달랐다.", "목포와 여수는 달랐습니다. 목포는 0.2%, 여수는 -0.1%입니다."),
        ("목포(2곳), 여수(1곳) 순이다.", "목포 2곳, 여수 1곳 순입니다."),
        ("'가온(7%)' '새봄(5%)' 순이다.", "'가온 7%' '새봄 5%' 순입니다."),
        ("금리는 0.1%p 올랐다(3%→3.1%).", "금리는 3%→3.1%로 0.1%p 올랐습니다."),
        ("목포(2곳)에 더 짓는다(3월 기준).", "목포에 더 짓습니다. 3월 기준입니다. 목포는 2곳입니다."),
        ("가온(현 새봄)과 미르(현 누리)가 왔다.", "가온과 미르가 왔습니다. 가온은 현 새봄, 미르는 현 누리입니다."),
    ],
)
def test_parallel_notes_are_treated_alike_and_each_names_its_word(restyled, text, spoken):
    assert restyled(text) == spoken


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("그 나라(몽골)와 견줬다.", "그 나라, 즉 몽골과 견줬습니다."),
        ("‘keep’(지키다)을 썼다.", "‘keep’을 썼습니다. ‘keep’은 지키다라는 뜻입니다."),
        ("신약(성분명 가오닌)이 나왔다.", "신약이 나왔습니다. 신약의 성분명은 가오닌입니다."),
        ("곡물(예: 보리, 귀리)을 먹는다.", "곡물을 먹습니다. 곡물은 예를 들어 보리, 귀리입니다."),
        ("한도윤(가온 대표)·도희(한빛대 교수)씨 부친상", "가온 대표 한도윤·한빛대 교수 도희씨 부친상"),
        ("(한 대표) 아직 이르다.", "한 대표의 말입니다. 아직 이릅니다."),
        ("월 9만원(기존 7만원)을 준다.", "기존 7만원에서 바뀐 월 9만원을 줍니다."),
        ("노바크 추기경(폴란드)이 왔다.", "노바크 추기경이 왔습니다."),
        ("값이 올랐다(표①).", "값이 올랐습니다."),
    ],
)
def test_a_note_is_said_in_words_that_fit_it(restyled, text, spoken):
    assert restyled(text) == spoken


def test_a_short_form_inside_a_name_is_introduced_afterwards():
    first, _ = script_of("한빛경제(한경)신문이 전했다. 한경은 덧붙였다.")

    assert first == "한빛경제신문이 전했습니다. 한빛경제는 한경이라고도 합니다."


def test_a_note_is_said_once_in_an_article():
    sentence = "한도윤 의원(전 해군사령관)이 왔다."

    assert script_of(f"{sentence} {sentence}") == [
        "한도윤 의원이 왔습니다. 한도윤 의원은 전 해군사령관입니다.",
        "한도윤 의원이 왔습니다.",
    ]


def test_a_note_that_may_be_mistaken_leaves_a_flag_with_the_chance():
    chance = random.Random(3)
    words = ["물결", "나래", "교육", "들판", "소리", "하늘", "정원", "통신"]
    texts = [f"{chance.choice(words)}({chance.choice(words)}재) 관련 일이다." for _ in range(40)]

    flags = [flag for proposal in Restyler().propose(texts) for flag in proposal.flags]

    assert flags
    assert all(flag.reason == "unsure-note" and 0 < flag.probability < 1 for flag in flags)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("법원은 원심(항소심) 판단을 따랐다.", "법원은 원심, 즉 항소심 판단을 따랐습니다."),
        ("3대(교통·주거·돌봄) 과제를 냈다.", "교통·주거·돌봄 등 3대 과제를 냈습니다."),
        ("가온부(현 새빛부) 장관이 왔다.", "가온부, 현 새빛부 장관이 왔습니다."),
        ("버스는 심야(오전 1~5시)에 쉰다.", "버스는 심야, 즉 오전 1~5시에 쉽니다."),
        ("그는 개정판(2024년) 서문을 읽었다.", "그는 2024년 개정판 서문을 읽었습니다."),
        ("창고 일부(6㎡)가 탔다.", "창고 일부, 즉 6㎡가 탔습니다."),
        ("분식(66점)은 가장 높았다.", "분식은 66점으로 가장 높았습니다."),
        ("대출은 대폭 증가(3억원→9억원)했다.", "대출은 3억원→9억원으로 대폭 증가했습니다."),
        ("그는 403(B)에 들었다.", "그는 403B에 들었습니다."),
        ("그는 401(k)에 들었다.", "그는 401k에 들었습니다."),
        ("쌍둥이 하나·두리(3)가 왔다.", "쌍둥이 3살 하나·두리가 왔습니다."),
    ],
)
def test_a_short_note_stays_in_its_sentence(restyled, text, said):
    assert restyled(text) == said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("피해는 더 늘 것으로 추산된다(한빛뉴스).", "피해는 더 늘 것으로 추산됩니다."),
        ("한도윤 연구소장(부사장)은 웃었다.", "한도윤 연구소장은 웃었습니다."),
        ("속도는 16Gbps(초당 기가비트)에 이른다.", "속도는 16Gbps에 이릅니다."),
    ],
)
def test_a_source_a_grade_and_the_name_of_a_unit_make_no_sentence_of_their_own(restyled, text, said):
    assert restyled(text) == said


def test_figures_of_words_that_are_alike_are_not_taken_from_them(restyled):
    said = restyled("가족형(4억원) 4채를 짓고 신혼 부부용으로 가족형(3억원) 6채를 짓는다.")

    assert "가족형 4억원" in said
    assert "가족형 3억원" in said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("올해(1~9월) 수출이 늘었다.", "올해 1~9월 수출이 늘었습니다."),
        ("노장 한도윤 코치(64)도 있다.", "노장 64살 한도윤 코치도 있습니다."),
        ("매출이 30억원 감소(5.4%)한 탓이다.", "매출이 30억원, 5.4% 감소한 탓입니다."),
    ],
)
def test_a_number_is_not_run_into_the_one_beside_it_or_its_particle(restyled, text, said):
    assert restyled(text) == said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "본부장 한도윤(상무), 센터장 오다운(전무)이 승진했다.",
            "본부장 한도윤 상무, 센터장 오다운 전무가 승진했습니다.",
        ),
        ("국민 3명 중 1명(2022년)이 앓는다.", "국민 2022년 3명 중 1명이 앓습니다."),
        ("그는 가온회(현 새봄재단)를 세웠다.", "그는 가온회, 현 새봄재단을 세웠습니다."),
    ],
)
def test_a_rank_a_year_and_a_present_name_stay_with_what_they_are_about(restyled, text, said):
    assert restyled(text) == said


def test_the_noun_for_including_is_not_taken_for_a_verb(restyled):
    assert "미포함입니다" in restyled("연체율(대환 대출 금액 미포함)은 낮다.")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("도로법(12조)에 어긋난다.", "도로법 12조에 어긋납니다."),
        ("팀은 챌린저(3부)리그로 갔다.", "팀은 챌린저 3부 리그로 갔습니다."),
        ("한도윤 전무(겸 가온랩 소장)가 왔다.", "한도윤 전무 겸 가온랩 소장이 왔습니다."),
        ("오다운 새빛당 의원(국방위)은 웃었다.", "오다운 새빛당 의원은 웃었습니다."),
        ("오다운 (새빛당 후보)의 말입니다.", "오다운 새빛당 후보의 말입니다."),
        ("한도윤 대표 (지난 3일, 시청)의 말입니다.", "지난 3일, 시청, 한도윤 대표의 말입니다."),
        ("그는 새봄봉(812m)에 올랐다.", "그는 812m의 새봄봉에 올랐습니다."),
        ("군은 공장(300억원)을 짓는다.", "군은 300억원 규모의 공장을 짓습니다."),
        ("쌀 한 되(1.6㎏)를 샀다.", "쌀 한 되, 1.6㎏을 샀습니다."),
        ("시는 가온교(내년 완공 예정)를 넓힌다.", "시는 내년 완공 예정인 가온교를 넓힙니다."),
        ("“그들(몽골)이 옳다”고 했다.", "“그들, 즉 몽골이 옳다”고 했습니다."),
        ("유튜버 하늘(29)은 웃었다.", "유튜버 29살 하늘은 웃었습니다."),
        ("성장률은 제로(0)에 가깝다.", "성장률은 제로에 가깝습니다."),
        ("축제가 오늘(14) 열린다.", "축제가 오늘 열립니다."),
        ("방문객은 9만명(가온경제연구소)이었다.", "방문객은 9만명이었습니다."),
        ("화가 노바크(Marta Anna Novak ·1801~1870년)를 기린다.", "화가 노바크를 기립니다."),
    ],
)
def test_a_note_is_not_equated_with_its_word_where_it_can_stand_in_the_sentence(restyled, text, said):
    assert restyled(text) == said


@pytest.mark.parametrize(
    ("text", "follow_up"),
    [
        ("가온은 새봄(2승 1패)을 꺾었다.", "새봄은 2승 1패입니다."),
        ("지원자 4명(익명 요청)을 만났다.", "지원자 4명은 익명 요청입니다."),
        ("한도윤 시장(당시 구청장)이 결재했다.", "한도윤 시장은 당시 구청장이었습니다."),
        ("한도윤 의원(전 새빛당 원내대표)을 불렀다.", "한도윤 의원은 전 새빛당 원내대표입니다."),
        ("가온 운동(바다를 다시 푸르게)을 편다.", "가온 운동은 바다를 다시 푸르게라는 뜻입니다."),
    ],
)
def test_a_follow_up_names_its_word_and_ends_as_the_note_calls_for(restyled, text, follow_up):
    assert restyled(text).endswith(f". {follow_up}")


@pytest.mark.parametrize(
    ("written", "heard"),
    [
        ("자녀가 없는 가구(17만원)와 단독 가구(15만원)가 현금을 많이 들고 다녔다.", "자녀가 없는 가구는 17만원, "),
        ("회사는 올해 포스트 PC(개인용 컴퓨터 이후의 기기) 시장에 나선다.", " 포스트 PC는 개인용 컴퓨터 이후의 기기"),
        ("호주에서 온 관광객 크리스틴 리(30) 씨는 웃었다.", "30살 크리스틴 리 씨는"),
    ],
)
def test_a_note_is_said_of_the_whole_term_that_it_belongs_to(restyled, written, heard):
    assert heard in restyled(written)


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        (
            "그는 샤덴프로이데(남의 불행을 보고 느끼는 기쁨)를 느꼈다.",
            "느끼는 기쁨입니다.",
        ),
        ("공사는 3단계로 추진(2031~2033년)되며 예산은 늘었다.", "2031~2033년 추진되며"),
        ("위원장(김민수) 임명안이 통과됐다.", "김민수"),
        ("적자는 2029년(-3억원)부터 커질 것으로 전망했다.", "2029년은 -3억원입니다."),
        ("그는 “잘 모르겠다”(2019년)고 했다.", "“잘 모르겠다”고 했습니다. 2019년의 말입니다."),
        ("시설(도서관 등), 도로(고속도로 등), 항만을 짓는다.", "도로에는 고속도로 등이 있습니다."),
    ],
)
def test_a_note_that_the_listener_needs_is_heard_rightly(restyled, text, heard):
    assert heard in restyled(text)


@pytest.mark.parametrize(
    ("body", "heard"),
    [
        ("하도윤 전 부관(대위)이 증언했다. 하 대위는 울었다.", "하도윤 전 부관은 대위입니다."),
        ("드라마에서 서가을(김민수)은 집을 떠난다.", "서가을 역은 김민수입니다."),
    ],
)
def test_the_rest_of_the_article_shows_what_a_note_on_a_person_is(body, heard):
    [script] = convert([body], [Step.SPLIT, Step.RESTYLE], {Step.RESTYLE: Restyler()})
    assert script.sentences[0].text.endswith(heard)


def test_an_adjective_that_translates_a_word_is_said_as_its_meaning(restyled):
    assert restyled("라틴어 ‘lucens’(빛나는)에서 왔다.").endswith("빛나는이라는 뜻입니다.")
