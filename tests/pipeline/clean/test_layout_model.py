import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline import converter
from pipeline.clean import clean
from pipeline.clean.layout_model.features import characters_of
from pipeline.clean.layout_model.furniture import furniture
from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.layout_model.runtime import SHIPPED, Span, shipped_model
from pipeline.clean.layout_model.skipping import positions_read
from pipeline.edits import Flag, Step, apply

LEAD = "가람군이 내년부터 농촌 버스를 무료로 운행한다고 7일 밝혔다."
MIDDLE = "가람군은 이를 위해 예산 12억원을 편성했다."
LAST = "주민들은 장을 보러 가기가 쉬워졌다며 반겼다."
STORY = LEAD + MIDDLE + LAST
REST = [MIDDLE, "노선은 모두 열두 개다.", "군의회도 지난달 조례를 고쳤다.", LAST]


def spoken(body, title=""):
    return "".join(apply(body, clean(body, title).edits).split("\n"))


@pytest.mark.parametrize(
    "body",
    [
        f"도내 첫 시행…교통비 부담 크게 줄어{STORY}",
        f"65세 이상 이용객 30% 증가 전망“이동권 보장 첫걸음”{STORY}",
        f"{LEAD}◇ 예산 확보가 관건{MIDDLE}{LAST}",
        f"가람군청 전경. 가람군 제공{STORY}",
        f"{LEAD}하도윤 가람군수가 7일 군청에서 열린 기자회견에서 발언하고 있다. 연합뉴스{MIDDLE}{LAST}",
        f"{STORY}서가을 기자 gaeul@example.com새벽일보는 독자 여러분의 소중한 사연을 기다립니다.",
        f"{STORY}마루한 한빛대 행정학과 교수",
    ],
)
def test_furniture_that_a_crawler_glued_to_the_story_goes(body):
    assert spoken(body, "가람군, 농촌 버스 무료화") == STORY


@pytest.mark.parametrize(
    "sentence",
    [
        "목격자는 가까운 파출소로 연락해 주시기 바랍니다.",
        "버스 회사의 적자가 해마다 늘었기 때문.",
        "“이제 병원 가는 길이 가벼워졌어요.”",
        "‘천원 택시’ 사업은 그대로 이어진다.",
        "농촌교통지원센터장 하도윤씨는 노선을 더 늘리겠다고 했다.",
        "군은 새벽일보 제공 자료를 근거로 들었다.",
    ],
)
def test_story_that_looks_like_furniture_stays(sentence):
    assert spoken(LEAD + sentence + LAST) == LEAD + sentence + LAST


@pytest.mark.parametrize(
    "line",
    [
        "조선 시대 가람현 지도 (가람대학교 제공)",
        "하도윤 가람군수가 노선을 더 늘리겠다고 밝혔다. (사진=가람군)",
        "가람군 터미널. 하루 200명이 이곳을 오간다. /새벽일보",
        "농촌 버스 승객은 10년 새 절반으로 줄었다. /연합뉴스",
        "크게보기 첫차는 새벽 6시에 떠난다.",
    ],
)
def test_a_line_that_shows_itself_to_be_a_caption_goes_whole(line):
    assert spoken("\n\n".join([LEAD, line, *REST])) == LEAD + "".join(REST)


@pytest.mark.parametrize("credit", ["가람군 제공", "서가을 기자"])
def test_the_items_of_a_round_up_lose_only_their_credits(credit):
    assert spoken("\n\n".join(f"{item} {credit}" for item in [LEAD, *REST])) == LEAD + "".join(REST)


def test_a_paragraph_above_a_lone_credit_is_no_caption():
    assert spoken("\n\n".join([LEAD, "(사진=가람군)", *REST])) == LEAD + "".join(REST)


def test_all_of_a_wires_caption_goes_before_the_dateline_of_its_story():
    caption = "버스 이용객이 3년째 줄었다. 7일 가람군의 한 정류장에서 주민들이 버스를 기다리고 있다."
    caption += " 2026.03.07. gaeul@example.com"
    assert spoken(f"[가람=한빛통신] 서가을 기자 = {caption}[가람=한빛통신] 하도윤 기자 = {STORY}") == STORY


def test_a_story_sentence_loses_only_its_credit():
    sentence = "군은 버스 여섯 대를 빌려 노선을 시험하고 있다."
    assert spoken(f"{LEAD}\n\n{sentence} 서가을 기자\n\n{LAST}") == LEAD + sentence + LAST


class Fixed:
    """A model that finds the spans between the bars of a text, and takes the odd ones for subheads."""

    def __init__(self, barred, chance=1.0):
        self._spans, self.text = [], ""
        for number, part in enumerate(barred.split("|")):
            start = len(self.text) + len(part) - len(part.lstrip())
            self.text += part
            self._spans.append(Span(start, len(self.text.rstrip()), Kind.SUBHEAD, chance * (number % 2), chance))

    def spans(self, body, title):
        return self._spans

    def removed(self):
        return [
            self.text[edit.start : edit.end] for edit in furniture(self.text, "", self).edits if edit.end > edit.start
        ]


