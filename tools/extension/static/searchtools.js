// The search page. It takes the place of Sphinx's script of this name, which finds only whole
// pages and has no excerpts when the book is opened from disk. ranking.js finds the hits.
/* global likeness, search, words */
/* exported Search */

const Search = { setIndex() {} }; // the theme still loads Sphinx's own index

const MATHS = /(\\\(.*?\\\))/;
const WORD = /([\p{L}\p{N}]+(?:\.\d+[a-z]?)?)/u;
const EXCERPT = 240; // letters
const LEAD_IN = 20; // the most words that an excerpt has before the sought one
const MOST_HITS = 40;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Whole words and whole formulas. */
const pieces = (text) =>
  text.split(MATHS).flatMap((part, i) => (i % 2 ? [part] : part.split(/(?<= )/)));

/** Those of the sought words that the text holds. */
const soughtIn = (text, sought) =>
  sought.filter((one) => words(text).some((word) => likeness(one, word)));

/** The sought words as the text spells them. */
const spellings = (text, sought) => [
  ...new Set(text.split(WORD).filter((part, i) => i % 2 && soughtIn(part, sought).length)),
];

function marked(piece, sought) {
  if (MATHS.test(piece)) return [element("span", "math", piece)];
  return piece
    .split(WORD)
    .map((part) => (soughtIn(part, sought).length ? element("mark", "", part) : part));
}

/** The letters that these pieces take on the screen. TeX is about twice as long as its formula. */
const lengthOf = (some) =>
  some.reduce((sum, piece) => sum + piece.length / (MATHS.test(piece) ? 2 : 1), 0);

/** The index of the piece from which most of the sought words stand together. */
function densestPlace(all, sought) {
  const held = all.map((piece) => soughtIn(piece, sought));
  const wordsFrom = (i) => new Set(held.slice(i, i + LEAD_IN).flat()).size;
  const together = held.map((here, i) => (here.length ? wordsFrom(i) : 0));
  return together.indexOf(Math.max(...together));
}

/**
 * From the start of the sentence in which most of the sought words stand together. If the text
 * ends soon after, the sentences before it fill the room: "That is overfitting" says little alone.
 */
function excerpt(text, sought) {
  const all = pieces(text);
  const best = densestPlace(all, sought);
  let start = best;
  const opensSentence = (i) => i === 0 || /[.?] $/.test(all[i - 1]);
  while (start > best - LEAD_IN && !opensSentence(start)) start--;
  for (let i = start; i >= 0 && lengthOf(all.slice(i)) <= EXCERPT; i--) {
    if (opensSentence(i)) start = i;
  }
  let end = start;
  for (let room = EXCERPT; end < all.length && (room > 0 || end <= best); end++) {
    room -= lengthOf([all[end]]);
  }
  const middle = all.slice(start, end).flatMap((piece) => marked(piece, sought));
  return [start ? "… " : "", ...middle, end < all.length ? " …" : ""];
}

function shownHit({ passage, sought }) {
  const { title, text, code, page, english, german } = passage;
  const link = element("a", "", ...pieces(title).flatMap((piece) => marked(piece, sought)));
  // arriving.js shows these words on the page.
  const found = spellings([title, text, code, ...english, ...german].join(" "), sought);
  link.href = passage.url.replace("#", `?${new URLSearchParams({ find: found.join(" ") })}#`);
  const where = element("span", "kc-where", title === page ? "" : page);
  const hit = element("li", "", link, " ", where, element("p", "", ...excerpt(text, sought)));

  const unseen = sought.filter((word) => !soughtIn(`${title} ${text}`, [word]).length);
  const inCode = spellings(code, unseen).join(", ");
  if (inCode) hit.append(element("p", "", "In the code: ", ...marked(inCode, unseen)));
  return hit;
}

function summary(hits, mended) {
  if (!hits.length) return "No passage holds these words. Solutions and answers are not searched.";
  const reading = mended ? `Searched for “${mended}”. ` : "";
  const more = hits.length > MOST_HITS ? ` These are the best ${MOST_HITS}.` : "";
  return `${reading}Passages found: ${hits.length}.${more}`;
}

window.addEventListener("load", async () => {
  const typed = new URLSearchParams(location.search).get("q")?.trim();
  if (!typed) return;
  for (const field of document.querySelectorAll("input[name=q]")) field.value = typed;
  const { hits, mended } = search(typed);
  const results = document.getElementById("search-results");
  await MathJax.startup.promise;
  results.append(element("ul", "kc-hits", ...hits.slice(0, MOST_HITS).map(shownHit)));
  await MathJax.typesetPromise([results]);
  results.prepend(element("p", "kc-found", summary(hits, mended)));
});
