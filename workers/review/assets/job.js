// The job's data, and finding things in it. The page joins its scripts into one, with this first.
"use strict";

const byId = (id) => document.getElementById(id);

function takeData(id) {
  const holder = byId(id);
  holder.remove();
  return JSON.parse(holder.textContent);
}

const STEPS = { clean: "정리", correct: "교정", restyle: "문체", speak: "읽기" };
const SURROGATE = /[\ud800-\udfff]/;
const job = takeData("job");

class Sentence {
  #wordings;

  /** `number` counts from 1 in the body, as `nangdok override` does. The headline's is 0. */
  constructor([source, edits, flags], number) {
    this.source = source;
    this.number = number;
    this.edits = edits.map(([reason, start, end, replacement]) => ({
      reason: job.reasons[reason], start, end, replacement,
    }));
    this.flags = flags.map(withReason);
  }

  editsOf(step) {
    return this.edits.filter((edit) => edit.reason.step === step);
  }

  /** What each step gave. Made on first use, since opening the page needs few of them. */
  get wordings() {
    if (!this.#wordings) {
      const corrected = applyEdits(this.source, this.editsOf("correct"));
      const text = applyEdits(corrected, this.editsOf("restyle"));
      this.#wordings = { corrected, text, speech: applyEdits(text, this.editsOf("speak")) };
    }
    return this.#wordings;
  }

  has(pattern) {
    return pattern.test(this.source) || pattern.test(this.wordings.text) || pattern.test(this.wordings.speech);
  }
}

function withReason([reason, text]) {
  return { reason: job.reasons[reason], text };
}

/** Offsets count code points, and JavaScript's strings count an emoji as two. */
function slicerOf(text) {
  if (!SURROGATE.test(text)) return (start, end) => text.slice(start, end);
  const points = [...text];
  return (start, end) => points.slice(start, end).join("");
}

function applyEdits(text, edits) {
  if (!edits.length) return text;
  const slice = slicerOf(text);
  let result = "";
  let done = 0;
  for (const edit of edits) {
    result += slice(done, edit.start) + edit.replacement;
    done = edit.end;
  }
  return result + slice(done);
}

const articles = takeData("articles").map(({ headline, body = [], removed = [], ...fields }) => {
  const sentences = body.map((sentence, index) => new Sentence(sentence, index + 1));
  if (headline) sentences.unshift(new Sentence(headline, 0));
  return { ...fields, sentences, removed: removed.map(withReason) };
});
const failures = [
  ...job.errors.map((error) => ({ ...error, state: "chore-failed", sentences: [], removed: [] })),
  ...articles.filter((article) => ["failed", "held", "unmatched"].includes(article.state)),
];

/** The query as plain text, in either case. A space in it may be absent, since spacing is among what steps change. */
function patternOf(query) {
  const words = query.normalize("NFC").split(/\s+/).filter(Boolean);
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return words.length ? new RegExp(escaped.join("\\s*"), "i") : null;
}

/** The articles that pass a filter, each with the sentences and removals that made it pass. */
function find(among, { pattern, reasons, state, flaggedOnly }) {
  const chosen = (item) => reasons.has(item.reason);
  const found = [];
  for (const article of among) {
    if (state && article.state !== state) continue;
    const names = [article.id, article.title, article.origin, article.cause, article.hint];
    const named = !pattern || names.some((name) => name && pattern.test(name));
    // When only parts are asked for, a query that names the article asks for all such parts of it.
    const partsOnly = flaggedOnly || reasons;
    const wording = partsOnly && named ? null : pattern;
    const listsParts = partsOnly || pattern;
    const sentences = !listsParts ? [] : article.sentences.filter((sentence) =>
      (!flaggedOnly || sentence.flags.length)
      && (!reasons || sentence.flags.some(chosen) || sentence.edits.some(chosen))
      && (!wording || sentence.has(wording)));
    const removed = !listsParts || flaggedOnly ? [] : article.removed.filter((removal) =>
      (!reasons || chosen(removal)) && (!wording || wording.test(removal.text)));
    if (sentences.length || removed.length || (named && !partsOnly)) found.push({ article, sentences, removed });
  }
  return found;
}
