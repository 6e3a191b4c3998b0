// What a page does for its reader: folds, figures, the download, the drawer and printing.

const LARGE_ENOUGH = 0.85; // of a figure's full width: enlarging it would show no more

const inArticle = (selector) => [...document.querySelectorAll(`.bd-article ${selector}`)];

/** Back and Reload find the folds as they were. */
function keepFolds() {
  const folds = inArticle("details");
  const key = `folds of ${location.pathname}`;
  if (performance.getEntriesByType("navigation")[0].type !== "navigate") {
    const wereOpen = JSON.parse(sessionStorage.getItem(key)) ?? [];
    wereOpen.forEach((open, i) => folds[i]?.toggleAttribute("open", open));
  }
  window.addEventListener("pagehide", () => {
    sessionStorage.setItem(key, JSON.stringify(folds.map((fold) => fold.open)));
  });
}

/** A figure that had to shrink gets its full size at a tap, and then scrolls sideways. */
function offerToEnlarge(figure) {
  const images = [...figure.querySelectorAll("img")];
  const width = Number(images[0].getAttribute("width")) || parseFloat(images[0].style.width);
  const button = Object.assign(document.createElement("button"), {
    className: "kc-enlarge",
    textContent: "Enlarge",
  });
  images.at(-1).after(button);
  figure.classList.add("kc-zoom");
  figure.style.setProperty("--kc-width", `${width}px`);
  const observer = new ResizeObserver(() => {
    button.hidden = figure.clientWidth > LARGE_ENOUGH * width;
  });
  observer.observe(figure);
  figure.addEventListener("click", (event) => {
    if (button.hidden || !event.target.matches("img, button")) return;
    const tapped = event.target === button ? 0 : event.offsetX / figure.clientWidth;
    button.textContent = figure.classList.toggle("kc-enlarged") ? "Shrink" : "Enlarge";
    figure.scrollLeft = tapped * width - figure.clientWidth / 2;
  });
}

function inFrame(image) {
  const frame = document.createElement("div");
  image.replaceWith(frame);
  frame.append(image);
  return frame;
}

/** On a phone the contents lie over the page. A choice closes them. */
function closeDrawerOnChoice() {
  for (const side of ["primary", "secondary"]) {
    const drawer = document.querySelector(`.bd-sidebar-${side}`);
    drawer?.addEventListener("click", (event) => {
      if (event.target.closest("a, button") && getComputedStyle(drawer).position === "fixed") {
        document.getElementById(`pst-${side}-sidebar-checkbox`).checked = false;
      }
    });
  }
}

function printInLightColours() {
  const root = document.documentElement;
  let theme;
  window.addEventListener("beforeprint", () => {
    theme = root.dataset.theme;
    root.dataset.theme = "light";
  });
  window.addEventListener("afterprint", () => (root.dataset.theme = theme));
}

document.addEventListener("DOMContentLoaded", () => {
  keepFolds();
  [...inArticle("img.kc-figure").map(inFrame), ...inArticle(".kc-slider")].forEach(offerToEnlarge);
  closeDrawerOnChoice();
  printInLightColours();
  const download = document.querySelector("a[href^='data:application/x-ipynb']");
  const name = location.pathname.split("/").pop().replace(/\.html$/, "");
  download?.setAttribute("download", `${name}.ipynb`);
});
