"""A slider on paper: a few of its frames, large enough for their labels to be read."""

import base64
import io
import itertools
import json
from html import escape

from bs4 import Tag
from PIL import Image

from tools.editions.paper import TEXT_WIDTH
from tools.editions.soup import as_tag

SMALLEST_SCALE = 0.57  # of a frame's size on the screen: its labels then print at 6 to 7 points
SCALE_ALONE = 0.68  # for a frame that is too wide to share a row
MOST_IN_PAIRS = 6
MOST_ALONE = 4
GAP = 10  # pixels beside each frame: its margins in print.css, and two to spare
PRINT_SHARPNESS = 2  # picture pixels to a page pixel, which makes about 200 to the inch
JPEG_QUALITY = 88  # of 100: thin lines stay clean

Position = tuple[int, ...]  # of each control


def show_frames(slider: Tag) -> None:
    """Replace a slider by some of its frames, each with its setting."""
    controls = slider.select("input")
    settings = [
        [f"{control['aria-label']} = {text}" for text in json.loads(str(control["data-texts"]))]
        for control in controls
    ]
    sizes = [len(texts) for texts in settings]
    images = dict(zip(itertools.product(*map(range, sizes)), slider.select("img"), strict=True))
    start = tuple(int(str(control["value"])) for control in controls)

    on_screen = int(str(images[start]["width"]))
    half = TEXT_WIDTH // 2 - GAP
    in_pairs = half >= SMALLEST_SCALE * on_screen
    width = half if in_pairs else round(SCALE_ALONE * on_screen)
    figures = []
    for position in chosen(sizes, start, MOST_IN_PAIRS if in_pairs else MOST_ALONE):
        image = images[position]
        del image["hidden"]
        image["src"] = _as_jpeg(str(image["src"]), PRINT_SHARPNESS * width)
        setting = ", ".join(texts[i] for texts, i in zip(settings, position, strict=True))
        caption = f'<figcaption class="tex2jax_ignore">{escape(setting)}</figcaption>'
        figures.append(f'<figure style="width:{width}px">{image}{caption}</figure>')
    slider.replace_with(as_tag(f'<div class="kc-frames">{"".join(figures)}</div>'))


def chosen(sizes: list[int], start: Position, most: int) -> list[Position]:
    """The frame that the slider starts at, and others that differ from it in one control.

    Each control shows both of its ends. A lone control also shows stops between them, up to `most`.
    """
    positions = {start}
    for control, size in enumerate(sizes):
        stops = {0, start[control], size - 1}
        while len(sizes) == 1 and len(stops) < min(size, most):
            low, high = max(itertools.pairwise(sorted(stops)), key=lambda gap: gap[1] - gap[0])
            stops.add((low + high) // 2)
        positions |= {(*start[:control], stop, *start[control + 1 :]) for stop in stops}
    return sorted(positions)


def _as_jpeg(address: str, width: int) -> str:
    """Chromium puts a JPEG into the PDF as it is, but unpacks WebP to many times the size."""
    picture = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")
    picture.thumbnail((width, picture.height))
    file = io.BytesIO()
    picture.save(file, "jpeg", quality=JPEG_QUALITY)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
