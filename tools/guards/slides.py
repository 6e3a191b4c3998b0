"""What may be wrong with a deck, as a browser shows it."""

from pathlib import Path

from playwright.sync_api import ViewportSize

from tools import browser
from tools.guards.pages import Tab

PROJECTOR = ViewportSize(width=1280, height=720)
SMALLEST_ZOOM = 0.7  # type of 24 points then has 17, which the back row can still read

# Each slide in turn, as the audience sees it. It returns the faults in words.
WALK = """smallestZoom => Reveal.getSlides().flatMap((slide, place) => {
    const ROUNDING = 2;  // pixels
    Reveal.slide(place);
    const room = (slide.querySelector(".kc-body") ?? slide).getBoundingClientRect();
    const edge = slide.getBoundingClientRect();
    const leaves = (element, area) => {
        const box = element.getBoundingClientRect();
        const beyond = [area.left - box.left, box.right - area.right,
                        area.top - box.top, box.bottom - area.bottom];
        return box.width > 0 && Math.max(...beyond) > ROUNDING;
    };
    const isTooTall = element => element.scrollHeight > element.clientHeight + ROUNDING;
    const within = selector => [...slide.querySelectorAll(selector)];
    const contents = ".kc-part, .kc-cover *, .kc-line :is(mjx-container > svg, img, table)";
    const lines = within(".kc-line");
    const faults = {
        "overflows": leaves(slide, document.body.getBoundingClientRect())
            || within(contents).some(element => leaves(element, room) || leaves(element, edge))
            || within("h2, .kc-line").some(line => line.scrollWidth > line.clientWidth + ROUNDING)
            || within(".kc-part, .kc-line").some(isTooTall),
        "is too small to read": lines.some(line => (line.style.zoom || 1) < smallestZoom),
        "has bad TeX": within("[data-mjx-error], .math:not(:has(svg))").length > 0,
    };
    const words = slide.innerText.replace(/\\s+/g, " ").slice(0, 70);
    return Object.keys(faults).filter(fault => faults[fault])
        .map(fault => `slide ${place + 1} ${fault}: ${words}`);
})"""


def deck_faults(tab: Tab, deck: Path) -> list[str]:
    page, errors = tab
    errors.clear()
    page.set_viewport_size(PROJECTOR)
    browser.visit(page, deck)
    return [*page.evaluate(WALK, SMALLEST_ZOOM), *errors]
