// Fit wide tables and formulas to a narrow page. A reader does not see that something scrolls.
/* exported fitToPage */

const SMALLEST_TABLE = 0.75; // of its size. One that is still too wide has its rows stacked
const SMALLEST_FORMULA = 0.45; // of its size. One that is still too wide scrolls
const SLACK = 0.96; // letters do not shrink in exact proportion
const FORMULA_HOLDERS = ".kc-option, td > *, p, li, div.math, .kc-derivation, .bd-article";

const shownInArticle = (selector) =>
  [...document.querySelectorAll(`.bd-article :is(${selector})`)].filter((e) => e.checkVisibility());

/** Each cell gets a copy of its column's heading, which shows only while the rows are stacked. */
function stackRows(table) {
  table.classList.add("kc-stacked");
  if (table.querySelector(".kc-column") || !table.tHead) return;
  const headings = table.tHead.rows[0].cells;
  for (const cell of table.querySelectorAll("td")) {
    const heading = Object.assign(document.createElement("div"), { className: "kc-column" });
    heading.append(...headings[cell.cellIndex].cloneNode(true).childNodes);
    const content = document.createElement("div");
    content.append(...cell.childNodes);
    cell.append(heading, content);
  }
}

function fitTables(tables) {
  const shares = tables.map((table) => table.clientWidth / table.scrollWidth);
  tables.forEach((table, i) => {
    if (shares[i] < SMALLEST_TABLE) stackRows(table);
    else if (shares[i] < 1) table.style.zoom = SLACK * shares[i];
  });
}

/** How much of the formula the line that holds it has room for. */
function shareThatFits(formula) {
  const holder = formula.parentElement.closest(FORMULA_HOLDERS);
  const { paddingLeft, paddingRight } = getComputedStyle(holder);
  const room = holder.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  // A formula's full stop stays on its line.
  const whole = formula.closest(".kc-unbroken") ?? formula.querySelector("mjx-math");
  return room / whole.offsetWidth;
}

function fitFormulas(formulas) {
  const shares = formulas.map(shareThatFits);
  formulas.forEach((formula, i) => {
    if (shares[i] < 1) formula.style.zoom = Math.max(SMALLEST_FORMULA, SLACK * shares[i]);
  });
}

/** All is measured before anything changes, since each measurement after a change is slow. */
function fitToPage() {
  const tables = shownInArticle("table.table");
  const formulas = shownInArticle("mjx-container");
  for (const part of [...tables, ...formulas]) part.style.zoom = "";
  for (const table of tables) table.classList.remove("kc-stacked");
  fitTables(tables);
  fitFormulas(formulas);
}

let nextFit;
function fitSoon() {
  cancelAnimationFrame(nextFit);
  nextFit = requestAnimationFrame(fitToPage);
}

window.addEventListener("load", async () => {
  await MathJax.startup.promise;
  await document.fonts.ready;
  fitToPage();
  let width = innerWidth;
  // A phone also calls it a resize when its address bar slides away.
  window.addEventListener("resize", () => {
    if (innerWidth !== width) fitSoon();
    width = innerWidth;
  });
  // A fold opens, or a self-test replies.
  function refit({ target }) {
    if (target.closest?.("details, .kc-test")) fitSoon();
  }
  for (const event of ["toggle", "click", "submit"]) {
    document.addEventListener(event, refit, { capture: true }); // toggle does not bubble
  }
  matchMedia("print").addEventListener("change", fitToPage);
});
