"""The page as an editor meets it, in headless Chromium."""

import csv
import io
import os
import shlex
import shutil

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect, sync_playwright

from newsroom import record
from pipeline.edits import Edit, Flag, Step
from pipeline.script import Script, Sentence
from workers.cli import main
from workers.records import Rejection
from workers.storage import formats

OFFLINE = "--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"
HOSTILE = """<!--<script></script><script>document.title='x'</script><img src=x onerror="document.title='x'">"""
ARTICLES = (
    record("port", "(새벽=한빛통신) 오다운 기자 = 배 3척이 들어왔다. 물량은 120톤으로 집계됬다.", title="항구 소식"),
    record("robot", "공장이 문을 열었다. 새 로봇 Zorbix가 일을 맡는다.", title="로봇 공장"),
    record("english", "No Korean here."),
)

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("the browser tests need `chromium`, which `make test` installs")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def open_page(browser, report):
    """Every test also shows that the page raises nothing, and asks for nothing but itself."""
    browser_context = browser.new_context(offline=True, permissions=["clipboard-read"])
    page, failure_rows = browser_context.new_page(), []
    page.on("pageerror", lambda error: failure_rows.append(error))
    page.on("console", lambda message: failure_rows.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or failure_rows.append(request.url))

    def opened(job="latest"):
        page.goto(report(job).as_uri())
        return page

    yield opened
    browser_context.close()
    assert failure_rows == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def store(desk, *sentences, id_="a", **fields):
    """Finish a job, and put a script of the test's own in the place of its article's."""
    desk.run(record(id_))
    files = formats.files_of(Script(sentences=sentences, **fields), "wire", id_, 1)
    desk.context.storage.stage("test", {path: [content] for path, content in files.items()})
    desk.context.storage.publish("test", [files])


def plain(text, **fields):
    return Sentence(source=text, text=text, speech=text, **fields)


def test_flags_come_first_and_search_and_filters_narrow_the_job(open_desk, open_page):
    open_desk().run(*ARTICLES)
    page = open_page()
    expect(page.locator("#totals .stored dd, #totals .failed dd")).to_have_text(["2건", "1건"])
    expect(page.locator(".sentence .number")).to_have_text(["2"])
    expect(page.locator(".flags")).to_contain_text("짐작해서 읽음 Zorbix")

    page.fill("#query", "세 척")
    expect(page.locator(".empty")).to_be_visible()
    page.click("#widen")
    expect(page.locator(".speech mark")).to_have_text(["세 척"])
    page.fill("#query", "zorBIX")
    expect(page.locator("h2")).to_have_text(["로봇 공장"])
    page.fill("#query", "오다운")
    expect(page.locator(".removed dt")).to_have_text(["발신지·기자 표기"])
    page.fill("#query", "(.*")
    expect(page.locator(".empty")).to_be_visible()

    page.click("#reset")
    expect(page.locator("h2")).to_have_text(["항구 소식", "로봇 공장", "english"])
    page.select_option("#reason", label="교정 전체 (1)")
    expect(page.locator(".text")).to_have_text(["물량은 120톤으로 집계됐습니다."])
    expect(page.locator(".notes")).to_contain_text("집계됬다 → 집계됐다")
    page.click("#reset")
    page.select_option("#state", "failed")
    expect(page.locator("article")).to_contain_text(["the body has no Korean prose"])


def test_the_keyboard_alone_finds_a_sentence_and_gives_a_command_that_overrides_it(open_desk, open_page):
    desk = open_desk()
    desk.run(*ARTICLES)
    page = open_page()
    press(page, "2", "/")
    page.keyboard.type("120")
    press(page, "Enter", "j")
    expect(page.locator(".sentence:focus .number")).to_have_text("2")
    press(page, "Enter", "k", "s")
    expect(page.locator(".sentence .number")).to_have_text(["제목", "1", "2"])
    expect(page.locator(".sentence:focus .speech")).to_have_text("배 세 척이 들어왔습니다.")

    press(page, "c")
    _, *arguments, wording = shlex.split(clipboard(page))
    result = CliRunner().invoke(main, [*arguments, wording.replace("배", "어선")])
    assert desk.text("port").startswith("어선 3척이 들어왔습니다. 물량은"), result.output

    press(page, "Escape")
    expect(page.locator("article")).to_have_count(3)
    press(page, "3")
    expect(page.locator("h2")).to_have_text(["english"])


