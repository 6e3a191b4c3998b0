"""Sliders over frames drawn in advance, so that they work in a page with no Python behind it."""

import base64
import io
import itertools
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape

from IPython.display import display
from matplotlib.figure import Figure

from .plots import COLOURS, PIXELS_PER_INCH, described, laid_out

# A page holds every frame, so they are coarser than other figures, and quicker to compress.
FRAME_DPI = 140
WEBP = {"quality": 82, "method": 2}
NARROWEST_VALUE = 6  # characters, so that sliders with short values line up

# Reads every control, writes its value beside it, and shows the frame of that combination.
ON_INPUT = (
    "let frame = 0;"
    "for (const input of this.querySelectorAll('input')) {"
    " const texts = JSON.parse(input.dataset.texts), text = texts[input.value];"
    " input.nextElementSibling.textContent = text;"
    " input.setAttribute('aria-valuetext', text);"
    " frame = frame * texts.length + Number(input.value); }"
    "this.querySelectorAll('img').forEach((img, i) => { img.hidden = i !== frame; });"
)


def untrusted_note(thing: str) -> str:
    """A line that shows only in a saved notebook that JupyterLab does not trust.

    There JupyterLab strips the scripts, and with them the style sheet that hides this line.
    """
    return (
        "<style>.kc-dead {display: none}</style>"
        f'<p class="kc-dead">Run this cell again to make the {thing} work.</p>'
    )


def slider(
    draw: Callable[..., Figure],
    controls: Mapping[str, Iterable[object]],
    alt: str,
    *,
    start: Sequence[object] | None = None,
) -> None:
    """Display `draw(*values)` with one slider for each label in `controls`.

    `start` holds one value for each control: the frame that shows first, and in print.
    """
    stops = {label: list(values) for label, values in controls.items()}
    if not stops or any(len(values) < 2 for values in stops.values()):
        raise ValueError("controls must map each label to at least two values.")
    texts = {label: [_text(value) for value in values] for label, values in stops.items()}
    opening = _opening_position(texts, start)

    frames = []
    for position in itertools.product(*(range(len(values)) for values in stops.values())):
        setting = {label: stops[label][i] for label, i in zip(stops, position, strict=True)}
        in_words = ", ".join(f"{label} = {_text(value)}" for label, value in setting.items())
        fig = draw(*setting.values())
        frames.append(frame(fig, f"{described(alt)} ({in_words})", visible=position == opening))

    inputs = [_control(label, texts[label], i) for label, i in zip(texts, opening, strict=True)]
    summary = "; ".join(f"{label} = {', '.join(choices)}" for label, choices in texts.items())
    html = (
        f'<div class="kc-slider" style="text-align:center" oninput="{escape(ON_INPUT)}">'
        f"{''.join(frames + inputs)}{untrusted_note('slider')}</div>"
    )
    display({"text/html": html, "text/plain": f"Slider: {alt} ({summary})"}, raw=True)


def _opening_position(
    texts: dict[str, list[str]], start: Sequence[object] | None
) -> tuple[int, ...]:
    """For each control, the index of its value in `start`. Values are compared as printed."""
    if start is None:
        return (0,) * len(texts)
    try:
        pairs = zip(texts.values(), start, strict=True)
        return tuple(choices.index(_text(value)) for choices, value in pairs)
    except ValueError:  # too few or too many values, or one that its control lacks
        raise ValueError(f"start must hold one value for each control, out of {texts}.") from None


def _text(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def frame(fig: Figure, alt: str, visible: bool = True) -> str:
    """The figure as an image that is part of the HTML."""
    if not isinstance(fig, Figure):
        raise TypeError(f"draw must return its figure, not {type(fig).__name__}.")
    file = io.BytesIO()
    with laid_out(fig, FRAME_DPI):
        fig.savefig(file, format="webp", dpi=FRAME_DPI, pil_kwargs=WEBP)
    return (
        f'<img class="kc-frame" alt="{escape(alt)}" '
        f'width="{fig.get_figwidth() * PIXELS_PER_INCH:.0f}" '
        f'style="max-width:100%;height:auto"{"" if visible else " hidden"} '
        f'src="data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}">'
    )


def _control(label: str, texts: list[str], index: int) -> str:
    width = max(NARROWEST_VALUE, *map(len, texts)) + 1
    # Without data-lm-suppress-shortcuts, JupyterLab takes the arrow keys for itself.
    return (
        '<label class="tex2jax_ignore" style="display:flex;gap:.8em;align-items:center;'
        'max-width:30em;margin:.4em auto">'
        f'<span style="min-width:5em;text-align:right">{escape(label)}</span>'
        f'<input type="range" min="0" max="{len(texts) - 1}" value="{index}" autocomplete="off" '
        f'aria-label="{escape(label)}" aria-valuetext="{escape(texts[index])}" '
        f'data-texts="{escape(json.dumps(texts))}" data-lm-suppress-shortcuts="true" '
        f'style="flex:1;min-width:0;accent-color:{COLOURS[0]}">'
        f'<output style="width:{width}ch;text-align:left">'
        f"{escape(texts[index])}</output></label>"
    )
