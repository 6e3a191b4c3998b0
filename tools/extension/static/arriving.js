// A hit of the search leads to `?find=some+words#passage`. Mark the words, and bring them into view.

// The search has not read these: see passages.py.
const NOT_SEARCHED = "details:not(.kc-code), summary, script, style, form, .kc-slider, .kc-live";
const BLOCKS = "h1, h2, h3, h4, p, li, tr, pre, div.math";
const FOLD_PENALTY = 0.5; // less than a word, so that it only breaks a tie

/** The texts of a passage. A section ends where a subsection begins, and a formula is one text. */
function textsOf(passage) {
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_ALL, (node) => {
    if (node.parentElement.matches("mjx-container")) return NodeFilter.FILTER_REJECT;
    if (node instanceof Text || node.matches?.("mjx-container")) return NodeFilter.FILTER_ACCEPT;
    if (node.matches?.(`section, ${NOT_SEARCHED}`)) return NodeFilter.FILTER_REJECT;
    return NodeFilter.FILTER_SKIP; // this element, but not its children
  });
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  return texts;
}

/** Mark the words in a text, and return each mark with its word. */
function markWords(node, wanted) {
  if (!(node instanceof Text)) {
    const word = wanted.find((one) => one.length > 1 && node.textContent.includes(one));
    if (word) node.classList.add("kc-sought");
    return word ? [{ mark: node, word }] : [];
  }
  const parts = node.data.split(/([\p{L}\p{N}]+(?:\.\d+[a-z]?)?)/u).map((part) => {
    if (!wanted.includes(part)) return part;
    const mark = document.createElement("mark");
    return Object.assign(mark, { className: "kc-sought", textContent: part });
  });
  const marks = parts.filter((part) => part instanceof Element);
  if (marks.length) node.replaceWith(...parts);
  return marks.map((mark) => ({ mark, word: mark.textContent }));
}

/** The first mark of the paragraph that holds most of the words. Folded code comes last. */
function bestMark(found) {
  const worth = ({ mark }) => {
    const block = mark.closest(BLOCKS) ?? mark;
    const neighbours = found.filter((other) => block.contains(other.mark));
    const count = new Set(neighbours.map(({ word }) => word.toLowerCase())).size;
    return count - (mark.closest("details") ? FOLD_PENALTY : 0);
  };
  const worths = found.map(worth);
  return found[worths.indexOf(Math.max(...worths))]?.mark;
}

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const header = document.querySelector(".bd-header-article").offsetHeight;
  return top >= header && bottom <= innerHeight;
}

window.addEventListener("load", async () => {
  const wanted = new URLSearchParams(location.search).get("find")?.split(" ");
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!wanted || !target) return;
  await MathJax.startup.promise;
  await document.fonts.ready;
  const passage = target.matches(".kc-term") ? target.parentElement : target;
  const mark = bestMark(textsOf(passage).flatMap((text) => markWords(text, wanted)));
  // Back and Reload return to where the reader was.
  if (performance.getEntriesByType("navigation")[0].type !== "navigate") return;
  // Typesetting has moved the passage since the browser went to it.
  target.scrollIntoView({ behavior: "instant" });
  mark?.closest("details")?.setAttribute("open", "");
  if (mark && !isInView(mark)) mark.scrollIntoView({ behavior: "instant", block: "center" });
});
