"""The desk as editors meet it: Chromium, the real server, Redis and a worker."""

import re
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect

import servers
from editor import RISKY, SPONSOR
from installation import Installation
from workers.dictionaries.tables import read_table
from workers.storage import formats

WEATHER = "비가 온다. 눈도 온다. 바람이 분다."
HOSTILE = """</script><img src=x onerror="document.title='x'">"""
SELECTED = "#article li.selected"


def open_article(page, newsroom, id_, line=""):
    [found, *_] = newsroom.call("GET", f"/desk/lists/search?limit=9&q={quote(id_)}")["items"]
    page.goto(f"{newsroom.url}/?{quote(id_)}#tab=articles&article={found['article']}&line={line}")
    expect(page.locator(SELECTED)).to_be_visible()


def act(page, key, result):
    """Press a key, and wait until the page has said what it did."""
    page.evaluate("document.getElementById('toast').replaceChildren()")
    page.keyboard.press(key)
    expect(page.locator("#toast")).to_contain_text(result)


def move(page, key, words):
    page.keyboard.press(key)
    expect(page.locator(f"{SELECTED} .text")).to_contain_text(words)


def reword(page, wording):
    page.keyboard.press("e")
    page.get_by_label("방송 원고").fill(wording)


def test_the_keyboard_rewords_removes_and_restores_and_z_undoes_each(page, newsroom):
    newsroom.send("문장", f"{WEATHER}\n{SPONSOR}")
    open_article(page, newsroom, "문장")
    reword(page, "오늘 날씨")
    act(page, "Enter", "고쳤습니다")
    move(page, "ArrowDown", "비가")
    act(page, "x", "뺐습니다")
    move(page, "ArrowDown", "눈도")
    reword(page, "눈이 3번 옵니다.")
    page.get_by_text("읽는 소리만").click()
    page.get_by_label("읽는 소리").fill("눈이 세 차례 옵니다.")
    act(page, "Enter", "고쳤습니다")
    move(page, "ArrowDown", "바람")
    move(page, "ArrowDown", SPONSOR)
    act(page, "x", "되살렸습니다")
    expect(page.locator(f"{SELECTED} .text")).to_contain_text("맡았습니다")
    assert newsroom.on_air("문장", "speech") == [
        "눈이 세 차례 옵니다.",
        "바람이 붑니다.",
        "후원은 한빛은행이 맡았습니다.",
    ]
    assert newsroom.call("GET", "/v1/articles/wire/문장")["script"]["headline"]["text"] == "오늘 날씨"
    expect(page.locator(".provenance")).to_contain_text("API 요청")
    expect(page.locator(".history li")).to_have_text([re.compile(r"오다운 · \d+월")] * 4)

    for _ in range(4):
        act(page, "z", "되돌렸습니다")
    assert newsroom.on_air("문장") == ["비가 옵니다.", "눈도 옵니다.", "바람이 붑니다."]


def test_one_key_accepts_a_suggestion_or_undoes_an_edit_and_another_resets(page, newsroom):
    newsroom.send("제안", "예산이 몇일 만에 집계됬다.")
    open_article(page, newsroom, "제안", 1)
    if newsroom.on_air("제안") is None:
        act(page, "a", "승인했습니다")
    act(page, "1", "제안대로")
    assert newsroom.on_air("제안") == ["예산이 며칠 만에 집계됐습니다."]
    act(page, "1", "취소했습니다")
    assert newsroom.on_air("제안") == ["예산이 며칠 만에 집계됬습니다."]
    act(page, "r", "버렸습니다")
    assert newsroom.on_air("제안") == ["예산이 몇일 만에 집계됐습니다."]


def test_a_hold_takes_an_article_off_and_a_release_does_not_air_an_unseen_revision(page, newsroom):
    newsroom.send("보류", WEATHER)
    open_article(page, newsroom, "보류")
    page.keyboard.press("h")
    page.keyboard.type("수치 확인")
    act(page, "Enter", "보류했습니다")
    expect(page.locator("section.notice")).to_contain_text(re.compile("오다운.*수치 확인"))
    assert newsroom.on_air("보류") is None

    newsroom.send("보류", "해가 난다.")
    page.keyboard.press("h")
    act(page, "Enter", "개정판이 들어와")
    expect(page.locator(".lines")).to_contain_text("해가 납니다.")
    page.keyboard.press("h")
    act(page, "Enter", "풀었습니다")
    assert newsroom.on_air("보류") == ["해가 납니다."]

    newsroom.call("DELETE", "/v1/articles/wire/보류")
    expect(page.locator("section.notice")).to_contain_text("철회된 기사")
    expect(page.locator("#article [data-key]")).to_have_count(0)


