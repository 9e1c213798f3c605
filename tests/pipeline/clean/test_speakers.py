import pytest

from pipeline import converter

OPENING, CLOSING = "비가 왔습니다.", "피해가 큽니다."


def between(text):
    first, *middle, last = [each.source for each in converter.prepare("", f"{OPENING}\n{text}\n{CLOSING}").sentences]
    assert (first, last) == (OPENING, CLOSING)
    return middle


@pytest.mark.parametrize(
    "soundbite",
    [
        "[서가을/주민 : 물이 찼어요. 무서웠죠.]",
        '[서가을 / 주민]\n"물이 찼어요. 무서웠죠."',
        '<서가을 / 주민> "물이 찼어요. 무서웠죠."',
        '서가을 / 주민\n\n"물이 찼어요. 무서웠죠."',
        '▶ 인터뷰 : 서가을 / 주민- "물이 찼어요. 무서웠죠."',
        '[서가을/주민(음성변조) : "물이 찼어요. 무서웠죠."]',
        '<인터뷰> 서가을 / 주민"물이 찼어요. 무서웠죠."',
        '▶ 인터뷰(☎) : 서가을 / 주민-"물이 찼어요. 무서웠죠."',
        '서가을 주민: "물이 찼어요. 무서웠죠."',
    ],
)
def test_a_speakers_label_becomes_a_sentence_before_the_quotation(soundbite):
    assert between(soundbite) == ["서가을 주민의 말입니다.", '"물이 찼어요. 무서웠죠."']


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ("하도윤/한빛시장 (지난 7일)", "하도윤 한빛시장의 지난 7일 발언입니다."),
        ("서가을/한빛시 새봄동", "서가을 한빛시 새봄동 주민의 말입니다."),
        ("서가을/한빛도로공사", "서가을 한빛도로공사 관계자의 말입니다."),
        ("구청 안내 방송", "구청 안내 방송입니다."),
    ],
)
def test_a_label_is_worded_by_what_it_names(label, said):
    assert between(f'[{label} : "대피하세요."]') == [said, '"대피하세요."']


def test_each_turn_of_a_transcript_says_who_speaks():
    assert between("■ 진행자 / 물이 찼나요?■ 서가을 / 네, 찼어요.■ 진행자 / 그렇군요.") == [
        *["진행자의 질문입니다.", "물이 찼나요?"],
        *["서가을의 말입니다.", "네, 찼어요."],
        *["진행자의 말입니다.", "그렇군요."],
    ]


@pytest.mark.parametrize("labels", [("안전성", "경제성"), ("중국 시장", "미국 시장")])
def test_the_items_of_a_list_are_no_speakers(labels):
    lines = [f"{label}: 지난해보다 나아졌다." for label in labels]
    assert between("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("note", "said"),
    [
        ("(하도윤 한빛대 교수)", ["하도윤 한빛대 교수의 말이었습니다."]),
        ("- 하도윤 교수 (한빛대)", ["하도윤 교수 (한빛대)의 말이었습니다."]),
        ("(‘물의 길’)", ["‘물의 길’에 나오는 말입니다."]),
        (" (책 96쪽)", []),
    ],
)
def test_a_label_after_a_quotation_is_said_unless_it_is_a_page(note, said):
    assert between(f'"물은 낮은 데로 간다."{note}둑은 낡았다.') == ['"물은 낮은 데로 간다."', *said, "둑은 낡았다."]


@pytest.mark.parametrize("text", ["-- 둑은 언제 고치나. ▲ 내년에 고친다.", "Q. 둑은 언제 고치나.\nA. 내년에 고친다."])
def test_an_answer_without_quotation_marks_is_announced(text):
    assert between(text) == ["질문입니다.", "둑은 언제 고치나.", "답변입니다.", "내년에 고친다."]


def test_a_question_before_a_quoted_answer_loses_only_its_dash():
    text = '둑이 낡았다.-3년 안에 고치나."내년에 고친다."'
    assert between(text) == ["둑이 낡았다.", "3년 안에 고치나.", '"내년에 고친다."']


