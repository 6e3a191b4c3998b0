"""TeX and Unicode, respelt in one plain notation. Only the spelling changes, never the grouping."""

import itertools
import re
import unicodedata
from collections.abc import Callable

from ..printing import ACCENTS, GREEK

# TeX's bars that say whether they open or close, as brackets of their own.
OPEN_BAR = "⦇"
CLOSE_BAR = "⦈"
OPEN_NORM = "⟦"
CLOSE_NORM = "⟧"

# Unicode's tags for raised and lowered characters, and the signs that they stand for.
SCRIPTS = {"<super>": "^", "<sub>": "_"}
FRACTION = re.compile(r"(\d*)([¼-¾⅐-⅞])")  # ⅔, or the mixed number 1½
CHARACTERS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("′’‘´ʹ", "'")
    | dict.fromkeys("⋅∙•", "·")
    | dict.fromkeys("〈〈‹", "⟨")
    | dict.fromkeys("〉〉›", "⟩")
    | dict.fromkeys("∗⋆", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("⩽≦", "≤")
    | dict.fromkeys("⩾≧", "≥")
    | dict.fromkeys("∆▵⊕⊖", "△")
    | dict.fromkeys("$~", " ")
    | dict.fromkeys("\u200b\u2061\u2062\ufeff\u00ad", "")  # invisible, and common in pasted text
    | {"∥": "‖", "∣": "|", "ˆ": "^", "≔": "=", "≜": "=", "Ø": "∅", "⪰": "≽", "ᵀ": "^⊤", "⊺": "⊤"}
    | {"√": " sqrt ", "∑": " sum ", "∏": " prod ", "∈": " in ", "∀": " forall ", "∠": " angle "}
)

SIGNS = {
    "·": "cdot bullet",
    "*": "ast",
    "×": "times",
    "/": "div",
    "⊤": "top intercal transpose T",
    "⟨": "langle",
    "⟩": "rangle",
    "|": "vert mid",
    "‖": "Vert parallel",
    OPEN_BAR: "lvert",
    CLOSE_BAR: "rvert",
    OPEN_NORM: "lVert",
    CLOSE_NORM: "rVert",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "{": "lbrace",
    "}": "rbrace",
    "[": "lbrack llbracket",
    "]": "rbrack rrbracket",
    "≤": "le leq leqslant",
    "≥": "ge geq geqslant",
    "≠": "ne neq",
    "<": "lt",
    ">": "gt",
    "=": "coloneqq triangleq equiv",
    "≽": "succeq",
    "≻": "succ",
    "⊆": "subseteq",
    "∁": "complement",
    "∩": "cap",
    "∪": "cup",
    "∖": "setminus backslash smallsetminus",
    "△": "triangle bigtriangleup vartriangle oplus ominus",
    "∅": "emptyset varnothing",
    "∧": "wedge",
    "∨": "vee",
    "∞": "infty",
    "∫": "int",
    "↦": "mapsto",
    "→": "to rightarrow longrightarrow",
    "…": "dots ldots cdots",
    "'": "prime",
    ";": "quad qquad",
    "and": "land",
    "or": "lor",
    "mod": "bmod",
    "frac": "dfrac tfrac cfrac nicefrac",
    "binom": "dbinom tbinom",
    "l": "ell",
    "": "left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr "
    "displaystyle textstyle limits nolimits nonumber",
}
COMMANDS = {command: sign for sign, commands in SIGNS.items() for command in commands.split()}
COMMANDS |= {name: letter for letter, name in GREEK.items() if name != "Sigma"}
COMMANDS |= {f"var{name}": COMMANDS[name] for name in ("epsilon", "theta", "phi", "rho")}

FONT = (
    r"\\(?:math(?:bf|rm|it|sf|cal|bb|bbm|ds|scr|op)|text(?:rm|bf|it|normal)?|mbox|boldsymbol"
    r"|operatorname\*?|bm|pmb|vec|underline|bf|rm|it|cal)(?![A-Za-z])"
)
COMMAND = r"\\([A-Za-z]+)"
SYMBOL = r"\\[A-Za-z]+|\w"
BRACED = r"\{(?:[^{}]|\{[^{}]*\})*\}"  # a group, which may hold other groups
# A command that is not in the table passes as a word. One of so few letters would be taken for a
# product, unless it is among these.
SHORT_COMMAND = re.compile(r"(?!(?:ln|in|Pr|[RNZP])$).{1,2}")
# Between two sets, as in A \ B, a backslash is their difference and not TeX's space.
SET_DIFFERENCE = re.compile(r"(?<=[\w')}])\s*\\\s*(?=\(*[A-Za-z](?![A-Za-z(\[{]))")

