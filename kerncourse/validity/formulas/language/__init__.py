"""The language of typed formulas: `read` turns text into a `Problem`, and executes nothing.

| module | job |
|---|---|
| `reader` | calls the others, and refuses text that can be read in two ways |
| `spelling`, `tokens` | TeX and Unicode in one plain notation, and that as tokens |
| `heads` | the "k(x, y) =" and the names of the two points |
| `conditions`, `regions` | `where`, and the domain |
| `bars` | the ways to pair the bars of absolute values and norms |
| `parser` | the grammar, with parts in `powers`, `atoms`, `letters`, `calls` and `reductions` |
| `cursor`, `grammar`, `names` | the parser's state: its position, and what each letter stands for |
| `terms` | the parts of the tree with their shapes, and which of them combine |
| `assembly` | the parsed formula and conditions as one `Problem` |
| `limits` | refuses what is too large |
"""

from .reader import read

__all__ = ["read"]
