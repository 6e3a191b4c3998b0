"""From one source: the reader's notebooks, the student edition, the PDF and the slides.

- All start from the text as `prose` prepares it, with its `quotes`.
- `reader` adds `links` and `folds` for JupyterLab, and `folder` writes the notebooks.
- `student` takes out the solutions. `answers` and `history` find any that are left in a source.
- `pdf` joins the built pages, `paper` and `frames` adapt them to print, and `printer` prints.
- `slides/` makes the decks. Like the PDF, they start from the pages that `soup` parses.
"""