# Applied in this order, before the commands are looked up.
REWRITINGS = [
    (r"\\\s*(?=\{0\})|\\\s+(?=\\\{0\\\})", "∖"),  # the backslash of R \ {0}
    (r"\\[()\[\]]|\\(?:begin|end)\{(?:equation|align|displaymath)\*?\}", " "),
    (r"\\(?:label|tag|hspace)\{[^{}]*\}|\\(?:left|right)\.|\\[,;:! ]", " "),
    (r"(?<=\d)\{,\}(?=\d)", "."),  # the decimal comma of TeX, which cannot be misread
    (r"\\(?:left|[bB]igg?l)\s*(?:\\\||\\Vert\b|‖)", OPEN_NORM),
    (r"\\(?:right|[bB]igg?r)\s*(?:\\\||\\Vert\b|‖)", CLOSE_NORM),
    (r"\\(?:left|[bB]igg?l)\s*(?:\||\\vert\b)", OPEN_BAR),
    (r"\\(?:right|[bB]igg?r)\s*(?:\||\\vert\b)", CLOSE_BAR),
    (r"\\left\s*<", "⟨"),
    (r"\\right\s*>", "⟩"),
    (r"\\\|", "‖"),
    (r"\\([{}#%])", r"\1"),
    (r"\\not\s*=|=\u0338|\u0338\s*=|!=", "≠"),
    (r"\\([dt]?frac)\s*(\d)\s*(\d)", r"\\\1{\2}{\3}"),
    (r"\\([dt]?frac)\s*(\w)", r"\\\1{\2}"),
]
# Applied afterwards.
TIDYINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\b(?:np|numpy|math)\.(?:linalg\.)?(?!gamma)", ""),  # math.gamma is not the letter γ
    # The label of an item on a sheet, such as (a), 2. or iv).
    (r"^\s*(?:\([a-z]\)|[a-z]\)|\(?(?:\d+|[ivx]+)[.)])\s+(?=[kKκ]\S*\s*\(.*=)", ""),
    (r"\*\*", "^"),
    (r"(?<=[\w')]) dot (?=[A-Za-z])", " · "),
    (r"(?<=\S)‖22(?![\d.])", "‖_2^2"),  # a pasted ‖x‖₂², whichever 2 came first
    (r"<=", "≤"),
    (r">=", "≥"),
    (r"&?\s*(?::=|==|=)", "="),
    (r"\.\.\.", "…"),
    (r"\^\s*(?:\{\s*[T⊤]\s*\}|\(T\)|[T⊤])|\.T\b", "⊤"),
    (r"\^\s*(?:\{\s*'\s*\}|')", "'"),
    (r"(?<![\w^])\d+(?:_\d+)+", lambda number: number[0].replace("_", "")),  # Python's 1_000
    (r"(δ|delta)\s*_([a-z]{2})\b", r"\1_{\2}"),
    (r"_\s*([A-Za-z]{3,}|\d+|[^\W_])", r"_{\1}"),
    # R_++, R^+, (x)_+ and ‖x‖_∞. Any other ^+ may be the sign of an exponent: the parser decides.
    (r"(_|(?<=[RNZ])\s*\^)\s*(\+\+(?=\s*(?:[,;^]|$))|\+(?!\d)|∞)", r"\1{\2}"),
    # The subscript before the exponent, as in σ_n^2 and ‖x‖_p^p. In x^{(i)}, (i) is no exponent.
    (rf"\s*(\^\s*(?:[\d.]+|(?!\{{\s*\(\w\)){BRACED}))\s*(_\s*{BRACED})", r"\2\1"),
    (r"\s*(\^\s*([^\W\d]))\s*(_\s*\{\s*(?:\2|[+∞]|\w\s*=[^{}]*)\s*\})", r"\3\1 "),
    (r"(?<=[‖⟧|])\s*_\s*\{\s*[lL]\s*[_^]?\s*(\w|\{[^{}]*\})\s*\}", r"_{\1}"),  # the ℓ₁ norm
    (r"(?<=\b[a-z])(?: ?⊤ ?|T(?=_\{[ijmn]))(_\{\w+\})", r"\1⊤"),  # x^T_i is the transpose of x_i
    # A subscript that only names the space of an inner product or a norm.
    (r"⟩\s*_\s*\{\s*R\s*\^\s*(?:\w|\{\w\})\s*\}", "⟩"),
    (r"([φΦψΨ]\s*\([^()]*\)\s*(?:[⟩‖⟧]|\|\|))\s*_\s*\{\s*[HF]\s*\}", r"\1"),
    (r"\bfor (?:all|every|each|any)\b", " forall "),
    (r"\bpositive[- ]+semi[- ]?definite\b|\bp\.s\.d\b\.?|\bPSD\b|≽\s*0", " psd "),
    (r"\bpositive[- ]+definite\b|\bspd\b|\bS?PD\b|≻\s*0", " pd "),
    (r"\b([a-z]'?)(?:\.| \. )(?=[a-z]\b)", r"\1·"),  # x.y, typed for an inner product
    (r"\bnon-(?=negative|empty|zero)", "non"),
    (r"\bwith (positive|nonnegative) coefficients\b", r"\1"),
    (r"\b(?:is an?|is|are)\b|\bnumbers?\b", " "),
    (r"[\s.,;]+$", ""),
]

