import json
from itertools import product
from pathlib import Path

from pipeline.clean.layout_model.runtime import shipped_model

WHO = ["한빛시가", "가람전자는", "누리구청은", "새봄대학교가", "연구진은"]
WHAT = ["버스 요금을", "수출 계획을", "안전 대책을", "장학 사업을", "환경 조사를"]
DID = ["확대했다.", "추진하고 있다.", "내년부터 개편한다고 밝혔다."]


def version_on_air(nangdok, id_):
    Path("article.json").write_text(json.dumps({"id": id_, "body": "한빛시가 버스 요금을 동결했다."}))
    nangdok("run", "article.json", "--processes", 1)
    [script] = Path("nangdok-data/tts/scripts").rglob(f"{id_}.json")
    return json.loads(script.read_bytes())["models"]["clean"]


def test_a_site_trains_a_layout_model_on_its_articles_and_puts_it_on_air(nangdok, monkeypatch):
    sentences = [" ".join(words) for words in product(WHO, WHAT, DID)]
    articles = ({"id": n, "title": "새 소식", "body": "\n".join(sentences[n : n + 4])} for n in range(70))
    Path("articles.jsonl").write_text("\n".join(map(json.dumps, articles)))
    Path("recipe.json").write_text(json.dumps({"denoising": {"steps": 2}}))
    nangdok("noise", "--kind", "layout", "articles.jsonl", "--out", "pages", "--processes", 1)
    nangdok("train", "house", "--kind", "layout", "--denoise", "pages", "--recipe", "recipe.json")
    assert json.loads(nangdok("evaluate", "pages", "--model", "house", "--json").output)["f05"] > 0.8

    monkeypatch.setenv("NANGDOK_CLEAN_MODEL", "house")
    version = version_on_air(nangdok, "a")
    assert version != shipped_model().version
    assert f"* clean    house                    {version}" in nangdok("models").output


def test_sources_of_furniture_are_refused_for_sentence_noise(nangdok):
    Path("corpus.txt").write_text("비가 왔다.\n", encoding="utf-8")
    result = nangdok("noise", "corpus.txt", "--headlines", "corpus.txt", "--out", "pairs", status=2)
    assert "--kind layout" in result.output
