import pytest


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("1조2천300억원", "일조 이천삼백억 원"),
        ("3만 5,000가구", "삼만 오천 가구"),
        ("10,000명", "만 명"),
        ("100,010,000원", "일억 일만 원"),
        ("1.5만 명", "만 오천 명"),
        ("46.2백만 달러", "사천육백이십만 달러"),
        ("3천여만원", "삼천여만 원"),
        ("0.03", "영 점 영삼"),
        ("비중 .312", "비중 영 점 삼일이"),
        ("2 500 000원", "이백오십만 원"),
        ("1만큼", "일만큼"),
        ("8조각", "여덟 조각"),
        ("3만 일", "삼만 일"),
    ],
)
def test_mixed_notations_are_read_as_one_value(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("2~3만 원", "이만에서 삼만 원"),
        ("3천~4천만 원", "삼천만에서 사천만 원"),
        ("5000~1만 원", "오천에서 만 원"),
        ("7천~1억 원", "칠천만에서 일억 원"),
        ("2~2.5시간", "두 시간에서 이 점 오 시간"),
        ("3~4%에서 내렸다", "삼 내지 사 퍼센트에서 내렸다"),
        ("pH5~7", "피에이치 오에서 칠"),
        ("2~30분", "이십 분에서 삼십 분"),
        ("5~60mm", "오에서 육십 밀리미터"),
        ("10~20%", "십에서 이십 퍼센트"),
        ("3~4명", "서너 명"),
        ("5∼6명", "다섯 명에서 여섯 명"),
        ("3-5일", "삼 일에서 오 일"),
        ("6~10월의", "유월에서 시월의"),
        ("2~4시경", "두 시에서 네 시경"),
        ("4·50대", "사십, 오십 대"),
        ("1억 2000~1억 5000만 명", "일억 이천만에서 일억 오천만 명"),
        ("2020~21시즌", "이천이십, 이십일 시즌"),
        ("1·2심", "일, 이 심"),
    ],
)
def test_both_ends_of_a_range_keep_their_value(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("−0.4%", "마이너스 영 점 사 퍼센트"),
        ("±3.1%p", "플러스마이너스 삼 점 일 퍼센트포인트"),
        ("-5~3도", "영하 오 도에서 영상 삼 도"),
        ("영하 -5℃", "영하 오 도"),
        ("평년 대비 -2도", "평년 대비 마이너스 이 도"),
        ("성장률은 (-)0.2%였다", "성장률은 마이너스 영 점 이 퍼센트였다"),
        ("-2.5% 내린", "이 점 오 퍼센트 내린"),
        ("+4% 오른", "사 퍼센트 오른"),
        ("-2.5%로 하락", "마이너스 이 점 오 퍼센트로 하락"),
        ("-2.5% 오른", "마이너스 이 점 오 퍼센트 오른"),
        ("적자 -5억 원", "적자 오억 원"),
        ("내일 기온 -9", "내일 기온 영하 구 도"),
        ("화성-17형", "화성 십칠 형"),
        ("수출은 △3.2%였다", "수출은 마이너스 삼 점 이 퍼센트였다"),
        ("△10% 할인 △무료 배송", "십 퍼센트 할인, 무료 배송"),
        ("-3명 부상", "세 명 부상"),
    ],
)
def test_a_sign_is_said_and_a_hyphen_or_bullet_is_not(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("84㎡", "팔십사 제곱미터"),
        ("84m2", "팔십사 제곱미터"),
        ('55" 모니터', "오십오 인치 모니터"),
        ('"점유율 55" 모델', '"점유율 오십오" 모델'),
        ("3억 CFU/g을", "그램당 삼억 시에프유를"),
        ("5g", "오 그램"),
        ("50km/h", "시속 오십 킬로미터"),
        ("초속 20m/s", "초속 이십 미터"),
        ("1,700원/L", "리터당 천칠백 원"),
        ("100°F", "화씨 백 도"),
        ("kg당", "킬로그램당"),
        ("회사는\u00a0GB의", "회사는 지비의"),
        ("KG그룹", "케이지그룹"),
        ("US$1,200만", "천이백만 달러"),
        ("중국에서는 ¥100", "중국에서는 백 위안"),
    ],
)
def test_units_and_currencies_take_their_korean_place(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("$5억을", "오억 달러를"),
        ("200㎍/㎥를", "세제곱미터당 이백 마이크로그램을"),
        ("₩500로", "오백 원으로"),
        ("2/5이", "오 분의 이가"),
        ("美는", "미국은"),
        ("‘한빛 7.0’와", "‘한빛 칠 점 영’과"),
        ("수사2과", "수사 이과"),
        ("종로1가", "종로 일가"),
    ],
)
def test_the_particle_agrees_with_the_word_that_is_said_last(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("33.5억 달러", "삼십삼 점 오억 달러"),
        ("46.2백만 달러", "사천육백이십만 달러"),
        ("1.23456만", "일 점 이삼사오육만"),
    ],
)
def test_a_decimal_before_a_magnitude_is_said_as_written_unless_nobody_could_follow_it(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("징역 6월에 집행유예 2년", "징역 육 개월에 집행유예 이 년"),
        ("금고 1년 10월을 선고", "금고 일 년 십 개월을 선고"),
        ("2년 6월의 출전 정지", "이 년 육 개월의 출전 정지"),
        ("2022년 6월의 일", "이천이십이 년 유월의 일"),
        ("세종 5년 10월에", "세종 오 년 시월에"),
    ],
)
def test_the_months_of_a_penalty_are_no_date(say, written, spoken):
    assert say(written) == spoken