@pytest.mark.parametrize(
    ("barred", "chance", "removed"),
    [
        ("비가 왔다.|아직 남은 과제|제방이 낮다.", 0.95, ["아직 남은 과제"]),
        ("비가 왔다.|남은 과제|제방이 낮다.", 0.95, []),
        ("비가 왔다.|남은 과제|둑이 낮다.", 0.6, []),
        ("비가 왔다.|제방이 튼튼|하지만 물이 찼다.", 1.0, []),
        ("비가 왔다.\n\n|남은 과제\n\n|둑이 낮다.", 0.6, ["남은 과제"]),
        ("비가 왔다.|남은 과제 |둑이 낮다.", 0.9, []),
        ("그는 “비가 왔다. |남은 과제|둑이 낮다”고 했다.", 1.0, []),
        ("비가 왔다.|둑이 낮았다.|물이 찼다.", 1.0, []),
        ("비가 왔다.|수위는 0.7m 올라 |둑에 닿았다.", 1.0, []),
        ("비가 왔다.|수위 0.7m 상승 |강물은 0.7m 올랐다.", 1.0, ["수위 0.7m 상승"]),
        ("비가 왔다.|회사 (주)|가람이 둑을 쌓는다.", 1.0, []),
        ("비가 왔다.|둑을 넘은 ‘흙탕물’|이 마을을 덮쳤다.", 1.0, []),
        ("비가 왔다.|아직 남은 대응|책은 둑뿐이다.", 0.97, []),
        ("비가 왔다.|아직 남은 과제|그러나 둑이 낮다.", 0.8, ["아직 남은 과제"]),
        ("비가 왔다.|아직 남은 과제|제방이 낮다.", 0.89, []),
        ("비가 왔다.|◆ 아직 남은 과제|제방이 낮다.", 0.89, ["◆ 아직 남은 과제"]),
        ("비가 왔다.|아직 남은 '과제|'제방이 낮다.", 1.0, ["아직 남은 '과제'"]),
        ("비가 왔다.|아직 남은 과제|한편 둑은 낮다.", 1.0, ["아직 남은 과제"]),
        ("비가 왔다.|가람군, 제방 보강|가람군은 둑을 높인다.", 0.6, ["가람군, 제방 보강"]),
        ("비가 왔다.|한빛시, 제방 보강|군청은 둑을 높인다.", 0.6, []),
        ("비가 왔다.|제방은 모두 안전할까?|제방은 낮다.", 0.6, []),
        ("비가 왔다.|장마가 남긴 ‘숙제’|제방이 낮다.", 0.7, ["장마가 남긴 ‘숙제’"]),
        ("비가 왔다.|수위 급상승…제방 긴급 점검 |군은 둑을 살폈다.", 0.95, ["수위 급상승…제방 긴급 점검"]),
        ("비가 왔다.|수위 급상승…긴급 점검 가람군과 |한빛시가 둑을 살폈다.", 0.95, []),
        ("비가 왔다.|① 두 시간 정도 |지나면 물이 빠진다.", 0.97, []),
        ("비가 왔다|아직 남은 과제|제방이 낮다.", 1.0, ["아직 남은 과제"]),
        ("명단은 다음과 같다.\n|가람군 하도윤\n|시상은 내일이다.", 1.0, []),
    ],
)
def test_the_more_a_span_could_be_story_the_surer_the_model_must_be(barred, chance, removed):
    assert Fixed(barred, chance).removed() == removed


def test_an_articles_sure_subheads_make_one_that_is_joined_alike_likelier():
    model = Fixed("비가 왔다.|물에 잠긴 마을|제방이 낮았다.|아직 남은 과제|복구는 멀었다.", 0.895)
    assert model.removed() == []
    model._spans[1:3] = model._spans[1]._replace(chance=0.99), model._spans[2]._replace(start_chance=0.99)
    assert model.removed() == ["물에 잠긴 마을", "아직 남은 과제"]


@pytest.mark.parametrize(
    ("last", "goes"),
    [("◆ 둑은 물을 막지 못했다", True), ("◆ 침수 주택: 12채", False), ("■ 둑은 물을 막지 못했다", False)],
)
def test_a_heading_that_could_be_a_sentence_goes_when_sure_ones_have_its_mark(last, goes):
    model = Fixed(f"비가 왔다.\n|◆ 잠긴 마을\n|물이 찼다.\n|◆ 끊긴 길\n|차가 섰다.\n|{last}\n|복구는 멀었다.")
    model._spans[5] = model._spans[5]._replace(chance=0.6)
    assert model.removed() == ["◆ 잠긴 마을", "◆ 끊긴 길", *[last] * goes]


def test_a_quotation_mark_that_the_model_left_on_its_own_goes_with_its_pair():
    model = Fixed("비가 왔다.|아직 남은 '과제|'|제방이 낮다.")
    model._spans[3] = model._spans[3]._replace(chance=0.0)
    assert model.removed() == ["아직 남은 '과제'"]