def test_a_list_of_people_is_no_attribution():
    assert between("두 사람이 뽑혔습니다.\n- 하도윤 교수\n- 마루한 변호사\n")[1:] == ["하도윤 교수", "마루한 변호사"]


@pytest.mark.parametrize("cue", ["<질문 2-1>", "【 질문 １－２ 】"])
def test_the_number_of_an_anchors_question_goes(cue):
    assert between(f"{cue} 둑은 언제 고치나요?") == ["둑은 언제 고치나요?"]


def test_a_turns_label_may_have_a_post_after_a_slash():
    turns = "▷ 하도윤 / 앵커 : 물이 찼나요?\n▶ 서가을 / 가람당 의원 : 많이 찼습니다."
    assert between(turns) == [
        "하도윤 앵커의 질문입니다.",
        "물이 찼나요?",
        "서가을 가람당 의원의 말입니다.",
        "많이 찼습니다.",
    ]


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ("하도윤 한빛대 교수 ", "하도윤 한빛대 교수의 말입니다."),
        ("◀하도윤 한빛대 교수▶", "하도윤 한빛대 교수의 말입니다."),
        ("<녹취> 새봄초 학부모", "새봄초 학부모의 말입니다."),
    ],
)
def test_a_label_with_no_slash_is_said_before_a_quotation_that_stands_alone(label, said):
    assert between(f'{label}"물이 찼어요."') == [said, '"물이 찼어요."']


@pytest.mark.parametrize("sentence", ['한 주민 대표 "물이 찼어요."라고 말했습니다.', '서가을 기자 "물이 찼어요."'])
def test_words_before_a_quotation_that_are_part_of_a_sentence_or_a_byline_are_no_label(sentence):
    assert between(sentence) == [sentence]


def test_bracketed_words_may_break_off_before_their_verb():
    assert between("[서가을/주민 : 둑이 곧 넘칠 것이라고]") == ["서가을 주민의 말입니다.", '"둑이 곧 넘칠 것이라고"']


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ("서가을 / 하도윤 전 군수 변호인", "하도윤 전 군수 변호인 서가을 씨"),
        ("서가을/고 하도윤 씨 유족", "고 하도윤 씨 유족 서가을 씨"),
        ("서가을/한빛대 교수", "서가을 한빛대 교수"),
        ("서가을/누리 대표 이사", "서가을 누리 대표 이사"),
    ],
)
def test_a_post_that_names_someone_else_is_said_before_the_speakers_name(label, said):
    assert between(f'[{label}] "물이 찼어요."') == [f"{said}의 말입니다.", '"물이 찼어요."']


def test_bracketed_names_that_take_turns_are_speakers_without_quotation_marks():
    text = "[하도윤 교수]둑이 낮습니다.[오다운 아나운서]높이면 됩니까?[하도윤 교수]그렇습니다."
    professor, host = "하도윤 교수의 말입니다.", "오다운 아나운서의 말입니다."
    assert between(text) == [professor, "둑이 낮습니다.", host, "높이면 됩니까?", professor, "그렇습니다."]
    assert "말입니다" not in "".join(between("[하도윤 교수]둑이 낮습니다."))


def test_bracketed_words_may_run_over_a_blank_line():
    said = between("[서가을 주민 : 물이 찼어요.\n\n무서웠죠.]")
    assert said == ["서가을 주민의 말입니다.", '"물이 찼어요. 무서웠죠."']


def test_a_quotation_may_end_in_words_that_the_reporter_supplied():
    assert between("<인터뷰> 서가을 / 주민 “물이 또 (차지 않을까)”\n")[0] == "서가을 주민의 말입니다."


def test_a_station_is_quoted_and_does_not_name_itself():
    assert between('[한빛TV : "물이 찼습니다."]')[0] == "한빛TV 보도입니다."
