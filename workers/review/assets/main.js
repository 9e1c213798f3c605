// Clicks and keys, and the start of the page.

import {
  actOnArticle,
  actOnGroup,
  actOnLine,
  actOnNote,
  checkAndGoOn,
  discardDraft,
  dropStale,
  hold,
  release,
  rename,
  saveDraft,
  startDraft,
  undoAction,
  undoLast,
} from "./actions.js";
import { toast } from "./dialogs.js";
import { byId, fill } from "./dom.js";
import { follow, go, keepFresh, loadMore, redraw, reloadList, step, stepLine, stepTab } from "./navigation.js";
import { hearArticle, hearLine, stopPlaying } from "./player.js";
import { isCopy } from "./source.js";
import { desk, isDraftChanged, openArticle, place, selectedRow } from "./state.js";
import { downloadSheet, openTerm, openTermHere } from "./terms.js";

const SEARCH_DELAY_MS = 200;

// What a button's `data-do` names. Each is given the button's `data-arg`.
const COMMANDS = {
  article: actOnArticle,
  candidate: (index) => openTerm(desk.list.items[index]),
  check: checkAndGoOn,
  discard: discardDraft,
  dismiss: () => fill(byId("toast")),
  download: downloadSheet,
  draft: startDraft,
  dropStale,
  group: actOnGroup,
  hear: hearLine,
  help: () => byId("help").showModal(),
  hold,
  line: actOnLine,
  listen: hearArticle,
  more: loadMore,
  note: actOnNote,
  reading(number) {
    const { before, after } = selectedRow().notes[number - 1];
    openTerm({ kind: "readings", term: before, value: after });
  },
  release,
  reload: reloadList,
  rename,
  save: saveDraft,
  seen() {
    desk.news = null;
    redraw();
  },
  step: (by) => step(Number(by)),
  stop: stopPlaying,
  term: openTermHere,
  toList: () => go({ article: "", line: "" }),
  undo: undoAction,
  undoLast,
};

// Keys that have no button. These may be held down.
const MOVES = {
  ArrowDown: () => stepLine(1),
  ArrowUp: () => stepLine(-1),
  BracketLeft: () => stepTab(-1),
  BracketRight: () => stepTab(1),
  KeyJ: () => step(1),
  KeyK: () => step(-1),
  Slash: () => byId("search").select(),
};

/** Leaving a draft by a stray click would lose it, so the click only shows it again. */
function isHeldByDraft() {
  const field = byId("article").querySelector("form.draft textarea");
  if (!field || !isDraftChanged()) return false;
  field.focus();
  toast("고치던 문장을 먼저 저장하거나 취소하세요.");
  return true;
}

function onBackOrForward() {
  if (!isHeldByDraft()) return follow();
  history.pushState(null, "", desk.draft.address);
  return go({ line: desk.draft.name }, { replace: true });
}

function onClick(event) {
  const target = event.target.closest("[data-do], a[href^='#'], li[data-line]");
  if (!target || event.metaKey || event.ctrlKey) return;
  if (target.closest("#article") && !openArticle()) return;
  if (target.dataset.do) {
    if (target.dataset.do === "close") return target.closest("dialog").close();
    if (target.closest("form.draft, dialog") || !isHeldByDraft()) COMMANDS[target.dataset.do](target.dataset.arg);
  } else if (target.hash) {
    event.preventDefault();
    if (isHeldByDraft()) return;
    if (target.dataset.index) desk.list.chosen = Number(target.dataset.index);
    if (target.hash !== location.hash) history.pushState(null, "", target.hash);
    if (target.closest("#tabs")) reloadList();
    else follow();
  } else if (target.dataset.line !== place().line && getSelection().isCollapsed && !isHeldByDraft()) {
    go({ line: target.dataset.line }, { replace: true });
  }
}

/** Keys go by their place on the keyboard, so that they work while it types Hangul. */
function onKey(event) {
  if (
    event.isComposing ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    document.querySelector("dialog[open]") ||
    !desk.list
  )
    return;
  const code = event.code.replace("NumpadEnter", "Enter").replace("Numpad", "Digit");
  const action = event.target.closest("textarea, input")
    ? whileTyping(event, code)
    : whileReading(event, event.shiftKey ? `Shift+${code}` : code);
  if (!action) return;
  event.preventDefault();
  action();
}

function whileTyping({ target }, code) {
  if (target.closest("form.draft")) return { Enter: saveDraft, Escape: discardDraft }[code];
  return code === "Escape" && (() => isHeldByDraft() || endSearch());
}

function whileReading({ target, repeat }, code) {
  if (target.closest("audio") && code !== "Escape") return null;
  if (code === "Enter" && target.closest("a, button, summary")) return null;
  if (MOVES[code]) return () => isHeldByDraft() || MOVES[code]();
  if (repeat) return null;
  if (code === "KeyZ" && !isCopy) return () => isHeldByDraft() || undoLast();
  const pressed = [...document.querySelectorAll("[data-key]")].find(
    (each) => each.dataset.key === code && !each.closest("[hidden]"),
  );
  if (pressed) return () => pressed.click();
  return code === "Escape" && place().q && (() => isHeldByDraft() || endSearch());
}

function endSearch() {
  byId("search").value = "";
  byId("search").blur();
  go({ q: "", limit: "", ...(place().q && { article: "", line: "" }) });
}

let searchTimer;

function search() {
  clearTimeout(searchTimer);
  const q = byId("search").value.trim();
  if (isHeldByDraft()) return;
  if (q === place().q) return redraw();
  return go({ q, limit: "", article: "", line: "" }, { replace: Boolean(place().q) });
}

byId("search").addEventListener("input", () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(search, SEARCH_DELAY_MS);
});
byId("find").addEventListener("submit", (event) => {
  event.preventDefault();
  byId("search").blur();
  search();
});
document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
// What is typed is kept at once, since the article may be drawn again at any time.
byId("article").addEventListener("input", ({ target }) => (desk.draft[target.name] = target.value));
addEventListener("popstate", onBackOrForward);
addEventListener("beforeunload", (event) => isDraftChanged() && event.preventDefault());
document.body.classList.toggle("copy", isCopy);
follow();
if (!isCopy) keepFresh();
