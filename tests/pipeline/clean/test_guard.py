import pytest

from pipeline import converter
from pipeline.clean.guard import Reason, edit, guard


@pytest.mark.parametrize(
    ("text", "reason", "replacement", "refusal"),
    [
        ("하도윤 기자", Reason.BYLINE, "", None),
        ("▲", Reason.BULLET, ", ", None),
        ("&lt;", Reason.CHARACTER, "<", None),
        ("&lt;", Reason.CHARACTER, ">", "writes-text"),
        ("3명", Reason.CHARACTER, "", "writes-text"),
        ("*", Reason.FOOTNOTE, "활착률:", "writes-text"),
        ("▲", Reason.BULLET, "또", "writes-text"),
        ("비가 온다.", Reason.SUBHEAD, "", "drops-sentence"),
        (
            "가람군이 낡은 제방을 높이고 배수로를 넓히는 방안을 주민들과 함께 폭넓게 검토 중이다",
            Reason.SUBHEAD,
            "",
            "drops-sentence",
        ),
        ("가람군이 낡은 제방을 높이는 공사를 어제부터 시작했습니다", Reason.SUBHEAD, "", "drops-sentence"),
        ("가람군, 낡은 제방 높이고 배수로 넓혀 올여름 상습 침수 지역 걱정 크게 덜어 낸다", Reason.SUBHEAD, "", None),
        ("서가을/하도윤 군수 변호인", Reason.SOUNDBITE, "하도윤 군수 변호인 서가을 씨", None),
        ("서가을/하도윤 군수 변호인", Reason.SOUNDBITE, "서가을 군수 변호인 하도윤 씨", "writes-text"),
        ("비가 온다.", Reason.MARKUP, "", "drops-too-much"),
        ("제보해 주세요. 비가 온다.", Reason.PROMOTION, "", "drops-sentence"),
        ("가" * 401, Reason.CAPTION, "", "drops-too-much"),
    ],
)
def test_the_guard_allows_only_tidying_and_the_loss_of_furniture(text, reason, replacement, refusal):
    assert guard(text, edit(0, len(text), reason, replacement)) == refusal


def test_a_refused_edit_leaves_the_text_and_becomes_a_flag_of_its_sentence():
    notice = "더위가 길어졌다. <관련 기사 : 비가 왔다. 길이 막혔다.>"
    first, _, second, *_ = converter.prepare("", f"시는 쉼터를 늘린다.\n{notice}\n공사는 내년에 끝난다.").sentences
    assert (first.flags, second.flags[0].reason) == ((), "drops-sentence")
