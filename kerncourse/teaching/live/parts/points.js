// The points of `state.points` on a plot: drag, add and remove them by mouse, finger or keyboard.
/* global button, html, signed */
/* exported editPoints */

const REACH = { mouse: 12, pen: 12, touch: 20 }; // pixels within which a point is caught
const DECIMALS = 3; // finer than a pixel, and short enough to read in Python
const KEY_STEP = 0.01; // of the plot's size
const LONG_STEP = 5 * KEY_STEP; // with Shift, and from a point to the one that Enter adds
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS = "Arrows move the point. Space takes the next, Enter adds one, Delete removes it.";

/**
 * A point is [x, y, …]; `extras()` gives the rest of a new one. `state.selected` is an index or −1.
 * Returns the button that removes a point, and `mark(dress)`, which draws the points.
 */
function editPoints(figure, plot, description, extras = () => []) {
  const { area } = plot;
  const { state } = figure;
  const marks = plot.drawing.appendChild(html("div"));
  const keys = html("p.keys", { id: "keys" }, KEYS);
  plot.element.append(keys);
  area.tabIndex = 0;
  area.setAttribute("role", "application");
  area.setAttribute("aria-label", description);
  area.setAttribute("aria-describedby", keys.id);
  let grip = null; // the pointer that holds a point, and where it holds it
  let pressedOnPoint = false;

  function pointAt(shares) {
    const inside = shares.map((share) => Math.min(Math.max(share, 0), 1));
    return plot.pointAt(inside).map((value) => Number(value.toFixed(DECIMALS)));
  }

  function sharesOf({ clientX, clientY }) {
    const box = area.getBoundingClientRect();
    return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  }

  function nearest(event, kind = event.pointerType) {
    const { width, height } = area.getBoundingClientRect();
    const [across, down] = sharesOf(event);
    const distances = state.points.map((point) => {
      const shares = plot.shares(point);
      return Math.hypot((shares[0] - across) * width, (shares[1] - down) * height);
    });
    const least = Math.min(...distances);
    return least <= (REACH[kind] ?? REACH.mouse) ? distances.lastIndexOf(least) : -1;
  }

  function move(shares) {
    const rest = state.points[state.selected].slice(2);
    figure.change({ points: state.points.with(state.selected, [...pointAt(shares), ...rest]) });
  }

  function add(shares) {
    const { most } = figure.settings;
    if (state.points.length >= most) return figure.tell(`There is room for ${most} points.`);
    const points = [...state.points, [...pointAt(shares), ...extras()]];
    figure.change({ points, selected: points.length - 1 });
  }

  /** The selected point, or else the last. */
  function remove() {
    const points = state.points.toSpliced(state.selected, 1);
    grip = null;
    figure.change({ points, selected: Math.min(state.selected, points.length - 1) });
  }

  // Only a finger on a point keeps the page from scrolling.
  function holdThePage(event) {
    if (nearest(event.touches[0], "touch") >= 0) event.preventDefault();
  }
  area.addEventListener("touchstart", holdThePage, { passive: false });

  area.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const selected = nearest(event);
    pressedOnPoint = selected >= 0;
    if (!pressedOnPoint) return;
    const pointer = sharesOf(event);
    const offset = plot.shares(state.points[selected]).map((share, i) => share - pointer[i]);
    grip = { id: event.pointerId, offset };
    area.setPointerCapture(event.pointerId);
    figure.change({ selected });
  });
  area.addEventListener("pointermove", (event) => {
    if (grip?.id === event.pointerId && state.selected >= 0) {
      move(sharesOf(event).map((share, i) => share + grip.offset[i]));
    }
    if (grip) area.style.cursor = "grabbing";
    else area.style.cursor = nearest(event) >= 0 ? "grab" : "";
  });
  area.addEventListener("lostpointercapture", () => (grip = null));
  area.addEventListener("click", (event) => {
    if (!pressedOnPoint) add(sharesOf(event));
  });

  area.addEventListener("focus", () => {
    if (state.selected < 0 && state.points.length && area.matches(":focus-visible")) {
      figure.change({ selected: 0 });
    }
  });
  area.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const count = state.points.length;
    const index = Math.max(state.selected, 0);
    const here = count ? plot.shares(state.points[index]) : [0.5, 0.5];
    if (event.key === "Enter") {
      const towardsTheMiddle = (share) => share + (share > 0.5 ? -LONG_STEP : LONG_STEP);
      add(here.map(towardsTheMiddle));
    } else if (count && event.key in ARROWS) {
      const step = event.shiftKey ? LONG_STEP : KEY_STEP;
      figure.change({ selected: index });
      move(here.map((share, i) => share + step * ARROWS[event.key][i]));
    } else if (count && event.key === " ") {
      figure.change({ selected: (index + (event.shiftKey ? count - 1 : 1)) % count });
    } else if (["Delete", "Backspace"].includes(event.key)) {
      remove();
    } else {
      return;
    }
    event.preventDefault();
    if (state.selected >= 0) {
      const [x, y] = state.points[state.selected].map(signed);
      figure.tell(`Point ${state.selected + 1} of ${state.points.length} is at (${x}, ${y}).`);
    }
  });

  const remover = button("Remove point", remove);

  /** `dress(element, index)` gives a point its look. */
  function mark(dress = () => {}) {
    while (marks.children.length > state.points.length) marks.lastChild.remove();
    state.points.forEach((point, i) => {
      const element = plot.place(marks.children[i] ?? marks.appendChild(html("i")), point);
      element.className = i === state.selected ? "point selected" : "point";
      dress(element, i);
    });
    remover.disabled = !state.points.length;
  }
  return { remover, mark };
}
