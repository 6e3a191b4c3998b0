/* Cut each topic into slides that fit, and start reveal.js. Only a browser knows the heights. */
/* global Reveal, RevealNotes */

const WIDTH = 1280;
const HEIGHT = 720;

// What a way of cutting a topic costs, counted in slides.
const CUT = { part: 0.05, paragraph: 0.3, sentence: 1.5, clause: 4.5 };
const CROWDING = 2; // of a full slide; it falls with the cube of the filling
const MIXED = 0.5; // of a box that shares its slide with the text that leads to it
const BARE = 4; // of a slide that is filled less than BARE_BELOW
const BARE_BELOW = 0.22;
// A slide with little on it is set larger: the first of these sizes at which it stays airy.
const ENLARGEMENTS = [1.3, 1.15];
const AIRY = 0.75;
const WIDE = 1.6; // width over height: a narrower figure leaves room for a column of text
const TEXT = ".kc-part:not(.kc-picture)";
const COLUMNS = [
  { style: "kc-column", holds: `${TEXT}, figcaption` },
  { style: "kc-column kc-half", holds: TEXT },
];
const ROUNDING = 0.99; // widths come in whole pixels, so a line is shrunk a little further
const LIVE_TYPE = { largest: 21, smallest: 12, step: 0.5 }; // pixels; it is at most 54 ems wide

const all = (parent, selector) => [...parent.querySelectorAll(selector)];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const height = (element) => element.getBoundingClientRect().height;
const isPicture = (line) => line.parentElement.matches(".kc-picture");

/** Formulas, tables and code do not wrap, so what is too large for a slide is made smaller. */
function shrinkToFit(lines, room) {
  const fits = lines.map((line) => {
    const across = line.clientWidth / line.scrollWidth;
    const down = (room - frame(line.parentElement)) / height(line);
    return Math.min(across, down);
  });
  lines.forEach((line, i) => {
    if (fits[i] < 1) line.style.zoom = fits[i] * ROUNDING;
  });
}

/** The height that a part takes besides its lines. */
function frame(part) {
  const margin = parseFloat(getComputedStyle(part).marginTop);
  return margin + height(part) - sum(all(part, ".kc-line").map(height));
}

function cutCost(line) {
  const bond = line.dataset.bond;
  const opensPart = !line.previousElementSibling?.matches(".kc-line");
  if (opensPart) return bond === "paragraph" ? CUT.part : CUT[bond];
  // A statement is better seen whole than a proof.
  return CUT[bond] + (line.parentElement.matches(".kc-box") ? CUT.sentence : 0);
}

/** The lines of a topic, in the cheapest groups that fit. It is Knuth and Plass's idea, for pages. */
function paginate(lines, room) {
  const heights = lines.map(height);
  const frames = new Map(lines.map((line) => [line.parentElement, frame(line.parentElement)]));

  function slideCost(start, end) {
    const group = lines.slice(start, end);
    const parts = [...new Set(group.map((line) => line.parentElement))];
    const filling = (sum(heights.slice(start, end)) + sum(parts.map((p) => frames.get(p)))) / room;
    if (filling > 1 && group.length > 1) return Infinity;
    if (group.some(isPicture)) return 1;
    const hasBox = parts.some((part) => part.matches(".kc-box"));
    const isBare = !hasBox && filling < BARE_BELOW;
    const isMixed = hasBox && parts[0].matches(".kc-text");
    return 1 + CROWDING * filling ** 3 + (isBare ? BARE : 0) + (isMixed ? MIXED : 0);
  }

  // best[end] is the cheapest way to set the lines before `end`.
  const best = [{ cost: 0, groups: [] }];
  for (let end = 1; end <= lines.length; end++) {
    const ways = best.map(({ cost, groups }, start) => ({
      cost: cost + slideCost(start, end) + (start ? cutCost(lines[start]) : 0),
      groups: [...groups, lines.slice(start, end)],
    }));
    best.push(ways.reduce((a, b) => (b.cost < a.cost ? b : a)));
  }
  return best.at(-1).groups;
}

/** A slide with these lines, each inside a copy of its part. `begun` holds the earlier parts. */
function makeSlide(topic, lines = all(topic, ".kc-line"), begun = new Set()) {
  const slide = topic.cloneNode();
  const body = topic.querySelector(".kc-body").cloneNode();
  const notes = Object.assign(document.createElement("aside"), { className: "notes" });
  slide.append(topic.querySelector("h2").cloneNode(true), body, notes);
  for (const part of new Set(lines.map((line) => line.parentElement))) {
    const copy = body.appendChild(part.cloneNode());
    copy.append(...all(part, ".kc-label").map((label) => label.cloneNode(true)));
    copy.append(...lines.filter((line) => line.parentElement === part));
    notes.append(...all(part, ".notes > *").map((note) => note.cloneNode(true)));
    if (begun.has(part)) copy.classList.add("kc-continued");
    else if (part.dataset.anchor) nameSlide(slide, part.dataset.anchor);
    begun.add(part);
  }
  return slide;
}