def test_a_revised_removal_is_shown_and_its_edit_dropped_and_the_history_undoes_a_check(page, newsroom):
    newsroom.send("개정", WEATHER)
    open_article(page, newsroom, "개정", 2)
    act(page, "x", "뺐습니다")
    newsroom.send("개정", WEATHER.replace("눈도", "눈도 많이"))
    expect(page.locator(".stale")).to_contain_text("눈도 온다.")
    assert newsroom.on_air("개정") is None
    page.get_by_role("button", name="이 편집 버리기").click()
    expect(page.locator("#toast")).to_contain_text("버렸습니다")
    assert newsroom.on_air("개정")[1] == "눈도 많이 옵니다."

    page.get_by_role("button", name="알겠습니다").click()
    act(page, "c", "확인했습니다")
    page.locator(".history li").first.get_by_role("button").click()
    expect(page.get_by_role("button", name="전체 확인")).to_be_visible()


def test_repeats_are_one_item_and_enter_works_through_them_to_an_approval(page, newsroom):
    for id_ in ("반복1", "반복2", "반복3"):
        newsroom.send(id_, f"비가 온다. {RISKY}")
    page.goto(newsroom.url)
    group = page.locator("#list li", has_text="Zorbix")
    group.get_by_text("3곳", exact=True).click()
    expect(page.locator("#article h2")).to_have_text("반복1")
    act(page, "Enter", "확인했습니다")
    expect(page.locator("#article h2")).to_have_text("반복2")
    assert newsroom.on_air("반복2") is None
    act(page, "a", "승인했습니다")
    assert newsroom.on_air("반복2")[0] == "비가 옵니다."
    page.keyboard.press("g")
    expect(group.get_by_label("처리함")).to_be_visible()
    page.reload()
    expect(page.locator("#tabs")).to_be_visible()
    expect(group).to_have_count(0)


def test_a_reading_is_added_where_it_is_seen_after_a_preview(page, newsroom):
    newsroom.send("사전", RISKY.replace("Zorbix", "Quvolan"))
    page.goto(f"{newsroom.url}/?words#tab=candidates")
    with page.expect_download() as download:
        page.get_by_role("button", name="읽기 엑셀용 파일").click()
    table = read_table(Path(download.value.suggested_filename), download.value.path().read_bytes())
    assert (table.faults, "Quvolan" in [entry.term for entry in table.entries]) == ([], True)

    open_article(page, newsroom, "사전")
    act(page, "a", "승인했습니다")
    page.keyboard.press("1")
    page.get_by_label("읽는 법").fill("kubo")
    expect(page.locator("#preview")).to_contain_text("한글로만")
    page.get_by_label("읽는 법").fill("쿠보랑")
    expect(page.locator("#preview li")).to_contain_text("새 로봇 쿠보랑이")
    act(page, "Enter", "사전에 넣었습니다")
    assert newsroom.on_air("사전", "speech") == ["새 로봇 쿠보랑이 일을 맡습니다."]
    expect(page.locator(f"{SELECTED} .layers")).to_contain_text("쿠보랑이")


def test_of_two_editors_the_second_is_told_and_keeps_the_draft(page, other_page, newsroom):
    newsroom.send("동시", WEATHER)
    second = other_page()
    for each, wording in ((page, "비가 내립니다."), (second, "비가 쏟아집니다.")):
        open_article(each, newsroom, "동시", 1)
        reword(each, wording)
    act(page, "Enter", "고쳤습니다")
    second.keyboard.press("Enter")
    second.get_by_placeholder("이름").fill("한여름")
    second.keyboard.press("Enter")
    expect(second.locator("form.draft")).to_contain_text("다른 편집자")
    expect(second.locator(".news")).to_contain_text("오다운 님이")
    expect(second.locator(f"{SELECTED} .text")).to_contain_text("비가 내립니다.")
    assert newsroom.on_air("동시")[0] == "비가 내립니다."

    act(second, "Enter", "고쳤습니다")
    assert newsroom.on_air("동시")[0] == "비가 쏟아집니다."
    expect(page.locator(".news")).to_contain_text("한여름 님이")
    act(page, "z", "되돌릴 수 없습니다")


def test_a_draft_outlasts_a_search_back_and_a_reload_that_is_declined(page, newsroom):
    newsroom.send("초고", WEATHER)
    open_article(page, newsroom, "초고", 1)
    page.locator("#tabs a").first.click()
    page.get_by_label("기사 검색").fill("초고")
    expect(page).to_have_url(re.compile("q=.*line="))
    expect(page.locator("#article h2")).to_have_text("초고")
    page.get_by_text("눈도 옵니다.").click()
    reword(page, "눈이 내립니다.")
    page.get_by_label("기사 검색").fill("다른 기사")
    expect(page.locator("#toast")).to_contain_text("먼저 저장")
    page.evaluate("document.getElementById('toast').replaceChildren(); history.back()")
    expect(page.locator("#toast")).to_contain_text("먼저 저장")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()
    page.get_by_role("button", name="저장").click()
    expect(page.locator("#toast")).to_contain_text("고쳤습니다")
    assert newsroom.on_air("초고")[1] == "눈이 내립니다."


def test_a_draft_of_a_sentence_that_a_revision_dropped_replaces_no_other(page, newsroom):
    newsroom.send("삭제", WEATHER)
    open_article(page, newsroom, "삭제", 2)
    reword(page, "눈이 내립니다.")
    newsroom.send("삭제", "비가 온다. 바람이 분다.")
    page.keyboard.press("Enter")
    expect(page.locator("form.draft")).to_contain_text("저장할 수 없습니다")
    page.keyboard.press("Enter")
    expect(page.get_by_label("방송 원고")).to_have_value("눈이 내립니다.")
    page.keyboard.press("Escape")
    expect(page.locator("form.draft")).to_have_count(0)
    assert newsroom.on_air("삭제") == ["비가 옵니다.", "바람이 붑니다."]


