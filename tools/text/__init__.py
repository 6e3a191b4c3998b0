"""Checked text: what a notebook's Markdown prints is evaluated. See docs/checked-text.md.

finding claims   `markup`, with `comments`, `numerals` and `locators`
reading one      `tex`, into a tree
evaluating it    `values` and `algebra` in floats, `exact` in SymPy; `scope` holds the symbols
judging it       `claims` a claim, `relations` a chain, `comparison` two values, with `tolerance`
                 and `vectors`; `definitions` what is given, `problems` an optimisation problem
a comment's code `programs` runs it, with `inputs` and the functions that `checks` loads
in order         `sections`, with `bindings`; `cures` words the `findings`
in a notebook    `live`; `census` counts its claims
"""

from tools.text.inputs import Some, each, over, symbol, varying

__all__ = ["Some", "each", "over", "symbol", "varying"]