/** Give the slide the address that its first box, equation or figure has in the book. */
function nameSlide(slide, anchor) {
  if (slide.id) return;
  slide.querySelector(`#${CSS.escape(anchor)}`)?.removeAttribute("id");
  slide.id = anchor;
}

function enlarge(bodies) {
  const isAiry = (body) =>
    sum([...body.children].map(height)) <= AIRY * height(body) &&
    all(body, ".kc-line").every((line) => line.scrollWidth <= line.clientWidth);
  // All slides are changed and then all measured, so that the page is laid out once for each size.
  let waiting = bodies.filter((body) => !body.querySelector(".kc-picture, .kc-derivation"));
  for (const size of ENLARGEMENTS) {
    waiting.forEach((body) => (body.style.fontSize = `${size}em`));
    waiting = waiting.filter((body) => !isAiry(body));
  }
  waiting.forEach((body) => (body.style.fontSize = ""));
}

/** Set a topic's text beside its figure, if that is narrow and the text fits there. */
function setBeside(topic, room) {
  const picture = topic.querySelector(".kc-picture img");
  if (!picture || picture.closest(".kc-live")) return false;
  if (picture.naturalWidth > WIDE * picture.naturalHeight) return false;
  return COLUMNS.some(({ style, holds }) => {
    const slide = makeSlide(topic.cloneNode(true));
    const body = slide.querySelector(".kc-body");
    const column = Object.assign(document.createElement("div"), { className: style });
    column.append(...all(body, holds));
    body.prepend(column);
    body.classList.add("kc-beside");
    topic.after(slide);
    const fits = height(column) <= room && column.scrollWidth <= column.clientWidth;
    (fits ? topic : slide).remove();
    return fits;
  });
}

/** A live figure is measured in ems. Give it the largest type at which it fills a slide. */
function fitLiveFigure(host, room) {
  const line = host.closest(".kc-line");
  for (let size = LIVE_TYPE.largest; size >= LIVE_TYPE.smallest; size -= LIVE_TYPE.step) {
    host.style.setProperty("--kc-live-size", `${size}px`);
    if (height(line) + frame(line.parentElement) <= room) return;
  }
}

function layOut() {
  const body = document.querySelector(".kc-body");
  if (!body) return;
  const room = height(body);
  const topics = all(document, ".kc-topic").filter((topic) => !setBeside(topic, room));
  all(document, ".kc-live").forEach((host) => fitLiveFigure(host, room));
  shrinkToFit(topics.flatMap((topic) => all(topic, ".kc-line")), room);
  const groups = topics.map((topic) => paginate(all(topic, ".kc-line"), room));
  topics.forEach((topic, i) => {
    const begun = new Set();
    topic.replaceWith(...groups[i].map((lines) => makeSlide(topic, lines, begun)));
  });
  enlarge(all(document, ".kc-body"));
}

async function start() {
  await MathJax.startup.defaultPageReady();
  await Promise.all([...document.fonts].map((font) => font.load()));
  await Promise.allSettled(all(document, ".kc-picture img:first-of-type").map((i) => i.decode()));
  // The speaker's window has no style sheet to hide the screen readers' copy, or hold a full stop.
  all(document, ".notes .kc-unbroken").forEach((pair) => (pair.style.whiteSpace = "nowrap"));
  all(document, ".notes mjx-assistive-mml").forEach((copy) => copy.remove());
  layOut();
  document.querySelector(".reveal").classList.remove("kc-measuring");
  await Reveal.initialize({
    width: WIDTH,
    height: HEIGHT,
    margin: 0,
    maxScale: Infinity,
    center: false,
    display: "flex",
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    controlsTutorial: false,
    controlsBackArrows: "visible",
    scrollActivationWidth: null,
    pdfMaxPagesPerSlide: 1,
    plugins: [RevealNotes],
  });
  // A slider that was dragged would keep the keys, and the presenter's remote control with them.
  document.addEventListener("pointerup", (event) => {
    if (event.target.matches("input[type=range]")) event.target.blur();
  });
}

// Drawn as SVG, a formula needs no style sheet, and so shows in the speaker's window too.
window.MathJax = {
  tex: { packages: { "[-]": ["noundefined"] } },
  svg: { mtextInheritFont: true, scale: 0.96 },
  options: { enableMenu: false },
  startup: { elements: [".math"], pageReady: start },
};
