// An article's card. It shows the parts that were found, and the whole article when it is opened.

const VERSIONED = { ...STEPS, dictionary: "사전" };
const COLUMNS = ["", "원문", "방송 원고"];
const openArticles = new Set();

function tally(article) {
  const count = (items) => article.sentences.reduce((sum, sentence) => sum + items(sentence).length, 0);
  const [flags, corrections] = [count((sentence) => sentence.flags), count((sentence) => sentence.editsOf("correct"))];
  return [
    flags && element("span.badge.flag", {}, `확인 ${figure(flags)}`),
    corrections && element("span.badge.correct", {}, `교정 ${figure(corrections)}`),
    element("span", {}, `${figure(article.sentences.at(-1).number)}문장`),
  ];
}

function cardHead(article, name, pattern) {
  const hasScript = article.sentences.length;
  return element("div.head", {},
    element("h2", {}, name),
    element("p.facts", {},
      article.state !== "stored" && element(`span.badge.${article.state}`, {}, job.states[article.state].label),
      hasScript && tally(article),
      hasScript && element("code", { title: "기사 ID" }, highlighted(article.id, pattern))));
}

function scriptlessCard(article, pattern) {
  return element("article.stop", { tabIndex: -1 },
    cardHead(article, highlighted(article.id ?? article.origin, pattern), pattern),
    element("div.explanation", {},
      element("p", {},
        highlighted(article.hint ?? job.states[article.state].note, pattern),
        article.laterJob && ` 지금의 원고는 작업 ${article.laterJob}에서 보세요.`,
        article.keepsEarlierScript && " 이 기사의 다른 판이 방송용으로 저장되어 있습니다."),
      article.cause && element("p.cause", { lang: "en" }, highlighted(article.cause, pattern)),
      article.id && element("p.cause", {}, "위치 ", highlighted(article.origin, pattern))));
}

function removalList(removed, pattern) {
  const item = ({ reason, text }) => [
    element("dt", {}, element("span.badge.clean", {}, reason.label)),
    element("dd", {}, highlighted(text, pattern)),
  ];
  return element("section.removed", {}, element("h3", {}, "정리하며 뺀 글"), element("dl", {}, removed.map(item)));
}

function provenance(article) {
  const versions = Object.entries(article.versions ?? {}).map(([name, version]) => `${VERSIONED[name]} ${version}`);
  return element("p.provenance", {}, [`공급처 ${article.source}`, `위치 ${article.origin}`, ...versions].join(" · "));
}

function articleCard(found, filter) {
  const { article } = found;
  if (!article.sentences.length) return scriptlessCard(article, filter.pattern);
  const isOpen = openArticles.has(article);
  const { sentences, removed } = isOpen ? article : found;
  const opener = element("button.opener.stop",
    { ariaExpanded: String(isOpen), title: isOpen ? "접기" : "기사 전체 보기" },
    highlighted(article.title || article.sentences[0].source, filter.pattern));
  const card = element("article", {},
    cardHead(article, opener, filter.pattern),
    sentences.length && element("div.columns", {}, COLUMNS.map((name) => element("span", {}, name))),
    sentences.map((sentence) => sentenceRow(article, sentence, filter)),
    removed.length && removalList(removed, filter.pattern),
    isOpen && provenance(article));

  opener.onclick = () => {
    if (!openArticles.delete(article)) openArticles.add(article);
    const number = card.querySelector(".sentence:focus")?.dataset.number;
    const redrawn = articleCard(found, filter);
    card.replaceWith(redrawn);
    (redrawn.querySelector(`[data-number="${number}"]`) ?? redrawn.querySelector(".opener")).focus();
  };
  return card;
}