# What Python makes of \top, \frac and the like in a string without the prefix r.
SWALLOWED = re.compile(
    r"[\a\b\f\v]|\t(?:op|ext|heta|imes|anh?|frac|au|ilde)|\r(?:ight|angle|ho|[vV]ert)"
)


def respell(text: str, on_sets: bool) -> str:
    if SWALLOWED.search(text):
        raise ValueError(
            "Python has turned a backslash of the formula into a control character. "
            'Put an r before the quotes, as in r"\\frac{x}{y}".'
        )
    text = " ".join(text.split())
    text = FRACTION.sub(_fraction, _with_scripts(text.translate(CHARACTERS)))
    # The decomposed form has plain letters for 𝐱, ℝ and 𝟙, and accents as separate marks.
    text = unicodedata.normalize("NFKD", text).translate(CHARACTERS)
    text = re.sub(r"\\begin ?\{[dr]?cases\}(.*?)\\end ?\{[dr]?cases\}", _cases, text)
    if on_sets:
        text = SET_DIFFERENCE.sub(" ∖ ", text)
    for pattern, replacement in REWRITINGS:
        text = re.sub(pattern, replacement, text)
    text = re.sub(COMMAND, _command, _with_accents(_without_fonts(text)))
    for pattern, tidy in TIDYINGS:
        text = re.sub(pattern, tidy, text)
    return text.strip()


def _with_scripts(text: str) -> str:
    """Each run of raised or lowered characters as a group after ^ or _."""

    def script(character: str) -> str:
        tag, _, _ = unicodedata.decomposition(character).partition(" ")
        return SCRIPTS.get(tag, "")

    runs = ((sign, "".join(run)) for sign, run in itertools.groupby(text, key=script))
    return "".join(f"{sign}{{{run}}}" if sign else run for sign, run in runs)


def _fraction(match: re.Match[str]) -> str:
    whole, part = match.groups()
    return f"({whole} + {part})" if whole else f"({part})"


def _without_fonts(text: str) -> str:
    text = re.sub(rf"\{{\s*{FONT}\s*({SYMBOL})\s*\}}", r" \1 ", text)
    innermost = re.compile(rf"{FONT}\s*\{{([^{{}}]*)\}}")
    while innermost.search(text):
        text = innermost.sub(r" \1 ", text)
    return re.sub(FONT, " ", text)


def _with_accents(text: str) -> str:
    def accented(match: re.Match[str]) -> str:
        accent, braced, bare = match.groups()
        letter = re.sub(COMMAND, _command, braced or bare).strip()
        return f" {letter}{ACCENTS[accent]} "

    commands = "|".join(ACCENTS)
    return re.sub(
        rf"\\(?:wide)?({commands})\s*(?:\{{\s*({SYMBOL})\s*\}}|({SYMBOL}))", accented, text
    )


def _command(match: re.Match[str]) -> str:
    """A command's sign. Any other, such as \\exp, stays as a word, which must then be known."""
    name = match[1]
    if name in ("begin", "end"):
        raise ValueError(
            "Of TeX's environments, only cases can be read. Write a matrix as a letter, "
            "or multiply it out in the coordinates x_1, x_2."
        )
    if name not in COMMANDS and SHORT_COMMAND.fullmatch(name):
        raise ValueError(f"The command \\{name} is unknown.")
    return f" {COMMANDS.get(name, name)} "


def _cases(match: re.Match[str]) -> str:
    """The rows of a `cases` environment as "(a if c else b)"."""
    branches = []
    for row in filter(str.strip, re.split(r"\\\\(?:\[\w+\])?", match[1])):
        value, _, condition = re.sub(r"\\q?quad|&(?=.*&)", " ", _without_fonts(row)).partition("&")
        value = re.sub(r"(?<!\\)[,;:]\s*$", "", value)
        condition = re.sub(r"\b(?:if|for|when|falls)\b|(?<!\\)[,;.]\s*$", " ", condition)
        last = re.search(r"otherwise|else|sonst", condition)
        branches.append(f"({value})" if last else f"({value}) if {condition}")
    return f"({' else '.join(branches)})"
