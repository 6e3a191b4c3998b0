"""Guards on the built pages, as Chromium shows them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit
from urllib.request import url2pathname

from bs4 import BeautifulSoup
from playwright.sync_api import Browser, ConsoleMessage, Page, Route, TimeoutError, ViewportSize

from tools.browser import unfold, visit
from tools.extension.passages import without_highlighting

PHONE = ViewportSize(width=390, height=844)
LAPTOP = ViewportSize(width=1280, height=800)
MAX_BYTES = 5_000_000  # a few seconds on a slow mobile connection
OPENING_TIME = 5000  # milliseconds, for the contents to slide in
Tab = tuple[Page, list[str]]  # a page, and the errors and requests that it has made so far

# TeX that MathJax has left in the prose, with a few words on each side.
RAW_TEX = r"""article => {
    const prose = article.cloneNode(true);
    prose.querySelectorAll('pre, code, mjx-container, script, style').forEach(e => e.remove());
    return prose.textContent.match(/.{0,30}(\$.+\$|\$\$|\\[a-zA-Z]{2,}|\\[()[\]]).{0,30}/g) ?? [];
}"""
# The theme clips some of its containers, so the page's own width does not tell all.
STICKING_OUT = """article => {
    const scrolls = e => e !== article &&
        (getComputedStyle(e).overflowX === 'auto' || scrolls(e.parentElement));
    return [...article.querySelectorAll('*:not(mjx-container *, .headerlink)')]
        .filter(e => e.getBoundingClientRect().right > innerWidth + 1 && !scrolls(e.parentElement))
        .map(e => e.outerHTML.slice(0, 80));
}"""
SCROLLING = """blocks => blocks.filter(b => b.scrollWidth > b.clientWidth + 1)
    .map(b => b.textContent.trim().slice(0, 60))"""
# What hides or scrolls a part of its content, except for source code and fields of a form.
CUT_OFF = """article => [...article.querySelectorAll('*:not(mjx-container *)')]
    .filter(e => e.scrollWidth > e.clientWidth + 1 && getComputedStyle(e).overflowX !== 'visible')
    .filter(e => e.closest('.cell_output') || !e.closest('.highlight'))
    .filter(e => !e.matches('input, select, textarea'))
    .map(e => e.textContent.trim().slice(0, 60))"""
VISIBLE_PICTURES = """slider => [...slider.querySelectorAll('img')]
    .filter(img => img.checkVisibility()).map(img => img.src)"""


@contextmanager
def watched(browser: Browser) -> Iterator[Tab]:
    """A tab, and the list that collects its errors and requests. No request is let out."""
    faults: list[str] = []

    def refuse(route: Route) -> None:
        faults.append(f"a request leaves the machine: {route.request.url}")
        route.abort()

    def note(message: ConsoleMessage) -> None:
        if message.type == "error":
            faults.append(f"an error in the console: {message.text}")

    with browser.new_context(viewport=PHONE, reduced_motion="reduce") as context:
        context.route(lambda url: not url.startswith("file:"), refuse)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(f"an error in the console: {error}"))
        yield page, faults


def tex(page: Page) -> Iterator[str]:
    for error in page.locator("mjx-merror").all():
        yield f"bad TeX: {error.get_attribute('data-mjx-error')}: {error.text_content()}"
    for text in page.locator("article.bd-article").evaluate(RAW_TEX):
        yield f"raw TeX: {text}"


def sideways_scroll(page: Page) -> Iterator[str]:
    width = page.evaluate("document.documentElement.scrollWidth")
    culprits = page.locator("article.bd-article").evaluate(STICKING_OUT)
    if width > PHONE["width"] or culprits:
        yield f"wider than a phone: {culprits[:3] or width}"


def cut_off(page: Page) -> Iterator[str]:
    """Only code may scroll: a reader does not see that a table or a formula goes on."""
    page.evaluate("fitToPage()")
    for text in page.locator("article.bd-article").evaluate(CUT_OFF):
        yield f"cut off on a phone: {text}"


def wide_code(page: Page) -> Iterator[str]:
    page.set_viewport_size(LAPTOP)
    for text in page.eval_on_selector_all("article pre", SCROLLING):
        yield f"code scrolls sideways on a laptop: {text}"


def text_alternatives(page: Page) -> Iterator[str]:
    script = "images => images.filter(i => !i.alt.trim() || i.src.endsWith(i.alt)).map(i => i.src)"
    for source in page.eval_on_selector_all("article img", script):
        yield f"no text alternative: {source[-40:]}"


def sliders(page: Page) -> Iterator[str]:
    """Each control, moved from end to end by keyboard, changes the picture and its own value."""
    for slider in page.locator(".kc-slider").all():
        for control in slider.locator("label").all():
            seen = []
            for key in ("Home", "End"):
                control.locator("input").press(key)
                seen.append(
                    (slider.evaluate(VISIBLE_PICTURES), control.locator("output").inner_text())
                )
            (first, low), (last, high) = seen
            shows_one_picture = len(first) == len(last) == 1
            if first == last or low == high or not shows_one_picture:
                yield f"a slider does not change its picture and value: {control.inner_text()!r}"


def live_figures(page: Page) -> Iterator[str]:
    for figure in page.locator(".kc-live").all():
        if not figure.get_by_role("button", name="Copy as Python").is_visible():
            yield f"a live figure has not started: {figure.get_attribute('data-figure')}"


def contents_button(page: Page) -> Iterator[str]:
    link = page.locator(".bd-sidebar-primary .bd-sidenav a").first
    page.locator(".bd-header-article .primary-toggle").click()
    try:
        link.click(trial=True, timeout=OPENING_TIME)
    except TimeoutError:
        yield "the contents do not open on a phone"


def weight(page: Page) -> Iterator[str]:
    """The page and its figures. Scripts and fonts are shared by all pages."""
    script = "images => images.map(i => i.getAttribute('src')).filter(s => !s.includes(':'))"
    path = Path(url2pathname(urlsplit(page.url).path))
    files = [path, *(path.parent / src for src in page.eval_on_selector_all("img[src]", script))]
    if (size := sum(file.stat().st_size for file in files)) > MAX_BYTES:
        yield f"the page weighs {size / 1e6:.1f} MB"


def page_faults(tab: Tab, path: Path) -> list[str]:
    """On a phone, with every fold open. Pages load faster in a tab that has shown one before."""
    page, faults = tab
    faults.clear()
    page.set_viewport_size(PHONE)
    visit(page, path)
    unfold(page)
    # Those that act on the page come last, since they change what the others would see.
    looking = (tex, sideways_scroll, cut_off, text_alternatives, weight)
    acting = (sliders, live_figures, contents_button, wide_code)
    return [fault for guard in looking + acting for fault in guard(page)] + faults


def search(browser: Browser, site: Path, word: str) -> list[str]:
    """The names of the pages that the book's search finds."""
    with browser.new_page() as page:
        return list(dict.fromkeys(hit.partition("#")[0] for hit in hits(page, site, word)))