def test_a_heading_with_a_verb_that_stays_is_parted_at_a_space_too():
    model = Fixed("비가 왔다. |민심은 새 제방 공사에 쏠렸다 |군청이 점검에 나섰다.")
    assert "쏠렸다\n\n" in apply(model.text, furniture(model.text, "", model).edits)


def test_summary_lines_under_the_time_of_publication_are_no_list():
    heads = ["둑 높이고 길 넓혀", "내년 봄 착공", "주민 설명회 열어", "예산 확보가 관건"]
    model = Fixed("요약입니다.\n|입력 2026.03.04 09:12\n||" + "\n||".join(heads) + "\n|비가 왔다.", 0.9)
    model._spans = [span for span in model._spans if span.end > span.start]
    assert model.removed() == []
    model._spans[1] = model._spans[1]._replace(furniture=Kind.PAGE_CHROME, chance=1.0)
    assert model.removed() == ["입력 2026.03.04 09:12", *heads]


def test_a_wires_caption_ends_in_its_date_and_address():
    line = "하도윤 후보가 7일 가람시장에서 상인들과 인사하고 있다. 2026.3.7 [공동취재] gaeul@example.com"
    assert spoken("\n\n".join([LEAD, line, *REST])) == LEAD + "".join(REST)


def test_a_caption_that_is_the_whole_story_keeps_words_that_were_taken_for_a_subhead():
    model = Fixed("|하도윤 가람군 농촌|교통과장이 7일 군청에서 발언하고 있다.", 0.95)
    model._spans = [model._spans[1], model._spans[2]._replace(furniture=Kind.CAPTION, chance=1.0, start_chance=0.6)]
    assert model.removed() == []


@pytest.mark.parametrize(("label", "removed"), [("가람군 제공", ["가람군 제공"]), ("요리 연구가", [])])
def test_a_credit_that_runs_into_the_story_needs_a_sign_of_being_one(label, removed):
    model = Fixed(f"비가 왔다.|{label} |하도윤 씨는 국을 끓였다.", 0.95)
    model._spans[1] = model._spans[1]._replace(furniture=Kind.CREDIT)
    assert model.removed() == removed


def test_a_glued_heading_that_stays_is_parted_from_its_paragraph():
    model = Fixed("비가 왔다.|둑은 안전할까|군은 점검에 나섰다.")
    assert apply(model.text, furniture(model.text, "", model).edits) == "비가 왔다.둑은 안전할까\n\n군은 점검에 나섰다."


def test_a_span_that_stays_in_doubt_flags_its_sentence_with_its_probability():
    model = Fixed("비가 왔다. |남은 과제 |둑이 낮다.", 0.6)
    model.version = "fixed"
    first, second = converter.prepare("", model.text, layout=model).sentences
    assert (first.flags, second.flags) == ((), (Flag(Step.CLEAN, "maybe-furniture", "남은 과제", 0.6),))


@given(st.text(st.characters() | st.sampled_from("비가 왔다.\n“”"), max_size=60), st.text(max_size=5))
def test_the_spans_cover_any_text_in_order(body, title):
    spans = shipped_model().spans(body, title)
    assert "".join("".join(body[span.start : span.end] for span in spans).split()) == "".join(body.split())


def test_a_script_records_the_version_of_a_model_that_is_under_ten_megabytes():
    assert converter.prepare("", STORY).models == {Step.CLEAN: shipped_model().version}
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 10_000_000


def test_only_the_middles_of_sure_story_and_of_reported_speech_are_skipped():
    middle = "버스 노선과 정류장을 모두 다시 살펴보고 예산을 새로 짜서 "
    body = f"{middle}늘렸다.그는 지난달 초부터 {middle}내년에는 노선을 늘린다.{middle}확대 “{middle}확대”군은 나섰다."
    offsets = characters_of(body).offsets
    skipped = sorted(set(offsets) - set(offsets[positions_read(body, offsets)]))
    assert body.index("그는") < skipped[0] < skipped[-1] < body.index("늘린다")


def test_a_photographers_name_that_recurs_ends_before_the_story():
    pictures = (f"가람군 터미널ⓒ 하도윤{sentence}" for sentence in REST[:3])
    assert spoken("\n\n".join([LEAD, *pictures, LAST])) == LEAD + "".join(REST)


def test_a_plain_scene_in_a_polite_story_is_a_caption():
    story = [
        "버스가 공짜가 됩니다.",
        "노선은 열둘입니다.",
        "예산도 마련됐습니다.",
        "주민들은 반깁니다.",
        "첫차는 6시에 떠납니다.",
    ]
    assert spoken("\n\n".join([story[0], "1987년 3월 2일 첫 버스가 개통됐다.", *story[1:]])) == "".join(story)
    introduction = "지난 3일 가람군이 무료 버스를 발표했다. 까닭을 듣고자 군수를 만났다. 다음은 나눈 이야기다."
    assert spoken("\n\n".join([introduction, *story])) == introduction + "".join(story)
