import pytest

from pipeline.edits import apply
from pipeline.facts import Article, Facts
from pipeline.speak import speak
from pipeline.speak.tables import pairs


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("WHO가", "더블유에이치오가"),
        ("APEC", "에이펙"),
        ("KUMO", "쿠모"),
        ("AUNOS", "에이유엔오에스"),
        ("R&D", "알앤디"),
        ("A씨", "에이 씨"),
        ("SK하이닉스", "에스케이하이닉스"),
        ("U.S. 오픈", "유에스 오픈"),
        ("AA- 등급", "에이에이 마이너스 등급"),
        ("K-PASS와 K-ESG", "케이 패스와 케이 이에스지"),
        ("K-BEMT", "케이 벰트"),
        ("K-팝", "케이팝"),
    ],
)
def test_an_acronym_is_spelled_unless_it_is_said_as_a_word(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("K2", "케이 투"),
        ("5G", "파이브지"),
        ("T20-5는", "티 이십 다시 오는"),
        ("T20-1는", "티 이십 다시 일은"),
        ("5시리즈", "오 시리즈"),
        ("KF-21", "케이에프 이십일"),
        ("S&P500", "에스앤피 오백"),
        ("PM2.5", "피엠 이 점 오"),
        ("CO₂", "시오 투"),
        ("시즌2", "시즌 투"),
        ("GDP3%", "지디피 삼 퍼센트"),
        ("D-30", "디 마이너스 삼십"),
        ("10th", "열 번째"),
    ],
)
def test_a_model_name_has_one_digit_in_english_and_more_in_korean(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("YouTube", "유튜브"),
        ("smart city", "스마트 시티"),
        ("NextRound", "넥스트라운드"),
        ("snowbirds", "스노버즈"),
        ("designer", "디자이너"),
        ("section", "섹션"),
        ("instinct", "인스팅크트"),
        ("Taobao", "타오바오"),
    ],
)
def test_english_has_its_customary_spelling_or_follows_the_loanword_rules(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("아이폰X를", "아이폰 텐을"),
        ("'아이폰X'와", "'아이폰 텐'과"),
        ("아이폰XS", "아이폰 텐에스"),
        ("야생생물 II급", "야생생물 이 급"),
        ("야생생물 I급", "야생생물 일 급"),
        ("한빛-III", "한빛 스리"),
        ("스페이스X", "스페이스엑스"),
        ("V형 엔진", "브이 형 엔진"),
        ("I형", "아이 형"),
    ],
)
def test_a_roman_numeral_is_a_number_only_in_a_model_or_before_a_counter(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("한빛나이트2는", "한빛나이트 투는"),
        ("‘한빛 이야기 3’", "‘한빛 이야기 스리’"),
        ("Smart Tab 9", "스마트 탭 나인"),
        ("한빛 S10", "한빛 에스 텐"),
        ("‘그림 3’", "‘그림 삼’"),
        ("운영자7", "운영자 칠"),
        ("3분의2는", "삼 분의 이는"),
        ("한빛나이트2개", "한빛나이트 두 개"),
    ],
)
def test_a_sequel_is_numbered_in_english_and_a_label_in_korean(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("LOVE IS ALL", "러브 이즈 올"),
        ("IT SHOW", "아이티 쇼"),
        ("IS 대원", "아이에스 대원"),
        ("NGOs", "엔지오스"),
        ("REITs", "리츠"),
        ("1Q 영업익", "일 분기 영업익"),
        ("한빛 3Q 역전", "한빛 삼 쿼터 역전"),
        ("한빛 3Q 모델", "한빛 스리큐 모델"),
        ("KE081편", "케이이 공팔일 편"),
    ],
)
def test_capitals_are_words_only_among_english_words(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("converter", "컨버터"),
        ("charity", "채리티"),
        ("military", "밀리터리"),
        ("helmet", "헬멧"),
        ("tutor", "튜터"),
        ("junction", "정션"),
        ("hearing", "히어링"),
        ("timeless", "타임리스"),
        ("runners", "러너스"),
    ],
)
def test_an_unlisted_word_follows_the_spelling_as_korean_does(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("뉴스1과", "뉴스원과"),
        ("뉴스1위", "뉴스 일 위"),
        ("뉴스12", "뉴스 십이"),
        ("시사IN은", "시사인은"),
        ("K-ICS 비율", "킥스 비율"),
        ("한빛Inc.가", "한빛아이엔씨가"),
        ("SW를", "소프트웨어를"),
        ("29CM가", "이십구 씨엠이"),
        ("30CM", "삼십 센티미터"),
        ("PoX", "피오엑스"),
        ("YTN를", "와이티엔을"),
        ("몸바사Mombasa을", "몸바사를"),
        ("가람 호튼Garam Horton은", "가람 호튼은"),
        ("한빛Motors", "한빛모터스"),
        ("소프트웨어, SW가", "소프트웨어, 에스더블유가"),
        ("6G의 중력", "육 지의 중력"),
        ("‘2030’", "‘이공삼공’"),
        ("L자", "엘자"),
    ],
)
def test_a_listed_name_is_said_as_a_whole(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("earlier", "written", "spoken"),
    [
        ("동아리 HNBT(한빛)가 모였다.", "HNBT는", "에이치엔비티는"),
        ("봉사단 OZEM(오젬)이 모였다.", "OZEM는", "오젬은"),
        ("누리온(Nu-Rion)을 내놨다.", "Nu-Rion 2대", "누리온 두 대"),
        ("모델 A(여)씨가 왔다.", "A씨는", "에이 씨는"),
        ("에이전트(AI agent)를 쓴다.", "AI agent", "에이아이 에이전트"),
        ("운영(run) 단계다.", "run", "런"),
    ],
)
def test_a_reading_that_the_article_gives_holds_throughout(earlier, written, spoken):
    facts = Facts(Article("", [earlier, written]), 1)

    assert apply(written, speak(written, facts).edits) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("신청은 https://example.org/a?b=12에서", "신청은 인터넷 주소에서"),
        ("누리집 www.example.or.kr로", "누리집 주소로"),
        ("desk7@example.com으로 보내면", "이메일 주소로 보내면"),
        ("자세한 내용 https://example.org/12 참고", "자세한 내용 참고"),
        ("Booking.com은", "부킹닷컴은"),
    ],
)
def test_an_address_is_never_spelled_out(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize("table", ["acronyms.txt", "names.txt"])
def test_every_listed_name_is_reached_and_said_as_listed(say, table):
    listed = {written: f"그{spoken}소식".replace(" ", "") for written, spoken in pairs(table).items()}

    assert {written: say(f"그 {written} 소식").replace(" ", "") for written in listed} == listed


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("등산용 로프rope를", "등산용 로프를"),
        ("나쿠루 호수Lake Nakuru는", "나쿠루 호수는"),
        ("안나 베르그 교수Anna Berg는", "안나 베르그 교수는"),
        ("기자pick에서", "기자픽에서"),
    ],
)
def test_a_gloss_that_touches_its_word_is_not_said(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("12V 캐피탈", "십이 브이 캐피탈"),
        ("12V 배터리", "십이 볼트 배터리"),
        ("4P 전략", "포피 전략"),
        ("지수가 4P 상승", "지수가 사 포인트 상승"),
        ("VS사업부", "브이에스사업부"),
        ("가람 VS 누리", "가람 대 누리"),
        ("HB.NET 서비스", "에이치비 넷 서비스"),
        ("한도윤 l 작가", "한도윤, 작가"),
    ],
)
def test_letters_that_name_something_are_no_unit_or_grammar(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("개막 D-20 맞아", "개막 디 마이너스 이십 맞아"),
        ("D-20 견인포", "디 이십 견인포"),
    ],
)
def test_a_countdown_needs_an_event_or_stands_alone(say, written, spoken):
    assert say(written) == spoken