def hits(page: Page, site: Path, words: str) -> list[str]:
    """Search, and give the hits in order, each like `04-string-kernels#example-4-1`."""
    page.goto(f"{(site / 'search.html').as_uri()}?q={quote(words)}")
    page.locator(".kc-found").wait_for()
    links = page.eval_on_selector_all(".kc-hits li > a", "links => links.map(a => a.href)")
    return [f"{Path(url.path).stem}#{url.fragment}" for url in map(urlsplit, links)]


def broken_links(paths: list[Path]) -> Iterator[str]:
    """Links and images in these pages that lead to no file, or to no anchor in one of them."""
    texts = {path.resolve(): without_highlighting(path.read_text("utf-8")) for path in paths}
    soups = {path: BeautifulSoup(html, "html.parser") for path, html in texts.items()}
    anchors = {path: {tag["id"] for tag in soup.find_all(id=True)} for path, soup in soups.items()}
    for path, soup in soups.items():
        for tag in soup.select("article a[href], article img"):
            url = urlsplit(str(tag.get("href") or tag.get("src")))
            if url.scheme:
                continue
            file = (path.parent / unquote(url.path)).resolve() if url.path else path
            if not file.exists() or (url.fragment and url.fragment not in anchors.get(file, ())):
                yield f"{path.name}: a broken link to {url.geturl()}"