def test_the_number_of_an_item_is_an_ordinal(say):
    assert say("3. 손을 씻는다") == "셋째, 손을 씻는다"


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("3쿠션 대회", "스리 쿠션 대회"),
        ("2아웃 2스트라이크에서", "투 아웃 투 스트라이크에서"),
        ("1볼넷", "일 볼넷"),
        ("출전만 14번으로", "출전만 열네 번으로"),
        ("2049 시청률", "이공사구 시청률"),
    ],
)
def test_sport_and_television_count_in_their_own_way(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("3분의 1 토막", "삼 분의 일 토막"),
        ("기획 1편에서 살펴본", "기획 일 편에서 살펴본"),
        ("영화 2편 '봄', '여름'을", "영화 두 편 '봄', '여름'을"),
        ("1위 가람 65→2위 누리 38", "일 위 가람 육십오, 이 위 누리 삼십팔"),
        ("VR는", "브이알은"),
        ("K8을", "케이 에이트를"),
        ("시즌3은", "시즌 스리는"),
    ],
)
def test_a_number_that_counts_nothing_is_told_by_its_neighbours(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("주 4.5일 시행을", "주 사 점 오 일 시행을"),
        ("휴가는 3.5일까지", "휴가는 삼 점 오 일까지"),
        ("파이썬 3.12부터", "파이썬 삼 점 일이부터"),
        ("경쟁률은 6.25가 됐다", "경쟁률은 육 점 이오가 됐다"),
        ("스코어는 21:19였다", "스코어는 이십일 대 십구였다"),
        ("50인↓ 사업장", "오십 인 이하 사업장"),
        ("연봉 1억↑ 직장인", "연봉 일억 이상 직장인"),
    ],
)
def test_a_measure_is_not_taken_for_a_date_a_time_or_a_change(say, written, spoken):
    assert say(written) == spoken


def test_a_dot_between_opposites_is_no_pause(say):
    assert say("국내·외 시장") == "국내외 시장"


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("$5M 투자", "오 밀리언 달러 투자"),
        ("MW급 설비", "메가와트급 설비"),
    ],
)
def test_letters_beside_a_unit_give_its_size(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("예산은 2조3000~2조7000억원", "이조 삼천억에서"),
        ("지원금 30→50만원", "삼십만에서"),
        ("월 3~400만원", "삼백만에서"),
        ("수수료는 2~30%", "이에서 삼십"),
        ("주민 6~70%가량", "육십에서 칠십"),
        ("직원이 2→300명으로", "이에서 삼백"),
        ("지지율은 2→30%로", "이에서 삼십"),
        ("지난해 8월에 집행유예 2년을", "팔월에"),
        ("생후 3~40개월", "삼 개월에서"),
        ("관객 40~50여만 명", "사십만에서"),
        ("50대 생산직 직원", "오십 대"),
        ("16대부터 내리 3선", "십육 대"),
        ("같은 혐의로 3번 실형", "세 번"),
        ("그를 4번 유격수로", "사 번"),
        ("형을 8월로 감형했다", "팔 개월"),
        ("전망치는 112다", "백십이"),
        ("30-30을 달성했다", "삼십, 삼십"),
    ],
)
def test_shorthand_and_numbers_of_two_senses_keep_their_value(say, text, heard):
    assert heard in say(text)