def test_an_embargoed_article_comes_up_for_checking_and_is_approved_ahead(page, newsroom):
    newsroom.send("예약", RISKY.replace("Zorbix", "Vextrol"), embargo_until="2099-01-01T09:00:00+09:00")
    newsroom.call("GET", "/desk/overview")
    servers.wait_for(lambda: "Vextrol" in str(newsroom.call("GET", "/desk/lists/queue?limit=50")), what="the list")
    page.goto(f"{newsroom.url}/?embargo")
    page.locator("#list a", has_text="Vextrol").click()
    expect(page.locator("section.notice")).to_contain_text("미리 승인")
    act(page, "a", "승인했습니다")
    expect(page.locator("section.notice")).to_contain_text("엠바고가 풀리면")
    assert newsroom.on_air("예약") is None


def test_an_article_plays_as_mp3_and_the_sentence_being_spoken_is_highlighted(page, newsroom):
    newsroom.send("소리", WEATHER)
    open_article(page, newsroom, "소리", 1)
    act(page, "x", "뺐습니다")
    assert len(newsroom.on_air("소리")) == 2
    captions = newsroom.installation.storage / (formats.stem_of("wire", "소리") + formats.CAPTIONS)
    servers.wait_for(captions.exists, what="the audio")
    expect(page.locator("#article header .badge")).to_have_text("방송 중")
    page.evaluate(
        """() => new MutationObserver(() => {
            const line = document.querySelector("li.speaking")?.dataset.line;
            if (line && (window.heard ??= []).at(-1) !== line) heard.push(line);
        }).observe(document.getElementById("article"), {subtree: true, attributes: true})"""
    )
    with page.expect_response(re.compile("/audio")) as response:
        page.keyboard.press("l")
    assert response.value.headers["content-type"] == "audio/mpeg"
    expect(page.locator("#player audio")).to_have_js_property("ended", True)
    assert page.evaluate("heard") == ["0", "2", "3"]

    move(page, "ArrowDown", "눈도")
    page.keyboard.press("p")
    servers.wait_for(lambda: page.evaluate("heard.at(-1)") == "2", what="the sentence")
    expect(page.locator("#player")).to_be_hidden()


def test_audio_that_is_stored_plays_on_a_server_with_no_engine(browser, newsroom):
    newsroom.send("녹음", WEATHER)
    site = newsroom.installation
    servers.wait_for((site.storage / (formats.stem_of("wire", "녹음") + formats.CAPTIONS)).exists, what="the audio")
    with (
        Installation(site.folder, broker_url=site.environment["NANGDOK_BROKER_URL"]) as mute,
        browser.new_page() as page,
    ):
        page.goto(f"{mute.serve('--enqueue')}/#q=녹음", timeout=60_000)
        page.get_by_role("button", name="기사 듣기").click(timeout=60_000)
        expect(page.locator("#player audio")).to_have_js_property("ended", True)


def test_search_back_and_reloading_keep_the_place_and_a_phone_can_edit(other_page, newsroom):
    newsroom.send("전화", WEATHER, "가온군 도서관, 밤에도 연다")
    phone = other_page("오다운", viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True)
    phone.goto(f"{newsroom.url}/#tab=failures")
    phone.get_by_label("기사 검색").fill("밤에도 가온군")
    phone.locator("#list a", has_text="가온군 도서관").tap()
    phone.get_by_text("눈도 옵니다.").tap()
    phone.reload()
    phone.locator(SELECTED).get_by_role("button", name="빼기").tap()
    expect(phone.locator("#toast")).to_contain_text("뺐습니다")
    assert newsroom.on_air("전화") == ["비가 옵니다.", "바람이 붑니다."]
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.go_back()
    expect(phone.get_by_label("기사 검색")).to_have_value("밤에도 가온군")
    expect(phone.locator("#list li")).to_be_visible()


def test_text_stays_text_on_the_desk_and_in_its_read_only_copy(page, newsroom, tmp_path):
    newsroom.send("태그", WEATHER, "태그 시험")
    newsroom.send("빈글", "")
    open_article(page, newsroom, "태그", 1)
    reword(page, HOSTILE)
    act(page, "Enter", "고쳤습니다")
    expect(page.locator(f"{SELECTED} .text")).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)

    night = newsroom.call("GET", "/desk/overview")["night"]
    newsroom.installation.run("report", night, "--out", tmp_path / "copy.html")
    page.goto(f"{(tmp_path / 'copy.html').as_uri()}#tab=failures")
    expect(page.locator("#list")).to_contain_text("본문이 비어 있습니다.")
    page.keyboard.press("/")
    page.keyboard.type("시험 태그")
    expect(page.locator(".lines")).to_contain_text(HOSTILE)
    expect(page.locator("img, #article button")).to_have_count(0)