def test_hostile_text_stays_text_everywhere(open_desk, open_page):
    desk = open_desk()
    sentence = plain(HOSTILE, flags=(Flag(Step.SPEAK, HOSTILE, HOSTILE),))
    store(desk, sentence, id_=HOSTILE, title=HOSTILE)
    page = open_page()
    expect(page.locator("h2, code, .source, .text, .speech")).to_have_text([HOSTILE] * 5)
    expect(page.locator(".flags")).to_have_text(f"확인 · {HOSTILE} {HOSTILE}")
    page.fill("#query", "</script>")
    expect(page.locator(".text mark")).to_have_text(["</script>"] * 2)
    page.click("button.number")
    assert shlex.split(clipboard(page))[-3:] == [HOSTILE] * 3
    expect(page.locator("img, main script")).to_have_count(0)

    desk.run(Rejection(id=HOSTILE, origin=HOSTILE, cause=HOSTILE), source=HOSTILE)
    page = open_page()
    expect(page.locator("h2, .cause")).to_have_text([HOSTILE, HOSTILE, f"위치 {HOSTILE}"])
    expect(page.locator("#about")).to_contain_text(HOSTILE)
    expect(page.locator("img, main script")).to_have_count(0)
    expect(page).to_have_title("작업 2 원고 검토 · 낭독")


def test_each_steps_edits_land_on_their_own_characters(open_desk, open_page):
    edits = (
        Edit(2, 4, "며칠 ", Step.CORRECT, "house-correction"),
        Edit(7, 11, "", Step.RESTYLE, "gloss"),
        Edit(13, 15, "옵니다", Step.RESTYLE, "ending"),
        Edit(0, 2, "", Step.SPEAK, "unread"),
        Edit(6, 7, "큐", Step.SPEAK, "dictionary"),
    )
    text, speech = "😀 며칠 뒤Q가 옵니다.", "며칠 뒤큐가 옵니다."
    store(
        open_desk(), Sentence(source="😀 몇일뒤Q(𠀀𠀁)가 온다.", text=text, speech=speech, edits=edits), dictionary="d1"
    )
    page = open_page()
    press(page, "j", "Enter", "s")
    expect(page.locator(".text, .speech")).to_have_text([text, speech])
    expect(page.locator("del")).to_have_text(["몇일", "(𠀀𠀁)", "온다"])
    expect(page.locator("ins")).to_have_text(["며칠", "옵니다", "큐"])
    styles = page.locator("ins").evaluate_all("all => all.map(each => getComputedStyle(each).textDecorationStyle)")
    assert styles == ["wavy", "solid", "dotted"]
    expect(page.locator(".provenance")).to_contain_text("사전 d1")


def test_candidates_copy_as_two_columns_with_no_formula(open_desk, open_page):
    guesses = "Quvo → 쿠보", "Quvo → 쿠보", "=SUM(A1) → 합", "@home → -집", '"=A1" → 칸', "a\t=b → 비"
    store(open_desk(), plain("Quvo", flags=tuple(Flag(Step.SPEAK, "guessed-reading", text) for text in guesses)))
    page = open_page()
    press(page, "4")
    page.locator(".action").first.click()
    assert list(csv.reader(io.StringIO(clipboard(page)), delimiter="\t")) == [
        ["Quvo", "쿠보"],
        ["'=SUM(A1)", "합"],
        ["'@home", "'-집"],
        ['"=A1"', "칸"],
        ["a =b", "비"],
    ]
    page.get_by_role("button", name="Quvo").click()
    expect(page.locator(".source mark")).to_have_text(["Quvo"])


def test_a_revised_article_is_said_to_be_so_and_shows_no_script(open_desk, open_page):
    desk = open_desk()
    first = desk.run(record()).job
    desk.wait(hours=1)
    second = desk.run(record(text="눈이 온다.")).job
    page = open_page(first)
    page.get_by_role("button", name="이후 수정됨 1건").click()
    expect(page.locator("article")).to_contain_text(f"지금의 원고는 작업 {second}에서")
    assert "눈이" not in page.content()


def test_a_long_list_is_drawn_in_parts_and_searched_whole(open_desk, open_page):
    open_desk().run(*(Rejection(origin=f"desk.csv:{line}", cause="the body is empty") for line in range(130)))
    page = open_page()
    expect(page.locator("article")).to_have_count(60)
    page.locator("article").last.focus()
    press(page, "j")
    expect(page.locator("article:focus h2")).to_have_text("desk.csv:60")
    page.click("#more")
    expect(page.locator("article")).to_have_count(130)
    expect(page.locator("#more")).to_be_hidden()
    page.fill("#query", "csv:129")
    expect(page.locator("h2")).to_have_text(["desk.csv:129"])
