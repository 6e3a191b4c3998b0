"""Print the built book as one PDF: `python -m tools.pdf`."""

import shutil
import sys

from tools.build import PDF_NAME, html_folder, offer_pdf
from tools.editions.pdf import write_pdf
from tools.editions.printer import BadFormula
from tools.notebooks import ROOT


def main() -> None:
    target = ROOT / "_build" / PDF_NAME
    try:
        write_pdf(target)
    except (BadFormula, OSError) as error:
        sys.exit(f"The PDF could not be written: {error}")
    shutil.copy(target, html_folder())
    offer_pdf(html_folder())
    print(f"The PDF is _build/{PDF_NAME}. The front page now links to a copy of it.")


if __name__ == "__main__":
    main()
