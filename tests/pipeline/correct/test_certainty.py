import pytest


def refusals(proposal):
    assert not proposal.edits
    return {flag.reason for flag in proposal.flags}


@pytest.mark.parametrize(
    "text",
    [
        "새 설비는 구지2단지에 들어선다.",
        "공장은 구지 들판에 들어선다.",
        "신제품 새싹 쥬스 프로를 내놓았다.",
        "시는 2031 바다 페스티발을 연다.",
        "제3회 어린이 리더쉽 캠프가 열렸다.",
        "월마트와 타겟도 값을 올렸다.",
        '신곡 "우리의 바램"이 1위에 올랐다.',
        "역 앞 맨하탄 모텔에서 불이 났다.",
    ],
)
def test_a_listed_misspelling_that_may_be_part_of_a_name_is_flagged(proposed, text):
    assert refusals(proposed(text)) == {"changes-name"}


@pytest.mark.parametrize(
    "text",
    [
        "새 휴대전화 누리폰3를 내놓았다.",
        "집라는 이름을 바꿨다.",
        "올해의 Best-15을 뽑았다.",
        "그는 어제 시즌 3를 봤다.",
        "‘늦으면 진’는 생각이 퍼졌다.",
        "많은 사람이 역할을 역활로 잘못 쓴다.",
    ],
)
def test_a_fault_with_a_second_reading_is_flagged(proposed, text):
    assert refusals(proposed(text)) == {"doubtful-correction"}


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("다친 사람은 없없다.", "없없다", "없다"),
        ("새 도서관뜬 소식을 전했다.", "도서관뜬", "도서관은"),
        ("정부는 환율이을 미친다고 봤다.", "환율이을", "환율이를"),
        ("한빛시 문화재과 함께 조사했다.", "문화재과", "문화재와"),
        ("수술은 담당의의 판단에 따른다.", "담당의의", "담당의"),
        ("올해는 중소과 선물을 늘린다.", "중소과", "중소와"),
        ("소를 손수 발골하는 법을 배운다.", "발골하는", "발굴하는"),
        ("지원은 주민에 한합니다.", "한합니다.", "한답니다."),
        ("세 곳의 학교마 문을 열었다.", "학교마", "학교가"),
        ("주민의 참여와 찬여 예산도 늘린다.", "찬여", "참여"),
        ("슬기론 아이가 웃는다.", "슬기론", "슬기로운"),
    ],
)
def test_a_slip_with_a_second_mend_is_flagged(proposed, text, old, new):
    assert refusals(proposed(text, replacements={old: new})) == {"doubtful-correction"}


@pytest.mark.parametrize(
    "text",
    ["철새가 남쪽으로 남쪽으로 날았다.", "이제는 학교가 학교가 아니다.", "그는 “세월은 세월은 참 빠르다”고 했다."],
)
def test_a_repetition_that_may_be_meant_stays(corrected, text):
    assert corrected(text) == text


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("구지 설명할 일이 아니다.", "굳이 설명할 일이 아니다."),
        ("아이는 쇼파 위에서 쥬스 한 잔을 마셨다.", "아이는 소파 위에서 주스 한 잔을 마셨다."),
        ("그는 “내 역활은 끝났다”고 했다.", "그는 “내 역할은 끝났다”고 했다."),
        ("지수가 0.3를 넘었다.", "지수가 0.3을 넘었다."),
        ("그는 학교과 집을 오갔다.", "그는 학교와 집을 오갔다."),
        ("결선에 3명이 3명이 올랐다.", "결선에 3명이 올랐다."),
        ("여러 전문가을 만났다.", "여러 전문가를 만났다."),
        ("영화 ‘푸른 바다’을 봤다.", "영화 ‘푸른 바다’를 봤다."),
    ],
)
def test_the_same_fault_is_mended_where_it_is_certain(corrected, wrong, right):
    assert corrected(wrong) == right


@pytest.mark.parametrize("text", ["무엇을 하는 지 안다.", "얼마나 힘든지 안다고 했다.", "누가 올지 안다면 좋겠다."])
def test_knowing_never_becomes_a_negation(corrected, text):
    assert "않" not in corrected(text)


def test_the_title_of_a_page_of_wikipedia_is_a_name(proposed):
    assert refusals(proposed("한때 반포자이 역시 값이 쌌다.")) == {"changes-name"}


def test_a_model_does_not_respell_a_short_title_in_double_quotation_marks(proposed):
    proposal = proposed("행사는 “푸른들애 협동조합”과 함께 연다.", replacements={"푸른들애": "푸른들에"})
    assert not proposal.edits


@pytest.mark.parametrize(
    "text",
    [
        "어제 명을 받든 장수가 떠났다.",
        "갓 잡은 생선을 회 쳐먹었다.",
        "학자 고워의 논문을 읽었다.",
        "시는 겨울 바다 심포지움을 연다.",
        "새 구축함으로서 첫 항해에 나섰다.",
    ],
)
def test_a_word_that_looks_like_a_misspelling_keeps_its_letters(corrected, text):
    assert corrected(text).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("words", ["어제 은", "내년 도", "올해 만", "고치는 데"])
def test_a_lone_syllable_that_may_be_a_word_is_not_joined_as_a_particle(proposed, words):
    proposal = proposed(f"{words} 기준이 바뀐다.", replacements={words: words.replace(" ", "")})
    assert refusals(proposal) == {"doubtful-correction"}


@pytest.mark.parametrize(
    "text",
    [
        "대표는 여당을 정면 겨냥한 글을 올렸다.",
        "두 달 걸리던 심사가 몇 주 걸리던 때보다 늦다.",
        "창고에 있던 안 쓰던 의자를 내놓았다.",
        "어찌나 반갑던지 어찌나 고맙던지 말을 잃었다.",
        "학교는 학습습관 교실을 연다.",
        "화재 뒤 두 달이 지난 지난 9일 문을 열었다.",
        "소망이가 퇴원했다.",
        "아들 이든 군이 상을 받았다.",
        "누구나 알고 있든 물가가 올랐다.",
        "밤새 내린 서리로 들판이 온통 하얬다.",
        "경찰은 부산ㄴ병원을 조사했다.",
        "군청 주차과의 설명은 달랐다.",
        "시위대는 유리문을 부쉈다.",
        "그는 퇴직을 계기로 삶을 돌아봤다.",
        "구단은 계약 조건을 비밀에 부쳤다.",
        "빛 공해가 색을 눈에 띄게 바꿨다.",
    ],
)
def test_right_words_that_a_rule_or_a_cue_resembles_stay(corrected, text):
    assert corrected(text) == text
